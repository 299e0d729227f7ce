// When a section is to be read: the words that its pointer says, and how surely a session will know that they apply.
import { groupBy } from '../core/collections.js';
import { memo } from '../core/memo.js';
import type { Tree } from '../core/snapshot/tree.js';
import type { Document } from '../core/text/document.js';
import type { InstructionFile } from '../instructions/instruction-files.js';
import { statedOccasionOf } from './contents.js';
import { isBinding, type Nature } from './nature.js';
import { sectionsAbove, withSubsections, type Section } from './sections/outline.js';
import { ratingOf, type Rating } from './sections/rating.js';
import { headOf, inert, isNumbered, subjectWordsOf, uncapitalised } from './sections/titles.js';
import type { Sureness } from './sections/topics.js';
import { type Subject } from './subject.js';

export interface Described {
  file: InstructionFile;
  tree: Tree;
  section: Section;
  subject: Subject;
  nature: Nature;
  rating: Rating;
}

export interface Trigger {
  /** Completes "Read this …". No occasion is guessed: without one, the pointer says only what the text holds. */
  when?: string;
  sureness: Sureness;
}

const OCCASION = /^(before|after|if|when(?! (not )?to))\b/i;
const ACTIVITY =
  /^(?!.* (workflow|guide|tips|notes|guidelines|conventions|rules|patterns|style)$)((add|creat|writ|runn|debugg|us|updat|handl|investigat|referenc|regenerat|review|fetch|gett|open|publish|record|modify|chang|implement)ing (?!and\b|&)|\w{2,}ing (an?|the|new|with|to) )/i;
const IN_ANY_OCCASION = /^(before|when|work\w*|that|chang\w+|writ\w+|adding|need|with|code|files?)$/;
/** It stands beside the title. Put into the sentence, many a title would make nonsense of it. */
const ON_ITS_SUBJECT = 'before any task that touches on this';
/** A longer title may name a narrower task, as "Debugging the ramp" does. */
const MAX_WORDS_IN_A_TOPIC = 2;
const MAX_OCCASIONS = 3;

const task = (when: string): Trigger => ({ when, sureness: 'task' });

/** The occasion that the title gives, and any other that the section or a part of it has. */
export function triggerOf(described: Described): Trigger {
  const { file, section, subject } = described;
  const trigger = byTitle(described);
  // All of a skill is about the task in hand, so only its reference matter can wait.
  if (file.role === 'skill')
    return trigger.sureness === 'vague' && described.nature !== 'reference'
      ? { sureness: 'vague', when: 'before you go on' }
      : trigger;
  const { when = ON_ITS_SUBJECT } = trigger;
  const isOwn = (other: string): boolean => !sharesSubject(other, when === ON_ITS_SUBJECT ? section.title : when);
  const stated = withSubsections(section).flatMap((part) => statedOccasionOf(part) ?? []);
  // Under "Kiosk", "Testing" is only about the kiosk's tests.
  const isMixed = subject.kind === 'topic' || trigger.sureness === 'vague';
  const ofParts = section.children.flatMap((child) => {
    const { topic } = ratingOf(child, file);
    return topic?.sureness === 'task' && isMixed ? topic.when : [];
  });
  const others = [...stated, ...ofParts]
    .filter((one, index, all) => isOwn(one) && !all.slice(0, index).some((earlier) => sharesSubject(one, earlier)))
    .slice(0, MAX_OCCASIONS);
  if (others.length === 0) return trigger;
  const all = when === ON_ITS_SUBJECT ? [...others, when] : [when, ...others];
  return {
    sureness: trigger.sureness,
    when: `${all.slice(0, -1).join('; ')}${all.length > 2 ? ';' : ','} and ${all.at(-1) ?? ''}`,
  };
}

/** As "when writing tests" and "before you change or run tests" do. */
function sharesSubject(a: string, b: string): boolean {
  const stemsOf = (when: string): string[] =>
    (when.toLowerCase().match(/\p{L}{4,}/gu) ?? [])
      .filter((word) => !IN_ANY_OCCASION.test(word))
      .map((word) => word.slice(0, 4));
  return a.startsWith(b) || b.startsWith(a) || stemsOf(a).some((stem) => stemsOf(b).includes(stem));
}

function byTitle({ file, section, subject, nature, rating }: Described): Trigger {
  const head = inert(headOf(section.title));
  const phrase = inSentence(head, file.document);
  if (subject.kind === 'folder') return task(`before you add or change files in \`${subject.folder}/\``);
  if (subject.kind === 'files')
    return { when: `before you add or change ${subject.language} files`, sureness: subject.isMain ? 'vague' : 'task' };
  if (file.role === 'skill' && [section, ...sectionsAbove(section)].some(({ title }) => isNumbered(title)))
    return task('when you reach this step');
  if (OCCASION.test(head)) return task(uncapitalised(phrase.replace(/,.*/, '')));
  const { isNarrow, isTopicInTitle } = rating;
  const topic = 'topic' in subject ? subject.topic : undefined;
  if (topic && isTopicInTitle && subjectWordsOf(head).split(' ').length <= MAX_WORDS_IN_A_TOPIC) return topic;
  if (ACTIVITY.test(head)) return task(statedOccasionOf(section) ?? `before ${uncapitalised(phrase)}`);
  if (/^(how to (?!think)|(add|create|cut) )/i.test(head))
    return task(`before you ${uncapitalised(phrase.replace(/^how to /i, ''))}`);
  // Rules under "Product thinking" are not only for work on that.
  if (!isNarrow || isTopicInTitle || isBinding(nature) || subjectWordsOf(section.title) === '')
    return topic ?? { sureness: 'vague' };
  return topic?.sureness === 'task'
    ? task(`${topic.when}, and ${ON_ITS_SUBJECT}`)
    : { when: ON_ITS_SUBJECT, sureness: 'subject' };
}

/** The words that the file uses within its sentences, each with all its uses. */
const wordsUsedIn = memo((document: Document) => {
  const prose = document.blocks().filter(({ kind }) => kind === 'paragraph');
  return groupBy(
    prose.flatMap(({ text }) => text.match(/(?<=\b[a-z]{1,30},? )[A-Za-z]+\b/g) ?? []),
    (word) => word,
  );
});

/** A title's words in lower case, but for names: those that the file mostly capitalises within its sentences too. */
function inSentence(title: string, document: Document): string {
  const timesUsed = (word: string): number => wordsUsedIn(document).get(word)?.length ?? 0;
  const isName = (word: string): boolean => timesUsed(word) > timesUsed(word.toLowerCase());
  return title.replace(/`[^`]*`|(?<![\w.])[A-Z][a-z]+\b(?!\.\w)/g, (word) =>
    word.startsWith('`') || isName(word) ? word : word.toLowerCase(),
  );
}
