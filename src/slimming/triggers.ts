// When a section is to be read: the words that its pointer says, and how surely a session will know that they apply.
import { groupBy, unique } from '../core/collections.js';
import { memo } from '../core/memo.js';
import type { Tree } from '../core/snapshot/tree.js';
import type { Document } from '../core/text/document.js';
import type { InstructionFile } from '../instructions/instruction-files.js';
import { showsCommands } from './commands.js';
import { statedOccasionOf } from './contents.js';
import { isBinding } from './nature.js';
import { blocksIn, sectionsAbove, withSubsections, type Section } from './outline.js';
import { type Subject } from './subject.js';
import { headOf, inert, isNumbered, subjectWordsOf } from './titles.js';
import { isNearTask, ON_ALL_CODE, topicOf, type Nature } from './topics.js';

export interface Described {
  file: InstructionFile;
  tree: Tree;
  section: Section;
  subject: Subject;
  nature: Nature;
}

export interface Trigger {
  /** Completes "Read this …". No occasion is guessed: without one, the pointer says only what the text holds. */
  when?: string;
  /** `task`: a session can tell that it starts on this. `subject`: it names a part of the project. `vague`: neither. */
  sureness: 'task' | 'subject' | 'vague';
  /** Set if it only repeats the title. That will do for facts, but rules under "Product thinking" are not for work on that. */
  isFromName?: boolean;
}

const OCCASION = /^(before|after|if|when(?! (not )?to))\b/i;
const ACTIVITY =
  /^(?!.* (workflow|guide|tips|notes|guidelines|conventions|rules|patterns|style)$)((add|creat|writ|runn|debugg|us|updat|handl|investigat|referenc|regenerat|review|fetch|gett|open|publish|record|modify|chang|implement)ing (?!and\b|&)|\w{2,}ing (an?|the|new|with|to) )/i;
/** A statement, an order, a question or a warning. It names nothing that a session could know it is working on. */
const NO_SUBJECT =
  /^(how|what|why|when|where|no|use|keep|prefer|avoid|add|run|create|read|follow|fix|view|choose|get)\b|\b(is|are|not|must|should|never|that|only|over|through|quirks|gotchas|pitfalls|traps|caveats|lessons|tldr|here|alone)\b|^(\S+ ){5}|[?✅❌]/iu;
const NOT_PART_OF_A_NAME =
  /^(common|key|standard|important) | (guide(lines|ance)?|conventions|rules|standards|notes|details|reference|overview|requirements|considerations)$/gi;
const QUALIFIER = /^(dev(elopment)?|common|useful|essential|key|helpful|other|commands)\b/i;
const TAKES_NO_ARTICLE =
  /(s|ing|ion|ment|ity|ce|up|ort|ch|ge|gy|iou?r|code|design|work|[A-Z]\w*|[^a-z])$|^the |^\w+ing |^\S+$| (&|and) /;
const AREA =
  /\b(front-?end|back-?end|ui|api|cli|server|client|mobile|ios|android|docker|styling|logging|auth\w*|plugins?)\b/i;
/** "Bundling" and `bundle` start alike. */
const STEM_LENGTH = 5;
const IN_ANY_OCCASION = /^(before|when|work\w*|that|involv\w+|chang\w+|writ\w+|adding|need|with|code|files?)$/;
const MAX_OCCASIONS = 3;
const SURENESS_OF_TOPIC: Partial<Record<Nature, Trigger['sureness']>> = { task: 'task', convention: 'vague' };

const FOR_A_COMMAND: Trigger = { when: 'when you need a command that is not shown here', sureness: 'vague' };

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
  const isOwn = (when: string): boolean => !sharesSubject(when, trigger.when ?? '');
  const stated = withSubsections(section).flatMap((part) => statedOccasionOf(part) ?? []);
  // Under "Kiosk", "Testing" is only about the kiosk's tests.
  const isMixed = subject.kind === 'topic' || subjectWordsOf(section.title) === '';
  const ofParts = section.children.flatMap(({ title }) => {
    const topic = topicOf(title);
    return topic?.nature === 'task' && isMixed ? topic.when : [];
  });
  const others = unique([...stated, ...ofParts])
    .filter(isOwn)
    .slice(0, MAX_OCCASIONS);
  if (others.length === 0) return trigger;
  const all = trigger.when === undefined ? [...others, 'before other work on its subjects'] : [trigger.when, ...others];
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
  return a === b || stemsOf(a).some((stem) => stemsOf(b).includes(stem));
}

