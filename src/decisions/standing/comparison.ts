// Sets one decision against one precedent, and measures where they meet and where they clash.
import { sum } from '../../core/collections.js';
import { termsOf } from '../../core/text/terms.js';
import type { FileSentence } from '../search/file-sentences.js';
import { firmOtherValue, hasRivalAmong } from '../search/other-value.js';
import { closestFirst, shareHeld, type Rarity } from '../search/overlap.js';
import { phraseOf, positionsOf, ruledOutIn, type Phrase, type Position } from '../search/positions.js';
import type { Precedent } from '../search/precedent.js';
import { queryOf, type Query } from '../search/query.js';
import { inWordsOf } from '../search/reword.js';
import { withPlainExchanges } from '../search/stance.js';

/** A record's title and first two sentences say what it is about. */
const HEADLINE = 3;
/** "Remove the entry when it is reset", "to remove one, …" and "the linter rejects tabs" give up nothing. */
const BEHAVES = /^to |\b(?:if|when|whenever|unless|rejects|drops|removes|stops)\b/i;
const CONTRAST = /\b(?:instead of|rather than|in place of)\b/i;
/** A word in more than one sentence in twelve, such as "trace" in a tracer's records, is their subject and no choice. */
const MIN_RARITY = Math.log(12);
const OPENS_WITH_CONDITION = /(?:^|:)\W*(?:when|whenever|if|unless|while)\b/i;

/** A sentence of the precedent that says otherwise. */
export interface Clash {
  /**
   * `rejection`: the decision rejects what the precedent chose. `ban` and `option`: it chooses what the precedent rules
   * out, or weighed. `word`, `name` and `number`: it has another in the same place. `rival`: in whatever place.
   */
  kind: 'rejection' | 'ban' | 'option' | 'word' | 'name' | 'number' | 'rival';
  sentence: FileSentence;
  /** From 0 to 1: how fully the two name the same thing, times how much of the decision the sentence is about. */
  strength: number;
}

export class Comparison {
  readonly query: Query;
  /** The terms of the decision without its reason: all, those that it is for, and those that it is against. */
  private readonly decided: Phrase;
  readonly chosen: Phrase;
  readonly rejected: Phrase;
  private readonly title: Phrase;
  private readonly stated: Position[];
  readonly headline: Position[];
  /** The strongest first. A sentence says more than a title that is as strong. */
  readonly clashes: Clash[];
  /** What each "not", "instead of" and the like applies to. */
  private readonly rejectedThings: Phrase[];
  /** It has the form "this instead of that". */
  readonly contrasts: boolean;

  constructor(
    text: string,
    readonly precedent: Precedent,
    private readonly rarity: Rarity,
  ) {
    this.query = queryOf(text);
    const { choiceText, opposed } = this.query;
    this.decided = phraseOf(choiceText);
    this.chosen = this.decided.filter((term) => !opposed.has(term));
    this.title = termsOf(precedent.title);
    this.stated = positionsOf(precedent).stated;
    this.headline = this.stated.slice(0, HEADLINE);
    this.contrasts = CONTRAST.test(withPlainExchanges(choiceText));
    const isBehaviour = !this.contrasts && BEHAVES.test(choiceText);
    this.rejectedThings = (isBehaviour ? [] : ruledOutIn(choiceText))
      .map((thing) => thing.filter((term) => opposed.has(term)))
      .filter((thing) => sum(thing, rarity) >= MIN_RARITY);
    const rejects = this.rejectedThings.flat().some(this.isChosenThere) && !this.isReplacementChosenThere();
    this.rejected = rejects ? this.decided.filter((term) => opposed.has(term)) : [];
    this.clashes = [...this.rejections(), ...this.forbiddenChoices(), ...this.otherValues(), ...this.rivals()]
      .filter(({ strength }) => strength > 0)
      // Shared words are often chance, so a clash counts as far as its sentence is about the same thing. Another
      // name is found only where all the other words are shared.
      .map((clash) =>
        clash.kind === 'name' ? clash : { ...clash, strength: clash.strength * this.heldBy(clash.sentence) },
      )
      .sort((a, b) => b.strength - a.strength || isHeading(a) - isHeading(b));
  }

  /** Whether it gives up something that the precedent left behind too: a ban, an option or the way things were. */
  agrees(): boolean {
    const isLeftBehind = (term: string): boolean => this.isInRecord(term) && !this.isChosenThere(term);
    return this.rejectedThings.some((thing) => this.share(thing, isLeftBehind) > 0.5);
  }

