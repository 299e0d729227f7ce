import type { Change } from '../../change/change.js';
import type { CommitModel } from '../../change/commit-model.js';
import { exclusionMatcher } from '../../config/per-path.js';
import { folderOf, foldersDownTo, nameOf, relativeTo, resolveFrom } from '../../core/paths.js';
import type { Tree } from '../../core/snapshot/tree.js';
import { replaceOnLine } from '../../core/text/edits.js';
import { code } from '../../core/text/format.js';
import { isForOtherProjects } from '../../instructions/instruction-files.js';
import {
  isHistory,
  isPlaceholder,
  isSaidToBeCreated,
  isSaidToBeGone,
  isWarnedAgainst,
  pathMayBeMissing,
} from '../../instructions/references/nearby-words.js';
import { isFileLike, isSourceFile } from '../../instructions/references/path-mentions.js';
import type { Reference } from '../../instructions/references/path-references.js';
import { findTarget, foldersNamedNear, possiblePathsOf } from '../../instructions/references/resolve-path.js';
import type { Check, Observation } from '../common/check.js';

const MADE_AT_RUN_TIME =
  /(^|\/)(node_modules|dist|build|out|target|bin|obj|coverage|te?mp|logs?|cache|generated|gen|\.git|\.venv|venv|\.next|worktrees)(\/|$)|\.local\.|(^|\/)\.env/;
const ABOUT_PREFIXES = /\b(branch\w*|prefix\w*|labels?|scopes?)\b/i;

type Commit = Pick<CommitModel, 'snapshot' | 'isIgnored'>;
type Commits = Pick<Change, 'base' | 'head' | 'diff' | 'config'>;

export const stalePath: Check = {
  id: 'stale-path',
  severity: 'warning',
  summary: 'A link or path that does not exist',
  checkChange: (change) => change.head.references.flatMap((reference) => removedHere(reference, change)),
  checkCommit: (commit) => commit.references.flatMap((reference) => surelyMissing(reference, commit)),
};

/** The mention led to a file or folder at the base, and the pull request removes or renames that. */
function removedHere(reference: Reference, { base, head, diff, config }: Commits): Observation[] {
  const { file, mention, mentionedIn, target } = reference;
  if (target?.isExact || diff.removed.length === 0) return [];
  const oldPaths = mentionedIn.paths.map((path) => diff.oldPath(path));
  const oldTarget = findTarget(mention, { ...mentionedIn, paths: oldPaths }, base.snapshot.tree);
  if (!oldTarget || head.snapshot.tree.mayHave(oldTarget.path)) return [];
  if (head.isIgnored(oldTarget.path) || exclusionMatcher(config)(oldTarget.path)) return [];
  const hasFolder = !isBareName(mention.path);
  // A bare name may have meant any file of that name, or one that users of the project have.
  const wasMeant = oldTarget.isExact
    ? !target || hasFolder
    : !target && (hasFolder || isSourceFile(mention.path)) && file.role !== 'skill';
  const moved = diff.newPath(oldTarget.path);
  const { snippet } = mention;
  // "Put drafts in `drafts/`" still holds when the folder's last file is gone.
  const isConvention = base.snapshot.tree.isFolder(oldTarget.path) && moved === undefined && isSaidToBeCreated(snippet);
  const knowsItIsGone = isSaidToBeGone(snippet) || (isWarnedAgainst(snippet) && diff.paths.has(file.path));
  // "Branches start with `docs/`" is not about the folder of that name.
  const isPrefix = !hasFolder && mention.path.endsWith('/') && ABOUT_PREFIXES.test(snippet.sentence);
  if (!wasMeant || isConvention || knowsItIsGone || isPrefix || isHistory(snippet)) return [];
  const problem = `This names ${code(mention.path)}, which this pull request ${moved === undefined ? 'removes' : `renames to ${code(moved)}`}.`;
  const rewritten = moved === undefined ? undefined : rewrite(reference, oldTarget.path, moved);
  const why = 'An agent would look for it in vain.';
  return [{ ...observation(reference, problem, rewritten), why, severity: 'error' }];
}

const isBareName = (path: string): boolean => !path.replace(/\/$/, '').includes('/');

/** The path `to`, written the way that the mention wrote `from`: as a bare name, or relative to the same folder. */
function rewrite({ mention: { path, snippet }, file }: Reference, from: string, to: string): string {
  const ending = path.endsWith('/') ? '/' : '';
  if (isBareName(path) && snippet.kind !== 'link' && folderOf(from) === folderOf(to)) return nameOf(to) + ending;
  if (path.startsWith('/')) return `/${to}${ending}`;
  const start = foldersDownTo(folderOf(file.path)).findLast((folder) => resolveFrom(folder, path) === from) ?? '.';
  return (path.startsWith('./') ? './' : '') + relativeTo(start, to) + ending;
}

