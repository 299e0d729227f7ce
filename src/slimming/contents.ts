// Says what a text holds in its own words, so that a session can tell whether it needs it.
import { sum, unique } from '../core/collections.js';
import { plainText, type Block } from '../core/text/markdown.js';
import { sentencesOf } from '../core/text/sentences.js';
import type { Section } from './sections/outline.js';
import { headOf, IN_AN_OUTLINE, inert, uncapitalised, unnumbered } from './sections/titles.js';

/** These head a part of any text. */
const EMPTY_LABEL =
  /^(why.*|(key |general |core )?(rules?|points)|examples?|good|bad|wrong|correct|incorrect|do( not)?|don't|(do|don't do) this.*|never|always|notes?|usage|overview|important|critical|warning|tips?|problem|solution|fix|purpose|goal|exceptions?|required|optional|location|how it works|.{0,2}|(step|phase|option|scenario|example) \w+)$|[✅❌]/iu;
/** Words in bold, or the name that an item explains. A path says little, and would be checked in two places. */
const LABEL = /^\*\*(?=[\p{Lu}`])[^*]{2,90}\*\*|^`[^`/.]{2,30}`(?=:| [—–-] )/u;
/** "When changing a fare, use …", but not "When a job fails, …", which only describes. */
const OCCASION =
  /^(when(ever)?|before) (you (?!know|are|have)|\w+(ing|ed)\b)([^:.;—[\]]|\.(?=\w)){0,90}?(?=(?<!,.*):|, (?!and |or |\w+ing\b)\w+ (?!or |and ))/i;
const OCCASION_IN_TITLE = /\bbefore (you |an?y? |\w+ing )[\w ,-]*(?=\)?$)/i;
const POINTS_BACK = /\b(this|these|it|them|here|one|such)\b/i;
const ENOUGH = { titles: 3, labels: 3, shareLabelled: 0.6 };
const LONG_TEXT = 3_000;
const MAX_NAMED = 10;
const MAX_TITLE_CHARACTERS = 70;
const MIN_CHARACTERS_IN_A_SENTENCE = 28;
const MAX_BEGINNING = { sentences: 2, characters: 400 };

/** The titles of the subsections, and the labels in the section's own `blocks` if most have one or the text is long. */
export function contentsOf(subsections: Section[], blocks: Block[]): string[] {
  const [top] = subsections.map(({ level }) => level).sort((a, b) => a - b);
  const outermost = subsections.filter(({ level }) => level === top);
  const titled = outermost.length >= ENOUGH.titles ? outermost : subsections;
  const titles = told(
    titled.map(({ title }) => {
      // Other text may cite a subsection by its number.
      const whole = IN_AN_OUTLINE.test(title) ? title : unnumbered(title);
      return whole.length > MAX_TITLE_CHARACTERS ? headOf(title) : whole;
    }),
  );
  const prose = blocks.filter(({ kind, listDepth }) => kind === 'paragraph' && listDepth <= 1);
  const labels = told(prose.flatMap(({ text }) => LABEL.exec(text.replaceAll('\n', ' ')) ?? []).map(plainText));
  // A few stray labels would give a wrong idea of the whole.
  const isTelling = labels.length >= Math.max(ENOUGH.labels, prose.length * ENOUGH.shareLabelled);
  // So much text often strays from its title.
  const isLong = sum(prose, ({ text }) => text.length) >= LONG_TEXT && labels.length >= ENOUGH.labels;
  const parts = isLong || (titles.length === 0 && isTelling) ? unique([...labels, ...titles]) : titles;
  return parts.length > MAX_NAMED ? [...parts.slice(0, MAX_NAMED - 1), 'and more'] : parts;
}

const told = (names: string[]): string[] =>
  unique(names.map((name) => inert(name).replace(/[\s.:]+$/, ''))).filter((name) => !EMPTY_LABEL.test(name));

/** A text's first sentences often say what it is for, which a title cannot. Undefined unless they are short, and plain prose. */
export function beginningOf(block: Block | undefined): string | undefined {
  const sentences = block?.kind === 'paragraph' && block.listDepth <= 1 ? sentencesOf(block) : [];
  const texts = sentences
    .slice(0, MAX_BEGINNING.sentences)
    .map(({ text }) => inert(plainText(text)).replace(/[:：]$/, ' …'));
  return texts
    .map((_, index) => texts.slice(0, index + 1).join(' '))
    .findLast(
      (text) =>
        text.length <= MAX_BEGINNING.characters &&
        text.length >= MIN_CHARACTERS_IN_A_SENTENCE &&
        /[.!。…]$/.test(text) &&
        !/\b(above|below)\b|:\/\//.test(text),
    );
}

/** The occasion that a text gives for itself, in its first words or at the end of its title, such as "before committing". */
export function statedOccasionOf({ title, passages }: Section): string | undefined {
  const first = passages[0]?.blocks[0];
  const sentence = first?.kind === 'paragraph' && first.listDepth === 0 ? sentencesOf(first)[0]?.text : undefined;
  const occasion = OCCASION.exec(plainText(sentence ?? ''))?.[0] ?? OCCASION_IN_TITLE.exec(title)?.[0].toLowerCase();
  if (occasion === undefined || POINTS_BACK.test(occasion)) return undefined;
  return inert(uncapitalised(occasion));
}
