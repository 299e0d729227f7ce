import type { Change } from '../../change/change.js';
import { exclusionMatcher } from '../../config/per-path.js';
import { groupBy, sum, unique, uniqueBy } from '../../core/collections.js';
import { folderOf, isInside, isProse, nameOf } from '../../core/paths.js';
import type { TextFile } from '../../core/text/document.js';
import { code, codeList, count } from '../../core/text/format.js';
import { sentencesOf } from '../../core/text/sentences.js';
import { shareIn, termsOf } from '../../core/text/terms.js';
import { Difference } from '../../core/text/word-diff.js';
import { pathsIn } from '../../decisions/records/named-paths.js';
import { guidanceFiles, loadsAtRootStart, type InstructionFile } from '../../instructions/instruction-files.js';
import type { Check, Observation } from '../common/check.js';
import { pointsTo } from '../instructions/pointers.js';
import { removedRules, topicOf, type Rule } from './removed-rules.js';
import { findRule, linkedPages, passagesOf, rewordingTest, type Passage } from './rule-search.js';

/** A rule that a linter takes over need not be stated any more. */
const ANNOUNCES_REMOVAL = /\b(remov|drop|delet|retir|relax|lift|replac|obsolete|outdated|stale|no longer|\w*lint)/i;
const REVERTS = /^\W*revert\b/i;
const ABOUT_INSTRUCTIONS = /\b(agents?|claude|copilot|gemini|instructions|rules|docs)\b/i;
/** An archive, where rules are put to rest, or a place for an agent that we do not model, which may well load them. */
const IS_CHOSEN_HOME =
  /(^|\/)[._]?(archived?|backups?|old|kiro|clinerules|roo|junie|amazonq|continue|augment|trae)\/|[._-](old|bak|backup|archive)\.\w+$|\/SKILL\.md$/i;
/** An agent finds such a page unasked, or `shadowed-instructions` says that it does not. */
const IS_WELL_KNOWN = /^(readme|contributing|agents)\./i;
/** These happen whichever files the agent has read, so a rule about them must not wait for a file to be read. */
const ACTION_ON_NO_FILE = /\b(push|force-push|deploy|publish|production(?! code)|secrets?|credentials?|passwords?)\b/i;
/** As in `jest.config.js`, `.eslintrc` or `behat.yml.dist`. */
const TOOL_SETTINGS = /^\.?([a-z\d]{3,}?)(rc|\.(conf|config|ya?ml|toml|json|xml|ini|cfg))(\.|$)/i;
/** The share of a rule's terms at which another text is that very rule, not just like it. */
const SAME_RULE = 0.9;
/** Nobody cuts or rewrites more characters than this by oversight. */
const MAX_UNNOTICED_CUT = 1_000;
const MAX_CHANGED_PAGES = 20;
const RULES_LISTED = 5;

type TrimInput = Pick<Change, 'base' | 'head' | 'diff' | 'config' | 'description' | 'pullRequest'>;
type RemovedRule = Rule & { from: InstructionFile };
/** `to` is the file that now holds the rule, if one does. */
type LostRule = RemovedRule & { to?: string };

const isMoved = ({ from, to }: LostRule): boolean => to !== undefined && to !== from.path;

export const lostInstruction: Check = {
  id: 'lost-instruction',
  severity: 'notice',
  summary: 'Rules that were lost in shortening a file, or moved to where compaction drops them',
  async checkChange(change) {
    const { base, head, diff, pullRequest } = change;
    // If no instructions are left, `no-instructions` says so.
    if (REVERTS.test(pullRequest.title) || guidanceFiles(head.instructions).length === 0) return [];
    const removed = guidanceFiles(base.instructions)
      .filter((file) => diff.paths.has(file.path) || isImportDropped(file, change))
      .flatMap((file) => trimmedFrom(file, change));
    if (removed.length === 0) return [];
    const rules = uniqueBy(removed, ({ text }) => text);
    const passages = await passagesOf([...head.instructions.files.values(), ...head.records.files], change);
    const unstated = rules.filter((rule) => !findRule(rule, passages));
    const dropped = rules.flatMap((rule) => droppedByCompaction(rule, passages, change));
    return [
      ...perFile(await outOfReach(unstated, passages, change), change, removedWording),
      ...perFile(dropped, change, compactionWording),
    ];
  },
};

/** Whether a page is still there, but nothing imports it any more. A broken import has a finding of its own. */
function isImportDropped({ role, path }: InstructionFile, { base, head }: TrimInput): boolean {
  const brokenImports = ({ instructions }: TrimInput['base']): number =>
    sum(instructions.sessions, ({ importProblems }) => importProblems.length);
  if (role !== 'import' || head.instructions.files.has(path) || !head.snapshot.tree.has(path)) return false;
  return !IS_WELL_KNOWN.test(nameOf(path)) && brokenImports(head) <= brokenImports(base);
}

