import { expand } from 'brace-expansion';
import ignore, { type Ignore } from 'ignore';
import picomatch from 'picomatch';
import { LIMITS } from '../limits.js';
import { getOrSet, lazy } from '../memo.js';

export type PathMatcher = (path: string) => boolean;

/** Splits a list of globs at the commas that are outside braces. */
export function splitGlobs(list: string): string[] {
  let depth = 0;
  const separated = list.replace(/[{},]/g, (mark) => {
    if (mark === ',') return depth > 0 ? mark : '\n';
    depth += mark === '{' ? 1 : -1;
    return mark;
  });
  return separated.split('\n').flatMap((glob) => glob.trim() || []);
}

/** Matching takes exponential time in the number of wildcards, so patterns with many are never matched. */
function isSafeToMatch(glob: string): boolean {
  // A repeat inside a group, as in `+(a*)`, is exponential by itself.
  if (glob.length > LIMITS.globCharacters || /[*+?@!]\(.*[*+]/.test(glob)) return false;
  const stars = glob.split('/').map((segment) => segment.match(/\*+/g)?.length ?? 0);
  return Math.max(glob.match(/\*\*+/g)?.length ?? 0, ...stars) <= LIMITS.globWildcards;
}

/** Expands braces: `*.{js,ts}` gives two patterns. Undefined if the glob exceeds a limit. */
export function expandGlob(glob: string): string[] | undefined {
  if (glob.length > LIMITS.globCharacters) return undefined;
  const patterns = expand(glob, { max: LIMITS.globExpansions + 1 });
  return patterns.length <= LIMITS.globExpansions && patterns.every(isSafeToMatch) ? patterns : undefined;
}

/** Shell-style globs, matched against the whole path. */
export function globMatcher(globs: readonly string[]): PathMatcher {
  const patterns = globs.flatMap((glob) => expandGlob(glob) ?? []).filter(Boolean);
  // Compiling a pattern is slow, and an earlier one has often matched already.
  const matchers = patterns.map((pattern) => lazy(() => picomatch(pattern, { dot: true, nobrace: true })));
  return (path) => matchers.some((matcher) => matcher()(path));
}

/** Globs from our configuration, where a folder's name also matches everything in it. */
export function configGlobMatcher(globs: readonly string[]): PathMatcher {
  const bare = globs.map((glob) => glob.replace(/^\.?\//, '').replace(/\/$/, ''));
  return globMatcher(bare.flatMap((glob) => (glob.endsWith('**') ? glob : [glob, `${glob}/**`])));
}

/** Patterns with the meaning that `.gitignore` gives them, in any letter case. */
export function gitignoreMatcher(patterns: readonly string[]): PathMatcher {
  const rules = patterns
    .filter((pattern) => /^[^#]/.test(pattern) && isSafeToMatch(pattern))
    .map((pattern) => ({ pattern, literals: literalsIn(pattern.trim().replace(/^!/, '')) }));
  const compiled = new Map<string, Ignore>();
  // Compiling a rule is slow, so each path is tested only against the rules whose literal text it contains.
  return (path) => {
    const text = searchable(path);
    const relevant = rules
      .filter(({ literals }) => literals.every((part) => text.includes(part)))
      .map(({ pattern }) => pattern);
    const matcher = getOrSet(compiled, relevant.join('\n'), () => ignore({ allowRelativePaths: true }).add(relevant));
    return matcher.ignores(path);
  };
}

/** A path in the form in which to look for `literalsIn`. With slashes around it, its first and last names need no special case. */
export function searchable(path: string): string {
  return `/${path.toLowerCase()}/`;
}

/** The texts that every match of a brace-free pattern contains: `src/` and `.ts/` for `src/*.ts`. */
export function literalsIn(pattern: string): string[] {
  if (/[[\\(]/.test(pattern)) return [];
  return pattern
    .toLowerCase()
    .replace(/\/?$/, '/')
    .split(/[*?]|(?<=^|\/)\.(?=\/|$)|\/\//)
    .filter((part) => part !== '' && part !== '/');
}
