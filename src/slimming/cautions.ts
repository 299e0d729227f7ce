// What in a repository may stand against new pages. `slim` cannot settle these, so it names them.
import { stringsIn, unique } from '../core/collections.js';
import { childOf, folderOf, isInside, relativeTo } from '../core/paths.js';
import type { Snapshot } from '../core/snapshot/snapshot.js';
import { code, codeList } from '../core/text/format.js';
import { readJson } from '../core/text/settings.js';
import { isTemplate } from './copies.js';
import type { Move } from './places.js';
import { wordsOutsideCode } from './rules.js';

const LIMITS_PAGES =
  /\b(only|never|do not|don't) (\w+ )?(create|add) (\S+ ){0,3}(\.md|markdown|documentation) files\b/i;

export async function cautionsOn(moves: Move[], snapshot: Snapshot): Promise<string[]> {
  const cuts = moves.flatMap(({ choice, place }) => choice.map(({ file }) => ({ file, place })));
  const cautions: string[] = [];
  for (const file of unique(cuts.map((cut) => cut.file))) {
    const policy = file.document
      .blocks()
      .find(({ kind, text }) => kind === 'paragraph' && LIMITS_PAGES.test(wordsOutsideCode(text)));
    if (policy)
      cautions.push(
        `${code(file.path)} had a rule against new Markdown files, on line ${policy.line}. Allow the new pages there.`,
      );

    if (isTemplate(file))
      cautions.push(`${code(file.path)} is a template. Whatever copies it has to copy its new pages too.`);

    const folder = folderOf(file.path);
    const manifest = childOf(folder, 'package.json');
    const shipped = stringsIn(readJson(await snapshot.read(manifest))?.files).map((entry) =>
      entry.replace(/^\.?\/|\/\**$/g, ''),
    );
    const isShipped = (path: string): boolean => shipped.some((entry) => isInside(relativeTo(folder, path), entry));
    const missing = unique(
      cuts.flatMap((cut) => (cut.file === file && !isShipped(cut.place.path) ? folderOf(cut.place.path) : [])),
    );
    if (isShipped(file.path) && missing.length > 0)
      cautions.push(`${code(manifest)} publishes ${code(file.path)}. Add ${codeList(missing)} to its \`files\`.`);
  }
  return cautions;
}
