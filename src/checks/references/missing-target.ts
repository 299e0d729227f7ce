import type { CommitModel } from '../../change/commit-model.js';
import { groupBy, unique } from '../../core/collections.js';
import { memo } from '../../core/memo.js';
import { folderOf, isProse, nameOf, resolveFrom } from '../../core/paths.js';
import type { Tree } from '../../core/snapshot/tree.js';
import { code } from '../../core/text/format.js';
import { isForOtherProjects, type InstructionFile } from '../../instructions/instruction-files.js';
import { mayBeElsewhere } from '../../instructions/references/elsewhere.js';
import {
  isConditional,
  isHistory,
  isPlaceholder,
  isSaidToBeGone,
  isSaidToBeUpdatedByProgram,
  isWarnedAgainst,
  pathMayBeMissing,
} from '../../instructions/references/nearby-words.js';
import { isFileLike, isSourceFile } from '../../instructions/references/path-mentions.js';
import type { Reference } from '../../instructions/references/path-references.js';
import { foldersNamedNear, possiblePathsOf, tailOf } from '../../instructions/references/resolve-path.js';
import type { Snippet } from '../../instructions/references/snippets.js';
import type { Observation } from '../common/check.js';
import { causeOfAbsence } from '../common/path-causes.js';
import { nearMissOf, type NearMiss } from './near-miss.js';
import { namesBoth, observation, rewrite } from './path-observation.js';

export const MADE_AT_RUN_TIME =
  /(^|\/)(node_modules|dist|build|out|target|bin|obj|coverage|te?mp|logs?|cache|generated|gen|\.git|\.venv|venv|\.next|worktrees)(\/|$)|\.local\.|(^|\/)\.env/;
/** As in `sync_progress.json`: what a program keeps between its runs. */
const KEPT_BY_A_PROGRAM =
  /(^|[/._-])(state|progress|status|cache|results?|report|history)\.jsonl?$|\.(log|pid|db|sqlite3?)$/;
const MIN_SAMPLE_LINKS = 6;

type Commit = Pick<CommitModel, 'snapshot' | 'isIgnored' | 'references'>;

/** The mention leads nowhere. Much text only looks like a path, so this needs strong signs that it is one. */
export function surelyMissing(reference: Reference, commit: Commit): Observation[] {
  const {
    snapshot: { tree },
    isIgnored,
  } = commit;
  const { file, mention, mentionedIn, target } = reference;
  const { path, snippet } = mention;
  const isLink = snippet.kind === 'link';
  if (target || mention.isArgument) return [];
  if (isForOtherProjects(file) || isPlaceholder(path)) return [];

  const candidates = possiblePathsOf(mention, mentionedIn);
  const nearMiss = nearMissOf(reference, candidates, tree);
  if (nearMiss) return isAboutAnotherPath(snippet) || candidates.some(isIgnored) ? [] : misspelt(reference, nearMiss);
  const isSurelyAPath = isLink
    ? isLinkToAFile(reference) && !filesOfSampleLinks(commit.references).has(file)
    : startsInExistingFolder(reference, candidates, tree) && !isHistory(snippet);
  if (!isSurelyAPath || MADE_AT_RUN_TIME.test(path) || KEPT_BY_A_PROGRAM.test(path)) return [];
  if (!isLink && isFileLike(path) && !isSourceFile(path) && isSaidToBeUpdatedByProgram(snippet)) return [];
  if (pathMayBeMissing(snippet) || candidates.some(isIgnored)) return [];
  // Next to the name of an ignored folder or a submodule, the path may be inside it, where we cannot look.
  const isOutOfSight = (folder: string): boolean => isIgnored(folder) || tree.entry(folder)?.kind === 'submodule';
  if (!isLink && foldersNamedNear(mention, file.document).some(isOutOfSight)) return [];
  const namesakes = isFileLike(path) ? tree.named(nameOf(path)) : [];
  // A skill that was copied from another repository may still link to that one's files.
  if (file.role === 'skill' && path.startsWith('../') && namesakes.length === 0) return [];
  const why = namesakes.length === 1 ? `The only file of that name is ${code(namesakes[0] ?? '')}.` : undefined;
  const problem = `This ${isLink ? 'links to' : 'names'} ${code(path)}, which does not exist.`;
  return [{ ...observation(reference, problem), why, sharedCause: causeOfAbsence(candidates, tree) }];
}

