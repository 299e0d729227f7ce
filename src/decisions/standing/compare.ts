// Compares what a pull request decides with what the repository settled before.
import { code, location } from '../../core/text/format.js';
import { plainText } from '../../core/text/markdown.js';
import type { LoadEncoder } from '../inference/encoder.js';
import { JudgeError, withUsage, type Judge } from '../judge/judge.js';
import { askForReversals, MAX_COMPARED } from '../judge/reversals.js';
import type { DecisionLocator, LocatedDecision } from '../search/locator.js';
import type { Rarity } from '../search/overlap.js';
import { leading, type RankedPrecedent } from '../search/precedent-index.js';
import { quoteOf, type Precedent, type Quote } from '../search/precedent.js';
import { Claims, textOf, type Claim, type ClaimsInput } from './claims.js';
import { offlineReversals, type Reversal } from './offline-reversals.js';
import { readClaims } from './reading.js';

const RELATED = { precedents: 3, shareOfBest: 0.7 };

/** A record that the pull request writes, and that goes against a precedent. */
export interface ReversingRecord {
  now: Quote;
  before: Quote;
  /** The precedent is this very record, as it was. */
  isRewrite: boolean;
}

interface CompareInput extends ClaimsInput {
  judge: Judge | undefined;
  loadEncoder: LoadEncoder | undefined;
}

/** Gives each decision the precedents that it reverses and those on its subject. `notes` say how the models did. */
export async function compareWithPrecedents(
  decisions: LocatedDecision[],
  input: CompareInput,
): Promise<{ decisions: LocatedDecision[]; reversingRecords: ReversingRecord[]; notes: string[] }> {
  const claims = new Claims(input);
  const ofDecisions = decisions.map((decision) => {
    const related = claims.relatedTo(decision.text);
    return { decision, related, claim: claims.ofDecision(decision, related) };
  });
  const ofRecords = claims.ofRecords();
  const all = [...ofDecisions.map(({ claim }) => claim), ...ofRecords];
  const rarity = (term: string): number => input.locator.precedents().rarity(term);
  const { judged, note } = await judgeClaims(all, claims, input.judge, rarity);
  const asked = ofDecisions
    .filter(({ decision, claim }) => !judged.has(claim) && !isStatedBySubject(decision, claim))
    .map(({ claim }) => claim);
  const { odds, note: failure } = await readClaims(asked, input.loadEncoder, rarity);
  const reversalsOf = (claim: Claim): Reversal[] =>
    judged.get(claim) ?? offlineReversals(claim, odds.get(claim), rarity);
  return {
    decisions: ofDecisions.map(({ decision, related, claim }) =>
      withStanding(decision, related, reversalsOf(claim), input.locator),
    ),
    reversingRecords: ofRecords.flatMap((claim) =>
      reversalsOf(claim).flatMap(({ statement: { sentence: own }, sentence }) =>
        own ? { now: quoteOf(own), before: quoteOf(sentence), isRewrite: claim.source === 'rewrite' } : [],
      ),
    ),
    notes: [note, failure].filter((text) => text !== undefined),
  };
}

async function judgeClaims(
  all: Claim[],
  claims: Claims,
  judge: Judge | undefined,
  rarity: Rarity,
): Promise<{ judged: Map<Claim, Reversal[]>; note?: string }> {
  if (!judge) return { judged: new Map() };
  // Those with a precedent on their subject are the last to be left out.
  const asked = all
    .toSorted((a, b) => Number(a.older.length === 0) - Number(b.older.length === 0))
    .map((claim) => ({ claim, text: textOf(claim), older: claims.widely(claim) }))
    .filter(({ older }) => older.length > 0)
    .slice(0, MAX_COMPARED.decisions);
  if (asked.length === 0) return { judged: new Map() };
  const before = { ...judge.usage };
  try {
    const answers = await askForReversals(judge, asked, rarity);
    const judged = asked.map(({ claim }, at): [Claim, Reversal[]] => {
      // A record's first sentence says more than its title.
      const statement =
        claim.statements.find(({ sentence }) => sentence?.block.kind !== 'heading') ?? claim.statements[0];
      return [claim, statement ? (answers[at] ?? []).map((reversed) => ({ ...reversed, statement })) : []];
    });
    return { judged: new Map(judged), note: `Reversals were judged by ${withUsage(judge, before)}.` };
  } catch (error) {
    if (!(error instanceof JudgeError)) throw error;
    return { judged: new Map(), note: `The judge was not used for reversals: ${error.message}.` };
  }
}

/** Where the search has found the decision's own words in the record, they are surer than the encoder. */
function isStatedBySubject(decision: LocatedDecision, claim: Claim): boolean {
  const {
    status,
    isUnsure,
    foundBy,
    recordedIn,
    where: [home],
  } = decision;
  const isFound = status === 'recorded' && !isUnsure && foundBy !== 'synonyms';
  return isFound && recordedIn === undefined && home?.path === claim.subject?.file.path;
}

function withStanding(
  decision: LocatedDecision,
  ranked: RankedPrecedent[],
  reversals: Reversal[],
  { files }: DecisionLocator,
): LocatedDecision {
  const [home] = decision.status === 'recorded' ? decision.where : [];
  const isHome = ({ file, line, endLine }: Precedent): boolean =>
    file.path === home?.path && home.line >= line && home.line <= endLine;
  const reverses = reversals.map(({ sentence }) => quoteOf(sentence));
  const others = leading(ranked, RELATED.shareOfBest).filter((other) =>
    reversals.every(({ precedent }) => precedent !== other),
  );
  const offered = (precedents: Precedent[]): Quote[] => precedents.slice(0, RELATED.precedents).map(headlineOf);

  const isOpposite = reversals.some(({ precedent }) => isHome(precedent));
  const isFoundInOlderText =
    decision.recordedIn === undefined &&
    !files.find(({ path }) => path === home?.path)?.addedLines.has(home?.line ?? 0);
  // Prose is given the benefit of the doubt. Whoever marks a decision can name its record in one more line.
  const isInDoubt = (decision.isUnsure && decision.source === 'marked') || (isFoundInOlderText && reversals.length > 0);
  if (!home || !(isOpposite || isInDoubt))
    return { ...decision, reverses, related: offered(others.filter((other) => !isHome(other))) };
  const remark = isOpposite
    ? `${code(home.path)} says the opposite.`
    : (decision.remark ?? `${code(location(home.path, home.line))} has much the same words.`);
  return { ...decision, status: 'missing', where: [], isUnsure: true, remark, reverses, related: offered(others) };
}

/** A record's title, or a rule's first sentence. */
function headlineOf({ record, file, line, title, sentences: [first] }: Precedent): Quote {
  return record || !first ? { path: file.path, line, text: plainText(title) } : quoteOf(first);
}
