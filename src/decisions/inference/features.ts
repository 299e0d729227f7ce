import { stemmer } from 'stemmer';
import { groupBy } from '../../core/collections.js';
import { shareIn } from '../../core/text/terms.js';
import type { Candidate } from './candidates.js';
import { CUES } from './cues.js';
import type { DiffEvidence } from './diff-evidence.js';

export type Features = Map<string, number>;

const LIKENESS_LEVELS = [0.3, 0.5, 0.7];
const MAX_COMPARED = 100;

/**
 * One set of features for each candidate. Training and inference both call this. A family's value sets how freely
 * training may weigh it, and was chosen by cross-validation.
 */
export function featuresOf(candidates: Candidate[], evidence: DiffEvidence): Features[] {
  const cues = new Map(candidates.map((one) => [one, cuesIn(one.masked.toLowerCase())]));
  const blockCues = new Map(
    [...groupBy(candidates, (one) => one.block)].map(([block, own]) => [
      block,
      new Set(own.flatMap((one) => cues.get(one) ?? [])),
    ]),
  );
  const likeness = candidates.map((one) => evidence.similarityToRecords(one.terms));
  const bestLikeness = likeness.reduce((best, value) => Math.max(best, value), 0);

  return candidates.map((candidate, index) => {
    const { masked, plain, block, position, terms } = candidate;
    const features: Features = new Map();
    const addAll = (family: string, names: Iterable<string>, value: number): void => {
      for (const name of names) features.set(`${family}:${name}`, value);
    };
    const words = wordsOf(masked);
    const ownCues = cues.get(candidate) ?? [];
    const perWord = 2 / Math.sqrt(words.length + 4);
    addAll('word', words, perWord);
    addAll(
      'pair',
      words.slice(1).map((word, at) => `${words[at] ?? ''} ${word}`),
      perWord,
    );
    addAll('first', words.slice(0, 1), 0.5);
    addAll('heading', wordsOf(candidate.heading).slice(0, 6), 0.5);
    addAll('title', [...evidence.titleTerms].slice(0, 20), 0.12);
    addAll(
      'cues',
      ownCues.flatMap((cue, at) => ownCues.slice(at + 1).map((other) => `${cue} ${other}`)),
      0.3,
    );
    addAll('cue', ownCues, 1);
    addAll('near', blockCues.get(block) ?? [], 0.4);
    addAll('diff', evidence.traits, 0.35);

    const toRecords = likeness[index] ?? 0;
    const toProse = evidence.similarityToProse(terms);
    const levelsBelow = (value: number): string[] => LIKENESS_LEVELS.filter((level) => value > level).map(String);
    addAll('records', levelsBelow(toRecords), 1);
    addAll('prose', levelsBelow(toProse), 1);
    const others = candidates.slice(0, MAX_COMPARED).filter((other) => other !== candidate);
    const measures = {
      repeated: Math.log(
        1 + others.filter((other) => shareIn(terms, other.terms) >= Math.max(3 / terms.size, 0.4)).length,
      ),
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

function wordsOf(text: string): string[] {
  return (text.toLowerCase().match(/[a-z]{1,30}(?:'[a-z]+)?|\d+/g) ?? []).map((word) =>
    /\d/.test(word) ? '0' : stemmer(word),
  );
}
