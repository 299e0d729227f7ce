// Plans how to bring one commit's instructions within their budgets by moving sections. docs/slim.md describes it.
import type { CommitModel } from '../change/commit-model.js';
import type { Config } from '../config/schema.js';
import { maxBy, unique } from '../core/collections.js';
import { extensionOf, nameOf } from '../core/paths.js';
import type { Tree } from '../core/snapshot/tree.js';
import type { TextFile } from '../core/text/document.js';
import { code, codeList, count, list } from '../core/text/format.js';
import { tightBudgets, type Budget } from '../instructions/budgets.js';
import { installedSkills } from '../instructions/installed-skills.js';
import { folderGuidedBy, type InstructionFile } from '../instructions/instruction-files.js';
import { bodiesIn } from './bodies.js';
import { chooseCuts, overlap } from './choose.js';
import { copiesOf, isBundled, isInLikePlace, isTemplate, twinsOf } from './copies.js';
import type { Cut } from './cuts.js';
import { dependantsOf } from './dependants.js';
import { placeCuts, type Move } from './places.js';
import { INDEX_TITLE } from './pointer.js';
import { sampleCuts } from './sample-cuts.js';
import { sectionCuts } from './section-cuts.js';
import { charactersIn, toolLinesIn, topSectionsIn } from './sections/outline.js';

export interface PlanOptions {
  /** Whether text may be taken from the file at this path. By default, from any. */
  mayChange?: (path: string) => boolean;
  /** Moves text only to linked pages, which no agent loads and no check reads. */
  pagesOnly?: boolean;
  /** Leaves alone the files that are shortened only if they are named, such as templates. */
  sparesDoubtful?: boolean;
  /** Text that stays where it is. */
  kept?: Cut[];
  /** Whether this text may leave. By default, any. */
  mayTake?: (cut: Cut) => boolean;
  /** The files that may rely on the text. By default, only each file itself is searched. */
  others?: TextFile[];
}

type Commit = Pick<CommitModel, 'snapshot' | 'instructions'>;

const SECTIONS_NAMED = 3;
/** Readers and tools expect these to be whole. */
const FOR_PEOPLE = /^(readme|contributing|changelog|security|code_of_conduct|licen[sc]e)\./i;

export async function planMoves(commit: Commit, config: Config, options: PlanOptions = {}): Promise<Move[]> {
  const { snapshot, instructions } = commit;
  const { pagesOnly = false, kept = [], mayTake = () => true, others = [] } = options;
  const budgets = tightBudgets(instructions, config);
  const { sources, beside } = await filesToShorten(commit, budgets, options);
  const cuts = [...sources, ...beside]
    .flatMap((file) => cutsIn(file, snapshot.tree, others))
    .filter((cut) => mayTake(cut) && !kept.some((other) => overlap(cut, other)));
  return placeCuts(chooseCuts(cuts, budgets, new Set(sources)), snapshot, pagesOnly);
}

/** Every way to shorten a section of the file. They overlap. */
export function cutsIn(file: InstructionFile, tree: Tree, others: TextFile[] = []): Cut[] {
  const bodies = bodiesIn(file, tree, dependantsOf(file, others));
  return bodies.flatMap((body) => [...sampleCuts(body), ...sectionCuts(body, bodies)]);
}

async function filesToShorten(
  { snapshot, instructions }: Commit,
  budgets: Budget[],
  { mayChange = () => true, sparesDoubtful = false }: PlanOptions,
): Promise<{ sources: InstructionFile[]; beside: InstructionFile[] }> {
  const tight = new Set(budgets.flatMap(({ paths }) => [...paths]));
  const isInstalled = await installedSkills(snapshot);
  const files = [...instructions.files.values()]
    .filter((file) => tight.has(file.path) || file.role === 'entry')
    .filter((file) => whyLeftAlone(file, { snapshot, instructions }, isInstalled) === undefined)
    .filter((file) => !sparesDoubtful || whyDoubtful(file, snapshot.tree) === undefined)
    .map(asLoaded);
  const asked = files.filter(({ path }) => tight.has(path) && mayChange(path));
  // The first of a skill's copies is planned for all.
  const sources = asked.filter((file, index) => {
    const copies = copiesOf(file, snapshot.tree);
    return !asked.slice(0, index).some(({ path }) => copies.includes(path));
  });
  // An entry file beside one of those may be a copy of it, which has to change with it.
  const beside = files.filter(
    (file) =>
      file.role === 'entry' &&
      !sources.includes(file) &&
      sources.some(({ role, guidedFolder }) => role === 'entry' && guidedFolder === file.guidedFolder),
  );
  return { sources, beside };
}

