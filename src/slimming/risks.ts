// What makes a maintainer refuse a cut. `npm run train:moves` fits a weight for each, so any change here needs retraining.
import { sum, unique } from '../core/collections.js';
import type { Body } from './bodies.js';
import type { UnweighedCut } from './cuts.js';
import type weights from './risk-weights.json';
import { blocksIn, sectionsAbove } from './sections/outline.js';
import { ratingOf, type Need } from './sections/rating.js';
import { rulesIn } from './sections/rules.js';

export type Risk = Exclude<keyof typeof weights, 'bias'>;

/** Below this many tokens, a saving starts to look smaller than the trouble of following a pointer. */
const WORTH_A_POINTER = 150;

/** The chance that its rules reach past its subject. */
export const bindingOf = ({ rating: { needs } }: Pick<Body, 'rating'>): number => needs.essential + needs.convention;

export function risksOf(cut: UnweighedCut): Record<Risk, number> {
  const { file, section, rating, trigger, pointer, taken, copied, removed, saving } = cut;
  const bodies = unique(taken.map(({ body }) => body));
  const sureness = pointer.form === 'sample' ? undefined : trigger.sureness;
  const parent = sectionsAbove(section).at(-1);
  const shareThatIs = (need: Need): number =>
    sum(taken, ({ block, body }) => body.rating.needs[need] * block.text.length) /
    (sum(taken, ({ block }) => block.text.length) || 1);
  const leavesSubsection = section.children.flatMap(blocksIn).some(({ line }) => !removed.has(line));
  return {
    // What leaves.
    essential: shareThatIs('essential'),
    reference: shareThatIs('reference'),
    noOneSubject: Number(bodies.some((body) => !body.rating.isNarrow)),
    bindingRules: Math.log1p(sum(taken, ({ block, body }) => rulesIn(block).length * bindingOf(body))),
    // How well the pointer leads to it.
    noOccasion: Number(sureness === 'vague'),
    subjectOnly: Number(sureness === 'subject'),
    otherTopics: Math.log1p(
      unique(bodies.flatMap(({ rating: { topic } }) => (topic === rating.topic ? [] : (topic ?? [])))).length,
    ),
    // What it is parted from.
    subsection: Number(parent !== undefined),
    outOfRules: parent ? bindingOf({ rating: ratingOf(parent, file) }) : 0,
    startOfSection: Number(
      sureness !== undefined && leavesSubsection && bodies.some((body) => body.section === section),
    ),
    // What it saves.
    tooLittle: Math.max(Math.log(WORTH_A_POINTER / Math.max(saving.token, 10)), 0),
    lines: Math.log1p(copied.length),
    tokens: Math.log1p(Math.max(saving.token, 0)),
    shareOfFile: ((1 - shareThatIs('reference')) * copied.length) / file.document.lines().length,
  };
}