function trimmedFrom(from: InstructionFile, { base, head, diff, pullRequest }: TrimInput): RemovedRule[] {
  const after = head.instructions.files.get(diff.pairedWith(from.path) ?? from.path)?.document;
  // A file that did not shrink was rewritten, not trimmed. A folder that was removed no longer needs its rules.
  if (after && after.text().length >= from.document.text().length) return [];
  if (!head.snapshot.tree.has(from.guidedFolder)) return [];
  // Nor does code that was removed from it, if the title says that this is the point.
  const isItsCode = (path: string): boolean => !isProse(path) && isInside(path, from.guidedFolder);
  if (ANNOUNCES_REMOVAL.test(pullRequest.title) && diff.removed.some(isItsCode)) return [];
  // A rule about a file, folder or tool that the pull request removes is meant to go with it.
  const isGone = (path: string): boolean => base.snapshot.tree.has(path) && !head.snapshot.tree.has(path);
  const removedNames = new Set(diff.removed.map(nameOf));
  const goneTools = toolsRemovedFrom(from.guidedFolder, { head, diff });
  return removedRules(from.document, after)
    .filter(({ text }) => !text.match(/[\w-]+(\.[\w-]+)*/g)?.some((word) => removedNames.has(word)))
    .filter(({ text }) => !pathsIn(text).some(isGone))
    .filter(({ text, block }) => !wordsIn(`${text} ${topicOf(block)}`).some((word) => goneTools.has(word)))
    .map((rule) => ({ ...rule, from }));
}

const wordsIn = (text: string): string[] => text.toLowerCase().match(/[a-z\d]+/g) ?? [];

/** The tools whose settings leave the root or `folder`, and whose name no other file bears. */
function toolsRemovedFrom(folder: string, { head, diff }: Pick<TrimInput, 'head' | 'diff'>): Set<string> {
  const names = diff.removed
    .filter((path) => ['.', folder].includes(folderOf(path)) && !isProse(path) && diff.pairedWith(path) === undefined)
    .flatMap((path) => TOOL_SETTINGS.exec(nameOf(path))?.[1]?.toLowerCase() ?? []);
  const isLeft = (name: string): boolean =>
    head.snapshot.tree.namedLike(new RegExp(`^\\.?${name}(rc)?\\b`, 'i')).length > 0;
  return new Set(unique(names).filter((name) => !isLeft(name)));
}

/** The rules that no linked page states either: those moved to another page, and those that went without a word. */
async function outOfReach(rules: RemovedRule[], stated: Passage[], change: TrimInput): Promise<LostRule[]> {
  if (rules.length === 0) return [];
  const { head, diff, config } = change;
  const isExcluded = exclusionMatcher(config);
  const read = async (paths: string[]): Promise<Passage[]> => passagesOf(await head.snapshot.openAll(paths), change);
  const changedPages = [...diff.added, ...diff.modified].filter((path) => isProse(path) && !isExcluded(path));
  const pages = changedPages.slice(0, MAX_CHANGED_PAGES);
  const [linked, changed] = await Promise.all([read(linkedPages(change, isExcluded)), read(pages)]);
  const isCut = isPlainCut(change) || (await charactersCut(pages, change)) > MAX_UNNOTICED_CUT;
  const mayBeReworded = rewordingTest([...stated, ...linked]);
  const isMeant = (rule: LostRule): boolean =>
    isCut || rule.isReplaced || isOnRequest(rule.from) || isAnnounced(rule, change) || mayBeReworded(rule);
  const isOutOfSight = (path: string): boolean =>
    !IS_CHOSEN_HOME.test(path) && !pointsTo(guidanceFiles(head.instructions), path);
  const isOversight = (rule: LostRule): boolean =>
    (rule.to === undefined || isOutOfSight(rule.to)) && (isMoved(rule) || !isMeant(rule));
  const pageWith = (rule: RemovedRule): string | undefined =>
    isImportDropped(rule.from, change) ? rule.from.path : changed.find((passage) => isSameRule(rule, passage))?.path;
  return rules
    .filter((rule) => !findRule(rule, linked))
    .map((rule) => ({ ...rule, to: pageWith(rule) }))
    .filter(isOversight);
}

/** A pull request about the instructions that moves no text between them shows plainly what it cuts, and means to. */
function isPlainCut({ pullRequest, base, head, diff }: TrimInput): boolean {
  const grows = ({ path, document }: InstructionFile): boolean =>
    document.size > (base.instructions.files.get(path)?.document.size ?? 0) && diff.paths.has(path);
  return ABOUT_INSTRUCTIONS.test(pullRequest.title) && ![...head.instructions.files.values()].some(grows);
}

