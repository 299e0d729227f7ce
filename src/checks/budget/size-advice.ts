import { maxBy, sum } from '../../core/collections.js';
import { code, count, formatNumber, list, tokenCount } from '../../core/text/format.js';
import { addedLines } from '../../core/text/line-diff.js';
import { charactersOf } from '../../instructions/budgets.js';
import { describeSection, sectionsOf, titleOf, type Section } from '../../instructions/loading/sections.js';
import type { LoadedFile } from '../../instructions/loading/types.js';
import type { Cut } from '../../slimming/cuts.js';
import type { Move } from '../../slimming/places.js';
import type { Observation } from '../common/check.js';
import type { SizeInput } from './at-base.js';
import { oldSizesOf } from './old-sizes.js';

interface Advice {
  fix: string;
  listed?: string[];
}

const SECTIONS_SHOWN = 3;
/** A section gains a character or two just by having another put after it. */
const NEGLIGIBLE_GROWTH = 2;
/** A section with less of its file is not worth naming as heavy. */
const HEAVY_SHARE = 0.01;
/** Beside a file this many times its size, there is little to gain in the one that grew. */
const FAR_LARGER = 3;
/** Planning takes time, and real pull requests change far fewer instructions than this. */
const MAX_PLANNED = { bytes: 500_000, lines: 4_000 };

/**
 * The parts of a size finding that help to fix it: which sections grew, which are largest, and what to do.
 * `sharing` is the files that count against the same budget.
 */
export async function sizeAdvice(
  change: SizeInput,
  file: LoadedFile,
  before: LoadedFile | undefined,
  { isOld }: Pick<Observation, 'isOld'>,
  sharing: readonly LoadedFile[] = [],
): Promise<Pick<Observation, 'fix' | 'listed' | 'details' | 'line'>> {
  const sections = sectionsOf(file.document, file.sent);
  const oldSizes = oldSizesOf(sections, before ? sectionsOf(before.document, before.sent) : []);
  const growth = ({ title, characters }: Section): number => characters - (oldSizes.get(title) ?? 0);
  const growing = before ? sections.filter((section) => growth(section) > NEGLIGIBLE_GROWTH) : [];
  const grown = growing.sort((a, b) => growth(b) - growth(a)).slice(0, SECTIONS_SHOWN);
  const gains = grown.map((section) => `${titleOf(section)} (+${formatNumber(growth(section))} characters)`);
  const largest = maxBy(sharing, charactersOf) ?? file;
  const target = charactersOf(largest) > charactersOf(file) * FAR_LARGER ? largest : file;
  const advice = await fixFor(change, target.path, target === file ? grown : [], isOld ?? false, sharing);
  const heaviest = sections.toSorted((a, b) => b.characters - a.characters);
  const heavy = heaviest.filter(({ characters }) => characters >= charactersOf(file) * HEAVY_SHARE);
  const added = addedLines(before?.document, file.document);
  return {
    line: (grown[0] ?? heaviest[0])?.lines.find((line) => added.has(line.number))?.number ?? heaviest[0]?.line,
    details: [
      ...(grown.length > 0 ? [`Grew: ${list(gains)}.`] : []),
      ...(sections.length > 1 && heavy.length > 0 && target === file
        ? [`Heaviest: ${list(heavy.slice(0, SECTIONS_SHOWN).map(describeSection))}.`]
        : []),
    ],
    ...advice,
    ...(target === file ? {} : { fix: `Far more text is in ${code(target.path)}, so shorten that. ${advice.fix}` }),
  };
}

/** What `cold-start slim` would do to the file, starting with the sections that grew. */
async function fixFor(
  { head, config, diff }: SizeInput,
  path: string,
  grown: Section[],
  isOld: boolean,
  sharing: readonly LoadedFile[],
): Promise<Advice> {
  const file = head.instructions.files.get(path);
  // An edit to a generated file does not last, so the advice is to be followed in its source.
  if (file?.generated) {
    const { source } = file.generated;
    return {
      fix: `This file is generated, so change ${source === null ? 'its source' : code(source)} and generate it again. Cut what the code already says, and move what only some tasks need to pages.`,
    };
  }
  // The command may be pasted into a shell.
  const command = code(/^[\w.][\w./-]*$/.test(path) ? `cold-start slim ${path}` : 'cold-start slim');
  const bytes = sum(head.instructions.files.values(), (other) =>
    other === file || diff.paths.has(other.path) ? other.document.size : 0,
  );
  const isHuge = bytes > MAX_PLANNED.bytes || (file?.document.lines().length ?? 0) > MAX_PLANNED.lines;
  // Old debt is found on every pull request, so it gets no plan either.
  if (!file || (isOld && file.role !== 'import') || (isHuge && !file.document.problem))
    return { fix: `Run ${command}, which moves what only some tasks need, and says what is left.` };

  const { obstacleIn, planMoves } = await import(/* webpackMode: "eager" */ '../../slimming/plan.js');
  const mayChange = (other: string): boolean => other === path;
  const moves = await planMoves(head, config, { mayChange });
  if (moves.length === 0) {
    const isSmall = sum(sharing, ({ document }) => document.size) <= MAX_PLANNED.bytes;
    const isSharing = (other: string): boolean => sharing.some((one) => one.path === other);
    const inAll = sharing.length > 1 && isSmall ? await planMoves(head, config, { mayChange: isSharing }) : [];
    return inAll.length > 0 ? adviceOf(code('cold-start slim'), inAll) : { fix: await obstacleIn(file, head) };
  }
  const grew = ({ section }: Cut): boolean =>
    grown.some(({ line, endLine }) => line <= section.endLine && endLine >= section.line);
  const advice = adviceOf(command, moves, grew);
  if (grown.length === 0 || moves.some(({ choice }) => grew(choice[0]))) return advice;
  // Older text may be missed less, but the author may not want to move what others wrote.
  const own = (await planMoves(head, config, { mayChange, mayTake: grew })).map(describeMove);
  return own.length > 0 ? { ...advice, fix: `${advice.fix} Or move what grew: ${list(own)}.` } : advice;
}

function adviceOf(command: string, moves: Move[], comesFirst: (cut: Cut) => boolean = () => false): Advice {
  const listed = moves
    .toSorted(
      ({ choice: [a] }, { choice: [b] }) =>
        Number(comesFirst(b)) - Number(comesFirst(a)) || b.saving.token - a.saving.token,
    )
    .map(describeMove);
  return { fix: `Run ${command}. It moves ${list(listed, SECTIONS_SHOWN)}.`, listed };
}

function describeMove({ choice: [{ section, isWhole, saving }], place }: Move): string {
  const part = isWhole ? '' : 'part of ';
  const title = `${part}${section.title === '' ? 'the untitled text' : code(section.title.replaceAll('`', ''), 60)}`;
  return `${title} to ${code(place.path)} (saves ${count(Math.max(saving.line, 0), 'line')}, ${tokenCount(saving.token)})`;
}
