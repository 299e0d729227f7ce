// Decides whether a passage states a decision, rather than its topic or its opposite.
import { startsWithDate } from '../text/dates.js';
import { skeletonOf } from '../text/terms.js';
import type { Unit } from './homes.js';
import type { Query } from './query.js';
import type { Passage, PassageIndex } from './search.js';
import { stanceOf } from './stance.js';

export const T = { addedSize: 60, oldSize: 40, addedShare: 0.3, addedTerms: 2.4, oldShare: 0.7, cap: 0.6 };

export interface Match {
  passage: Passage | undefined;
  nearest: Passage | undefined;
}

/**
 * Text that the pull request adds needs less likeness than older text: it was written for this change, and there is
 * little of it to match by chance.
 */
export function findMatch(index: PassageIndex, query: Query, allows: (unit: Unit) => boolean): Match {
  const added = index.search(query, T.addedSize, (unit) => unit.added && allows(unit));
  const any = index.search(query, T.oldSize, allows);
  const addedShare = Math.min(Math.max(T.addedShare, T.addedTerms / query.choice.size), T.cap);
  const contradicted = new Set<object>();
  const states = (passage: Passage, share: number): boolean => {
    if (passage.score < share || contradicted.has(passage.best.block)) return false;
    if (!opposes(passage, query)) return holdsChoice(passage, query);
    contradicted.add(passage.best.block);
    return false;
  };
  const passage =
    added.find((candidate) => states(candidate, addedShare)) ?? any.find((candidate) => states(candidate, T.oldShare));
  return { passage, nearest: any[0] };
}

function holdsChoice({ found }: Passage, { choice, names }: Query): boolean {
  const holds = (term: string): boolean => found.has(term);
  return [...choice].filter(holds).length >= Math.min(choice.size, 2) && (names.size === 0 || [...names].some(holds));
}

function opposes({ best, units, found }: Passage, query: Query): boolean {
  const stances = units.map((unit) => ({ unit, ...stanceOf(unit.text) }));
  const { favoured, opposed } = stanceOf(best.text);
  const among = (terms: Set<string>, others: Set<string>): string[] => [...terms].filter((term) => others.has(term));
  const turnedDown = among(query.favoured, opposed);
  const takenUp = among(query.opposed, favoured);
  const agreed = among(query.favoured, favoured).length + among(query.opposed, opposed).length;
  const isAgreedNearby = (term: string): boolean =>
    stances.some(
      (stance) => (query.opposed.has(term) ? stance.opposed : stance.favoured).has(term) && stance.unit !== best,
    );

  if (best.discarded) return query.opposed.size === 0 && among(query.choice, found).length === query.choice.size;
  if (turnedDown.length > 0 && takenUp.length > 0 && among(query.opposed, opposed).length === 0) return true;
  const flipped = [...turnedDown, ...takenUp].filter((term) => !isAgreedNearby(term));
  if (flipped.length > agreed && flipped.length * 2 >= query.choice.size) return true;
  return hasOtherNumbers(best, found, query);
}

/** "Node 20 is the minimum" is not recorded by "Node 18 is the minimum". */
function hasOtherNumbers(best: Unit, found: Set<string>, { choice }: Query): boolean {
  const isNumber = (term: string): boolean => /^\d/.test(term);
  const numbers = [...choice].filter(isNumber);
  return (
    numbers.length > 0 && !numbers.some((term) => found.has(term)) && best.terms.some(isNumber) && choice.size <= 8
  );
}

/** The unit whose paragraph, list item or cell is the decision word for word, as the text that we offer is. */
export function findVerbatim(units: readonly Unit[], decision: string): Unit | undefined {
  const wanted = skeletonOf(decision);
  let previous: Unit['block'] | undefined;
  return units.find(({ block, discarded }) => {
    if (block === previous || block.kind === 'heading' || block.kind === 'code' || discarded) return false;
    previous = block;
    return (block.cells ?? [block.text]).some((text) => {
      const undated = startsWithDate(text) ? text.replace(/^\D*\d{4}-\d\d-\d\d/, '') : text;
      return skeletonOf(text) === wanted || skeletonOf(undated.split(/ Decided in </)[0] ?? '') === wanted;
    });
  });
}
