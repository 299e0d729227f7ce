// Rates a section: how much sessions need it, and what it is about. `npm run train:sections` fits the weights.
import { sum } from '../../core/collections.js';
import { memo } from '../../core/memo.js';
import type { InstructionFile } from '../../instructions/instruction-files.js';
import { chancesOf, type Weights } from './chances.js';
import { featuresOf, titleAlone } from './features.js';
import type { Section } from './outline.js';
import { TOPICS, type Topic } from './topics.js';
import weights from './weights.json' with { type: 'json' };

/** Which sessions need a text: all, those that write code, those on one task or area, or only those that look it up. */
export type Need = 'essential' | 'convention' | 'task' | 'reference';

export interface Rating {
  /** The chance of each, for the text directly under the heading. */
  needs: Record<Need, number>;
  /** Set if one common topic covers the whole section. */
  topic: Topic | undefined;
  /** Whether the title says as much. Otherwise it may name a subject that the topic leaves out. */
  isTopicInTitle: boolean;
  /** Whether it keeps to one subject, which its title then names. A grab-bag does not, nor do rules for all work. */
  isNarrow: boolean;
}

const LIKELY = { topic: 0.5, inTitle: 0.4, broad: 0.5 };
/** Beside the topics, the model has `own` for a subject that only this project has, and `mixed` for none. */
const BROAD = ['mixed', ...TOPICS.filter(({ sureness }) => sureness === 'vague').map(({ name }) => name)];
/** In a skill, "Setup" and "Testing" are steps of the skill's own task. */
const SUITS_SKILLS = ['troubleshooting', 'examples', 'links'];

const ratingsIn = memo((file: InstructionFile) =>
  memo((section: Section): Rating => {
    const features = featuresOf(section, file);
    const chances = chancesOf(features, weights.topics as Weights);
    const byTitle = chancesOf(titleAlone(features), weights.topics as Weights);
    const suitable = TOPICS.filter(({ name }) => file.role !== 'skill' || SUITS_SKILLS.includes(name));
    const isInTitle = (name: string): boolean => (byTitle[name] ?? 0) > LIKELY.inTitle;
    const topic = suitable.find(({ name }) => (chances[name] ?? 0) > (isInTitle(name) ? LIKELY.inTitle : LIKELY.topic));
    return {
      needs: chancesOf<Need>(features, weights.needs),
      topic,
      isTopicInTitle: topic !== undefined && isInTitle(topic.name),
      isNarrow: sum(BROAD, (name) => chances[name] ?? 0) < LIKELY.broad,
    };
  }),
);

export const ratingOf = (section: Section, file: InstructionFile): Rating => ratingsIn(file)(section);
