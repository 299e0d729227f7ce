import { verbatim } from '../agents/sent-text.js';
import { fileBudget } from '../config/resolve.js';
import type { Context } from '../model/context.js';
import type { RepositoryModel } from '../model/repository.js';
import { addedLines } from '../snapshot/changes.js';
import { daysBetween, findDate } from '../text/dates.js';
import type { Document, File } from '../text/document.js';
import { code, count, list, number } from '../text/phrases.js';
import { folderOf, nameOf } from '../util/paths.js';
import { describeSection, sectionsOf } from './shared/sections.js';
import type { Check, Observation } from './types.js';

const FRESHNESS =
  /^\W*(last[ _-])?(verified|updated|reviewed|checked)\b|\blast[ _-](verified|updated|reviewed|checked)\b|^\W*(accurate |current |status )?as of\b/i;
const CLOSED = /\b(done|completed?|closed|finished|resolved|shipped|merged|archived?|history|previous)\b|✅|~~/i;
/** Time zones, and a review that takes a day, are no staleness. */
const DAYS_OF_GRACE = 2;

export const stateFile: Check = {
  id: 'state-file',
  item: 'handoff',
  severity: 'warning',
  summary: 'A state file that is stale, too long, untracked or never read',
  review: (context) => context.head.stateFiles.flatMap((file) => editedUnderOldDate(file, context)),
  inspect: (model, context) => [
    ...model.stateFiles.flatMap((file) => [...overBudget(file, context), ...unread(file, model)]),
    ...untracked(model, context),
  ],
};

function freshnessOf(document: Document): { date: string; line: number }[] {
  return document.lines().flatMap((text, index) => {
    const date = FRESHNESS.test(text.slice(0, 200)) ? findDate(text) : undefined;
    return date === undefined ? [] : { date, line: index + 1 };
  });
}

function editedUnderOldDate({ path, document }: File, { base, changes, date }: Context): Observation[] {
  const before = base.stateFiles.find((file) => file.path === changes.origin(path))?.document;
  const stamps = freshnessOf(document);
  const [stamp] = stamps.toSorted((a, b) => b.date.localeCompare(a.date));
  if (!before || !stamp || addedLines(before, document).size + addedLines(document, before).size === 0) return [];
  const wasRenewed = !freshnessOf(before).some((old) => old.date === stamp.date);
  if (wasRenewed || daysBetween(stamp.date, date) <= DAYS_OF_GRACE) return [];
  const message = `This pull request edits the file, but it still says that it was verified on ${stamp.date}. A reader cannot tell which parts to trust.`;
  return [
    { kind: 'stale', path, line: stamp.line, message, fix: `Check the rest of the file, and set the date to ${date}.` },
  ];
}

function overBudget({ path, document }: File, { config }: Context): Observation[] {
  const [budget, text] = [fileBudget(config, path), verbatim(document)];
  if (text.lines.length <= budget.lines && text.characters <= budget.characters) return [];
  const closed = sectionsOf(document, text).filter(
    ({ title, lines }) =>
      CLOSED.test(title) ||
      (lines.some((line) => /\[x\]/i.test(line.text)) && !lines.some((line) => line.text.includes('[ ]'))),
  );
  return [
    {
      kind: 'over',
      path,
      line: closed[0]?.line ?? null,
      measure: text.characters,
      message: `This state file has ${count(text.lines.length, 'line')} and ${count(text.characters, 'character')}, over the budget of ${number(budget.lines)} and ${number(budget.characters)}. What is open gets lost among what is not.`,
      fix:
        closed.length > 0
          ? `Archive the closed sections: ${list(closed.map(describeSection))}.`
          : 'Archive what is finished, and keep only what is open.',
    },
  ];
}

function unread({ path }: File, { instructions, hooks, hookScripts }: RepositoryModel): Observation[] {
  const texts = [
    ...[...instructions.files.values(), ...hookScripts].map(({ document }) => document.text()),
    ...hooks.flatMap((hook) => (hook.event === 'SessionStart' ? (hook.command ?? []) : [])),
  ];
  const names = [nameOf(path), ...(/memory-bank|\.planning/.test(path) ? [folderOf(path)] : [])];
  if (instructions.files.has(path) || texts.some((text) => names.some((name) => text.includes(name)))) return [];
  const message = 'Nothing tells an agent to read this file: no instruction and no SessionStart hook names it.';
  return [
    {
      kind: 'unread',
      path,
      line: null,
      message,
      fix: `Add a line to the instructions: ${code(`Read ${path} before you start.`)}`,
    },
  ];
}

function untracked({ snapshot, isIgnored }: RepositoryModel, { config }: Context): Observation[] {
  return config['state-files']
    .filter((path) => !/[*?{[]/.test(path) && !snapshot.tree.has(path) && isIgnored(path))
    .map((path) => ({
      kind: 'untracked',
      subject: path,
      path: null,
      line: null,
      message: `Git ignores the state file ${code(path)}, so a fresh clone does not have it.`,
      fix: 'Take it out of `.gitignore`, and commit it.',
    }));
}
