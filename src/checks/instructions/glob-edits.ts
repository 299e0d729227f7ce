// The edits that mend a rule's globs.
import type { Change } from '../../change/change.js';
import { childOf, isInside, relativeTo } from '../../core/paths.js';
import type { TextFile } from '../../core/text/document.js';
import { renameOnLine, replaceOnLine, type Replacement } from '../../core/text/edits.js';
import { code } from '../../core/text/format.js';
import { parseFrontMatter } from '../../core/text/front-matter.js';
import type { Observation } from '../common/check.js';
import { causeOfLoss } from '../common/path-causes.js';

type Mending = Pick<Observation, 'edits' | 'isCertain' | 'sharedCause'>;

/** YAML reads a list item that starts with one of these as an alias, a map, a list or a tag. */
const BARE_GLOB = /^\s*- +([*{[!][^\s"'\\]*)(?: +#.*)?$/;
const BARE_LIST = /^\w+: *\[([^"'\\[\]]+)\]\s*$/;

/** Puts each bare glob in quotes, if that is all that keeps the front matter from being read. */
export function quotedGlobs(file: TextFile | undefined): Mending {
  if (!file) return {};
  const lines = file.document.frontMatterLines();
  const globs = lines.map((line) => BARE_GLOB.exec(line.trimEnd())?.[1]);
  const quoted = lines.map((line, index) => (globs[index] ? line.replace(globs[index], '"$&"') : line));
  if (parseFrontMatter(quoted).problem !== undefined) return {};
  const edits = globs.flatMap((glob, index) =>
    glob === undefined ? [] : replaceOnLine(file.path, file.document.lines(), index + 2, glob, `"${glob}"`),
  );
  return { edits, isCertain: true };
}

/** For a glob that matches nothing. `folder` is the one from which it is read. */
export function correctedGlob(
  { path, document }: TextFile,
  glob: string,
  folder: string,
  { base, head, diff }: Pick<Change, 'base' | 'head' | 'diff'>,
): Mending & Pick<Observation, 'fix'> {
  const editsFor = (corrected: string): Replacement[] =>
    document.frontMatterLines().flatMap((_, index) => renameOnLine(path, document.lines(), index + 2, glob, corrected));
  // YAML cannot read `[**/*.ts, src/**]`, and the agent then takes the brackets for part of the globs.
  const at = document.lineOf(glob);
  const list = BARE_LIST.exec(document.lines()[at - 1] ?? '')?.[1];
  if (glob.startsWith('[') && list !== undefined) {
    const quoted = list.replace(/(?:\{[^{}]*\}|[^\s,])+/g, '"$&"');
    const edits = replaceOnLine(path, document.lines(), at, list, quoted);
    return { fix: `Put each glob in quotes: ${code(`[${quoted}]`)}.`, edits, isCertain: true };
  }
  if (glob.startsWith('./')) {
    // Without it, `*.ts` would match at any depth, and `**` would need quotes.
    const isCertain = /^\.\/[\w.-]+\//.test(glob);
    return { fix: 'Drop the leading `./`.', edits: isCertain ? editsFor(glob.slice(2)) : [], isCertain };
  }
  // The file that it names, or the folder before its first wildcard.
  const start = /[*?{[]/.test(glob) ? /^([^*?{[]+)\//.exec(glob)?.[1] : glob.replace(/\/$/, '');
  const moved = start === undefined ? undefined : diff.newPath(childOf(folder, start));
  if (start === undefined || moved === undefined || !isInside(moved, folder) || /[^\w./-]/.test(moved))
    return { fix: 'Correct the glob, or remove it.' };
  const corrected = relativeTo(folder, moved) + glob.slice(start.length);
  const sharedCause = causeOfLoss(childOf(folder, start), moved, { base, head });
  return { fix: `Write ${code(corrected)}.`, edits: editsFor(corrected), isCertain: true, sharedCause };
}
