import { modelPullRequest } from '../../src/operations/check.js';
import { comparisonOf } from './memory.js';
import { pullRequestOf, type Scenario } from './scenario.js';

/** The pull request as the checks get it, with its description, records and decisions. No check runs. */
export async function changeOf(scenario: Scenario) {
  const { change, notes } = await modelPullRequest(comparisonOf(scenario), pullRequestOf(scenario), scenario.options);
  return { ...change, notes };
}

export const decisionsOf = async (scenario: Scenario) => (await changeOf(scenario)).decisions;

/** Made-up words that share no stem, for texts that must be unlike one another. */
export const madeUpWord = (n: number) => `zu${[...String(n)].map((digit) => 'bcdfghkmpt'[Number(digit)]).join('o')}x`;
