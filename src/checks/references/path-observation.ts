// What the findings about a path have in common: their identity, their advice and their edit.
import { unique } from '../../core/collections.js';
import { folderOf, foldersDownTo, nameOf, relativeTo, resolveFrom } from '../../core/paths.js';
import { renameOnLine, type Replacement } from '../../core/text/edits.js';
import { code } from '../../core/text/format.js';
import { isBareName } from '../../instructions/references/path-mentions.js';
import type { Reference } from '../../instructions/references/path-references.js';
import { tailOf } from '../../instructions/references/resolve-path.js';
import type { Observation } from '../common/check.js';

/** The path `to`, written the way that the mention wrote `from`: as a bare name, or relative to the same folder. */
export function rewrite({ mention, file }: Reference, from: string | undefined, to: string): string {
  const { path, snippet } = mention;
  const ending = path.endsWith('/') ? '/' : '';
  if (isBareName(path) && snippet.kind !== 'link' && folderOf(from ?? '') === folderOf(to)) return nameOf(to) + ending;
  if (path.startsWith('/')) return `/${to}${ending}`;
  const own = folderOf(file.path);
  // After a `cd`, the path starts in some folder above its target.
  const starts = foldersDownTo(mention.folder === undefined ? own : folderOf(from ?? ''));
  const start =
    starts.findLast((folder) => resolveFrom(folder, path) === from) ?? (snippet.kind === 'link' ? own : '.');
  const relative = relativeTo(start, to);
  // The folder that the path starts in has no name when seen from itself.
  if (relative === '') return (snippet.kind === 'link' ? '.' : to) + ending;
  return (path.startsWith('./') && !relative.startsWith('../') ? './' : '') + relative + ending;
}

/** Whether the sentence has the right path too, as in "`.pier/` is read first, and then `.dock/`". It then means both. */
export function namesBoth({ mention: { snippet } }: Reference, rewritten: string): boolean {
  return snippet.kind === 'span' && snippet.sentence.includes(`\`${rewritten}\``);
}

export function observation({ file, mention }: Reference, problem: string, rewritten?: string): Observation {
  const { line } = mention.snippet;
  return {
    kind: 'missing',
    subject: mention.path,
    path: file.path,
    line,
    problem,
    fix: rewritten === undefined ? 'Correct the path, or remove the mention.' : `Write ${code(rewritten)}.`,
    edits: rewritten === undefined ? [] : editsFor({ file, mention }, rewritten),
  };
}

function editsFor({ file, mention }: Pick<Reference, 'file' | 'mention'>, rewritten: string): Replacement[] {
  const { kind, line } = mention.snippet;
  const lines = file.document.lines();
  const rename = (from: string, to: string): Replacement[] => renameOnLine(file.path, lines, line, from, to);
  // Alone in its backticks, a path needs no quotes, as for a route such as `app/(shop)/$id.tsx`.
  const alone = kind === 'span' && !rewritten.includes('`') && mention.snippet.text === mention.path;
  if (kind !== 'link') return !alone && /[\s`$;&|<>()'"]/.test(rewritten) ? [] : rename(mention.path, rewritten);
  const escaped = (path: string): string =>
    path.replace(/[ ()<>#?]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`);
  const ofTarget = unique([mention.path, escaped(mention.path)]).flatMap((from) => rename(from, escaped(rewritten)));
  // A link's text often repeats the end of its target, as in `[src/a.ts](../src/a.ts)`.
  const ofText = [tailOf, nameOf].flatMap((part) =>
    part(mention.path) === mention.path || part(mention.path) === part(rewritten)
      ? []
      : rename(part(mention.path), part(rewritten)).filter(({ end }) =>
          isBeforeTarget(end.column, ofTarget, lines[line - 1]),
        ),
  );
  return [...ofTarget, ...ofText];
}

/** Whether only `](` and marks of style stand between this column and one of the link targets. */
function isBeforeTarget(column: number, targets: Replacement[], line = ''): boolean {
  return targets.some(({ start }) => /^[`*]*\]\(<?$/.test(line.slice(column - 1, start.column - 1)));
}
