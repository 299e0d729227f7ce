// Has the encoder read a marked decision beside the record that it is about. Words alone seldom tell whether the two
// agree: a reversal and a restatement have much the same ones.
import { sum, unique } from '../../core/collections.js';
import { plainText } from '../../core/text/markdown.js';
import { loadFailure, type Encoder, type LoadEncoder, type Pair } from '../inference/encoder.js';
import type { FileSentence } from '../search/file-sentences.js';
import { closestFirst, type Rarity } from '../search/overlap.js';
import { phraseOf } from '../search/positions.js';
import type { Precedent } from '../search/precedent.js';
import { queryOf } from '../search/query.js';
import type { Claim } from './claims.js';

/** Caps the work for one description. */
const MAX_READ = 20;
/** The encoder reads about forty words of a record's choice. No one sentence may use them up. */
const SHOWN = { sentences: 4, characters: 140 };
/** What each place further down costs a sentence, as a share of the decision's terms. */
const COST_PER_PLACE = 0.01;
/** So many sentences are also read by themselves, unless the first reading all but rules a reversal out. */
const REREAD = { sentences: 2, leastOdds: -1.5 };
/** What a reading loses without a second one, as where the record has only one sentence. */
const UNCONFIRMED = 0.5;
const RECORD_NUMBER = /^(?:[a-z]{1,5}[- ]?)?\d+\W+/i;

/** For each claim that has a subject, the log-odds that it reverses that. `note` says so if the encoder cannot load. */
export async function readClaims(
  claims: Claim[],
  load: LoadEncoder | undefined,
  rarity: Rarity,
): Promise<{ odds: Map<Claim, number>; note?: string }> {
  const wanted = claims
    .flatMap((claim) => (claim.subject ? { claim, precedent: claim.subject } : []))
    .slice(0, MAX_READ);
  const odds = new Map<Claim, number>();
  if (!load || wanted.length === 0) return { odds };
  try {
    const encoder = await load();
    for (const { claim, precedent } of wanted)
      odds.set(claim, oddsOfReversal(encoder, claim.statements[0]?.text ?? '', precedent, rarity));
    return { odds };
  } catch (error) {
    return { odds, note: loadFailure(error, 'decisions were compared with older records by their words alone') };
  }
}

/** The mean of several readings, which seldom err alike: beside the record's gist, and beside its closest sentences. */
function oddsOfReversal(encoder: Encoder, text: string, precedent: Precedent, rarity: Rarity): number {
  // It takes nearly any reason that complains for the sign of a reversal, so it reads only the choice.
  const decision = queryOf(text).choiceText;
  const pair = pairOf(decision, precedent, rarity);
  const first = encoder.compare(pair);
  const sentences = closestInChoice(decision, precedent, rarity)
    .slice(0, REREAD.sentences)
    .map((sentence) => plainText(sentence.text))
    .filter((choice) => choice !== pair.choice);
  if (sentences.length === 0 || first < REREAD.leastOdds) return first - UNCONFIRMED;
  return (first + sum(sentences, (choice) => encoder.compare({ ...pair, choice }))) / (1 + sentences.length);
}

/** Shows the record by its title, its first sentence, and those with most of the decision's words. */
export function pairOf(decision: string, precedent: Precedent, rarity: Rarity): Pair {
  const closest = closestInChoice(decision, precedent, rarity);
  const shown = unique([...precedent.choice().slice(0, 1), ...closest]).slice(0, SHOWN.sentences);
  return {
    // It was trained on whole sentences, and a marker often has no full stop.
    decision: plainText(decision).replace(/[\s,;.]{0,9}$/, '.'),
    title: plainText(precedent.title).replace(RECORD_NUMBER, ''),
    choice: shown.map(({ text }) => plainText(text).slice(0, SHOWN.characters)).join(' '),
  };
}

function closestInChoice(decision: string, precedent: Precedent, rarity: Rarity): FileSentence[] {
  return closestFirst(precedent.choice(), phraseOf(queryOf(decision).choiceText), rarity, COST_PER_PLACE);
}
