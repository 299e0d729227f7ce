// Tells whether a section is about one folder.
import { unique } from '../core/collections.js';
import { memo } from '../core/memo.js';
import { childOf, folderOf, foldersDownTo, isInside, isProse, nameOf, relativeTo } from '../core/paths.js';
import type { Tree } from '../core/snapshot/tree.js';
import { isWithin } from '../core/text/line-range.js';
import { sentencesOf } from '../core/text/sentences.js';
import { shareIn, termsOf } from '../core/text/terms.js';
import type { InstructionFile } from '../instructions/instruction-files.js';
import { referencesIn } from '../instructions/references/path-references.js';
import type { Section } from './sections/outline.js';
import { subjectWordsOf } from './sections/titles.js';
import type { Topic } from './sections/topics.js';

/** Nearly all work touches these folders, or none does, so a rule scoped to one of them would not load when it should. */
const NOT_A_SCOPE =
  /^(src|lib|app|packages|crates|pkg|internal)$|(^|\/)(\.[^/]*|docs?|scripts|public|static|assets|fixtures)(\/|$)/;
const MIN_PATHS_FOR_A_SCOPE = 3;
/** As in "The kiosk lives in `web/kiosk/`", "Applies to: `web/**`" and "`web/kiosk/` holds …". */
const SAYS_WHERE =
  /^`|\b((lives?|is|are|located|sits?|resides?|everything|files|code) (in|under|at|about)|appl(y|ies) (only )?to:?) [`[]/i;
/** A folder with its final slash, also at the start of a glob. */
const FOLDER = /(?<![\w./-])(?:[\w.-]+\/)+(?![\w.-])/g;

const placesNamedIn = memo((tree: Tree) =>
  memo((file: InstructionFile) =>
    referencesIn([file], tree).flatMap(({ mention, target }) => {
      if (!target?.isExact || isProse(target.path)) return [];
      const isFolder = tree.isFolder(target.path);
      return { line: mention.snippet.line, isFolder, folder: isFolder ? target.path : folderOf(target.path) };
    }),
  ),
);

/** The one that its title names. Or one that holds all its paths, and that its first sentence gives as its place or that is named as it is. */
export function folderAbout(
  section: Section,
  file: InstructionFile,
  tree: Tree,
  topic: Topic | undefined,
): string | undefined {
  const places = placesNamedIn(tree)(file).filter(({ line }) => isWithin(section, line));
  const onlyFolderIn = (text: string, line: number): string | undefined => {
    const written = (text.match(FOLDER) ?? []).map((path) => childOf(file.guidedFolder, path.slice(0, -1)));
    const named = places.filter((place) => place.line === line && place.isFolder).map((place) => place.folder);
    const [only, another] = unique([...named, ...written.filter((path) => tree.isFolder(path))]);
    return another === undefined ? only : undefined;
  };
  const first = section.passages[0]?.blocks[0];
  const [opening] = first?.kind === 'paragraph' && first.listDepth === 0 ? sentencesOf(first) : [];
  const stated = opening && SAYS_WHERE.test(opening.text) ? onlyFolderIn(opening.text, opening.line) : undefined;
  const titleTerms = new Set(termsOf(subjectWordsOf(section.title)));
  const namesakes = foldersDownTo(places[0]?.folder ?? '.').filter(
    (one) => places.length >= MIN_PATHS_FOR_A_SCOPE && shareIn(titleTerms, new Set(termsOf(nameOf(one)))) >= 0.5,
  );
  const holdsAll = (one: string | undefined): boolean =>
    one !== undefined && places.every((place) => isInside(place.folder, one));
  // Tests are written for code anywhere, and often before any file in their own folder is read.
  const byText = topic?.name === 'testing' ? undefined : [stated, ...namesakes].find(holdsAll);
  const folder = onlyFolderIn(section.title, section.line) ?? byText;
  if (folder === undefined || folder === file.guidedFolder || !isInside(folder, file.guidedFolder)) return undefined;
  return NOT_A_SCOPE.test(relativeTo(file.guidedFolder, folder)) ? undefined : folder;
}
