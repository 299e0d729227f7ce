// What `slim` prints.
import type { Colors } from 'picocolors/types.js';
import { groupBy, unique } from '../../core/collections.js';
import { count, formatNumber, list, oneLine, shorten, tokenCount } from '../../core/text/format.js';
import type { SlimResult } from '../../operations/slim.js';
import type { Finding } from '../../report/findings.js';
import type { Cut } from '../../slimming/cuts.js';
import type { Move, Place } from '../../slimming/places.js';

export function renderSlim(
  { found, moves, edits, sizes, copies, cautions, tokens, left }: SlimResult,
  colors: Colors,
): string {
  if (moves.length + left.length === 0) return 'Nothing to move: the instructions are within budget.\n';
  const files = sizes.map(({ path, before, after }) => [
    colors.bold(
      `${oneLine(path)}: ${formatNumber(before.lines)} → ${count(after.lines, 'line')}, ≈${formatNumber(before.tokens)} → ${tokenCount(after.tokens)}`,
    ),
    ...moves.flatMap(({ choice, place }) =>
      choice.filter(({ file }) => file.path === path).flatMap((cut) => moveLines(cut, place, colors)),
    ),
  ]);
  const written = new Set([...sizes.map(({ path }) => path), ...copies, ...moves.map(({ place }) => place.path)]);
  const relinked = new Set(edits.flatMap(({ kind, path }) => (kind === 'replace' && !written.has(path) ? path : [])));
  const width = Math.max(...tokens.map(({ agent }) => agent.length));
  const atStart = tokens.map(({ agent, before, after }) => {
    const change = before > after ? ` (−${formatNumber((100 * (before - after)) / before)}%)` : '';
    return `  ${agent.padEnd(width)}  ≈${formatNumber(before)} → ≈${formatNumber(after)}${change}`;
  });
  const obstacles = left.flatMap(({ finding, obstacle }) => [findingLine(finding), `    ${oneLine(obstacle)}`]);
  const doubts = [...cautions.map((caution) => `  ${oneLine(caution)}`), ...doubtsAbout(moves)];
  const parts = [
    found.length > 0 ? [colors.bold('Over or near a budget'), ...found.map(findingLine)] : [],
    ...files,
    copies.map((path) => `Made the same change in ${oneLine(path)}, which had the same text`),
    [...relinked].map(
      (path) => `${path.endsWith('.gitattributes') ? 'Listed the new files' : 'Updated links'} in ${oneLine(path)}`,
    ),
    moves.length > 0 ? [colors.bold('Tokens at start'), ...atStart] : ['Nothing could be moved.'],
    doubts.length > 0 ? [colors.bold('Check before you commit'), ...doubts] : [],
    left.length > 0 ? [colors.bold('Still too long'), ...obstacles] : [],
    moves.length > 0 ? [colors.dim('If a section has to stay, undo this and run again with --keep "TITLE".')] : [],
  ];
  return parts.flatMap((part) => (part.length > 0 ? `${part.join('\n')}\n` : [])).join('\n');
}

const findingLine = ({ path, problem }: Finding): string => `  ${oneLine(path ?? '')}: ${oneLine(problem)}`;

const quoted = (title: string): string => (title === '' ? 'the untitled text' : `"${shorten(oneLine(title), 60)}"`);

function moveLines(cut: Cut, place: Place, colors: Colors): string[] {
  const { pointer, isWhole, section, removed, saving, rules } = cut;
  const part =
    pointer.form === 'sample' && pointer.noun !== 'text' ? `The ${pointer.noun} in ` : isWhole ? '' : 'Part of ';
  const facts = [
    oneLine(reasonFor(cut, place)),
    `${count(removed.size, 'line')}, ${tokenCount(saving.token)}`,
    ...(rules.quoted > 0 ? [`${count(rules.quoted, 'rule')} repeated under the pointer`] : []),
  ];
  return [`  ${part}${quoted(section.title)} → ${oneLine(place.path)}`, colors.dim(`    ${facts.join('; ')}`)];
}

function reasonFor({ subject, nature, pointer, trigger }: Cut, { kind }: Place): string {
  if (pointer.form === 'sample') return 'Reference matter';
  const loads = kind === 'page' ? '' : ', and loads for work there';
  if (subject.kind === 'folder') return `Only about ${subject.folder}/${loads}`;
  if (subject.kind === 'files') return `Only about ${subject.language} files${loads}`;
  if (subject.kind === 'procedure') return `A procedure${kind === 'skill' ? ', now a skill' : ''}`;
  if (subject.kind === 'decisions') return 'A decision log';
  if (kind === 'rule') return 'Now a scoped rule, which loads for work on the code';
  if (nature === 'reference' && !pointer.holdsRules) return 'Reference matter';
  if (trigger.sureness === 'task') return 'For one kind of task';
  if (pointer.holdsRules)
    return trigger.sureness === 'subject' ? 'Rules on one subject' : 'Rules, moved to reach the budget';
  return 'Detail';
}

/** What a person has to look at, since no wording tells for sure. */
function doubtsAbout(moves: Move[]): string[] {
  const cuts = moves.flatMap(({ choice, place }) => choice.map((cut) => ({ ...cut, place })));
  return [...groupBy(cuts, ({ file }) => oneLine(file.path))].flatMap(([path, own]) => {
    const say = (some: Cut[], words: (titles: string) => string): string[] =>
      some.length === 0
        ? []
        : [`  ${path}: ${words(list(unique(some.map(({ section }) => quoted(section.title))), 6))}`];
    const cited = own.filter(({ dependants }) => dependants.length > 0);
    const citing = list(unique(cited.flatMap(({ dependants }) => dependants.map((one) => oneLine(one.path)))));
    const general = own.filter(
      (cut) => holdsRules(cut) && cut.trigger.sureness === 'vague' && cut.place.kind === 'page',
    );
    return [
      ...say(
        general,
        (titles) => `the rules in ${titles} name no one task. If you know when they apply, say so in the pointer.`,
      ),
      ...say(cited, (titles) => `headings under ${titles} are cited in ${citing}. The pointers lead on to them.`),
    ];
  });
}

const holdsRules = ({ pointer }: Cut): boolean => pointer.form !== 'sample' && pointer.holdsRules;