/** A path that is nearly right is a slip, unless the text shows a wrong one on purpose or means another project's. */
function isAboutAnotherPath(snippet: Snippet): boolean {
  if (snippet.isQuoted || isSaidToBeGone(snippet)) return true;
  return (
    snippet.kind !== 'link' && [isHistory, isWarnedAgainst, isConditional, mayBeElsewhere].some((cue) => cue(snippet))
  );
}

function misspelt(reference: Reference, { written, meant, why }: NearMiss): Observation[] {
  const rewritten = rewrite(reference, written, meant);
  if (namesBoth(reference, rewritten)) return [];
  const { path } = reference.mention;
  const problem = `This names ${code(path)}, but the ${path.endsWith('/') ? 'folder' : 'file'} is ${code(meant)}.`;
  // Where the disk ignores case, the path already leads to that very file. Any other slip is a guess.
  const isCertain = written?.toLowerCase() === meant.toLowerCase();
  return [{ ...observation(reference, problem, rewritten), why, isCertain }];
}

/** A file in which most links lead nowhere is a pattern for pages elsewhere, and its links are samples. */
const filesOfSampleLinks = memo((references: Reference[]): Set<InstructionFile> => {
  const links = references.filter(({ mention }) => mention.snippet.kind === 'link');
  const files = [...groupBy(links, ({ file }) => file)].filter(([, own]) => {
    const dead = unique(own.flatMap(({ target, mention }) => (target ? [] : mention.path))).length;
    return dead >= MIN_SAMPLE_LINKS && dead > own.filter(({ target }) => target).length;
  });
  return new Set(files.map(([file]) => file));
});

function isLinkToAFile({ mention: { path }, mentionedIn }: Reference): boolean {
  const leavesRepository = mentionedIn.paths.some(
    (holder) => !path.startsWith('/') && resolveFrom(folderOf(holder), path) === undefined,
  );
  return !leavesRepository && (isFileLike(path) || (path.endsWith('/') && !path.startsWith('/')));
}

/** A first folder that exists tells a path of this repository from a route, a package or another project's path. */
function startsInExistingFolder({ mention: { path, snippet } }: Reference, candidates: string[], tree: Tree): boolean {
  const parts = tailOf(path).split('/');
  const isFile = isFileLike(path);
  // A bare name may be anywhere, but `../NOTES.md` says where. Code is left out, since imports are written that way.
  if (parts.length === 1 && path.startsWith('../')) return isProse(path) && candidates.length > 0;
  if (parts.length < 2 || path.includes(' ') || !(isFile || path.endsWith('/'))) return false;
  const [first = ''] = parts;
  // Tools keep optional and generated files in their dot-folders, here or in the projects of those who use this one.
  // And git holds no empty folder, so one for documents or tests is missing until the first is written.
  const mayComeLater = /^\.(?!github$)/.test(first) || (!isFile && /^(docs?|tests?)$/.test(first));
  const isNeededNow = /\b(see|read|follow|run)\b/i.test(snippet.sentence) || snippet.kind === 'shell';
  if (parts.slice(0, -1).some(isFileLike) || (mayComeLater && !isNeededNow)) return false;
  if (!isFile && first === '.github') return false;
  const firstFolders = candidates.map((candidate) => candidate.split('/').slice(0, 1 - parts.length));
  return firstFolders.some((segments) => tree.isFolder(segments.join('/')));
}
