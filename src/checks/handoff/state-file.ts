import type { Change } from '../../change/change.js';
import type { CommitModel } from '../../change/commit-model.js';
import { fileBudget } from '../../config/per-path.js';
import type { Config } from '../../config/schema.js';
import { folderOf, nameOf } from '../../core/paths.js';
import { daysBetween, findDate } from '../../core/text/dates.js';
import type { Document, TextFile } from '../../core/text/document.js';
import { code, count, list, number } from '../../core/text/format.js';
import { addedLines } from '../../core/text/line-diff.js';
import type { Instructions } from '../../instructions/instruction-files.js';
import { describeSection, sectionsOf } from '../../instructions/loading/sections.js';
import { wholeText } from '../../instructions/loading/sent-text.js';
import type { Check, Observation } from '../common/check.js';

const FRESHNESS =
  /^\W*(last[ _-])?(verified|updated|reviewed|checked)\b|\blast[ _-](verified|updated|reviewed|checked)\b|^\W*(accurate |current |status )?as of\b/i;
const CLOSED = /\b(done|completed?|closed|finished|resolved|shipped|merged|archived?|history|previous)\b|✅|~~/i;
/** Time zones, and a review that takes a day, are no staleness. */
const DAYS_OF_GRACE = 2;

export const stateFile: Check = {
  id: 'state-file',
  severity: 'warning',
  summary: 'A state file that is stale, too long, untracked or never read',
  checkChange: (change) => change.head.stateFiles.flatMap((file) => editedUnderOldDate(file, change)),
  async checkCommit(commit, { config }) {
    const readAtStart = commit.stateFiles.length > 0 ? await textsReadAtStart(commit) : [];
    return [
      ...commit.stateFiles.flatMap((file) => [
        ...overBudget(file, config),
        ...unread(file, commit.instructions, readAtStart),
      ]),
      ...untracked(commit, config),
    ];
  },
};

function freshnessOf(document: Document): { date: string; line: number }[] {
  return document.lines().flatMap((text, index) => {
    const date = FRESHNESS.test(text.slice(0, 200)) ? findDate(text) : undefined;
    return date === undefined ? [] : { date, line: index + 1 };
  });
}

function editedUnderOldDate(
  { path, document }: TextFile,
  { base, diff, date }: Pick<Change, 'base' | 'diff' | 'date'>,
): Observation[] {
  const before = base.stateFiles.find((file) => file.path === diff.oldPath(path))?.document;
  const stamps = freshnessOf(document);
  const [stamp] = stamps.toSorted((a, b) => b.date.localeCompare(a.date));
  if (!before || !stamp || addedLines(before, document).size + addedLines(document, before).size === 0) return [];
  const wasRenewed = !freshnessOf(before).some((old) => old.date === stamp.date);
  if (wasRenewed || daysBetween(stamp.date, date) <= DAYS_OF_GRACE) return [];
  const problem = `This pull request edits the file, but it still says that it was verified on ${stamp.date}.`;
  const why = 'A reader cannot tell which parts to trust.';
  return [
    {
      kind: 'stale',
      path,
      line: stamp.line,
      problem,
      why,
      fix: `Check the rest of the file, and set the date to ${date}.`,
    },
  ];
}

function overBudget({ path, document }: TextFile, config: Config): Observation[] {
  const [budget, text] = [fileBudget(config, path), wholeText(document)];
  if (text.lines.length <= budget.lines && text.characters <= budget.characters) return [];
  const closed = sectionsOf(document, text).filter(
    ({ title = '', lines }) =>
      CLOSED.test(title) ||
      (lines.some((line) => /\[x\]/i.test(line.text)) && !lines.some((line) => line.text.includes('[ ]'))),
  );
  return [
    {
      kind: 'over',
      path,
      line: closed[0]?.line,
      measure: text.characters,
      problem: `This state file has ${count(text.lines.length, 'line')} and ${count(text.characters, 'character')}, over the budget of ${number(budget.lines)} and ${number(budget.characters)}.`,
      why: 'What is open gets lost among what is not.',
      fix:
        closed.length > 0
          ? `Archive the closed sections: ${list(closed.map(describeSection))}.`
          : 'Archive what is finished, and keep only what is open.',
    },
  ];
}

/** All that could send an agent to a state file: the instructions, and the SessionStart hooks with their scripts. */
async function textsReadAtStart({
  instructions,
  hooks,
  snapshot,
}: Pick<CommitModel, 'instructions' | 'hooks' | 'snapshot'>): Promise<string[]> {
  const atStart = hooks.filter((hook) => hook.event === 'SessionStart');
  const scripts = await snapshot.openAll(atStart.flatMap((hook) => hook.scripts.map((script) => script.path)));
  const texts = [...instructions.files.values(), ...scripts].map(({ document }) => document.text());
  return [...texts, ...atStart.flatMap((hook) => hook.command ?? [])];
}

function unread({ path }: TextFile, instructions: Instructions, texts: string[]): Observation[] {
  const names = [nameOf(path), ...(/memory-bank|\.planning/.test(path) ? [folderOf(path)] : [])];
  if (instructions.files.has(path) || texts.some((text) => names.some((name) => text.includes(name)))) return [];
  const problem = 'Nothing tells an agent to read this file: no instruction and no SessionStart hook names it.';
  return [
    {
      kind: 'unread',
      path,
      problem,
      fix: `Add a line to the instructions: ${code(`Read ${path} before you start.`)}`,
    },
  ];
}

function untracked(
  { snapshot, isIgnored }: Pick<CommitModel, 'snapshot' | 'isIgnored'>,
  config: Config,
): Observation[] {
  return config['state-files']
    .filter((path) => !/[*?{[]/.test(path) && !snapshot.tree.has(path) && isIgnored(path))
    .map((path) => ({
      kind: 'untracked',
      subject: path,
      problem: `Git ignores the state file ${code(path)}, so a fresh clone does not have it.`,
      fix: 'Take it out of `.gitignore`, and commit it.',
    }));
}
