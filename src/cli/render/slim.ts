// What `slim` prints.
import type { Colors } from 'picocolors/types.js';
import { count, formatNumber, oneLine, shorten, tokenCount } from '../../core/text/format.js';
import type { SlimResult } from '../../operations/slim.js';
import type { Cut } from '../../slimming/cuts.js';
import type { Place } from '../../slimming/places.js';

export function renderSlim({ moves, edits, lines, copies, tokens, left }: SlimResult, colors: Colors): string {
  if (moves.length + left.length === 0) return 'Nothing to move: the instructions are within budget.\n';
  const files = lines.map(({ path, before, after }) => [
    colors.bold(`${oneLine(path)}: ${formatNumber(before)} → ${formatNumber(after)} lines`),
    ...moves.flatMap(({ choice, place }) =>
      choice.filter(({ file }) => file.path === path).flatMap((cut) => moveLines(cut, place, colors)),
    ),
  ]);
  const written = new Set([...lines.map(({ path }) => path), ...copies, ...moves.map(({ place }) => place.path)]);
  const relinked = new Set(edits.flatMap(({ kind, path }) => (kind === 'replace' && !written.has(path) ? path : [])));
  const width = Math.max(...tokens.map(({ agent }) => agent.length));
  const atStart = tokens.map(({ agent, before, after }) => {
    const change = before > after ? ` (−${formatNumber((100 * (before - after)) / before)}%)` : '';
    return `  ${agent.padEnd(width)}  ≈${formatNumber(before)} → ≈${formatNumber(after)}${change}`;
  });
  const obstacles = left.flatMap(({ finding: { path, problem }, obstacle }) => [
    `  ${oneLine(path ?? '')}: ${oneLine(problem)}`,
    `    ${oneLine(obstacle)}`,
  ]);
  const parts = [
    ...files,
    copies.map((path) => `Made the same change in ${oneLine(path)}, which had the same text`),
    [...relinked].map((path) => `Updated links in ${oneLine(path)}`),
    moves.length > 0 ? [colors.bold('Tokens at start'), ...atStart] : ['Nothing could be moved.'],
    left.length > 0 ? [colors.bold('Still too long'), ...obstacles] : [],
  ];
  return parts.flatMap((part) => (part.length > 0 ? `${part.join('\n')}\n` : [])).join('\n');
}

const quoted = (title: string): string => `"${shorten(oneLine(title), 60)}"`;

function moveLines(cut: Cut, place: Place, colors: Colors): string[] {
  const saving = `${count(cut.removed.size, 'line')}, ${tokenCount(cut.saving.token)}`;
  const kept = cut.quotes.length > 0 ? `; ${count(cut.quotes.length, 'rule')} repeated under the pointer` : '';
  return [
    `  ${cut.isWhole ? '' : 'Part of '}${quoted(cut.section.title)} → ${oneLine(place.path)}`,
    colors.dim(`    ${oneLine(reasonFor(cut, place))}; ${saving}${kept}`),
  ];
}

function reasonFor({ subject, nature, form, quotes, isLastResort }: Cut, { kind }: Place): string {
  const loads = kind === 'page' ? '' : ', and loads for work there';
  if (subject.kind === 'folder') return `Only about ${subject.folder}/${loads}`;
  if (subject.kind === 'files') return `Only about ${subject.language} files${loads}`;
  if (subject.kind === 'procedure') return `A procedure${kind === 'skill' ? ', now a skill' : ''}`;
  if (subject.kind === 'decisions') return 'A decision log';
  if (kind === 'rule') return 'Now a scoped rule, which loads for work on the code';
  if (form === 'listings') return 'Tables and examples';
  if (isLastResort) return 'Moved only to reach the budget';
  if (nature === 'reference') return 'Reference matter';
  return nature === 'convention' && quotes.length > 0 ? 'Examples and detail' : 'Needed only for some tasks';
}
