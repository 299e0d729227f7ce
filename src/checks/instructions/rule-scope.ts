import type { Change } from '../../change/change.js';
import type { CommitModel } from '../../change/commit-model.js';
import { maxBy, partitionPoint } from '../../core/collections.js';
import { getOrSet, memo } from '../../core/memo.js';
import { childOf } from '../../core/paths.js';
import type { Tree } from '../../core/snapshot/tree.js';
import { code } from '../../core/text/format.js';
import {
  expandGlob,
  gitignoreMatcher,
  globMatcher,
  literalsIn,
  searchable,
  type PathMatcher,
} from '../../core/text/globs.js';
import type { InstructionFile } from '../../instructions/instruction-files.js';
import type { Scope } from '../../instructions/loading/types.js';
import type { Check, Observation } from '../common/check.js';
import { correctedGlob, quotedGlobs } from './glob-edits.js';
import { neverLoaded } from './never-loaded.js';

const IN_ANY_FOLDER = /^(\*\*\/)?[^/]+$/;

export const ruleScope: Check = {
  id: 'rule-scope',
  severity: 'warning',
  summary: 'A rule that never loads, or that looks scoped but always does',
  checkCommit: async (commit, change) => [
    ...misreadScopes(commit),
    ...(await neverLoaded(commit, change.config, ['rule'])),
    ...[...commit.instructions.files.values()].flatMap((file) => unmatchedGlobs(file, commit, change)),
  ],
};

function misreadScopes({ instructions }: Pick<CommitModel, 'instructions'>): Observation[] {
  return instructions.sessions.flatMap(({ agent, scopeProblems }) =>
    scopeProblems
      .filter(({ path }) => instructions.files.has(path))
      .map(({ problem, neverApplies, ...rest }) => ({
        ...rest,
        ...(rest.kind === 'invalid-yaml' && quotedGlobs(instructions.files.get(rest.path))),
        problem: `This rule looks scoped, but ${agent.name} loads it ${neverApplies ? 'only when a person names it' : 'in every session'}: ${problem}.`,
      })),
  );
}

function unmatchedGlobs(
  { path, document, loads, guidedFolder }: InstructionFile,
  { snapshot, isIgnored }: Pick<CommitModel, 'snapshot' | 'isIgnored'>,
  change: Pick<Change, 'base' | 'head' | 'diff'>,
): Observation[] {
  const { scope, requestedPath = path } = loads.find(({ file }) => file.scope)?.file ?? {};
  if (!scope) return [];
  // `requestedPath` is the link through which the rule loads, if any. The globs of a linked rule are tried from the
  // root.
  const folder = requestedPath === path ? guidedFolder : '.';
  const globs = scope.globs.filter((glob) => !glob.startsWith('!'));
  const isUnmatched = (glob: string): boolean =>
    !matchesAny(glob, scope.syntax, folder, snapshot.tree) &&
    !isIgnored(childOf(folder, glob.replace(/^\.?\//, '').replaceAll('*', 'x')));
  const neverLoads = globs.every(isUnmatched);
  const neverMatched = (glob: string): boolean => !matchesAny(glob, scope.syntax, folder, change.base.snapshot.tree);
  if (neverLoads && isReadyForFiles(globs, neverMatched)) return [];
  const noneMatch = `${globs.length > 1 ? ', nor does any other glob here' : ''}, so this rule never loads`;
  // If other globs match, `**/*.tsx` may just be ready for files to come. A folder that does not exist is a mistake,
  // except in a tool's dot-folder, most of whose parts are optional.
  const namesMissingFolder = (glob: string): boolean => {
    const start = /^(?:\.?\/)?([^*?{[]+)\//.exec(glob)?.[1];
    const isMissing = start !== undefined && (glob.startsWith('./') || !snapshot.tree.mayHave(childOf(folder, start)));
    return isMissing && isUnmatched(glob) && !(/^\.\w/.test(glob) && neverMatched(glob));
  };
  return (neverLoads ? globs.slice(0, 1) : globs.filter(namesMissingFolder)).map((glob) => ({
    kind: 'no-match',
    subject: glob,
    path,
    line: document.lineOf(glob),
    problem: `${code(glob)} matches no file${neverLoads ? noneMatch : ''}.`,
    ...correctedGlob({ path, document }, glob, folder, change),
  }));
}

/**
 * A rule for a kind of file, wherever that is, does no harm while the project has none yet. If most of its kinds were
 * never here, it was written for any project, and is no more wrong once the last of them goes.
 */
function isReadyForFiles(globs: string[], neverMatched: (glob: string) => boolean): boolean {
  const isKind = (glob: string): boolean => IN_ANY_FOLDER.test(glob);
  const patterns = globs.flatMap((glob) => expandGlob(glob) ?? glob);
  const used = patterns.filter((pattern) => !neverMatched(pattern));
  return globs.some(isKind) && used.every(isKind) && used.length * 2 < patterns.length;
}

const matchCache = memo((_tree: Tree) => new Map<string, boolean>());

function matchesAny(glob: string, syntax: Scope['syntax'], folder: string, tree: Tree): boolean {
  return getOrSet(matchCache(tree), `${syntax} ${folder} ${glob}`, () => {
    // A glob that is too complex to expand is left to the `unreadable` check.
    const patterns = expandGlob(glob);
    return patterns === undefined || patterns.some((pattern) => matchesPattern(pattern, syntax, folder, tree));
  });
}

function matchesPattern(pattern: string, syntax: Scope['syntax'], folder: string, tree: Tree): boolean {
  const bare = pattern.replace(/^\.?\//, '');
  // Claude Code drops a final `/**`, so `x/**` matches an `x` at any depth. For the others, we accept either reading.
  const test =
    syntax === 'gitignore'
      ? gitignoreMatcher([pattern.replace(/(?<=.)\/\*\*$/, '')])
      : globMatcher([bare, `**/${bare}`, `${bare.replace(/\/$/, '')}/**`]);
  const prefix = childOf(folder, '');
  const matches = (path: string): boolean => path.startsWith(prefix) && test(path.slice(prefix.length));
  // Nearly every glob matches in the folder that it starts with, which spares the search of the whole tree.
  const start = childOf(folder, bare.replace(/\/[^/]*[*?[].*|\/$/, ''));
  const literals = literalsIn(pattern);
  const isMatch = (path: string): boolean =>
    literals.every((literal) => searchable(path).includes(literal)) && matches(path);
  const nearby = tree.isFile(start) ? [start] : tree.filesUnder(start);
  return nearby.some(isMatch) || somePathWith(maxBy(literals, ({ length }) => length) ?? '', tree, isMatch);
}

/** All paths as one text, which is far quicker to search than each of them, and where in it each one ends. */
const pathListOf = memo((tree: Tree) => {
  const paths = tree.paths().map(searchable);
  let end = 0;
  return { text: paths.join(''), ends: paths.map(({ length }) => (end += length)) };
});

/** Tests only the paths that may contain `literal`. */
function somePathWith(literal: string, tree: Tree, test: PathMatcher): boolean {
  const { text, ends } = pathListOf(tree);
  for (let from = 0, at; from < text.length && (at = text.indexOf(literal, from)) >= 0;) {
    const found = at;
    const index = partitionPoint(ends, (end) => end <= found);
    if (test(tree.paths()[index] ?? '')) return true;
    from = ends[index] ?? text.length;
  }
  return false;
}