/** If the root links to `docs/AGENTS.md` or imports it, that file is about the whole repository, and not about `docs/`. */
function asLoaded(file: InstructionFile): InstructionFile {
  const folders = file.loads.flatMap(({ session, file: { role, when, requestedPath } }) => {
    if (role === 'import' && when === 'start') return session.cwd;
    return role === 'entry' ? folderGuidedBy(requestedPath) : [];
  });
  const guidedFolder = maxBy(folders, (folder) => -folder.length) ?? file.guidedFolder;
  return guidedFolder === file.guidedFolder ? file : { ...file, guidedFolder };
}

/** Another file with the same text, which may be its source. Entry files of one folder and copies of a skill are changed together. */
function twinOf(file: InstructionFile, { snapshot: { tree }, instructions }: Commit): string | undefined {
  const isChangedWithIt = (other: InstructionFile | undefined): boolean =>
    file.role === 'entry' && other?.role === 'entry' && other.guidedFolder === file.guidedFolder;
  const copies = copiesOf(file, tree);
  const twins = twinsOf(file.path, tree).filter(
    (path) => !copies.includes(path) && !isChangedWithIt(instructions.files.get(path)) && !isInLikePlace(path, file),
  );
  // One that no agent loads is likely the source.
  return twins.find((path) => !instructions.files.has(path)) ?? twins[0];
}

/** A sentence that says why no text is taken from the file, and what to do instead. */
function whyLeftAlone(
  file: InstructionFile,
  commit: Commit,
  isInstalled: (skill: TextFile) => boolean,
): string | undefined {
  const { path, document, role, generated } = file;
  if (role === 'skill' && isInstalled(file))
    return 'It is installed from elsewhere, and an update would undo a change. Shorten it at its source, or add it to `exclude`.';
  if (generated)
    return `It is generated, so shorten ${generated.source === null ? 'its source' : code(generated.source)} and generate it again.`;
  if (document.problem)
    return document.problem === 'too-large' ? 'It is too large to read.' : 'It is not UTF-8. Save it as UTF-8.';
  const twin = twinOf(file, commit);
  if (twin !== undefined)
    return `${code(twin)} has the same text, so one is likely made from the other. Shorten the source, and copy it again.`;
  if (role === 'import' && (extensionOf(path) !== 'md' || FOR_PEOPLE.test(nameOf(path))))
    return 'It is not written for agents alone, and an import loads all of it in every session. Drop the `@`, and say when to read it.';
  return role === 'command' ? 'It loads only when it is called.' : undefined;
}

/** The same, where only the team can tell whether that holds. */
function whyDoubtful(file: InstructionFile, tree: Tree): string | undefined {
  if (isTemplate(file))
    return 'It is a template, whose copies may not get new pages. If they do, name it to have it shortened.';
  return isBundled(file, tree)
    ? 'It seems to come with another project, whose next update would undo a change. Add it to `exclude`, or name it to have it shortened.'
    : undefined;
}

/** Says what keeps a file from getting shorter, once all that can move has moved, and what to do about it. */
export async function obstacleIn(file: InstructionFile, commit: Commit, others: TextFile[] = []): Promise<string> {
  const { document } = file;
  const { snapshot } = commit;
  const leftAlone = whyLeftAlone(file, commit, await installedSkills(snapshot)) ?? whyDoubtful(file, snapshot.tree);
  if (leftAlone !== undefined) return leftAlone;
  if (file.role === 'import')
    return 'What is left of it loads in every session, as an import. Drop the `@`, and say when to read it.';
  const written = toolLinesIn(document);
  if (written.length > document.lines().length / 2)
    return `Most of it is written by a tool, from ${code(document.lines()[(written[0] ?? 1) - 1]?.trim() ?? '', 60)} on. Have that tool write less. If none runs any more, delete its markers.`;
  const readers = unique(dependantsOf(file, others).flatMap(({ kind, path }) => (kind === 'reader' ? path : [])));
  if (readers.length > 0)
    return `Some of its text stays because ${codeList(readers)} may look for it. Move it by hand, and change that too.`;
  const largest = topSectionsIn(document)
    .filter(({ title }) => title !== INDEX_TITLE)
    .sort((a, b) => charactersIn([b], document) - charactersIn([a], document))
    .slice(0, SECTIONS_NAMED)
    .map(({ title, line, endLine }) => `${code(title.replaceAll('`', ''), 60)} (${count(endLine - line + 1, 'line')})`);
  const cause =
    largest.length === 0
      ? 'It has no sections to move.'
      : `What is left is ${file.role === 'skill' ? 'steps' : 'commands'}, rules or short sections, and moving it would cost more than it gains. The most text is in ${list(largest)}.`;
  return file.role === 'skill'
    ? `${cause} Put what must hold first, and move reference material to files beside \`SKILL.md\`.`
    : `${cause} Cut what the code already says, or put what only some tasks need under headings of its own.`;
}
