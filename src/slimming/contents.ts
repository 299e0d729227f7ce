// Says what a text holds in its own words, so that a session can tell whether it needs it.
import { unique } from '../core/collections.js';
import { plainText, type Block } from '../core/text/markdown.js';
import { sentencesOf } from '../core/text/sentences.js';
import type { Section } from './outline.js';
import { headOf, IN_AN_OUTLINE, inert, unnumbered } from './titles.js';

/** These head a part of any text. */
const EMPTY_LABEL =
  /^(why.*|(key |general |core )?(rules?|points)|examples?|good|bad|wrong|correct|incorrect|do( not)?|don't|never|always|notes?|usage|overview|important|critical|warning|tips?|problem|solution|fix|purpose|goal|exceptions?|required|optional|location|how it works|.{0,2}|(step|phase|option|scenario|example) \w+)$|[✅❌]/iu;
const LABEL = /^\*\*(?=[\p{Lu}`])[^*]{2,90}\*\*/u;
/** A name after such a word may be one to avoid. */
const AGAINST = /\b(not|never|no|don't|avoid|instead of|rather than|wrong|bad|deprecated|removed)\b|❌/i;
const NAME = /`([\w@.$/-][\w@.$/:<>*()-]{3,40}(?: [\w:-]{2,20}){0,2})`/;
/** "When changing a fare, use …", but not "When a job fails, …", which only describes. */
const OCCASION =
  /^(when(ever)?|before) (you (?!know|are|have)|\w+ing\b)[^:.;—[\]]{0,90}?(?=(?<!,.*):|, (you|always|never|do|don't|use|run|add|read|follow|keep|make|update|prefer|ensure|check|audit|verify|set|include|consider|ask|first)\b)/i;
const OCCASION_IN_TITLE = /\bbefore (you |any |\w+ing\b)[\w ,-]*(?=\)?$)/i;
const POINTS_BACK = /\b(this|these|it|them|here|one|such)\b/i;
/** A path, a command, a flag or an identifier, and not a plain word or a version. */
const TELLING_NAME = /[a-z][/._( ]|[a-z][A-Z]|--|[A-Z]_/;
const ENOUGH = { titles: 3, labelWords: 3, names: 5 };
const MAX_NAMED = { titles: 14, labels: 10 };
const MAX_TITLE_CHARACTERS = 70;
const MIN_WORDS_IN_A_SENTENCE = 5;
const MAX_BEGINNING = { sentences: 2, characters: 260 };

/** The titles of the subsections. Where those are few, also the labels in bold, and then the names in code that items start with. */
export function contentsOf(subsections: Section[], blocks: Block[], said: string): string[] {
  const [top] = subsections.map(({ level }) => level).sort((a, b) => a - b);
  const titled = subsections.length > MAX_NAMED.titles ? subsections.filter(({ level }) => level === top) : subsections;
  const titles = told(
    titled.map(({ title }) => {
      // Other text may cite a subsection by its number.
      const whole = IN_AN_OUTLINE.test(title) ? title : unnumbered(title);
      return whole.length > MAX_TITLE_CHARACTERS ? headOf(title) : whole;
    }),
  );
  const prose = blocks.filter(({ kind, listDepth }) => kind === 'paragraph' && listDepth <= 1);
  const labels = told(prose.flatMap(({ text }) => LABEL.exec(text.replaceAll('\n', ' ')) ?? []).map(plainText));
  const names = blocks.flatMap(({ kind, text, cells, columns }) => {
    const name = kind === 'code' || (cells && cells === columns) ? null : NAME.exec(cells?.[0] ?? text);
    const isAgainst = name && AGAINST.test(`${columns?.[0] ?? ''} ${text.slice(0, name.index)}`);
    return name && !isAgainst && text.slice(0, name.index).split('`').length % 2 === 1 ? name[0] : [];
  });
  // A word or two such as "Port" would give a wrong idea of the whole.
  const isTelling = labels.join(' ').split(' ').length >= ENOUGH.labelWords;
  const parts = titles.length >= ENOUGH.titles ? titles : unique([...titles, ...(isTelling ? labels : [])]);
  const most = titles.length >= ENOUGH.titles ? MAX_NAMED.titles : MAX_NAMED.labels;
  if (parts.length > most) return [...parts.slice(0, most - 1), 'and more'];
  const further = unique(names).filter(
    (name) => TELLING_NAME.test(name) && ![said, ...parts].some((part) => part.includes(name.slice(1, -1))),
  );
  return [...parts, ...further.slice(0, Math.max(ENOUGH.names - parts.length, 0))];
}

const told = (names: string[]): string[] =>
  unique(names.map((name) => inert(name).replace(/[\s.:]+$/, ''))).filter((name) => !EMPTY_LABEL.test(name));

/** A text's first sentences often say what it is for, which a title cannot. Undefined unless they are short, and plain prose. */
export function beginningOf(block: Block | undefined): string | undefined {
  const sentences = block?.kind === 'paragraph' && block.listDepth === 0 ? sentencesOf(block) : [];
  const texts = sentences.slice(0, MAX_BEGINNING.sentences).map(({ text }) => inert(plainText(text)));
  return texts
    .map((_, index) => texts.slice(0, index + 1).join(' '))
    .findLast(
      (text) =>
        text.length <= MAX_BEGINNING.characters &&
        text.split(' ').length >= MIN_WORDS_IN_A_SENTENCE &&
        /[.!。]$/.test(text) &&
        !/\b(above|below)\b|:\/\//.test(text),
    );
}

/** The occasion that a text gives for itself, in its first words or at the end of its title, such as "before committing". */
export function statedOccasionOf({ title, passages }: Section): string | undefined {
  const first = passages[0]?.blocks[0];
  const sentence = first?.kind === 'paragraph' && first.listDepth === 0 ? sentencesOf(first)[0]?.text : undefined;
  const occasion = OCCASION.exec(plainText(sentence ?? ''))?.[0] ?? OCCASION_IN_TITLE.exec(title)?.[0].toLowerCase();
  if (occasion === undefined || POINTS_BACK.test(occasion)) return undefined;
  return inert(occasion.charAt(0).toLowerCase() + occasion.slice(1));
}
