// Decides whether a passage states a decision, rather than its topic or its opposite.
import { startsWithDate } from '../text/dates.js';
import type { Block } from '../text/markdown.js';
import { skeletonOf } from '../text/terms.js';
import { memo } from '../util/memo.js';
import type { Unit } from './homes.js';
import type { Query } from './query.js';
import type { Passage, PassageIndex } from './search.js';
import { stanceOf } from './stance.js';

/**
 * Text that the pull request adds needs less likeness than older text: it was written for this change, and there is
 * little of it to match by chance. Sizes are in terms, and shares are of the decision's weight.
 */
const ADDED = { size: 100, leastShare: 0.18, leastTerms: 2.4, mostShare: 0.6 };
const OLDER = { size: 40, share: 0.72 };
/** In a decision of up to this many terms, each name and number is the point. In a longer one it may be a detail. */
const SHORT_DECISION = 7;
/** A weak match in a home is only a pointer, if other prose holds this much more of the decision. */
const POINTER = { weakerThan: 0.5, margin: 0.45 };

export interface Match {
  passage: Passage | undefined;
  nearest: Passage | undefined;
}

export function findMatch(index: PassageIndex, query: Query, allows: (unit: Unit) => boolean): Match {
  const added = index.search(query, ADDED.size, (unit) => unit.added && allows(unit));
  const any = index.search(query, OLDER.size, allows);
  const addedShare = Math.min(Math.max(ADDED.leastShare, ADDED.leastTerms / query.choice.size), ADDED.mostShare);
  const contradicted = new Set<Unit>();
  const firstStating = (passages: Passage[], share: number): Passage | undefined =>
    passages.find((passage) => {
      // A neighbour of a sentence that says the opposite owes its score to that sentence.
      if (passage.own < share && passage.units.some((unit) => contradicted.has(unit))) return false;
      if (passage.score < share && !statesBareChoice(passage, query)) return false;
      if (!opposes(passage, query)) return holdsChoice(passage, query);
      contradicted.add(passage.best);
      return false;
    });
  return { passage: firstStating(added, addedShare) ?? firstStating(any, OLDER.share), nearest: any[0] };
}

export function isMerePointer(inHome: Passage, inProse: Passage): boolean {
  return inHome.score < POINTER.weakerThan && inProse.score > inHome.score + POINTER.margin;
}

/** One sentence, or one record, with every main term of a choice between named things records it, whatever reason it gives. */
function statesBareChoice({ best, found }: Passage, query: Query): boolean {
  const main = mainTermsOf(query);
  const isRecord = best.group !== best.source;
  return (
    main.length > 1 &&
    query.names.size > 0 &&
    main.every((term) => (isRecord ? found.has(term) : best.terms.includes(term)))
  );
}

function mainTermsOf({ weights }: Query): string[] {
  return [...weights].flatMap(([term, weight]) => (weight === 1 ? term : []));
}

function holdsChoice({ found }: Passage, { choice, names }: Query): boolean {
  const holds = (term: string): boolean => found.has(term);
  return (
    [...choice].filter(holds).length >= Math.min(choice.size, 2) &&
    (names.size === 0 || choice.size > SHORT_DECISION || [...names].some(holds))
  );
}

function opposes({ best, units, found }: Passage, query: Query): boolean {
  const among = (terms: Set<string>, others: Set<string>): string[] => [...terms].filter((term) => others.has(term));
  if (best.discarded) return query.opposed.size === 0 || among(query.favoured, found).length === query.favoured.size;
  if (hasOtherNumbers(best, found, query)) return true;
  const { favoured, opposed } = stanceOf(best.text);
  // Where both rule out the same thing, they differ only in where the sentence puts its "not".
  if (among(query.opposed, opposed).length > 0) return false;

  const [turnedDown, takenUp] = [among(query.favoured, opposed), among(query.opposed, favoured)];
  if (turnedDown.length > 0 && takenUp.length > 0) return true;
  const neighbours = units.filter((unit) => unit !== best).map((unit) => stanceOf(unit.text));
  const isAgreedNearby = (term: string): boolean =>
    neighbours.some((stance) => (query.opposed.has(term) ? stance.opposed : stance.favoured).has(term));
  const flipped = [...turnedDown, ...takenUp].filter((term) => !isAgreedNearby(term));
  if (flipped.length > among(query.favoured, favoured).length && flipped.length * 2 >= query.choice.size) return true;
  // It takes up the rejected option, and no sentence near it has the chosen one. A record's context may tell of the old way.
  const chosen = mainTermsOf(query).filter((term) => query.favoured.has(term));
  const isBackground = /^\W*(context|background|problem|motivation)/i.test(best.block.heading?.title ?? '');
  const lacksTheNew = isBackground
    ? chosen.some((term) => !found.has(term))
    : !units.some((unit) => chosen.every((term) => unit.terms.includes(term)));
  const isOnTopic = chosen.some((term) => favoured.has(term));
  return (
    takenUp.some((term) => flipped.includes(term)) && isOnTopic && lacksTheNew && query.choice.size <= SHORT_DECISION
  );
}

/** "Node 20 is the minimum" is not recorded by "Node 18 is the minimum". */
function hasOtherNumbers(best: Unit, found: Set<string>, { choice }: Query): boolean {
  const isNumber = (term: string): boolean => /^\d/.test(term);
  const numbers = [...choice].filter(isNumber);
  return (
    numbers.length > 0 &&
    !numbers.some((term) => found.has(term)) &&
    best.terms.some(isNumber) &&
    choice.size <= SHORT_DECISION
  );
}

/** The unit whose paragraph, list item or cell is the decision word for word, as the text that we offer is. */
export function findVerbatim(units: readonly Unit[], decision: string): Unit | undefined {
  const wanted = skeletonOf(decision);
  return units.find(
    ({ block, discarded }) =>
      block.kind !== 'heading' && block.kind !== 'code' && !discarded && skeletonsOf(block).has(wanted),
  );
}

const skeletonsOf = memo(
  (block: Block) =>
    new Set(
      (block.cells ?? [block.text]).flatMap((text) => {
        const undated = startsWithDate(text) ? text.replace(/^\D*\d{4}-\d\d-\d\d/, '') : text;
        return [skeletonOf(text), skeletonOf(undated.split(/ Decided in </)[0] ?? '')];
      }),
    ),
);
