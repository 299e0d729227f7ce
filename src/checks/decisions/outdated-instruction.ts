import type { Change } from '../../change/change.js';
import { lazy } from '../../core/memo.js';
import { code } from '../../core/text/format.js';
import { blank, plainText, replaceComments } from '../../core/text/markdown.js';
import { sentencesOf, type Sentence } from '../../core/text/sentences.js';
import { lettersAndDigitsOf, termsOf } from '../../core/text/terms.js';
import { isRoutine } from '../../decisions/description/pull-request.js';
import { isInLogSection } from '../../decisions/records/log.js';
import { labelOf } from '../../decisions/replacing/named-records.js';
import type { LocatedDecision } from '../../decisions/search/locator.js';
import type { SearchedFile } from '../../decisions/search/searched-files.js';
import { guidanceFiles } from '../../instructions/instruction-files.js';
import type { Check, Observation } from '../common/check.js';
import { prescribesOldChoice, swapIn } from './old-choice.js';
import { retiredChoices } from './retired-choice.js';
import { citationsOfSuperseded } from './superseded-citations.js';

export const outdatedInstruction: Check = {
  id: 'outdated-instruction',
  severity: 'warning',
  summary: 'Instructions that cite a superseded record, or prescribe what a decision replaces',
  checkCommit: (commit, { diff }) => citationsOfSuperseded(commit, diff),
  checkChange: async (change) => stillPrescribed(await decisionsOf(change), change),
};

/** With `possible-decision` off, decisions in prose are left out of the report, but this check still needs them. */
async function decisionsOf(
  change: Pick<Change, 'decisions' | 'config' | 'description' | 'pullRequest' | 'diff' | 'locator'>,
): Promise<LocatedDecision[]> {
  const { decisions, config, description, pullRequest } = change;
  if (!description || isRoutine(pullRequest) || config.checks['possible-decision'] !== 'off') return decisions;
  const { inferOffline } = await import(/* webpackMode: "eager" */ '../../decisions/find.js');
  const markedTerms = decisions.map(({ text }) => new Set(termsOf(text)));
  return [...decisions, ...(await inferOffline({ ...change, description }, markedTerms)).decisions];
}

function stillPrescribed(
  decisions: LocatedDecision[],
  change: Pick<Change, 'base' | 'head' | 'diff' | 'locator'>,
): Observation[] {
  const guidance = new Set(guidanceFiles(change.head.instructions).map((file) => file.path));
  const rules = lazy(() => change.locator.files.filter(({ path }) => guidance.has(path)).flatMap(rulesLeftAlone));
  const fix = 'Rewrite or remove the line, so that the next session does not undo the decision.';
  const byDecisions = decisions.flatMap(({ text }) => {
    const swap = swapIn(text);
    const sentence = swap && rules().find((rule) => prescribesOldChoice(rule.text, swap));
    if (!sentence) return [];
    const { path, line } = sentence;
    const problem = `This still prescribes what a decision in the description replaces: ${code(plainText(sentence.text))}`;
    return { kind: 'replaced', subject: lettersAndDigitsOf(text), path, line, problem, quote: text, fix };
  });
  const byRecords = retiredChoices(change).flatMap(({ old, swaps }) =>
    rules()
      .filter((rule) => swaps.some((swap) => prescribesOldChoice(rule.text, swap)))
      .filter((rule) => !byDecisions.some(({ path, line }) => path === rule.path && line === rule.line))
      .map(({ path, line, text }) => {
        const problem = `This still prescribes the choice of ${labelOf(old)}, which is superseded: ${code(plainText(text))}`;
        return { kind: 'retired', subject: lettersAndDigitsOf(text), path, line, problem, fix };
      }),
  );
  return [...byDecisions, ...byRecords];
}

/** The sentences that the pull request does not write itself, apart from the entries of a log, which tell the past. */
function rulesLeftAlone({ path, document, addedLines }: SearchedFile): (Sentence & { path: string })[] {
  return document
    .blocks()
    .filter((block) => (block.kind === 'paragraph' || block.kind === 'row') && !isInLogSection(block))
    .flatMap((block) => sentencesOf({ line: block.line, text: replaceComments(block.text, blank) }))
    .filter(({ line, endLine }) => !addedLines.has(line) && !addedLines.has(endLine))
    .map((sentence) => ({ ...sentence, path }));
}
