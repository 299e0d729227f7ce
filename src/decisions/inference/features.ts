import { stemmer } from 'stemmer';
import { groupBy } from '../../core/collections.js';
import { memo } from '../../core/memo.js';
import type { Block } from '../../core/text/markdown.js';
import { shareIn } from '../../core/text/terms.js';
import type { Candidate } from './candidates.js';
import { CUES } from './cues.js';
import type { DiffEvidence } from './diff-evidence.js';

export type Features = Map<string, number>;

const SIMILARITY_LEVELS = [0.3, 0.5, 0.7];
const MAX_SENTENCES_COMPARED = 100;

/**
 * The features of each candidate, named `family:name` as in weights.json, so any change here needs retraining. The
 * values were chosen by cross-validation: the smaller a family's value, the less influence training can give it.
 */
export function featuresOf(candidates: Candidate[], evidence: DiffEvidence): Features[] {
  const cuesOf = memo(({ masked }: Candidate) => cuesIn(masked.toLowerCase()));
  const byBlock = groupBy(candidates, (candidate) => candidate.block);
  const cuesOfBlock = memo((block: Block) => new Set(byBlock.get(block)?.flatMap(cuesOf)));
  const similarities = candidates.map(({ terms }) => evidence.similarityToRecords(terms));
  const bestLikeness = similarities.reduce((best, value) => Math.max(best, value), 0);

  return candidates.map((candidate, index) => {
    const { masked, plain, block, position, terms } = candidate;
    const features: Features = new Map();
    const addAll = (family: string, names: Iterable<string>, value: number): void => {
      for (const name of names) features.set(`${family}:${name}`, value);
    };
    const words = wordsOf(masked);
    const cues = cuesOf(candidate);
    const wordPairs = words.slice(1).map((word, at) => `${words[at] ?? ''} ${word}`);
    const cuePairs = cues.flatMap((cue, at) => cues.slice(at + 1).map((other) => `${cue} ${other}`));
    const perWord = 2 / Math.sqrt(words.length + 4);
    addAll('word', words, perWord);
    addAll('pair', wordPairs, perWord);
    addAll('first', words.slice(0, 1), 0.5);
    addAll('heading', wordsOf(candidate.heading).slice(0, 6), 0.5);
    addAll('title', [...evidence.titleTerms].slice(0, 20), 0.12);
    addAll('cues', cuePairs, 0.3);
    addAll('cue', cues, 1);
    addAll('near', cuesOfBlock(block), 0.4);
    addAll('diff', evidence.traits, 0.35);

    const toRecords = similarities[index] ?? 0;
    const toProse = evidence.similarityToProse(terms);
    const levelsBelow = (value: number): string[] => SIMILARITY_LEVELS.filter((level) => value > level).map(String);
    addAll('records', levelsBelow(toRecords), 1);
    addAll('prose', levelsBelow(toProse), 1);
    const others = candidates.slice(0, MAX_SENTENCES_COMPARED).filter((other) => other !== candidate);
    const repeats = others.filter((other) => shareIn(terms, other.terms) >= Math.max(3 / terms.size, 0.4));
    const measures = {
      repeated: Math.log(1 + repeats.length),
      toRecords: 3 * toRecords,
      mostLikeRecords: Number(toRecords > 0.3 && toRecords >= 0.85 * bestLikeness),
      bestLikeness,
      toProse: 3 * toProse,
      toTitle: 2 * shareIn(evidence.titleTerms, terms),
      length: Math.log(words.length + 1),
      short: Number(words.length < 6),
      bodyLength: Math.log(candidates.length) / 2,
      depthInBody: index / candidates.length,
      opensBody: Number(index === 0),
      opensBlock: Number(position === 0),
      inList: Number(block.listDepth > 0),
      nested: Number(block.listDepth > 1),
      bold: Number(candidate.text.includes('**')),
      codeShare: (2 * (plain.match(/`[^`]*`/g)?.length ?? 0)) / (words.length + 1),
      introduces: Number(plain.endsWith(':')),
      underDecisions: Number(candidate.underDecisions),
    };
    for (const [name, value] of Object.entries(measures)) features.set(`is:${name}`, value);
    return features;
  });
}

function cuesIn(text: string): string[] {
  return Object.keys(CUES).filter((name) => CUES[name]?.test(text));
}

/** Word stems, with every number as `0`. Unlike search terms, they include words such as "we" and "never". */
function wordsOf(text: string): string[] {
  const words = text.toLowerCase().match(/[a-z]{1,30}(?:'[a-z]+)?|\d+/g) ?? [];
  return words.map((word) => (/\d/.test(word) ? '0' : stemmer(word)));
}
