// When a section is to be read: the words that its pointer says, and how surely a session will know that they apply.
import { groupBy } from '../core/collections.js';
import { memo } from '../core/memo.js';
import type { Tree } from '../core/snapshot/tree.js';
import type { Document } from '../core/text/document.js';
import type { InstructionFile } from '../instructions/instruction-files.js';
import { statedOccasionOf } from './contents.js';
import type { Nature } from './nature.js';
import { blocksIn, sectionsAbove, type Section } from './sections/outline.js';
import { ratingOf, type Rating } from './sections/rating.js';
import { hasRule } from './sections/rules.js';
import { headOf, inert, isNumbered, subjectWordsOf, uncapitalised } from './sections/titles.js';
import { ON_ALL_CODE, type Sureness, type Topic } from './sections/topics.js';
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
  /** Each completes "Read this …". None is guessed: without one, the pointer says only what the text holds. */
  occasions: string[];
  sureness: Sureness;
}

const OCCASION = /^(before|after|if|when(?! (not )?to))\b/i;
const ACTIVITY =
  /^(?!.* (workflow|guide|tips|notes|guidelines|conventions|rules|patterns|style)$)((add|creat|writ|runn|debugg|us|updat|handl|investigat|referenc|regenerat|review|fetch|gett|open|publish|record|modify|chang|implement)ing (?!and\b|&)|\w{2,}ing (an?|the|new|with|to) )/i;
const IN_ANY_OCCASION = /^(before|when|work\w*|that|chang\w+|writ\w+|adding|need|with|code|files?)$/;
/** It stands beside the title. Put into the sentence, many a title would make nonsense of it. */
export const ON_ITS_SUBJECT = 'before any task that touches on this';
export const ON_THIS_STEP = 'when you reach this step';
export const ON_GOING_ON = 'before you go on';
/** A longer title may name a narrower task, as "Debugging the ramp" does. */
const MAX_WORDS_IN_A_TOPIC = 2;
/** A longer title is likely a sentence. */
const MAX_WORDS_IN_A_TASK = 8;

const task = (...occasions: string[]): Trigger => ({ occasions, sureness: 'task' });
const ofTopic = ({ when, sureness }: Topic): Trigger => ({ occasions: [when], sureness });

/** The occasion that the title gives, and any that the text states. */
export function triggerOf(described: Described): Trigger {
  const { file, section, subject, rating } = described;
  const trigger = byTitle(described);
  // All of a skill is about the task in hand, so only its reference matter can wait.
  if (file.role === 'skill')
    return trigger.sureness === 'vague' && described.nature !== 'reference'
      ? { sureness: 'vague', occasions: [ON_GOING_ON] }
      : trigger;
  // The first words of a subsection may be all that tells when to come here.
  const stated = [section, ...section.children].flatMap((part) => statedOccasionOf(part) ?? []).slice(0, 1);
  // The pointer lists the subsections, whose titles say more than a string of their occasions would.
  const hasOtherParts = section.children.some(
    (child) => ratingOf(child, file).topic !== rating.topic && blocksIn(child).some((block) => hasRule(block)),
  );
  const namesSubject = trigger.occasions.length === 0 ? stated.length > 0 : hasOtherParts && subject.kind === 'topic';
  return { ...trigger, occasions: [...trigger.occasions, ...stated, ...(namesSubject ? [ON_ITS_SUBJECT] : [])] };
}

/** Joins occasions into one phrase, without those that another already covers. Undefined if there are none. */
export function phraseOf(occasions: string[]): string | undefined {
  const addsNothing = (one: string): boolean =>
    (one === ON_ITS_SUBJECT && occasions.length > 2) ||
    (one !== ON_ALL_CODE && occasions.includes(ON_ALL_CODE) && (one === ON_ITS_SUBJECT || stemsOf(one).length === 0));
  const [last, ...others] = occasions
    .filter((one, index) => !addsNothing(one) && !occasions.slice(0, index).some((other) => sharesSubject(one, other)))
    .sort((a, b) => Number(a === ON_ITS_SUBJECT) - Number(b === ON_ITS_SUBJECT))
    .reverse();
  return others.length === 0
    ? last
    : `${others.reverse().join('; ')}${others.length > 1 ? ';' : ','} and ${last ?? ''}`;
}

function stemsOf(occasion: string): string[] {
  return (occasion.toLowerCase().match(/\p{L}{4,}/gu) ?? [])
    .filter((word) => !IN_ANY_OCCASION.test(word))
    .map((word) => word.slice(0, 4));
}

/** As "when writing tests" and "before you change or run tests" do. */
function sharesSubject(a: string, b: string): boolean {
  return a.startsWith(b) || b.startsWith(a) || stemsOf(a).some((stem) => stemsOf(b).includes(stem));
}

function byTitle({ file, section, subject, rating }: Described): Trigger {
  const head = inert(headOf(section.title));
  const phrase = inSentence(head, file.document);
  // Work on a table need not start in the folder of the migrations.
  const onTopic = rating.isTopicInTitle && rating.topic?.sureness === 'task' ? [rating.topic.when] : [];
  if (subject.kind === 'folder') return task(`before you add or change files in \`${subject.folder}/\``, ...onTopic);
  if (subject.kind === 'files')
    return {
      occasions: [`before you add or change ${subject.language} files`],
      sureness: subject.isMain ? 'vague' : 'task',
    };
  if (file.role === 'skill' && [section, ...sectionsAbove(section)].some(({ title }) => isNumbered(title)))
    return task(ON_THIS_STEP);
  if (OCCASION.test(head)) return task(uncapitalised(phrase.replace(/,.*/, '')));
  const { isNarrow, isTopicInTitle } = rating;
  const topic = 'topic' in subject ? subject.topic : undefined;
  if (topic && isTopicInTitle && subjectWordsOf(head).split(' ').length <= MAX_WORDS_IN_A_TOPIC) return ofTopic(topic);
  if (ACTIVITY.test(head) && head.split(' ').length <= MAX_WORDS_IN_A_TASK)
    return task(statedOccasionOf(section) ?? `before ${uncapitalised(phrase)}`);
  if (/^(how to (?!think)|(add|create|cut) )/i.test(head))
    return task(`before you ${uncapitalised(phrase.replace(/^how to /i, ''))}`);
  if (!isNarrow || isTopicInTitle || subjectWordsOf(section.title) === '')
    return topic ? ofTopic(topic) : { occasions: [], sureness: 'vague' };
  return topic?.sureness === 'task'
    ? task(topic.when, ON_ITS_SUBJECT)
    : { occasions: [ON_ITS_SUBJECT], sureness: 'subject' };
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
