// Tells whether a marked decision says the same as the record that it is about, in other words.
import type { FileSentence } from '../search/file-sentences.js';
import type { Rarity } from '../search/overlap.js';
import type { Claim } from './claims.js';
import { Comparison } from './comparison.js';

/** The encoder's log-odds. No merely related decision of the tuning set reaches them. */
const RESTATES = 2;

/** The sentence that says the same. A wrong pass costs much, so the words must not hint at a difference either. */
export function restatedSentence(
  { statements: [statement], subject }: Claim,
  odds: number | undefined,
  rarity: Rarity,
): FileSentence | undefined {
  if (!statement || !subject || odds === undefined || odds < RESTATES) return undefined;
  const comparison = new Comparison(statement.text, subject, rarity);
  const isSame = [...comparison.query.names].every(comparison.isInRecord) && comparison.clashes.length === 0;
  return isSame ? comparison.closestOf(comparison.stated) : undefined;
}
