import type { Change } from '../../change/change.js';
import type { CommitModel } from '../../change/commit-model.js';
import { fileBudget } from '../../config/per-path.js';
import type { Config } from '../../config/schema.js';
import { folderOf, nameOf } from '../../core/paths.js';
import { daysBetween, findDate } from '../../core/text/dates.js';
import type { Document, TextFile } from '../../core/text/document.js';
import { code, count, list, formatNumber } from '../../core/text/format.js';
import { addedLines } from '../../core/text/line-diff.js';
import type { Instructions } from '../../instructions/instruction-files.js';
import { describeSection, sectionsOf } from '../../instructions/loading/sections.js';
import { wholeText } from '../../instructions/loading/sent-text.js';
import type { Check, Observation } from '../common/check.js';

type Commit = Pick<CommitModel, 'instructions' | 'hooks' | 'snapshot' | 'isIgnored'>;

/** A line that says when the file was last known to be right: "Last verified: …", "As of …". */
const FRESHNESS =
  /^\W*(last[ _-])?(verified|updated|reviewed|checked)\b|\blast[ _-](verified|updated|reviewed|checked)\b|^\W*(accurate |current |status )?as of\b/i;
const CLOSED_SECTION_TITLE =
  /\b(done|completed?|closed|finished|resolved|shipped|merged|archived?|history|previous)\b|✅|~~/i;
/** The date may lag the commit by this much, to allow for time zones and a day of review. */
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

function verifiedDatesOf(document: Document): { date: string; line: number }[] {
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
  const dates = verifiedDatesOf(document);
  const [latest] = dates.toSorted((a, b) => b.date.localeCompare(a.date));
  if (!before || !latest || addedLines(before, document).size + addedLines(document, before).size === 0) return [];
  const wasRenewed = !verifiedDatesOf(before).some((old) => old.date === latest.date);
  if (wasRenewed || daysBetween(latest.date, date) <= DAYS_OF_GRACE) return [];
  const problem = `This pull request edits the file, but it still says that it was verified on ${latest.date}.`;
  const why = 'A reader cannot tell which parts to trust.';
  const fix = `Check the rest of the file, and set the date to ${date}.`;
  return [{ kind: 'stale', path, line: latest.line, problem, why, fix }];
}

function overBudget({ path, document }: TextFile, config: Config): Observation[] {
  const [budget, text] = [fileBudget(config, path), wholeText(document)];
  const passed = [
    { unit: 'line', size: text.lines.length, limit: budget.lines },
    { unit: 'character', size: text.characters, limit: budget.characters },
  ].filter(({ size, limit }) => size > limit);
  if (passed.length === 0) return [];
  const closed = sectionsOf(document, text).filter(
    ({ title = '', lines }) =>
      CLOSED_SECTION_TITLE.test(title) ||
      (lines.some((line) => /\[x\]/i.test(line.text)) && !lines.some((line) => line.text.includes('[ ]'))),
  );
  const sizes = list(passed.map(({ size, unit }) => count(size, unit)));
  const problem = `This state file has ${sizes}, over the budget of ${list(passed.map(({ limit }) => formatNumber(limit)))}.`;
  const why = 'What is open gets lost among what is not.';
  const fix =
    closed.length > 0
      ? `Archive the closed sections: ${list(closed.map(describeSection))}.`
      : 'Archive what is finished, and keep only what is open.';
  const listed = closed.flatMap(({ title }) => title ?? []);
  return [{ kind: 'over', path, line: closed[0]?.line, measure: text.characters, problem, why, fix, listed }];
}

/** The texts that could send an agent to a state file: instructions, and SessionStart hooks with their scripts. */
async function textsReadAtStart({ instructions, hooks, snapshot }: Commit): Promise<string[]> {
  const atStart = hooks.filter((hook) => hook.event === 'SessionStart');
  const scripts = await snapshot.openAll(atStart.flatMap((hook) => hook.scripts.map((script) => script.path)));
  const texts = [...instructions.files.values(), ...scripts].map(({ document }) => document.text());
  return [...texts, ...atStart.flatMap((hook) => hook.command ?? [])];
}

function unread({ path }: TextFile, instructions: Instructions, texts: string[]): Observation[] {
  // In these two layouts, instructions name the folder rather than each file in it.
  const names = [nameOf(path), ...(/memory-bank|\.planning/.test(path) ? [folderOf(path)] : [])];
  if (instructions.files.has(path) || texts.some((text) => names.some((name) => text.includes(name)))) return [];
  const problem = 'Nothing tells an agent to read this file: no instruction and no SessionStart hook names it.';
  const fix = `Add a line to the instructions: ${code(`Read ${path} before you start.`)}`;
  return [{ kind: 'unread', path, problem, fix }];
}

/** Configured state files that git ignores. A glob names no one file, so it is skipped. */
function untracked({ snapshot, isIgnored }: Commit, config: Config): Observation[] {
  return config['state-files']
    .filter((path) => !/[*?{[]/.test(path) && !snapshot.tree.has(path) && isIgnored(path))
    .map((path) => ({
      kind: 'untracked',
      subject: path,
      problem: `Git ignores the state file ${code(path)}, so a fresh clone does not have it.`,
      fix: 'Take it out of `.gitignore`, and commit it.',
    }));
}