/** How much text leaves the instructions without turning up in them again, or in one of these pages. */
async function charactersCut(pages: string[], { base, head, diff }: TrimInput): Promise<number> {
  const edited = ({ instructions }: TrimInput['base']): InstructionFile[] =>
    [...instructions.files.values()].filter(({ path }) => diff.paths.has(path));
  const linesOf = (files: TextFile[]): string[] => files.flatMap(({ document }) => document.lines());
  const after = [...edited(head), ...(await head.snapshot.openAll(pages))];
  return Difference.between(linesOf(edited(base)), linesOf(after)).lost.size((line) => line.length);
}

/** A rule file that loads only when asked for is a guide to one task, whose steps are no standing rules. */
function isOnRequest({ role, loads }: InstructionFile): boolean {
  return role === 'rule' && loads.every(({ file }) => file.when !== 'start' && !file.scope);
}

function isSameRule({ terms }: Rule, passage: Passage): boolean {
  return shareIn(terms, passage.terms) >= SAME_RULE;
}

/** Whether the title or description says that the rule, or what it is about, is to go. */
function isAnnounced({ text, block, from }: RemovedRule, { pullRequest, description }: TrimInput): boolean {
  const subject = new Set(termsOf(`${text} ${topicOf(block)} ${nameOf(from.path)}`));
  const names = (words: string, terms: number): boolean =>
    ANNOUNCES_REMOVAL.test(words) && new Set(termsOf(words).filter((term) => subject.has(term))).size >= terms;
  const sentences = (description?.prose ?? []).flatMap(sentencesOf);
  return names(pullRequest.title, 1) || sentences.some((sentence) => names(sentence.text, 2));
}

/** A rule that always loaded, about an action, that now loads only once the agent reads certain files. */
function droppedByCompaction(rule: RemovedRule, passages: Passage[], { head }: TrimInput): LostRule[] {
  if (!loadsAtRootStart(rule.from) || !ACTION_ON_NO_FILE.test(rule.text)) return [];
  const homes = passages.filter((passage) => isSameRule(rule, passage));
  const subject = new Set(termsOf(`${rule.text} ${topicOf(rule.block)}`));
  const isWrongHome = ({ path, isAdded }: Passage): boolean => {
    const file = head.instructions.files.get(path);
    if (
      !isAdded ||
      !file ||
      path === rule.from.path ||
      (file.role !== 'rule' && file.role !== 'entry') ||
      loadsAtRootStart(file)
    )
      return false;
    // Only Claude Code is known to drop such a file.
    if (!file.loads.some(({ session }) => session.agent.id === 'claude')) return false;
    // The move is fine if the rule is about the folder that it moved to.
    const scope = [file.guidedFolder, ...file.loads.flatMap((load) => load.file.scope?.globs ?? [])];
    return !termsOf(scope.join(' ')).some((term) => term !== 'src' && subject.has(term));
  };
  return homes[0] && homes.every(isWrongHome) ? [{ ...rule, to: homes[0].path }] : [];
}

type Wording = Pick<Observation, 'kind' | 'problem' | 'fix'>;

function perFile(
  rules: LostRule[],
  { head, diff }: TrimInput,
  wordingOf: (rules: LostRule[]) => Wording,
): Observation[] {
  return [...groupBy(rules, ({ from }) => from.path)].map(([oldPath, same]) => {
    const path = head.instructions.files.get(diff.pairedWith(oldPath) ?? oldPath)?.path ?? oldPath;
    const details = same.slice(0, RULES_LISTED).map(({ text }) => code(text));
    const listed = [...same.map(({ text }) => text), ...unique(same.flatMap(({ to }) => to ?? []))];
    return { ...wordingOf(same), path, details, listed };
  });
}

function removedWording(rules: LostRule[]): Wording {
  const pages = unique(rules.flatMap(({ to }) => to ?? []));
  if (rules.some(({ to }) => to === undefined)) {
    const problem = `This pull request removes ${count(rules.length, 'rule')} that no instruction file or record now states.`;
    return { kind: 'removed', problem, fix: 'Put back any that still holds, here or in a scoped rule.' };
  }
  const problem = rules.some(isMoved)
    ? `This pull request moves ${count(rules.length, 'rule')} to ${codeList(pages)}, which no agent loads and no instruction names.`
    : `This pull request drops the import of this page, so no agent loads or is led to its ${count(rules.length, 'rule')}.`;
  return { kind: 'removed', problem, fix: `Add a line to the instructions that says when to read ${codeList(pages)}.` };
}

function compactionWording(rules: LostRule[]): Wording {
  const problem = `This pull request moves ${count(rules.length, 'rule')} to ${code(rules[0]?.to ?? '')}, which loads on demand and is dropped at compaction.`;
  return { kind: 'compaction', problem, fix: 'Keep a rule that must always hold in a file that loads at start.' };
}
