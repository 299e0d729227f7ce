// What kind of text a section holds, as far as its title, those above it and its share of rules tell.
import { memo } from '../core/memo.js';
import type { Document } from '../core/text/document.js';
import { isWithin } from '../core/text/line-range.js';
import { replaceCodeSpans } from '../core/text/markdown.js';
import type { InstructionFile } from '../instructions/instruction-files.js';
import { snippetsOf } from '../instructions/references/snippets.js';
import { reaches, sectionsIn, type Section } from './outline.js';
import { rulesIn } from './rules.js';
import type { Subject } from './subject.js';
import { headOf, subjectWordsOf, topicOf, type Nature } from './topics.js';

/** Under such a title each line is a "never" or an "always", whatever its own words. */
const FIRM_TITLE =
  /^\W*always\b|\b(never|do not|don'?ts?|not to do|forbidden|prohibited|non-negotiables?|(hard|golden|absolute|critical|top) (\w+ )?(rules?|constraints)|files? (naming|names|placement|headers?)|naming files|new files|(licen[sc]e|copyright) headers?)\b|禁止/i;
/** Who the agent is, how it starts and finishes, and what is required. No task's subject would lead a session to these. */
const ESSENTIAL_TITLE =
  /\b(persona|your role|checklists?|principles|mandatory|required|must|critical|enforced|(quality|validation) gates?|guardrails|restricted|authority|escalat\w+|stop and|when in doubt|read (this )?first|start here|what (will|not)|definition of done|completion|directives?|source of truth|(global|ground|core|key|general|important|agent|working) (rules?|constraints|instructions)|before (you )?(start|work|cod|contribut|commit|push|submit|finish)\w*|final (steps?|checks?)|(validation|verification|change) (protocols?|steps|checks|loop)|(for|all) (ai |coding )*(agents|assistants|claude)|(ai|agent|assistant)(-specific)? (guid|instruc|behavio|note|workflow)\w*|(documentation|docs) (index|map)|key documentation)\b|^(no|use|keep|prefer|avoid|treat|only) (?!cases?\b)|^(rules|important( notes)?|identity|boundaries|constraints|scope|skills|safety( and security)?|security( \w+)?)$|必须|必須|规则|ルール|규칙/i;
const OVERVIEW_TITLE =
  /^((project|repo|repository|product) )?(overview|purpose( and scope)?|goals?|summary|context|about|introduction|audience)$|^when (not )?to (use|apply)\b|^what (is \S+|.+ (is|is for|does)|(is )?this\b.*)$|^(table of )?contents$|^project$|^read when needed$/i;
const RULES_TITLE =
  /\b(rules?|polic(y|ies)|requirements|non-goals|discipline|style|quality|comments|naming|gotchas?|quirks|pitfalls?|traps|mistakes|anti-?patterns|caveats|invariants|lessons|philosoph\w+|conventions?|standards?|guidelines|practices|preferences|idioms|boundaries|constraints|safety|security|secrets|error handling)\b/i;
/** What is left of a title of rules that hold for all code, and not for one subject. */
const ON_ALL_CODE =
  /^$|\b(code|coding|style|quality|naming|error handling|gotchas|quirks|pitfalls|mistakes|lessons|invariants|anti-?patterns|preferences|safety|security)\b/i;
const ON_CODE = /\b(coding|conventions|standards|rules|practices|patterns)\b/i;
const COMMANDS_TITLE =
  /\b(commands|command reference|quick ?(start|reference)|quality checks)\b|^(build(ing)?|lint(ing)?( checks)?|(code )?format(ting)?|verif\w+|validation|development|local dev\w*|scripts)( ?(,|&|\/|and) .*)?$|コマンド|命令|명령/i;
const REFERENCE_TITLE =
  /\b(references?|appendix|catalog(ue)?|glossary|architecture|structure|layout|internals|map|schema|endpoints|components|flow|overview|status)$/i;
/** What a skill does each time that it is used. */
const CORE_OF_A_SKILL = /^(the )?(algorithm|steps|instructions|process|procedure|workflow|checklist)$/i;
/** Past this size, a section of rules or an overview has subsections on other things. */
const CHAPTER = { lines: 70, characters: 7_000 };
const MIN_RULES = { count: 2, share: 0.4 };

const RUNNER =
  /^(\w+=\S+ )*(npm|npx|pnpm|yarn|bun|deno|make|just|task|mise|cargo|go|uv|hatch|poetry|python3?|tox|ruff|dotnet|mvn|gradle|mix|bundle|composer|flutter|swift|pytest|cmake|bazel|\.\/\w+)\b/;
const EVERYDAY_TASKS = [/\b(py|unit|next)?test/, /\b(lint|clippy|ruff)\b/, /\bbuild\b/];

/** `above` is the nature of the section that holds this one. */
export function natureOf(section: Section, subject: Subject, above: Nature | undefined, file: InstructionFile): Nature {
  const nature = byTitle(section, subject, above, file);
  if (nature !== 'reference' && nature !== 'subject') return nature;
  const prose = section.passages.flatMap(({ blocks }) => blocks).filter(({ kind }) => kind === 'paragraph');
  const rules = prose.filter((block) => rulesIn(block).length > 0).length;
  return rules >= MIN_RULES.count && rules >= prose.length * MIN_RULES.share ? 'guidance' : nature;
}

function byTitle(
  section: Section,
  subject: Subject,
  above: Nature | undefined,
  { document, role }: InstructionFile,
): Nature {
  const { parent } = section;
  const [title, head] = [replaceCodeSpans(section.title, () => ''), headOf(section.title)];
  const topic = topicOf(title);
  if (section.isTitle) return reaches(section.passages, CHAPTER, document) ? 'convention' : 'essential';
  if (above === 'scoped' || ['folder', 'procedure', 'decisions'].includes(subject.kind)) return 'scoped';
  if (FIRM_TITLE.test(title)) return 'firm';
  if (role === 'skill' && section.children.length === 0 && CORE_OF_A_SKILL.test(head)) return 'essential';
  const binds = above === 'firm' || above === 'essential';
  if (binds && parent && !reaches([parent], CHAPTER, document)) return above;
  if (ESSENTIAL_TITLE.test(title) || ESSENTIAL_TITLE.test(head)) return above === 'task' ? 'convention' : 'essential';
  if ((above === undefined || parent?.children[0] === section) && OVERVIEW_TITLE.test(head)) return 'overview';
  if (COMMANDS_TITLE.test(head) || (above === 'commands' && topic?.name === 'testing')) return 'commands';
  if (above === 'task') return above;
  // "General instructions" says nothing of the sections under it.
  if (section.children.length > 1 && subjectWordsOf(title) === '' && !ON_CODE.test(title)) return 'subject';
  if (topic && (topic.nature === 'task' || !RULES_TITLE.test(title))) return topic.nature;
  if (RULES_TITLE.test(title))
    return above === 'convention' || ON_ALL_CODE.test(subjectWordsOf(title)) ? 'convention' : 'guidance';
  if (REFERENCE_TITLE.test(head)) return 'reference';
  // A skill starts with what all its steps build on.
  if (role === 'skill' && sectionsIn(document).find(({ isTitle }) => !isTitle) === section) return 'overview';
  if (binds || above === 'commands') return 'guidance';
  return above === undefined || above === 'overview' ? 'subject' : above;
}

/** The first line that shows how to test, to lint and to build, if possible among the file's main commands. */
export const everydayCommandLines = memo((document: Document): number[] => {
  const commands = snippetsOf(document).filter(({ kind, text }) => kind !== 'link' && RUNNER.test(text));
  const main = sectionsIn(document).filter(({ title }) => COMMANDS_TITLE.test(headOf(title)));
  const shown = commands.filter(({ line }) => main.some((range) => isWithin(range, line)));
  const inOrder = [...shown, ...commands.filter(({ kind }) => kind === 'shell'), ...commands];
  return EVERYDAY_TASKS.flatMap((task) => inOrder.find(({ text }) => task.test(text))?.line ?? []);
});
