// What kind of text a section holds, as far as its title, those above it and its share of rules tell.
import { replaceCodeSpans } from '../core/text/markdown.js';
import type { InstructionFile } from '../instructions/instruction-files.js';
import { COMMANDS_TITLE, showsEverydayTask } from './commands.js';
import { blocksIn, reaches, sectionsIn, type Section } from './outline.js';
import { rulesIn } from './rules.js';
import type { Subject } from './subject.js';
import { headOf, subjectWordsOf } from './titles.js';
import { isNearTask, topicOf, type Nature } from './topics.js';

/** Under such a title each line is a "never" or an "always", whatever its own words. */
const FIRM_TITLE =
  /^\W*always\b|\b(never|do not|don'?ts?|not to do|forbidden|prohibited|non-negotiables?|destructive|requires? (confirmation|approval)|(hard|golden|absolute|critical|top) (\w+ )?(rules?|constraints)|files? (naming|names|placement|headers?)|naming files|new files|(licen[sc]e|copyright) headers?)\b|禁止/i;
/** Who the agent is, how it starts and finishes, and what is required. No task's subject would lead a session to these. */
const ESSENTIAL_TITLE =
  /\b(persona|your role|checklists?|principles|mandatory|required|must|critical|enforced|(quality|validation) gates?|guardrails|restricted|(user|human) approval|authority|escalat\w+|stop and|when in doubt|read (this )?first|start here|what (will|not)|definition of done|completion criteria|session completion|compact instructions|directives?|sources? of truth|precedence|(global|ground|core|key|general|important|agent|working) (rules?|constraints|instructions)|before (you )?(start|work|cod|contribut|commit|push|submit|finish)\w*|(final|pre-?commit) (steps?|checks?)|(validation|verification|change) (protocols?|steps|checks|loop)|(for|all) (ai |coding )*(agents|assistants|claude)|(ai|agent|assistant)(-specific)? (guid|instruc|behavio|note|workflow)\w*|(documentation|docs) (index|map)|key documentation)\b|^(before|after) making changes$|^(things|what) to do$|^(no|use|keep|prefer|avoid|treat|only) (?!cases?\b)|^(rules|important( notes)?|identity|boundaries|constraints|scope|skills|safety( and security)?|security( \w+)?)$|必须|必須|规则|ルール|규칙/i;
const OVERVIEW_TITLE =
  /^about .*|^((project|repo|repository|product|app|application|package|service) )?(overview|purpose( and scope)?|goals?|summary|context|about|introduction|audience)$|^when (not )?to (use|apply)\b|^what (is \S+|.+ (is|is for|does)|(is )?this\b.*)$|^(table of )?contents$|^project$|^quick ?start$|^vue d'ensemble|^vis[aã]o geral|^descripci[oó]n|(概述|概要|简介|개요)$|^read when needed$/i;
const RULES_TITLE =
  /\b(rules?|polic(y|ies)|requirements|non-goals|discipline|style|quality|comments|naming|gotchas?|quirks|pitfalls?|traps|mistakes|anti-?patterns|caveats|invariants|lessons|philosoph\w+|conventions?|standards?|guidelines|practices|preferences|idioms|boundaries|constraints|safety|security|secrets|error handling)\b/i;
/** What is left of a title of rules that hold for all code, and not for one subject. */
const ON_ALL_CODE =
  /^$|\b(code|coding|style|quality|naming|error handling|gotchas|quirks|pitfalls|mistakes|lessons|invariants|anti-?patterns|preferences|safety|security)\b/i;
const ON_CODE = /\b(coding|conventions|standards|rules|practices|patterns)\b/i;
/** A section that says of itself that every session needs it, or that is about how to answer the user. */
const FOR_EVERY_SESSION =
  /\b(appl(y|ies) to|in|for|on|of) (every|each|all|any) (new )?(session|task|request|response|conversation)s?\b|\buser'?s request\b/i;
/** A title that is a sentence, as in "Fares are rounded down", is most often a rule. */
const STATEMENT = /^(?!what|why|how)\S+ .*\b(is|are|not|must|should|only|instead)\b/i;
const ORDER = /^(use|keep|prefer|avoid|treat|be|ensure|simplify|always|never|don't|do not) (?!cases?\b)/i;
const ALARM = /[🔴🚨⛔🛑]|\b(IMPORTANT|FIRST|BEFORE|RULE|NO)\b/u;
const REFERENCE_TITLE =
  /\b(references?|appendix|catalog(ue)?|glossary|architecture|structure|layout|internals|map|schema|endpoints|components|flow|overview|status)$/i;
/** What a skill does each time that it is used. */
const CORE_OF_A_SKILL = /^(the )?(algorithm|steps|instructions|process|procedure|workflow|checklist)$/i;
/** Past this size, a section of rules or an overview has subsections on other things. */
const CHAPTER = { lines: 70, characters: 7_000 };
const MIN_RULES = { count: 2, share: 0.4 };

const MIN_PAGES_IN_AN_INDEX = { count: 3, share: 0.6 };
const NAMES_A_PAGE = /(?<!:\/\/\S{0,200})\.md\b/;

/** The team's own list of pages to read. Behind a pointer, it would lead nowhere. */
function isIndex({ passages }: Section): boolean {
  const entries = passages
    .flatMap(({ blocks }) => blocks)
    .filter(({ kind, listDepth }) => kind === 'row' || listDepth === 1);
  const pages = entries.filter(({ text }) => NAMES_A_PAGE.test(text)).length;
  if (pages > 1 && /\b(read|load|consult)\b/i.test(entries[0]?.leadIn?.text ?? '')) return true;
  return pages >= Math.max(MIN_PAGES_IN_AN_INDEX.count, entries.length * MIN_PAGES_IN_AN_INDEX.share);
}

export const isBinding = (nature: Nature): boolean => ['convention', 'essential', 'firm'].includes(nature);

/** `above` is the nature of the section that holds this one. */
export function natureOf(section: Section, subject: Subject, above: Nature | undefined, file: InstructionFile): Nature {
  const nature = byTitle(section, subject, above, file);
  // "Key patterns" with no rule in it describes the code.
  if (nature === 'convention' && /\bpatterns?$/i.test(headOf(section.title)) && !/anti/i.test(section.title))
    return blocksIn(section).some((block) => rulesIn(block).length > 0) ? nature : 'subject';
  if (nature !== 'reference' && nature !== 'subject') return nature;
  const orders = section.children.filter(({ title }) => ORDER.test(headOf(title)));
  if (orders.length > section.children.length / 2 && file.role !== 'skill') return 'convention';
  const prose = section.passages.flatMap(({ blocks }) => blocks).filter(({ kind }) => kind === 'paragraph');
  const rules = prose.filter((block) => rulesIn(block).length > 0).length;
  return rules >= MIN_RULES.count && rules >= prose.length * MIN_RULES.share ? 'guidance' : nature;
}

function byTitle(section: Section, subject: Subject, above: Nature | undefined, file: InstructionFile): Nature {
  const { document, role } = file;
  const { parent } = section;
  const [title, head] = [replaceCodeSpans(section.title, () => ''), headOf(section.title)];
  const topic = topicOf(title);
  if (section.isTitle) return reaches(section.passages, CHAPTER, document) ? 'convention' : 'essential';
  if (above === 'scoped' || ['folder', 'procedure', 'decisions'].includes(subject.kind)) return 'scoped';
  if (FIRM_TITLE.test(title)) return 'firm';
  if (role === 'skill' && section.children.length === 0 && CORE_OF_A_SKILL.test(head)) return 'essential';
  const binds = above === 'firm' || above === 'essential';
  if (binds && parent && (!reaches([parent], CHAPTER, document) || /\bmandatory\b/i.test(parent.title))) return above;
  if (ALARM.test(title) || FOR_EVERY_SESSION.test(section.passages[0]?.blocks[0]?.text ?? '')) return 'essential';
  if (above !== 'task' && topic?.nature !== 'task' && isIndex(section)) return 'essential';
  // Under "Environment variables", "Required" heads a table.
  const isLookedUp =
    (above !== undefined && !binds && /^required\b/i.test(head)) ||
    (above === 'reference' && !blocksIn(section).some((block) => rulesIn(block).length > 0));
  if ((ESSENTIAL_TITLE.test(title) || ESSENTIAL_TITLE.test(head)) && !isLookedUp)
    return above === 'task' && !/\b(pre-?commit|mandatory|before)\b/i.test(title) ? 'guidance' : 'essential';
  if ((above === undefined || (parent?.children[0] === section && above !== 'reference')) && OVERVIEW_TITLE.test(head))
    return 'overview';
  if ((COMMANDS_TITLE.test(head) && above !== 'convention') || above === 'commands') {
    if (showsEverydayTask(section, file)) return 'commands';
    if (above === 'commands' && !topic && !RULES_TITLE.test(title)) return 'subject';
  }
  if (above === 'task') return above;
  // "General instructions" says nothing of the sections under it.
  if (section.children.length > 1 && subjectWordsOf(title) === '' && !ON_CODE.test(title)) return 'subject';
  if (subject.kind === 'files' && subject.isMain) return 'convention';
  if (topic && (topic.nature === 'task' || !RULES_TITLE.test(title))) return topic.nature;
  if (RULES_TITLE.test(title))
    return !isNearTask(title) && (above === 'convention' || ON_ALL_CODE.test(subjectWordsOf(title)))
      ? 'convention'
      : 'guidance';
  if (REFERENCE_TITLE.test(head)) return 'reference';
  // A skill starts with what all its steps build on, and so does a file that starts with "General information".
  if (
    (role === 'skill' || subjectWordsOf(title) === '') &&
    sectionsIn(document).find(({ isTitle }) => !isTitle) === section
  )
    return 'overview';
  if (binds || STATEMENT.test(head) || (above === 'convention' && isNearTask(title))) return 'guidance';
  return above === undefined || above === 'overview' ? 'subject' : above;
}
