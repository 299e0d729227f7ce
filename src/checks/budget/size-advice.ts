import { maxBy, sum } from '../../core/collections.js';
import { code, count, formatNumber, list, tokenCount } from '../../core/text/format.js';
import { addedLines } from '../../core/text/line-diff.js';
import { charactersOf } from '../../instructions/budgets.js';
import { describeSection, sectionsOf, titleOf, type Section } from '../../instructions/loading/sections.js';
import type { LoadedFile } from '../../instructions/loading/types.js';
import type { Move } from '../../slimming/places.js';
import type { Observation } from '../common/check.js';
import type { SizeInput } from './at-base.js';
import { oldSizesOf } from './old-sizes.js';

const SECTIONS_SHOWN = 3;
/** A section gains a character or two just by having another put after it. */
const NEGLIGIBLE_GROWTH = 2;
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
  const advice = await fixFor(change, target.path, target === file ? grown : [], isOld ?? false);
  const heaviest = sections.toSorted((a, b) => b.characters - a.characters);
  const added = addedLines(before?.document, file.document);
  return {
    line: (grown[0] ?? heaviest[0])?.lines.find((line) => added.has(line.number))?.number ?? heaviest[0]?.line,
    details: [
      ...(grown.length > 0 ? [`Grew: ${list(gains)}.`] : []),
      ...(sections.length > 1 && target === file
        ? [`Heaviest: ${list(heaviest.slice(0, SECTIONS_SHOWN).map(describeSection))}.`]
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
): Promise<{ fix: string; listed?: string[] }> {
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
  const moves = await planMoves(head, config, { mayChange: (other) => other === path });
  if (moves.length === 0) return { fix: await obstacleIn(file, head) };
  const grew = ({ choice: [{ section }] }: Move): number =>
    Number(grown.some(({ line, endLine }) => line <= section.endLine && endLine >= section.line));
  const inOrder = moves.toSorted((a, b) => grew(b) - grew(a) || b.choice[0].saving.token - a.choice[0].saving.token);
  const listed = inOrder.map(describeMove);
  return { fix: `Run ${command}. It moves ${list(listed, SECTIONS_SHOWN)}.`, listed };
}

function describeMove({ choice: [{ section, isWhole, saving }], place }: Move): string {
  const part = isWhole ? '' : 'part of ';
  const title = `${part}${section.title === '' ? 'the untitled text' : code(section.title.replaceAll('`', ''), 60)}`;
  return `${title} to ${code(place.path)} (saves ${count(Math.max(saving.line, 0), 'line')}, ${tokenCount(saving.token)})`;
}