/** The mention leads nowhere. Much text only looks like a path, so this needs strong signs that it is one. */
function surelyMissing(reference: Reference, { snapshot: { tree }, isIgnored }: Commit): Observation[] {
  const { file, mention, mentionedIn, target } = reference;
  const { path, snippet } = mention;
  const isLink = snippet.kind === 'link';
  // Skills and slash commands are often shared between repositories, and are full of examples.
  if (target || mention.isArgument || ((file.role === 'skill' || file.role === 'command') && !isLink)) return [];
  const candidates = possiblePathsOf(mention, mentionedIn);
  if (candidates.length === 0 || isForOtherProjects(file) || isPlaceholder(path) || candidates.some(isIgnored))
    return [];

  const recased =
    path.includes('/') || isLink
      ? candidates.flatMap((candidate) => (isFileLike(candidate) ? (tree.inAnyCase(candidate) ?? []) : []))[0]
      : undefined;
  if (recased !== undefined && !isSaidToBeGone(snippet)) {
    const problem = `This names ${code(path)}, but the file is ${code(recased)}.`;
    const rewritten = rewrite(reference, candidates.find((candidate) => tree.inAnyCase(candidate)) ?? '', recased);
    return [{ ...observation(reference, problem, rewritten), why: 'The difference in case matters on Linux.' }];
  }
  const isSurelyAPath = isLink
    ? isLinkToAFile(reference)
    : startsInExistingFolder(reference, candidates, tree) && !isHistory(snippet);
  // Next to the name of an ignored folder or a submodule, the path may be inside it, where we cannot look.
  const isOutOfSight = (folder: string): boolean => isIgnored(folder) || tree.entry(folder)?.kind === 'submodule';
  if (!isLink && foldersNamedNear(mention, file.document).some(isOutOfSight)) return [];
  if (!isSurelyAPath || MADE_AT_RUN_TIME.test(path) || pathMayBeMissing(snippet)) return [];
  const namesakes = isFileLike(path) ? tree.named(nameOf(path)) : [];
  // A skill that was copied from another repository may still link to that one's files.
  if (file.role === 'skill' && path.startsWith('../') && namesakes.length === 0) return [];
  const why = namesakes.length === 1 ? `The only file of that name is ${code(namesakes[0] ?? '')}.` : undefined;
  const problem = `This ${isLink ? 'links to' : 'names'} ${code(path)}, which does not exist.`;
  return [{ ...observation(reference, problem), why }];
}

function isLinkToAFile({ mention: { path }, mentionedIn }: Reference): boolean {
  const leavesRepository = mentionedIn.paths.some(
    (holder) => !path.startsWith('/') && resolveFrom(folderOf(holder), path) === undefined,
  );
  return !leavesRepository && (isFileLike(path) || (path.endsWith('/') && !path.startsWith('/')));
}

/** A first folder that exists tells a path of this repository from a route, a package or another project's path. */
function startsInExistingFolder({ mention: { path, snippet } }: Reference, candidates: string[], tree: Tree): boolean {
  const parts = path.replace(/^\.\/|\/$/g, '').split('/');
  const isFile = isFileLike(path);
  if (parts.length < 2 || path.includes(' ') || parts[0] === '..' || !(isFile || path.endsWith('/'))) return false;
  // Tools keep optional and generated files in their dot-folders, here or in the projects of those who use this one.
  const isToolFile =
    /^\.(?!github$)/.test(parts[0] ?? '') &&
    !/\b(see|read|follow|run)\b/i.test(snippet.sentence) &&
    snippet.kind !== 'shell';
  if (parts.slice(0, -1).some(isFileLike) || isToolFile || (!isFile && parts[0] === '.github')) return false;
  const firstFolders = candidates.map((candidate) => candidate.split('/').slice(0, 1 - parts.length));
  return firstFolders.some((segments) => tree.isFolder(segments.join('/')));
}

function observation({ file, mention }: Reference, problem: string, rewritten?: string): Observation {
  const { line } = mention.snippet;
  return {
    kind: 'missing',
    subject: mention.path,
    path: file.path,
    line,
    problem,
    fix: rewritten === undefined ? 'Correct the path, or remove the mention.' : `Write ${code(rewritten)}.`,
    edits:
      rewritten === undefined || rewritten.includes(' ')
        ? []
        : replaceOnLine(file.path, file.document.lines(), line, mention.path, rewritten),
  };
}
