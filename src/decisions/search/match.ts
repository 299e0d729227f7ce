// Decides whether a passage states a decision, rather than its topic or its opposite.
import { memo } from '../../core/memo.js';
import { startsWithDate } from '../../core/text/dates.js';
import type { Block } from '../../core/text/markdown.js';
import { lettersAndDigitsOf } from '../../core/text/terms.js';
import { beforeSourceLink } from '../records/source-link.js';
import type { Passage, PassageIndex } from './passage-index.js';
import type { Query } from './query.js';
import type { FileSentence } from './searched-files.js';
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

export function findMatch(index: PassageIndex, query: Query, allows: (unit: FileSentence) => boolean): Match {
  const added = index.search(query, ADDED.size, (unit) => unit.isAdded && allows(unit));
  const any = index.search(query, OLDER.size, allows);
  const addedShare = Math.min(Math.max(ADDED.leastShare, ADDED.leastTerms / query.choice.size), ADDED.mostShare);
  const contradicted = new Set<FileSentence>();
  const firstStating = (passages: Passage[], share: number): Passage | undefined =>
    passages.find((passage) => {
      // A neighbour of a sentence that says the opposite owes its score to that sentence.
      if (passage.mainScore < share && passage.sentences.some((unit) => contradicted.has(unit))) return false;
      if (passage.score < share && !statesBareChoice(passage, query)) return false;
      if (!opposes(passage, query)) return holdsChoice(passage, query);
      contradicted.add(passage.main);
      return false;
    });
  return { passage: firstStating(added, addedShare) ?? firstStating(any, OLDER.share), nearest: any[0] };
}

export function isMerePointer(inHome: Passage, inProse: Passage): boolean {
  return inHome.score < POINTER.weakerThan && inProse.score > inHome.score + POINTER.margin;
}

/** One sentence, or one record, with every main term of a choice between named things records it, whatever reason it gives. */
function statesBareChoice({ main, foundTerms }: Passage, query: Query): boolean {
  const terms = mainTermsOf(query);
  const isRecord = main.group !== main.file;
  return (
    terms.length > 1 &&
    query.names.size > 0 &&
    terms.every((term) => (isRecord ? foundTerms.has(term) : main.terms.includes(term)))
  );
}

function mainTermsOf({ weights }: Query): string[] {
  return [...weights].flatMap(([term, weight]) => (weight === 1 ? term : []));
}

function holdsChoice({ foundTerms }: Passage, { choice, names }: Query): boolean {
  const holds = (term: string): boolean => foundTerms.has(term);
  return (
    [...choice].filter(holds).length >= Math.min(choice.size, 2) &&
    (names.size === 0 || choice.size > SHORT_DECISION || [...names].some(holds))
  );
}

function opposes({ main, sentences, foundTerms }: Passage, query: Query): boolean {
  const among = (terms: Set<string>, others: Set<string>): string[] => [...terms].filter((term) => others.has(term));
  if (main.isDiscardedOption)
    return query.opposed.size === 0 || among(query.favoured, foundTerms).length === query.favoured.size;
  if (hasOtherNumbers(main, foundTerms, query)) return true;
  const { favoured, opposed } = stanceOf(main.text);
  // Where both rule out the same thing, they differ only in where the sentence puts its "not".
  if (among(query.opposed, opposed).length > 0) return false;

  const [turnedDown, takenUp] = [among(query.favoured, opposed), among(query.opposed, favoured)];
  if (turnedDown.length > 0 && takenUp.length > 0) return true;
  const neighbours = sentences.filter((unit) => unit !== main).map((unit) => stanceOf(unit.text));
  const isAgreedNearby = (term: string): boolean =>
    neighbours.some((stance) => (query.opposed.has(term) ? stance.opposed : stance.favoured).has(term));
  const flipped = [...turnedDown, ...takenUp].filter((term) => !isAgreedNearby(term));
  if (flipped.length > among(query.favoured, favoured).length && flipped.length * 2 >= query.choice.size) return true;
  // It takes up the rejected option, and no sentence near it has the chosen one. A record's context may tell of the old way.
  const chosen = mainTermsOf(query).filter((term) => query.favoured.has(term));
  const isBackground = /^\W*(context|background|problem|motivation)/i.test(main.block.heading?.title ?? '');
  const lacksTheNew = isBackground
    ? chosen.some((term) => !foundTerms.has(term))
    : !sentences.some((unit) => chosen.every((term) => unit.terms.includes(term)));
  const isOnTopic = chosen.some((term) => favoured.has(term));
  return (
    takenUp.some((term) => flipped.includes(term)) && isOnTopic && lacksTheNew && query.choice.size <= SHORT_DECISION
  );
}

/** "Node 20 is the minimum" is not recorded by "Node 18 is the minimum". */
function hasOtherNumbers(best: FileSentence, found: Set<string>, { choice }: Query): boolean {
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
export function findVerbatim(units: readonly FileSentence[], decision: string): FileSentence | undefined {
  const wanted = lettersAndDigitsOf(decision);
  return units.find(
    ({ block, isDiscardedOption }) =>
      block.kind !== 'heading' && block.kind !== 'code' && !isDiscardedOption && skeletonsOf(block).has(wanted),
  );
}

const skeletonsOf = memo(
  (block: Block) =>
    new Set(
      (block.cells ?? [block.text]).flatMap((text) => {
        const undated = startsWithDate(text) ? text.replace(/^\D*\d{4}-\d\d-\d\d/, '') : text;
        return [lettersAndDigitsOf(text), lettersAndDigitsOf(beforeSourceLink(undated))];
      }),
    ),
);
