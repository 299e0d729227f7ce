// Describes each section of a file, and tells which of its text is free to leave.
import type { Tree } from '../core/snapshot/tree.js';
import { isWithin } from '../core/text/line-range.js';
import type { InstructionFile } from '../instructions/instruction-files.js';
import type { Dependant } from './dependants.js';
import { fixedLines } from './fixed.js';
import { isNeededAtStart, natureOf } from './nature.js';
import { everydayCommandLines } from './sections/commands.js';
import { linesIn, reaches, sectionsAbove, sectionsIn, type Passage, type Section } from './sections/outline.js';
import { ratingOf } from './sections/rating.js';
import { subjectOf } from './subject.js';
import { triggerOf, type Described, type Trigger } from './triggers.js';

/** The text directly under one heading. */
export interface Body extends Described {
  trigger: Trigger;
  /** Those that are free to leave. */
  passages: Passage[];
  /** Those of the whole file. */
  dependants: Dependant[];
}

/** Where some text under a heading cannot leave, the rest does only if it is this long. */
const WORTH_A_SPLIT = { lines: 20, characters: 2_000 };
/** A command that builds or tests is only a step of these, even if the file has no other. */
const RARE_TASKS = ['troubleshooting', 'releasing', 'deployment'];
const LONG_OPENING = { lines: 8, characters: 700 };
const LONG_PASSAGE = { lines: 60, characters: 5_000 };

export function bodiesIn(file: InstructionFile, tree: Tree, dependants: Dependant[]): Body[] {
  const bodies = new Map<Section | undefined, Body>();
  for (const section of sectionsIn(file.document)) {
    const above = section.parent?.isTitle ? undefined : bodies.get(section.parent);
    const rating = ratingOf(section, file);
    const subject = subjectOf(section, file, tree, rating.topic);
    const described = {
      file,
      tree,
      section,
      subject,
      rating,
      nature: natureOf(section, subject, above?.nature, rating),
    };
    const own = triggerOf(described);
    const trigger = above?.trigger.sureness === 'task' && own.sureness !== 'task' ? above.trigger : own;
    bodies.set(section, { ...described, trigger, dependants, passages: movablePassages(described, dependants) });
  }
  return [...bodies.values()].filter((body) => !isForReviewBot(body));
}

/** Copilot's code review follows no links. */
function isForReviewBot({ file, section }: Body): boolean {
  const isOnReviews = (one: Section): boolean =>
    ratingOf(one, file).topic?.name === 'reviewing' || /\bto flag\b/i.test(one.title);
  return file.path.endsWith('instructions.md') && [section, ...sectionsAbove(section)].some(isOnReviews);
}

/** A section's own passages, but for those that work only in place, and the start of what every session needs. */
function movablePassages({ file, section, nature, rating }: Described, dependants: Dependant[]): Passage[] {
  const { document } = file;
  const isForRareTask = [section, ...sectionsAbove(section)].some((one) =>
    RARE_TASKS.includes(ratingOf(one, file).topic?.name ?? ''),
  );
  const commands = nature === 'scoped' || isForRareTask ? [] : everydayCommandLines(file);
  const isNeeded = (passage: Passage, index: number): boolean =>
    commands.some((line) => isWithin(passage, line)) ||
    (index === 0 && isNeededAtStart(section, nature, rating)) ||
    (nature === 'firm' && passage.blocks[0]?.listDepth === 1);
  const movable = section.passages.filter(
    (passage, index) =>
      !linesIn(passage).some((line) => fixedLines(file).has(line)) &&
      !dependants.some(({ kind, line }) => kind === 'reader' && isWithin(passage, line)) &&
      (!isNeeded(passage, index) || (nature !== 'firm' && reaches([passage], LONG_PASSAGE, document))),
  );
  return movable.length === section.passages.length || reaches(movable, WORTH_A_SPLIT, document) ? movable : [];
}

/** Whether its rules hold only for its own folder, procedure, occasion or skill. Repeated anywhere else, they would mislead. */
export const isConfined = ({ nature, file }: Described): boolean => nature === 'scoped' || file.role === 'skill';

/** A short first paragraph tells what the section is about better than a pointer can. */
export function openingOf({ section, passages, nature, file }: Body): Passage | undefined {
  const [first, second] = section.passages[0]?.blocks ?? [];
  const isOpening =
    nature !== 'scoped' &&
    passages[0] === section.passages[0] &&
    first?.kind === 'paragraph' &&
    first.listDepth === 0 &&
    !second &&
    !reaches([first], LONG_OPENING, file.document) &&
    !/\b(below|following|follows)\b|[:：]\W*$/i.test(first.text);
  return isOpening ? section.passages[0] : undefined;
}
