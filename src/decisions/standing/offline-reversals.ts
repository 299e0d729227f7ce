// Decides, with no judge, which precedents a claim reverses.
import type { FileSentence } from '../search/file-sentences.js';
import type { Rarity } from '../search/overlap.js';
import { leading } from '../search/precedent-index.js';
import type { Precedent } from '../search/precedent.js';
import type { Claim } from './claims.js';
import { Comparison, type Clash } from './comparison.js';

const COMPARED = { precedents: 3, shareOfBest: 0.8 };
/**
 * To the encoder's log-odds, a full clash adds `ofClash`, or `ofLaterClash` if it is past the headline. A record that
 * chose all of the decision's words adds `ofSameWords`. About two in a hundred compatible decisions of the tuning set
 * then reach `likely`.
 */
const ODDS = { likely: 0.9, ofClash: 4, ofLaterClash: 2, ofSameWords: -1.5 };
/** A `plain` clash with a brief sentence needs no other sign. One weaker than `quoted` may be chance, even in a reversal. */
const STRENGTH = { plain: 0.6, quoted: 0.15 };
/**
 * A long sentence has several clauses, and its words do not tell which of them a "not" or a value belongs to. A `brief`
 * one has about twenty words. Where the encoder has no say, the limit is `readable`.
 */
const MAX_TERMS = { brief: 11, readable: 18 };

const PRESCRIBES = /^\W*(?:use|prefer)\b/i;
const FORBIDS =
  /\b(?:never|avoid|no|instead of|rather than|(?:do|must|should|may) ?n[o'’]t|not allowed|forbidden|banned)\b|, not\b/i;
/** A choice for some cases leaves the rule for the others standing. */
const CONDITION = /\b(?:when|whenever|if|unless|while|only|here|this (?:PR|change))\b/i;
const PERIOD = /\b(?:(?:second|minute|hour|day|week|month|year)s?|(?:hour|dai|night|week|month)ly)\b/i;
const OPENS_WITH_BAN = /^\W*(?:decision\W*)?(?:we )?(?:do not|don['’]t|will not|never)\b/i;

type Statement = Claim['statements'][number];

export interface Reversal {
  /** Which of the claim's statements it is. */
  statement: Statement;
  precedent: Precedent;
  /** The sentence that says otherwise. */
  sentence: FileSentence;
}

/** `odds` are the encoder's, if it has read the claim beside its subject. */
export function offlineReversals(claim: Claim, odds: number | undefined, rarity: Rarity): Reversal[] {
  const reversals: Reversal[] = [];
  for (const precedent of leading(claim.older, COMPARED.shareOfBest).slice(0, COMPARED.precedents)) {
    const compared = claim.statements.map((statement) => {
      const comparison = new Comparison(statement.text, precedent, rarity);
      return { statement, comparison, sentence: reversedSentence(comparison, odds, statement, claim) };
    });
    const { statement, sentence } = compared.find((one) => one.sentence) ?? {};
    if (statement && sentence) reversals.push({ statement, precedent, sentence });
    // A closer precedent has settled it the same way, so any conflict with the rest is older than this pull request.
    else if (compared.some(({ comparison }) => comparison.agrees())) break;
  }
  return reversals;
}

function reversedSentence(
  comparison: Comparison,
  odds: number | undefined,
  statement: Statement,
  claim: Claim,
): FileSentence | undefined {
  const { query, precedent, headline } = comparison;
  const clashes = comparison.clashes.filter(
    (clash) => !areBothBans(statement.text, clash.sentence.text) && binds(clash, comparison),
  );
  const plain = clashes.filter(({ strength }) => strength >= STRENGTH.plain);
  // A precedent's later sentences hold details, whose words match by chance.
  const inHeadline = plain.filter((clash) => isInHeadline(clash, comparison));
  if (claim.source === 'marked' && precedent.record) {
    if (precedent !== claim.subject) return inHeadline.find(isBrief)?.sentence;
    const isReversed =
      odds === undefined ? plain.length > 0 : plain.some(isBrief) || isLikely(odds, clashes, comparison);
    if (!isReversed) return undefined;
    return clashes.find(({ strength }) => strength >= STRENGTH.quoted)?.sentence ?? comparison.closestOf(headline);
  }
  if (CONDITION.test(query.choiceText)) return undefined;
  if (claim.source === 'marked') return inHeadline[0]?.sentence;
  // Prose and records say much else besides their decision, and few of them reverse anything.
  const readable = inHeadline.filter(({ sentence }) => sentence.terms.length <= MAX_TERMS.readable);
  return readable.find((clash) =>
    claim.source === 'rewrite'
      ? isOverturned(clash, statement)
      : isOtherName(clash, statement) || (clash.kind === 'rejection' && comparison.contrasts),
  )?.sentence;
}

function isBrief({ sentence }: Clash): boolean {
  return sentence.terms.length <= MAX_TERMS.brief;
}

function isInHeadline({ sentence }: Clash, { headline }: Comparison): boolean {
  return headline.some((position) => position.sentence === sentence);
}

function isLikely(odds: number, clashes: Clash[], comparison: Comparison): boolean {
  if (clashes.length === 0 && comparison.agrees()) return false;
  const ofClashes = clashes.map(
    (clash) =>
      clash.strength * (clash.kind === 'option' || isInHeadline(clash, comparison) ? ODDS.ofClash : ODDS.ofLaterClash),
  );
  const sameWords = comparison.share(comparison.chosen, comparison.isChosenThere);
  return odds + Math.max(0, ...ofClashes) + ODDS.ofSameWords * sameWords >= ODDS.likely;
}

/** Instructions describe as much as they prescribe: "it does not" forbids nothing, and "Redis keys are long" chooses nothing. */
function binds({ kind, sentence: { record, text, terms, isBanned, block } }: Clash, { rejected }: Comparison): boolean {
  if (record) return true;
  // A table's row has no verb to say what a name in it is for.
  if (kind === 'name' && block.kind === 'row') return false;
  if (kind === 'ban') return isBanned || FORBIDS.test(text);
  return kind !== 'rejection' || PRESCRIBES.test(text) || !rejected.includes(terms[0] ?? '');
}

/** In a heading any word may have a capital, and an edit to a name in code may follow a rename. */
function isOtherName({ kind }: Clash, { text, sentence }: Statement): boolean {
  return kind === 'name' && sentence?.block.kind !== 'heading' && !text.includes('`');
}

/** An edit may merely correct a figure or a period. And where a paragraph is one line, it marks sentences that still stand as changed. */
function isOverturned(clash: Clash, statement: Statement): boolean {
  const { kind, sentence: old } = clash;
  const isGone = old.isAdded && !statement.sentence?.block.text.replace(/\s+/g, ' ').includes(old.text);
  const isOpposite = kind === 'word' && ![old.text, statement.text].every((text) => PERIOD.test(text));
  // A line that only leads up to a list chooses nothing, so a name in it is a scope, such as a release.
  const isOtherChoice = isOtherName(clash, statement) && !old.text.endsWith(':');
  return isGone && (kind === 'rejection' || kind === 'ban' || isOpposite || isOtherChoice);
}

/** One can keep to any two bans at once, whatever their words. */
function areBothBans(...texts: [string, string]): boolean {
  return texts.every((text) => OPENS_WITH_BAN.test(text));
}
