// When a section is to be read: the words that its pointer says, and how surely a session will know that they apply.
import { groupBy } from '../core/collections.js';
import { memo } from '../core/memo.js';
import type { Tree } from '../core/snapshot/tree.js';
import type { Document } from '../core/text/document.js';
import { code } from '../core/text/format.js';
import { plainText } from '../core/text/markdown.js';
import type { InstructionFile } from '../instructions/instruction-files.js';
import { isBinding } from './nature.js';
import { blocksIn, sectionsAbove, type Section } from './outline.js';
import { anyOf, inert, ON_ITS_TOPICS, type Trigger } from './pointer.js';
import { mainPathsIn, sourceGlobs, type Subject } from './subject.js';
import { headOf, isNumbered, ON_NEW_GROUND, subjectWordsOf, type Nature } from './topics.js';

export interface Described {
  file: InstructionFile;
  tree: Tree;
  section: Section;
  subject: Subject;
  nature: Nature;
}

const OCCASION = /^(before|after|if|when(?! (not )?to))\b/i;
/** "When changing a fare, use …", but not "When a job fails, …", which only describes. */
const OWN_OCCASION =
  /^(when(ever)?|before) (you (?!know|are|have)|\w+ing\b)[^:.;—[\]]{0,120}?(?=(?<!,.*):|, (you|always|never|do|don't|use|run|add|read|follow|keep|make|update|prefer|ensure|check|audit|verify)\b)/i;
const ACTIVITY =
  /^(?!.* (workflow|guide|tips|notes|guidelines|conventions|rules|patterns|style)$)((add|creat|writ|runn|debugg|us|updat|handl|investigat|referenc|regenerat|review|fetch|gett|open|publish|record|modify|chang|implement)ing (?!and\b|&)|\w{2,}ing (an?|the|new|with|to) )/i;
/** A statement, an order, a question or a warning. It names nothing that a session could know it is working on. */
const NO_SUBJECT =
  /^(how|what|why|when|where|no|use|keep|prefer|avoid|add|run|create|read|follow|fix|view|choose|get)\b|\b(is|are|not|must|should|never|that|only|over|through|quirks|gotchas|pitfalls|traps|caveats|lessons|tldr)\b|^(\S+ ){5}|[?✅❌]/iu;
const NOT_PART_OF_A_NAME =
  /^(common|key|standard|important) | (guide(lines|ance)?|conventions|rules|standards|policy|notes|details|reference|overview|requirements|considerations)$/gi;
const QUALIFIER = /^(dev(elopment)?|common|useful|essential|key|helpful|other) /i;
const TAKES_NO_ARTICLE = /(s|ing|ion|ment|ity|ce|up|ort|[A-Z]\w*|[^a-z])$|^the |^\S+$| (&|and) /;
const POINTS_BACK = /\b(this|these|it|them|here)\b/i;
/** "Bundling" and `bundle` start alike. */
const STEM_LENGTH = 5;
const MAX_SUBJECTS_NAMED = 6;

const SURENESS: Trigger['sureness'][] = ['vague', 'subject', 'task'];
const SURENESS_OF_TOPIC: Partial<Record<Nature, Trigger['sureness']>> = { task: 'task', convention: 'vague' };

const task = (when: string): Trigger => ({ when, sureness: 'task' });
const vague = (when: string): Trigger => ({ when, sureness: 'vague' });

export const isSurer = (a: Trigger, b: Trigger): boolean => SURENESS.indexOf(a.sureness) > SURENESS.indexOf(b.sureness);

export function triggerOf(described: Described): Trigger {
  const { file, tree, section, subject, nature } = described;
  const head = inert(headOf(section.title));
  const phrase = inSentence(head, file.document);
  if (subject.kind === 'folder') return task(`before you add or change files in \`${subject.folder}/\``);
  if (subject.kind === 'files') {
    // Nearly every task is on the main language, so that says little.
    const isMain = sourceGlobs(tree)[0]?.startsWith(subject.glob.replace(/\*$/, ''));
    return (isMain ? vague : task)(`before you add or change ${subject.language} files`);
  }
  const topic = 'topic' in subject ? subject.topic : undefined;
  if (topic && (topic.nature === 'task' || (topic.nature === 'convention') === isBinding(nature)))
    return { when: topic.when, sureness: SURENESS_OF_TOPIC[topic.nature] ?? 'subject' };
  if (file.role === 'skill' && [section, ...sectionsAbove(section)].some(({ title }) => isNumbered(title)))
    return task('when you reach this step');
  if (nature === 'overview' && file.role !== 'skill') return vague('before you plan a feature or a change of design');
  if (isBinding(nature) || nature === 'overview') return onEveryChange(file);
  if (OCCASION.test(head)) return task(uncapitalised(phrase.replace(/,.*/, '')));
  if (ACTIVITY.test(head)) return task(`before ${uncapitalised(phrase)}`);
  if (/^(how to (?!think)|(add|create|cut) )/i.test(head))
    return task(`before you ${uncapitalised(phrase.replace(/^how to /i, ''))}`);
  if (nature === 'commands' || /^commands$/i.test(subjectWordsOf(head).replace(QUALIFIER, '')))
    return vague('when you need a command that is not shown here');
  const own = OWN_OCCASION.exec(plainText(section.passages[0]?.blocks[0]?.text ?? '').replace(/\s+/g, ' '))?.[0];
  if (own && !POINTS_BACK.test(own)) return task(inert(uncapitalised(own)));

  const noun = subjectIn(section, file.document);
  if (noun !== undefined) {
    const paths = mainPathsIn(section, file, tree).map((path) => code(path));
    const where = paths.length > 0 && !noun.includes('`') ? ` (${paths.join(', ')})` : '';
    return { when: `when you work on ${noun}${where}`, sureness: 'subject' };
  }
  const parts = section.children.flatMap((child) => subjectIn(child, file.document) ?? []);
  if (parts.length > Math.max(section.children.length / 2, 1) && parts.length <= MAX_SUBJECTS_NAMED)
    return { when: `when you work on ${anyOf(parts)}`, sureness: 'subject' };
  if (nature === 'guidance') return onEveryChange(file);
  if (section.children.length > 1 && !NO_SUBJECT.test(head)) return vague(ON_ITS_TOPICS);
  const saysNothing = NO_SUBJECT.test(head) || subjectWordsOf(head) === '';
  if (saysNothing && file.role === 'skill') return onEveryChange(file);
  return vague(saysNothing ? ON_NEW_GROUND : `when your task involves ${withArticle(phrase)}`);
}

/** The part of the project that a title names. It counts as one only if the code in the section names it too. */
function subjectIn(section: Section, document: Document): string | undefined {
  const head = inert(headOf(section.title));
  const words = subjectWordsOf(head);
  if (words === '' || NO_SUBJECT.test(head)) return undefined;
  const inCode = [{ kind: 'heading', text: section.title }, ...blocksIn(section)]
    .flatMap(({ kind, text }) => (kind === 'code' ? text : (text.match(/`[^`]+`/g) ?? [])))
    .join(' ')
    .toLowerCase();
  const stems = (words.toLowerCase().match(/[\p{L}\d]{2,}/gu) ?? []).map((word) => word.slice(0, STEM_LENGTH));
  const isNamed = stems.filter((stem) => inCode.includes(stem)).length * 2 >= Math.max(stems.length, 1);
  const noun = head.replace(NOT_PART_OF_A_NAME, '');
  // "Operational rules" is not about "operational".
  const isCutShort = (!head.endsWith(noun) && /(al|ic|ive|ous|ble)$/.test(noun)) || /[^e]ed$/.test(noun);
  return isNamed && !isCutShort ? withArticle(inSentence(noun, document)) : undefined;
}

/** Where no task can be named, a pointer that is followed too often is better than one that is missed. */
export function onEveryChange({ role, guidedFolder }: InstructionFile): Trigger {
  if (role === 'skill') return vague('before you go on');
  if (role === 'rule') return vague('before you make a change that these rules apply to');
  return vague(guidedFolder === '.' ? 'before you make any change' : `before you change \`${guidedFolder}/\``);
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
