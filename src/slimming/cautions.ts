// What in a repository may stand against new pages. `slim` cannot settle these, so it names them.
import { flatMapAsync, groupBy, stringsIn, unique } from '../core/collections.js';
import { childOf, folderOf } from '../core/paths.js';
import type { Snapshot } from '../core/snapshot/snapshot.js';
import type { TextFile } from '../core/text/document.js';
import { code, codeList } from '../core/text/format.js';
import { readJson } from '../core/text/settings.js';
import type { InstructionFile } from '../instructions/instruction-files.js';
import { isTemplate } from './copies.js';
import { citingByNumber, programsOpening } from './dependants.js';
import { leftOutOf } from './packing.js';
import type { Move } from './places.js';
import { wordsOutsideCode } from './sections/rules.js';

const LIMITS_PAGES =
  /\b(only|never|do not|don't) (\w+ )?(create|add) (\S+ ){0,3}\(?(\.md|markdown|documentation)\)? files\b/i;
/** These say who has to approve a change to the file, and what a review bot reads. */
const REVIEW_SETTINGS = ['CODEOWNERS', '.github/CODEOWNERS', 'docs/CODEOWNERS', '.coderabbit.yaml', '.coderabbit.yml'];

/** `others` is the files that name some instruction file. */
export async function cautionsOn(moves: Move[], snapshot: Snapshot, others: TextFile[]): Promise<string[]> {
  const cuts = moves.flatMap(({ choice, place }) => choice.map(({ file }) => ({ file, page: place.path })));
  const cautions = await flatMapAsync([...groupBy(cuts, ({ file }) => file)], async ([file, own]) => {
    const pages = own.map(({ page }) => page);
    const programs = programsOpening(file, others);
    const citing = citingByNumber(file, others);
    return [
      onNewFiles(file),
      isTemplate(file) && `${code(file.path)} is a template. Whatever copies it has to copy its new pages too.`,
      programs.length > 0 &&
        `${codeList(programs)} may read ${code(file.path)}, and would not see the text that moved.`,
      citing.length > 0 && `Lines or rules of ${code(file.path)} are cited by number in ${codeList(citing)}.`,
      await onReviewSettings(file, snapshot),
      await onPackage(file, pages, snapshot),
    ];
  });
  return cautions.filter((caution) => typeof caution === 'string');
}

function onNewFiles({ path, document }: InstructionFile): string | undefined {
  const policy = document
    .blocks()
    .find(({ kind, text }) => kind === 'paragraph' && LIMITS_PAGES.test(wordsOutsideCode(text)));
  return (
    policy && `${code(path)} had a rule against new Markdown files, on line ${policy.line}. Allow the new pages there.`
  );
}

async function onReviewSettings({ path }: InstructionFile, snapshot: Snapshot): Promise<string | undefined> {
  const naming = (await snapshot.openAll(REVIEW_SETTINGS)).filter(({ document }) => document.text().includes(path));
  return naming.length > 0
    ? `${code(path)} is named in ${codeList(naming.map((one) => one.path))}. Name its new pages there too.`
    : undefined;
}

async function onPackage({ path }: InstructionFile, pages: string[], snapshot: Snapshot): Promise<string | undefined> {
  const manifest = childOf(folderOf(path), 'package.json');
  const shipped = stringsIn(readJson(await snapshot.read(manifest))?.files);
  const missing = unique(leftOutOf(shipped, path, pages).map(folderOf));
  return missing.length > 0
    ? `${code(manifest)} publishes ${code(path)}. Add ${codeList(missing)} to its \`files\`.`
    : undefined;
}