function byTitle({ file, section, subject, nature }: Described): Trigger {
  const head = inert(headOf(section.title));
  const phrase = inSentence(head, file.document);
  if (subject.kind === 'folder') return task(`before you add or change files in \`${subject.folder}/\``);
  if (subject.kind === 'files')
    return { when: `before you add or change ${subject.language} files`, sureness: subject.isMain ? 'vague' : 'task' };
  const topic = 'topic' in subject ? subject.topic : undefined;
  if (topic && (topic.nature === 'task' || (topic.nature === 'convention') === isBinding(nature)))
    return { when: topic.when, sureness: SURENESS_OF_TOPIC[topic.nature] ?? 'subject' };
  if (file.role === 'skill' && [section, ...sectionsAbove(section)].some(({ title }) => isNumbered(title)))
    return task('when you reach this step');
  if (OCCASION.test(head)) return task(uncapitalised(phrase.replace(/,.*/, '')));
  if (nature === 'essential' || nature === 'firm' || nature === 'overview') return { sureness: 'vague' };
  if (ACTIVITY.test(head)) return task(statedOccasionOf(section) ?? `before ${uncapitalised(phrase)}`);
  if (/^(how to (?!think)|(add|create|cut) )/i.test(head))
    return task(`before you ${uncapitalised(phrase.replace(/^how to /i, ''))}`);
  if (/^(?!slash|cli)(\S+ )*commands$/i.test(subjectWordsOf(head)) && (nature === 'commands' || QUALIFIER.test(head)))
    return FOR_A_COMMAND;

  const words = subjectWordsOf(head);
  const noun = head.replace(NOT_PART_OF_A_NAME, '');
  // "Operational rules" is not about "operational".
  const isCutShort = (!head.endsWith(noun) && /(al|ic|ive|ous|ble)$/.test(noun)) || /[^e]ed$/.test(noun);
  if (words === '' && blocksIn(section).every(({ kind }) => kind === 'code') && showsCommands(section, file))
    return FOR_A_COMMAND;
  if (words === '' || NO_SUBJECT.test(head) || isCutShort)
    return { when: nature === 'convention' && file.role !== 'skill' ? ON_ALL_CODE : undefined, sureness: 'vague' };
  const isNarrow = nature !== 'convention' && (isNearTask(head) || AREA.test(head) || isNamedInCode(words, section));
  const sureness = isNarrow ? 'subject' : 'vague';
  return {
    when: `before any work that involves ${withArticle(inSentence(isNarrow ? noun : head, file.document))}`,
    sureness,
    isFromName: !/ (guide(lines)?|conventions|rules|standards)$/i.test(head) && !section.parent?.parent,
  };
}

/** A title names a part of the project if the code in its section names that too. */
function isNamedInCode(words: string, section: Section): boolean {
  const inCode = [{ kind: 'heading', text: section.title }, ...blocksIn(section)]
    .flatMap(({ kind, text }) => (kind === 'code' ? text : (text.match(/`[^`]+`/g) ?? [])))
    .join(' ')
    .toLowerCase();
  const stems = (words.toLowerCase().match(/[\p{L}\d]{2,}/gu) ?? []).map((word) => word.slice(0, STEM_LENGTH));
  return stems.filter((stem) => inCode.includes(stem)).length * 2 >= Math.max(stems.length, 1);
}

const withArticle = (noun: string): string => (TAKES_NO_ARTICLE.test(noun) ? noun : `the ${noun}`);

const uncapitalised = (text: string): string => text.charAt(0).toLowerCase() + text.slice(1);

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