  /** The sentence that has most of the decision's words. */
  closestOf(positions: Position[]): FileSentence | undefined {
    const headingsLast = positions.toSorted((a, b) => isHeading(a) - isHeading(b)).map(({ sentence }) => sentence);
    return closestFirst(headingsLast, this.decided, this.rarity)[0];
  }

  /** The first sentence that takes a side on a term speaks for the precedent. Later ones make exceptions. */
  private sideOn(term: string): 'favoured' | 'opposed' | undefined {
    const first = this.stated.find(({ favoured, opposed }) => favoured.has(term) || opposed.has(term));
    return first && (first.favoured.has(term) ? 'favoured' : 'opposed');
  }

  readonly isChosenThere = (term: string): boolean => this.sideOn(term) === 'favoured';

  private readonly isInRecord = (term: string): boolean =>
    this.precedent.sentences.some(({ terms }) => terms.includes(term));

  /** The share of the decision that this sentence and the precedent's title have between them. */
  private heldBy({ terms }: FileSentence): number {
    return this.share(this.decided, (term) => terms.includes(term) || this.title.includes(term));
  }

  share(terms: string[], holds: (term: string) => boolean): number {
    return shareHeld(terms, holds, this.rarity);
  }

  /** A precedent that opens with the replacement names the old thing only to explain itself. */
  private isReplacementChosenThere(): boolean {
    const names = this.chosen.filter((term) => this.query.names.has(term));
    const isInOpening = (term: string): boolean => this.stated.slice(0, 2).some(({ favoured }) => favoured.has(term));
    return this.contrasts && (names.length > 0 ? names : this.chosen).every(isInOpening);
  }

  private rejections(): Clash[] {
    if (this.rejected.length === 0) return [];
    return this.stated.flatMap(({ sentence, favoured }) =>
      this.rejectedThings.map((thing): Clash => {
        const strength = this.share(thing, (term) => favoured.has(term) && this.isChosenThere(term));
        return { kind: 'rejection', sentence, strength };
      }),
    );
  }

  private forbiddenChoices(): Clash[] {
    const clash = (kind: Clash['kind'], sentence: FileSentence, thing: Phrase): Clash => {
      const taken = thing.filter((term) => this.chosen.includes(term));
      const isRejectedToo = thing.some((term) => this.query.opposed.has(term) && !this.isChosenThere(term));
      // An option shares words with the choice, since both are about one subject. The decision must take up more of it.
      const isTaken = !isRejectedToo && !taken.every(this.isChosenThere);
      return { kind, sentence, strength: isTaken ? this.share(thing, (term) => taken.includes(term)) : 0 };
    };
    return [
      ...this.stated
        .filter(({ sentence }) => !OPENS_WITH_CONDITION.test(sentence.text))
        .flatMap(({ sentence, ruledOut }) => ruledOut.map((thing) => clash('ban', sentence, thing))),
      ...positionsOf(this.precedent).options.map(({ sentence, phrase }) => clash('option', sentence, phrase)),
    ];
  }

  private otherValues(): Clash[] {
    return this.stated.flatMap(({ sentence }) => {
      const kind = firmOtherValue(sentence, inWordsOf(sentence.text, this.query));
      // In a heading, any word may have a capital, and the first number is the record's own.
      return kind && (kind === 'word' || sentence.block.kind !== 'heading') ? { kind, sentence, strength: 1 } : [];
    });
  }

  /** The sentences with the opposite of one of the decision's words, or with another count of the same thing. */
  private rivals(): Clash[] {
    const sentences = this.stated.map(({ sentence }) => sentence);
    const counts = countsIn(termsOf(this.query.choiceText)).filter(({ number }) => !this.sideOn(number));
    const hasRival = hasRivalAmong(sentences, this.query);
    return sentences
      .filter(
        (sentence) =>
          (hasRival && hasRivalAmong([sentence], this.query)) ||
          countsIn(sentence.terms).some(({ unit }) => counts.some((own) => own.unit === unit)),
      )
      .map((sentence) => ({ kind: 'rival', sentence, strength: 1 }));
  }
}

function isHeading({ sentence }: { sentence: FileSentence }): number {
  return Number(sentence.block.kind === 'heading');
}

/** Each number, with the term after it. */
function countsIn(terms: string[]): { number: string; unit: string }[] {
  return terms.slice(1).flatMap((unit, at) => (/^\d+$/.test(terms[at] ?? '') ? { number: terms[at] ?? '', unit } : []));
}
