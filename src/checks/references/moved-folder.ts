// Instructions that name a moved folder's files often name that folder in ways that are not checked: in a pattern, a
// drawn tree or a `cd`. A fix that left those would leave them half right.
import type { Change } from '../../change/change.js';
import { flatMapAsync, groupBy } from '../../core/collections.js';
import { childOf, folderOf, foldersDownTo, isProse } from '../../core/paths.js';
import { areInConflict, replaceAt, type Replacement } from '../../core/text/edits.js';
import { addedLines } from '../../core/text/line-diff.js';
import { isForOtherProjects, type InstructionFile } from '../../instructions/instruction-files.js';
import { mayBeElsewhere } from '../../instructions/references/elsewhere.js';
import { isHistory, isSaidToBeGone } from '../../instructions/references/nearby-words.js';
import { mentionsOf } from '../../instructions/references/path-mentions.js';
import type { Observation, SharedCause } from '../common/check.js';

type Commits = Pick<Change, 'base' | 'head' | 'branch' | 'diff'>;
type Move = NonNullable<SharedCause['move']>;

const PATH = /(?<![\w./@:~-])(\.\/)?([\w.-]+\/[\w./-]*[\w/-])/g;

/** Adds the edits for such places to a certain finding about the same folder. It adds no finding. */
export function withOtherPlaces(observations: Observation[], commits: Commits): Promise<Observation[]> {
  const { files } = commits.head.instructions;
  return flatMapAsync([...groupBy(observations, ({ sharedCause }) => sharedCause?.key).values()], async (same) => {
    const certain = same.filter(({ isCertain, edits }) => isCertain && edits?.length);
    const lead = certain.find(({ path = '' }) => !files.get(path)?.generated);
    const move = lead?.sharedCause?.move;
    if (!move || !movedWhole(move, commits)) return same;
    const meaningIt = [...files.values()].filter(
      (file) =>
        canMeanOnlyIt(file, move, commits) &&
        (certain.some(({ path }) => path === file.path) || isAboutIt(file, move, commits)),
    );
    const places = await flatMapAsync(meaningIt, ({ path }) => editsIn(path, move, commits));
    const isAt = (place: Replacement, { edits = [] }: Observation): boolean =>
      edits.some((edit) => areInConflict(place, edit));
    const unreported = places.filter((place) => !same.some((found) => isAt(place, found)));
    // A place with a finding of its own is left to that, which may be waived. An example follows the move too.
    return same.map((found) =>
      found === lead
        ? { ...found, edits: [...(found.edits ?? []), ...unreported] }
        : { ...found, isCertain: found.isCertain === true || places.some((place) => isAt(place, found)) },
    );
  });
}

/** A path of one name alone, as `src`, could mean any folder. */
function movedWhole({ from, to }: Move, { base, head }: Commits): boolean {
  const [before, after] = [base.snapshot.tree, head.snapshot.tree];
  return (
    from.includes('/') &&
    !/[^\w./-]/.test(to) &&
    before.isFolder(from) &&
    before.filesUnder(from).every((path) => after.has(to + path.slice(from.length)))
  );
}

function canMeanOnlyIt({ path, generated, document }: InstructionFile, { from }: Move, { head }: Commits): boolean {
  const hasNamesake = foldersDownTo(folderOf(path)).some((folder) => head.snapshot.tree.has(childOf(folder, from)));
  return !generated && !document.problem && document.text().includes(from) && !hasNamesake;
}

/** A skill or a page may be written for any project, unless it names something that was inside the folder. */
function isAboutIt(file: InstructionFile, { from }: Move, { base }: Commits): boolean {
  if (isForOtherProjects(file) || !isProse(file.path)) return false;
  const wasInside = ([, , written = '']: RegExpMatchArray): boolean =>
    written.startsWith(`${from}/`) &&
    base.snapshot.tree.has(`${from}/${written.slice(from.length + 1).split('/')[0] ?? ''}`);
  return file.role === 'entry' || file.role === 'rule' || [...file.document.text().matchAll(PATH)].some(wasInside);
}

async function editsIn(
  path: string,
  { from, to }: Move,
  { base, head, branch, diff }: Commits,
): Promise<Replacement[]> {
  const [merged, old, own] = await Promise.all([
    head.snapshot.read(path),
    base.snapshot.read(diff.oldPath(path)),
    branch.read(path),
  ]);
  if (!merged) return [];
  const aboutOldPlace = mentionsOf(merged)
    .filter(({ snippet }) => isHistory(snippet) || isSaidToBeGone(snippet) || mayBeElsewhere(snippet))
    .map(({ snippet }) => snippet.line);
  // The author's new lines may mean the old path, and a line that the branch lacks cannot be edited there.
  const skipped = new Set([...addedLines(old, merged), ...addedLines(own, merged), ...aboutOldPlace]);
  return merged.lines().flatMap((text, index) => {
    const line = index + 1;
    if (skipped.has(line) || !text.includes(from)) return [];
    return [...text.matchAll(PATH)].flatMap((match): Replacement[] => {
      const [, start = '', written] = match;
      if (!`${written}/`.startsWith(`${from}/`)) return [];
      return [replaceAt(path, line, match.index + start.length, from.length, to)];
    });
  });
}
