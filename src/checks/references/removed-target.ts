import type { Change } from '../../change/change.js';
import { exclusionMatcher } from '../../config/per-path.js';
import { extensionOf, folderOf, isProse } from '../../core/paths.js';
import { readIgnoreRules } from '../../core/snapshot/ignore-rules.js';
import type { Snapshot } from '../../core/snapshot/snapshot.js';
import type { Tree } from '../../core/snapshot/tree.js';
import { code } from '../../core/text/format.js';
import { isForOtherProjects } from '../../instructions/instruction-files.js';
import { isSaidToBeElsewhere, mayBeElsewhere } from '../../instructions/references/elsewhere.js';
import {
  isConditional,
  isHistory,
  isIllustration,
  isNotToBeCommitted,
  isRuledOut,
  isSampleName,
  isSaidToBeCreated,
  isSaidToBeGone,
  isToBeMade,
  isUnderExampleHeading,
  isWaitingRoom,
  isWarnedAgainst,
} from '../../instructions/references/nearby-words.js';
import { isCommonName, pointsAtOwnFile } from '../../instructions/references/common-names.js';
import { introductionOf } from '../../instructions/references/surroundings.js';
import {
  isBareName,
  isSourceFile,
  mentionsIn,
  mentionsOf,
  type Mention,
} from '../../instructions/references/path-mentions.js';
import type { Reference } from '../../instructions/references/path-references.js';
import { findTarget, type Target } from '../../instructions/references/resolve-path.js';
import type { Observation } from '../common/check.js';
import { causeOfLoss } from '../common/path-causes.js';
import { wasSaidAtBase } from '../common/said-at-base.js';
import { MADE_AT_RUN_TIME } from './missing-target.js';
import { namesBoth, observation, rewrite } from './path-observation.js';

const ABOUT_PREFIXES = /\b(branch\w*|prefix\w*|labels?|scopes?)\b/i;
const RUNS_A_PACKAGE_SCRIPT = /^(npm|pnpm|yarn) (?!exec|dlx)/;
const TASK_FILE = /^(makefile|justfile|taskfile\.ya?ml|package\.json)$/i;
/** The target of a redirection or a copy. */
const WRITTEN_FILE = /(?: >|\bcp [\w./-]+ ) ?(?:\.\/)?([\w./-]+)/g;

type Commits = Pick<Change, 'base' | 'head' | 'diff' | 'config'>;

/** What a mention named at the base, and where that went if it moved. */
interface Removal extends Target {
  movedTo: string | undefined;
}

/**
 * The mention led to a file or folder at the base, and the pull request removes or renames that.
 * It is an error only if the text surely points at that file, and is surely wrong without it.
 */
export async function removedHere(reference: Reference, commits: Commits): Promise<Observation[]> {
  const removal = removalOf(reference, commits);
  if (!removal || !wasMeant(reference, removal, commits) || staysTrue(reference, removal, commits)) return [];
  if (isForwardedToPackage(reference.mention, removal, commits.head.snapshot.tree)) return [];
  const { path, movedTo } = removal;
  if (await isStillMade(path, commits.head.snapshot)) return [];
  const problem = `This names ${code(reference.mention.path)}, which this pull request ${movedTo === undefined ? 'removes' : `renames to ${code(movedTo)}`}.`;
  const rewritten = movedTo === undefined ? undefined : rewrite(reference, path, movedTo);
  if (rewritten !== undefined && namesBoth(reference, rewritten)) return [];
  const isCertain = !isInDoubt(reference, removal, commits);
  const [why, sharedCause] = ['An agent would look for it in vain.', causeOfLoss(path, movedTo, commits)];
  const severity = isCertain ? 'error' : 'warning';
  return [{ ...observation(reference, problem, rewritten), why, severity, isCertain, sharedCause }];
}

function removalOf({ mention, mentionedIn, target }: Reference, commits: Commits): Removal | undefined {
  const { base, head, diff, config } = commits;
  if (target?.isExact) return undefined;
  const oldPaths = mentionedIn.paths.map((path) => diff.oldPath(path));
  const old = findTarget(mention, { ...mentionedIn, paths: oldPaths }, base.snapshot.tree);
  if (!old || head.snapshot.tree.mayHave(old.path)) return undefined;
  if (exclusionMatcher(config)(old.path)) return undefined;
  return { ...old, movedTo: diff.newPath(old.path) };
}

/** A file that git now ignores, or that one of the project's tasks writes, is made by the build or by each person. */
async function isStillMade(path: string, snapshot: Snapshot): Promise<boolean> {
  const taskFiles = snapshot.tree.children('.').filter((other) => TASK_FILE.test(other));
  const [isIgnored, tasks] = await Promise.all([readIgnoreRules(snapshot, [path]), snapshot.openAll(taskFiles)]);
  const writesIt = (line: string): boolean => [...line.matchAll(WRITTEN_FILE)].some(([, name]) => name === path);
  return isIgnored(path) || tasks.some(({ document }) => document.lines().some(writesIt));
}

