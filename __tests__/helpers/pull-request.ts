import { cleanUpLater } from './clean-up.js';
import { StandIn } from './github/stand-in.js';
import { repositoryFor } from './repository.js';
import { PLAIN_BODY } from './samples.js';
import type { Scenario } from './scenario.js';

/** A stand-in for GitHub with the scenario's pull request. To save time, tests that commit nothing can share a repository. */
export async function openPullRequest(scenario: Scenario = {}, repository = repositoryFor(scenario)) {
  const github = await new StandIn(repository).start();
  cleanUpLater(() => github.stop());
  github.body = scenario.body === undefined ? PLAIN_BODY : scenario.body;
  return { github, repository };
}
