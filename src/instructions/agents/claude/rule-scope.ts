import { stringsIn } from '../../../core/collections.js';
import { memo } from '../../../core/memo.js';
import type { Document, TextFile } from '../../../core/text/document.js';
import { code } from '../../../core/text/format.js';
import { rawField } from '../../../core/text/front-matter.js';
import { splitGlobs } from '../../../core/text/globs.js';
import type { Scope, ScopeFault } from '../../loading/types.js';

const LOOKALIKE_KEYS = ['globs', 'glob', 'applyTo', 'path', 'Paths', 'PATHS'];
const SCOPE_LINE = new RegExp(`^(paths|${LOOKALIKE_KEYS.join('|')}):`);
const LINES_SEARCHED = 30;

/** Undefined for a rule that always loads. */
export const scopeOf = memo((document: Document): Scope | undefined => {
  const globs = stringsIn(document.frontMatter().data.paths).flatMap(splitGlobs);
  return globs.every((glob) => glob === '**' || glob === '**/**') ? undefined : { globs, syntax: 'gitignore' };
});

/** For a rule that always loads: why, if its author seems to have meant otherwise. */
export const scopeFaultOf = memo(findScopeFault);

function findScopeFault({ path, document }: TextFile): ScopeFault | undefined {
  const head = document.lines().slice(0, document.frontMatterEnd() || LINES_SEARCHED);
  const key = rawField(head, 'paths') === undefined ? LOOKALIKE_KEYS.find((name) => rawField(head, name)) : 'paths';
  if (key === undefined) return undefined;
  const line = head.findIndex((text) => text.startsWith(`${key}:`)) + 1;
  const fault = (kind: string, problem: string, fix: string): ScopeFault => ({ path, line, kind, problem, fix });

  if (document.frontMatterEnd() === 0) {
    if (!opensLikeFrontMatter(head)) return undefined;
    return fault(
      'misplaced',
      'its front matter does not open on line 1, or is never closed',
      'Put `---` on line 1, and again after the last key.',
    );
  }
  const { data, fault: parseFault } = document.frontMatter();
  if (key !== 'paths') {
    const isEverything = /^[\s"'[\]*/]*$/.test(rawField(head, key) ?? '');
    if (isEverything || rawField(head, 'alwaysApply') === 'true') return undefined;
    return fault('wrong-key', `Claude Code reads only \`paths:\`, not ${code(`${key}:`)}`, 'Name the key `paths`.');
  }
  if (parseFault !== undefined) {
    return fault(
      'invalid-yaml',
      `its front matter is not valid YAML (${code(parseFault)})`,
      'Write one quoted glob to a line, as in `- "src/**/*.ts"`.',
    );
  }
  if (stringsIn(data.paths).some(Boolean)) return undefined;
  return fault('no-globs', '`paths:` lists no glob', 'List the globs, or remove the key.');
}

/** Whether a `---` and a scope key come before any prose, which tells misplaced front matter from an example. */
function opensLikeFrontMatter(lines: readonly string[]): boolean {
  const before = lines.slice(
    0,
    lines.findIndex((line) => SCOPE_LINE.test(line)),
  );
  const isPreamble = (line: string): boolean => /^(\s*$|---|<!--|[\w-]+:|\s+\S|# )/.test(line) || line.endsWith('-->');
  return before.some((line) => line.trim() === '---') && before.every(isPreamble);
}
