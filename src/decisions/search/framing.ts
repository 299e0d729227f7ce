// What the heading or line above a text makes of it. The same words may be a rule, a ban, an option or an open matter.
import { headingsOf, type Block } from '../../core/text/markdown.js';
import { termsOf } from '../../core/text/terms.js';
import type { DecisionRecord } from '../records/types.js';

const DISCARDED_OPTIONS =
  /alternatives?\b|\b(rejected|considered|other) (options|approaches)|options considered|^\W*rejected\b/i;
/** The line above a list of options, such as "We considered:" or "Libraries evaluated:". */
const OPTIONS_LEAD_IN =
  /\b(?<!chosen )(alternatives?|options|candidates|considered|evaluated|rejected|ruled out)\W{1,4}$/i;

/** The end of a heading or line that forbids each item below it, such as "Do not:" or "Things to avoid". */
const BAN =
  /(?<!(?:and|&|\/|or|vs\.?) ?)\b(?:(?:do|must|should|may|will|shall) not|don['’]?ts?|never|avoid|forbidden|prohibited|banned|not allowed|anti-?patterns|non-goals|not to do)(?: (?:ever|do|use|this|these|any of|the following|patterns|practices)){0,4}\W{0,6}$/i;
const CROSSED_OUT = /^[*_\s]{0,3}(?:❌|🚫|⛔|✗|✘)/;
/** Under "Don'ts" an item may repeat the ban, or be the good example beside the bad ones. */
const SPEAKS_FOR_ITSELF = /^[*_\s]{0,3}(?:✅|✓|✔|\W{0,4}(?:do not|don['’]t|never|no|avoid|always|instead)\b)/i;

/** A heading or line over what is not settled yet, or holds no longer. */
const OPEN_MATTERS =
  /^\W*(?:(?:open|unresolved|outstanding) (?:questions?|issues|points)|to[- ]?dos?(?: list)?|to decide|undecided|ideas|wish ?list|future (?:work|ideas|plans|improvements)|(?:obsolete|outdated) (?:rules|conventions))\W*$/i;
const OPEN_ITEM =
  /^[*_\s([]{0,4}(?:TODO|TBD|FIXME|(?:[Tt]o[- ]?[Dd]o|[Oo]pen question|[Uu]ndecided|[Ii]dea)\W{0,2}:)(?!s| (?:comment|marker))/;
const OPEN_WORDING =
  /(?:\?|[(—–-] ?(?:TODO|TBD)\)?\.?)[*_)]{0,3}$|\b(?:(?:decide|deciding|evaluate|investigate|open|unclear) whether|(?:not|n['’]t) (?:yet )?(?:been )?decided|(?:yet|still|remains?) to be decided|(?:is|are) (?:still )?(?:undecided|TBD)|we (?:might|may later))\b/i;
/** A label before a colon, or a remark in brackets at either end. */
const REMARKS = /^[^:.]{1,70}(?=:)|(?<=^\W{0,3}[([])[^)\]]{1,70}|(?<=[([])[^([]{1,70}(?=[)\]]\W{0,3}$)/g;
/** What such a remark says of a choice that does not hold yet, or holds no longer. "Not approved: lodash" is a ban. */
const NOT_IN_FORCE =
  /^\W*(?:WIP|wish ?list|ideas?(?= for\b|,|\W*$)|maybe|some ?day|worth \w+ing|to (?:evaluate|consider|explore)|historical(?: note)?\W*$|(?:old|former) (?:rule|behaviou?r|policy)|(?:rule )?withdrawn\W*$)|\b(?:undecided|under (?:discussion|evaluation|consideration)|awaiting (?:review|approval)|not (?:yet )?(?:agreed|adopted|decided|policy|in force|in effect)|(?:not yet|but not|, not) (?:accepted|approved)|no longer (?:in force|applies|holds))\b/i;
/** An empty box is a task that is still to do, unless its list is one to go through for each change. */
const EMPTY_BOX = /^\[ \] /;
const CHECKLIST = /check|before|after|when|every|each|done|verif|review|criteria|require|must|gate/i;
/** A whole sentence above a list may be a rule of its own, as "Test before you commit." is. */
const POINTS_AT_LIST = /\b(?:these|following|below|(?:check)?list|items?|box(?:es)?)\b/i;

/** The opening of a mere suggestion, of a bad example, or of what used to be done. */
const DISOWNED =
  /^[*_\s]{0,3}(?:consider \w+ing|maybe|perhaps|we could(?! ?n)|(?:bad|wrong|incorrect)\W{0,2}:|it is (?:a mistake|wrong) to|it (?:might|would) be (?:nice|good|worth)|we (?:tried|used to)|formerly|previously|originally|until (?:last|recently)|back when)|^(?:\S+ ){1,3}(?:(?:formerly|previously) \w+ed (?:in|on|with)|used to be)\b/i;
const STANDS_BY_IT = /\b(?:(?<!be )kept|stay(?:ed)?)\b/i;
/** From here on, the sentence may tell what holds. */
const TURN_TO_TODAY = /\b(?:now|today|but|instead|good|right|correct)\b|;/i;

const CHOICE_HEADING =
  /^[\W\d]*(?:the |our |final |proposed )?(?:decisions?(?! (?:drivers?|criteria|factors|makers|date|log))|outcome|chosen|choice|resolution|solution|proposal|décision|entscheidung|decisión|decisão|решение|決定|决定|决策|결정)/i;
const ASIDE_HEADING =
  /context|background|problem|motivation|drivers|consequences|pros\b|cons\b|positive|negative|risks?\b|trade-?offs?|options?\b|alternatives?|rejected|history|references|related|links|future|examples?\b/i;

/** What a heading or label in a record introduces: the choice, or an aside on how things were or might be. */
export function partNamed(name: string): 'choice' | 'aside' | undefined {
  if (CHOICE_HEADING.test(name)) return 'choice';
  return ASIDE_HEADING.test(name) ? 'aside' : undefined;
}

/** The nearest heading that tells decides, since "Consequences" may be a section of "Decision outcome". */
export function partOf(block: Block, record: DecisionRecord): 'choice' | 'aside' | undefined {
  const title = record.blocks.find(({ kind }) => kind === 'heading');
  // A file may lack a title, and start with a section.
  const isTitle = record.layout !== 'file' || title?.heading?.level === 1;
  return headingsOf(block)
    .filter(({ line }) => line > (isTitle ? (title?.line ?? record.line) : 0))
    .map((heading) => partNamed(heading.title))
    .find(Boolean);
}

/** Whether it is one of the options that a record weighed. The chosen one may be among them, but is stated elsewhere. */
export function isDiscardedOption(block: Block): boolean {
  return (
    headingsOf(block).some(({ title, level }) => level > 1 && DISCARDED_OPTIONS.test(title)) ||
    OPTIONS_LEAD_IN.test(block.leadIn?.text.slice(-40) ?? '')
  );
}

export function isBanned(block: Block): boolean {
  if (SPEAKS_FOR_ITSELF.test(block.text)) return false;
  return CROSSED_OUT.test(block.text) || bansItsItems(block);
}

/** Whether the block is in a list that is introduced by a ban. */
export function bansItsItems({ listDepth, leadIn, heading }: Block): boolean {
  const above = leadIn?.text ?? (listDepth === 1 ? heading?.title : undefined);
  return listDepth > 0 && above !== undefined && BAN.test(above.slice(-80));
}

export function isUnderOpenMatters(block: Block): boolean {
  const above = [block.leadIn?.text ?? '', ...headingsOf(block).map(({ title }) => title)];
  const namesChecklist = (text: string): boolean =>
    CHECKLIST.test(text) && (!text.endsWith('.') || POINTS_AT_LIST.test(text));
  if (EMPTY_BOX.test(block.text) && !above.some((text) => namesChecklist(text.slice(-200)))) return true;
  return above.some((text) => OPEN_MATTERS.test(text.slice(0, 80)));
}

/** Whether a sentence of this block leaves its matter undecided. */
export function isOpenMatter(sentence: string, block: Block): boolean {
  const isRemarked = sentence.match(REMARKS)?.some((remark) => NOT_IN_FORCE.test(remark)) ?? false;
  return OPEN_ITEM.test(block.text) || OPEN_ITEM.test(sentence) || OPEN_WORDING.test(sentence) || isRemarked;
}

/** Whether the sentence tells of a way of doing things without standing by it, and does not go on to any of these terms. */
export function isDisowned(sentence: string, terms: ReadonlySet<string> = new Set()): boolean {
  if (!DISOWNED.test(sentence) || STANDS_BY_IT.test(sentence)) return false;
  const [, ...rest] = sentence.split(TURN_TO_TODAY);
  return !termsOf(rest.join(' ')).some((term) => terms.has(term));
}
