import { stringsIn } from '../../../core/collections.js';
import { memo } from '../../../core/memo.js';
import type { Document, TextFile } from '../../../core/text/document.js';
import { code } from '../../../core/text/format.js';
import { rawField } from '../../../core/text/front-matter.js';
import { splitGlobs } from '../../../core/text/globs.js';
import type { Scope, ScopeProblem } from '../../loading/types.js';

/** Keys that authors write in place of `paths`, and that Claude Code ignores. */
const LOOKALIKE_KEYS = ['globs', 'glob', 'applyTo', 'path', 'Paths', 'PATHS'];
const SCOPE_LINE = new RegExp(`^(paths|${LOOKALIKE_KEYS.join('|')}):`);
const MAX_LINES_TO_MISPLACED_KEY = 30;

/** The files that `paths:` limits a rule to. Undefined for a rule that always loads. */
export const scopeOf = memo((document: Document): Scope | undefined => {
  const globs = stringsIn(document.frontMatter().data.paths).flatMap(splitGlobs);
  return globs.every((glob) => glob === '**' || glob === '**/**') ? undefined : { globs, syntax: 'gitignore' };
});

/** For a rule that always loads: why, if its author seems to have meant otherwise. */
export const scopeProblemOf = memo(({ path, document }: TextFile): ScopeProblem | undefined => {
  const topLines = document.lines().slice(0, document.frontMatterLineCount() || MAX_LINES_TO_MISPLACED_KEY);
  const lookalike = LOOKALIKE_KEYS.find((name) => rawField(topLines, name));
  const key = rawField(topLines, 'paths') === undefined ? lookalike : 'paths';
  if (key === undefined) return undefined;
  const line = topLines.findIndex((text) => text.startsWith(`${key}:`)) + 1;

  if (document.frontMatterLineCount() === 0) {
    if (!opensLikeFrontMatter(topLines)) return undefined;
    const problem = 'its front matter does not open on line 1, or is never closed';
    return { path, line, kind: 'misplaced', problem, fix: 'Put `---` on line 1, and again after the last key.' };
  }
  if (key !== 'paths') {
    const matchesEverything = /^[\s"'[\]*/]*$/.test(rawField(topLines, key) ?? '');
    if (matchesEverything || rawField(topLines, 'alwaysApply') === 'true') return undefined;
    const problem = `Claude Code reads only \`paths:\`, not ${code(`${key}:`)}`;
    return { path, line, kind: 'wrong-key', problem, fix: 'Name the key `paths`.' };
  }
  const { data, problem: yamlError } = document.frontMatter();
  if (yamlError !== undefined) {
    const problem = `its front matter is not valid YAML (${code(yamlError)})`;
    const fix = 'Write one quoted glob to a line, as in `- "src/**/*.ts"`.';
    return { path, line, kind: 'invalid-yaml', problem, fix };
  }
  if (stringsIn(data.paths).some(Boolean)) return undefined;
  return { path, line, kind: 'no-globs', problem: '`paths:` lists no glob', fix: 'List the globs, or remove the key.' };
});

/** Whether a `---` and a scope key come before any prose, which tells misplaced front matter from an example. */
function opensLikeFrontMatter(lines: readonly string[]): boolean {
  const keyIndex = lines.findIndex((line) => SCOPE_LINE.test(line));
  const before = lines.slice(0, keyIndex);
  // A blank line, `---`, a comment, another key, an indented line or a title.
  const isNotProse = (line: string): boolean => /^(\s*$|---|<!--|[\w-]+:|\s+\S|# )/.test(line) || line.endsWith('-->');
  return before.some((line) => line.trim() === '---') && before.every(isNotProse);
}
