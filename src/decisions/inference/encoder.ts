// The second of the two offline models. It is slow, so it reads only the sentences that the regression rates best.
import { messageOf } from '../../core/errors.js';
import { code } from '../../core/text/format.js';
import type { Candidate } from './candidates.js';

/** A sentence of a description, with what the encoder reads beside it. */
export interface EncoderInput {
  sentence: string;
  heading: string;
  /** The pull request's. */
  title: string;
}

/** A decision, with the title of an older record and what that chose. */
export interface Pair {
  decision: string;
  title: string;
  choice: string;
}

/** The fine-tuned language model. */
export interface Encoder {
  /** The log-odds that a sentence states a lasting decision. */
  rate: (input: EncoderInput) => number;
  /** The log-odds that the decision reverses the record. */
  compare: (pair: Pair) => number;
}

/** Reading the weights takes time and memory, so this is called only once there is a sentence for them. */
export type LoadEncoder = () => Promise<Encoder>;

export function loadFailure(error: unknown, consequence: string): string {
  return `The offline language model could not load (${code(messageOf(error), 200)}), so ${consequence}. Install Cold Start again, with its \`model\` folder.`;
}

/** `most` caps the work for one description. */
const SHORTLIST = { most: 10, leastScore: -2.5 };

/** The mean of the regression's `scores` and the encoder's. A sentence that the encoder does not read is out. */
export async function meanScoresOf(
  candidates: Candidate[],
  scores: number[],
  title: string,
  load: LoadEncoder,
): Promise<number[]> {
  const shortlist = candidates
    .map((candidate, at) => ({ candidate, at, score: scores[at] ?? -Infinity }))
    .filter(({ score }) => score >= SHORTLIST.leastScore)
    .sort((a, b) => b.score - a.score)
    .slice(0, SHORTLIST.most);
  const means = scores.map(() => -Infinity);
  if (shortlist.length === 0) return means;
  const encoder = await load();
  for (const { candidate, at, score } of shortlist)
    means[at] = (score + encoder.rate({ sentence: candidate.plain, heading: candidate.heading, title })) / 2;
  return means;
}
