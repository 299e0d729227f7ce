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

export const stalePath: Check = {
  id: 'stale-path',
  severity: 'warning',
  summary: 'A link or path that does not exist',
  checkChange: (change) => change.head.references.flatMap((reference) => removedHere(reference, change)),
  checkCommit: (commit) => commit.references.flatMap((reference) => surelyMissing(reference, commit)),
};

/** The strongest evidence there is: the mention led to something at the base, and that is gone. */
function removedHere(
  reference: Reference,
  { base, head, diff, config }: Pick<Change, 'base' | 'head' | 'diff' | 'config'>,
): Observation[] {
  const { file, mention, mentionedIn, target } = reference;
  if (target?.isExact || diff.removed.length === 0) return [];
  const former = findTarget(
    mention,
    { ...mentionedIn, paths: mentionedIn.paths.map((path) => diff.oldPath(path)) },
    base.snapshot.tree,
  );
  if (
    !former ||
    head.snapshot.tree.mayHave(former.path) ||
    head.isIgnored(former.path) ||
    exclusionMatcher(config)(former.path)
  )
    return [];
  const hasFolder = mention.path.replace(/\/$/, '').includes('/');
  // A bare name may have meant any file of that name, or one that users of the project have.
  const wasMeant = former.isExact
    ? !target || hasFolder
    : !target && (hasFolder || isSourceFile(mention.path)) && file.role !== 'skill';
  const moved = diff.newPath(former.path);
  const isConvention =
    base.snapshot.tree.isFolder(former.path) && moved === undefined && isSaidToBeCreated(mention.snippet);
  const isAware = isSaidToBeGone(mention.snippet) || (isWarnedAgainst(mention.snippet) && diff.paths.has(file.path));
  const isPrefix =
    !hasFolder &&
    mention.path.endsWith('/') &&
    /\b(branch\w*|prefix\w*|labels?|scopes?)\b/i.test(mention.snippet.sentence);
  if (!wasMeant || isConvention || isAware || isPrefix || isHistory(mention.snippet)) return [];
  const problem = `This names ${code(mention.path)}, which this pull request ${moved === undefined ? 'removes' : `renames to ${code(moved)}`}. `;
  const rewritten = moved === undefined ? undefined : rewrite(reference, former.path, moved);
  return [
    { ...observation(reference, problem, rewritten), why: 'An agent would look for it in vain.', severity: 'error' },
  ];
}

/** The new name, written from the same folder as the old one was. */
function rewrite({ mention, file }: Reference, from: string, to: string): string {
  const ending = mention.path.endsWith('/') ? '/' : '';
  if (
    !mention.path.replace(/\/$/, '').includes('/') &&
    mention.snippet.kind !== 'link' &&
    folderOf(from) === folderOf(to)
  )
    return nameOf(to) + ending;
  if (mention.path.startsWith('/')) return `/${to}${ending}`;
  const base =
    foldersDownTo(folderOf(file.path)).findLast((folder) => resolveFrom(folder, mention.path) === from) ?? '.';
  return (mention.path.startsWith('./') ? './' : '') + relativeTo(base, to) + ending;
}

function surelyMissing(
  reference: Reference,
  { snapshot: { tree }, isIgnored }: Pick<CommitModel, 'snapshot' | 'isIgnored'>,
): Observation[] {
  const { file, mention, mentionedIn, target } = reference;
  const { path, snippet } = mention;
  const isLink = snippet.kind === 'link';
  // Skills and slash commands are often shared between repositories, and are full of examples.
  if (target || mention.isArgument || ((file.role === 'skill' || file.role === 'helper') && !isLink)) return [];
  const readings = possiblePathsOf(mention, mentionedIn);
  if (readings.length === 0 || isForOtherProjects(file) || isPlaceholder(path) || readings.some(isIgnored)) return [];

  const recased =
    path.includes('/') || isLink
      ? readings.flatMap((reading) => (isFileLike(reading) ? (tree.inAnyCase(reading) ?? []) : []))[0]
      : undefined;
  if (recased !== undefined && !isSaidToBeGone(snippet)) {
    const problem = `This names ${code(path)}, but the file is ${code(recased)}.`;
    const rewritten = rewrite(reference, readings.find((reading) => tree.inAnyCase(reading)) ?? '', recased);
    return [{ ...observation(reference, problem, rewritten), why: 'The difference in case matters on Linux.' }];
  }
  const isStrong = isLink ? isLinkToAFile(reference) : isAnchored(reference, readings, tree) && !isHistory(snippet);
  const isOutOfSight = (topic: string): boolean => isIgnored(topic) || tree.entry(topic)?.kind === 'submodule';
  if (!isLink && foldersNamedNear(mention, file.document).some(isOutOfSight)) return [];
  if (!isStrong || MADE_AT_RUN_TIME.test(path) || pathMayBeMissing(snippet)) return [];
  const namesakes = isFileLike(path) ? tree.named(nameOf(path)) : [];
  // A skill that was copied from another repository may still link to that one's files.
  if (file.role === 'skill' && path.startsWith('../') && namesakes.length === 0) return [];
  const why = namesakes.length === 1 ? `The only file of that name is ${code(namesakes[0] ?? '')}.` : undefined;
  const problem = `This ${isLink ? 'links to' : 'names'} ${code(path)}, which does not exist.`;
  return [{ ...observation(reference, problem, undefined), why }];
}

function isLinkToAFile({ mention: { path }, mentionedIn }: Reference): boolean {
  const leavesRepository = mentionedIn.paths.some(
    (own) => !path.startsWith('/') && resolveFrom(folderOf(own), path) === undefined,
  );
  return !leavesRepository && (isFileLike(path) || (path.endsWith('/') && !path.startsWith('/')));
}

/** Whether the path starts in a folder that exists, which tells it from a route, a package or another project's path. */
function isAnchored({ mention: { path, snippet } }: Reference, readings: string[], tree: Tree): boolean {
  const parts = path.replace(/^\.\/|\/$/g, '').split('/');
  const isFile = isFileLike(path);
  if (parts.length < 2 || path.includes(' ') || parts[0] === '..' || !(isFile || path.endsWith('/'))) return false;
  // Tools keep optional and generated files in their dot-folders, here or in the projects of those who use this one.
  const isToolFile =
    /^\.(?!github$)/.test(parts[0] ?? '') &&
    !/\b(see|read|follow|run)\b/i.test(snippet.sentence) &&
    snippet.kind !== 'shell';
  if (parts.slice(0, -1).some(isFileLike) || isToolFile || (!isFile && parts[0] === '.github')) return false;
  return readings.some((reading) =>
    tree.isFolder(
      reading
        .split('/')
        .slice(0, 1 - parts.length)
        .join('/'),
    ),
  );
}

function observation({ file, mention }: Reference, problem: string, rewritten: string | undefined): Observation {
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
