import { groupBy, maxBy } from '../../core/collections.js';
import { memo } from '../../core/memo.js';
import { codeList } from '../../core/text/format.js';
import { shareIn } from '../../core/text/terms.js';
import { phrasesOf } from '../../core/text/word-diff.js';
import type { Observation } from '../common/check.js';
import { importanceOf, type BudgetResult } from './budget-rule.js';
import type { Growth } from './growth.js';

export interface SizeFinding {
  observation: Observation & BudgetResult & { path: string };
  growth: Growth;
}

/** Copies of one edit differ a little, as by a generator's header or build number. */
const MIN_SHARE_OF_A_COPY = 0.8;
/** Enough to tell a copy by. Phrases take many times the memory of their text. */
const MAX_WORDS_COMPARED = 10_000;

const newPhrasesOf = memo(({ words }: Growth) => new Set(phrasesOf(words.slice(0, MAX_WORDS_COMPARED))));

function isCopy(one: SizeFinding, other: SizeFinding): boolean {
  const [phrases, otherPhrases] = [newPhrasesOf(one.growth), newPhrasesOf(other.growth)];
  return shareIn(phrases, otherPhrases) >= MIN_SHARE_OF_A_COPY && shareIn(otherPhrases, phrases) >= MIN_SHARE_OF_A_COPY;
}

/** Text that a generator or a person copies into several files is one thing to fix, so it gets one finding. */
export function withoutCopies(findings: SizeFinding[]): Observation[] {
  const news = findings.filter(({ observation }) => !observation.isOld);
  const originalOf = (finding: SizeFinding): SizeFinding =>
    (finding.observation.isOld ? undefined : news.find((other) => isCopy(finding, other))) ?? finding;
  return [...groupBy(findings, originalOf).values()].map((copies) => {
    const { observation } = maxBy(copies, (copy) => importanceOf(copy.observation)) ?? copies[0];
    const others = copies.map((copy) => copy.observation.path).filter((path) => path !== observation.path);
    if (others.length === 0) return observation;
    const details = [...(observation.details ?? []), `The same text is added to ${codeList(others)}.`];
    return {
      ...observation,
      details,
      listed: [...(observation.listed ?? []), ...others],
    };
  });
}