/** Whether the text was about that very file or folder, rather than one that happens to have its name. */
function wasMeant(reference: Reference, removal: Removal, commits: Commits): boolean {
  const { file, mention, target } = reference;
  const { path, snippet } = mention;
  const isBare = isBareName(path.replace(/^\.\//, ''));
  if (snippet.kind === 'link') return removal.isExact ? !target || !isBare : !target;
  const namesRepository = snippet.sentence.includes(`\`${path}\` repo`);
  if (namesRepository || isSaidToBeElsewhere(snippet) || isRuledOut(snippet)) return false;
  // A sentence that is written anew may mean the files whose paths now end so.
  if (removal.isExact && !isBare) return !target || wasSaidAtBase(file.path, snippet, commits);
  // What is left is a bare name or the end of a path, which fits any file that is named so.
  const above = `${introductionOf(snippet)} ${snippet.block.heading?.title ?? ''}`;
  const isPrefix = isBare && path.endsWith('/') && (ABOUT_PREFIXES.test(snippet.sentence) || /\bbranch/i.test(above));
  if (target || isPrefix || isIllustration(snippet) || (isBare && (mention.isArgument || isSampleName(snippet))))
    return false;
  if (removal.isExact || path.startsWith('../')) return removal.isExact;
  if (isBare && madeUpNamesBeside(reference, commits).map(extensionOf).includes(extensionOf(path))) return false;
  // Users of the project, and the agent at work, make settings and notes of their own under such names.
  const isOwnFile = isProse(path) ? removal.movedTo !== undefined : isSourceFile(path);
  return file.role !== 'skill' && (!isBare || isOwnFile);
}

/** The bare names in its sentence that no file had. Beside one of the same kind, it is only a sample of a name too. */
function madeUpNamesBeside({ mention: { snippet }, mentionedIn }: Reference, { base, head }: Commits): string[] {
  return mentionsIn(snippet.block)
    .filter((other) => other.snippet.sentence === snippet.sentence && isBareName(other.path))
    .filter((other) => ![base, head].some(({ snapshot }) => findTarget(other, mentionedIn, snapshot.tree)))
    .map(({ path }) => path);
}

/** Whether the sentence holds without the file or folder. */
function staysTrue(
  { file, mention: { path, snippet } }: Reference,
  removal: Removal,
  { base, diff }: Commits,
): boolean {
  const { tree } = base.snapshot;
  // Git drops a folder with its last file, and "put drafts in `drafts/`" holds all the same. Nor is it a rename if
  // that file went on to a folder that was there already, as from `plans/open/` to `plans/done/`.
  const isEmptied = tree.isFolder(removal.path) && (removal.movedTo === undefined || tree.isFolder(removal.movedTo));
  if (isEmptied && (isSaidToBeCreated(snippet) || isWaitingRoom(snippet))) return true;
  // What the file says once of a folder of notes holds wherever it names that folder.
  const saysSo = (other: Mention): boolean => other.path === path && isWaitingRoom(other.snippet);
  // Notes that go on to the folder next door have only reached their next stage, whatever the text says.
  const isNextStage =
    snippet.kind !== 'link' && removal.movedTo && folderOf(removal.movedTo) === folderOf(removal.path);
  if (mayOnlyBeEmpty(removal, tree) && (isNextStage || mentionsOf(file.document).some(saysSo))) return true;
  // The same paragraph may name other files, which do belong in git.
  const isBuilt = MADE_AT_RUN_TIME.test(path) && isNotToBeCommitted(snippet);
  if ((isConditional(snippet) || isToBeMade(snippet) || isBuilt) && removal.movedTo === undefined) return true;
  return isSaidToBeGone(snippet) || isHistory(snippet) || (isWarnedAgainst(snippet) && diff.paths.has(file.path));
}

/** When a project becomes a package of a workspace, the root's scripts mostly run that package's, in its folder. */
function isForwardedToPackage({ path, snippet, isArgument }: Mention, { movedTo }: Removal, tree: Tree): boolean {
  if (!isArgument || !RUNS_A_PACKAGE_SCRIPT.test(snippet.text) || !movedTo?.endsWith(`/${path}`)) return false;
  return tree.isFile(`${movedTo.slice(0, -path.length)}package.json`);
}

function isInDoubt(reference: Reference, removal: Removal, commits: Commits): boolean {
  const { file, mention } = reference;
  const { snippet } = mention;
  // An author who writes or rewords the sentence in the very pull request that removes the file may well mean it.
  if (!wasSaidAtBase(file.path, snippet, commits) || mayOnlyBeEmpty(removal, commits.base.snapshot.tree)) return true;
  if (snippet.kind === 'link') return false;
  const isGuess = !removal.isExact && isProse(mention.path);
  // A command's argument may be its output, or stand for any file of its kind.
  if (isGuess || mention.isArgument) return true;
  if (isCommonName(mention.path) && !pointsAtOwnFile(snippet)) return true;
  // A list of what any project may have.
  if (
    isBareName(mention.path) &&
    !isSourceFile(mention.path) &&
    madeUpNamesBeside(reference, commits).some(isCommonName)
  )
    return true;
  // A rule against a file that is gone sends nobody there.
  const isNeedless = isWarnedAgainst(snippet) && removal.movedTo === undefined;
  return (
    isNeedless ||
    isIllustration(snippet) ||
    isUnderExampleHeading(snippet) ||
    mayBeElsewhere(snippet) ||
    isForOtherProjects(file)
  );
}

/** A folder of notes or data, unlike one of code, can lose its last file and still be the place for the next. */
function mayOnlyBeEmpty({ path, movedTo }: Removal, tree: Tree): boolean {
  if (!tree.isFolder(path) || (movedTo !== undefined && !tree.isFolder(movedTo))) return false;
  return !tree.filesUnder(path).some((file) => isSourceFile(file) && !isProse(file));
}
