// Tells what a pull request brings from what the base had, even if files were renamed, or text moved, re-wrapped or reworded.
import type { Change } from '../change/change.js';
import type { Observation } from '../checks/common/check.js';
import { groupBy, sum } from '../core/collections.js';
import { memo } from '../core/memo.js';
import type { TreeDiff } from '../core/snapshot/tree-diff.js';
import type { Document } from '../core/text/document.js';
import { addedLines } from '../core/text/line-diff.js';
import type { Block } from '../core/text/markdown.js';
import { lettersAndDigitsOf, termsOf } from '../core/text/terms.js';
import { isBanned } from '../decisions/search/framing.js';
import { stanceOfSentence } from '../decisions/search/stance.js';

type Commits = Pick<Change, 'base' | 'head' | 'diff'>;

/** A shorter line may be in two files by chance. */
const MIN_MOVED_LETTERS = 8;

const lettersOf = memo((document: Document) => lettersAndDigitsOf(document.text()));

/** What the problem is, wherever it is. A subject that is a path is followed through renames and changes of depth. */
function problemOf({ kind, subject = '' }: Observation, diff?: TreeDiff): string {
  const bare = subject.replace(/^(\.{1,2}\/)+/, '');
  return JSON.stringify([kind, diff?.oldPath(bare) ?? bare]);
}

/** An observation at the head is old debt if the base had it too, and its `measure` has not grown. */
export async function markOld(atHead: Observation[], atBase: Observation[], change: Commits): Promise<Observation[]> {
  const { diff } = change;
  const before = groupBy(atBase, (old) => problemOf(old));
  // A subject that the author left as it was is the same problem too, whatever has now come to have that path.
  const sameProblemAs = (found: Observation): Observation[] =>
    before.get(problemOf(found)) ?? before.get(problemOf(found, diff)) ?? [];
  const inPlace = atHead.map((found) => {
    const inSameFile = sameProblemAs(found).filter(({ path }) => path === (found.path && diff.oldPath(found.path)));
    // Only a rename can have changed how a path in the same file is written.
    return inSameFile.find((old) => isSameSubject(old, found, diff));
  });
  const stillThere = new Set(inPlace);
  const origins = await Promise.all(
    atHead.map(async (found, index) => inPlace[index] ?? movedFrom(found, sameProblemAs(found), stillThere, change)),
  );
  // If a problem was split over several files, the parts count together.
  const parts = groupBy(atHead.keys(), (index) => origins[index]);
  return Promise.all(
    atHead.map(async (found, index) => {
      const old = origins[index];
      if (found.isOld) return found;
      if (!old) return { ...found, isOld: isOnlyReworded(found, change) };
      const measure = inPlace[index]
        ? (found.measure ?? 0)
        : sum(parts.get(old) ?? [], (part) => atHead[part]?.measure ?? 0);
      const measureAtBase = old.measure ?? 0;
      const isOld = measure <= measureAtBase || (await isRewrapped(old, found, change));
      return { ...found, isOld, measure, measureAtBase };
    }),
  );
}

function isSameSubject(old: Observation, { subject = '', path }: Observation, diff: TreeDiff): boolean {
  return old.path !== path || [subject, diff.oldPath(subject)].includes(old.subject ?? '');
}

/** Of the base's observations of the same problem, the one in the file that this one came from. */
async function movedFrom(
  found: Observation,
  candidates: Observation[],
  stillThere: ReadonlySet<Observation | undefined>,
  { base, head, diff }: Commits,
): Promise<Observation | undefined> {
  const elsewhere = candidates.filter(({ path }) => path !== found.path);
  // A problem that left one file as it appeared in another has only moved, if it has a name or is the repository's.
  const gone = elsewhere.find((old) => (old.isRepositoryWide ?? old.subject) && !stillThere.has(old));
  if (gone || elsewhere.length === 0 || found.path === undefined) return gone;
  // Otherwise the words on its line must have left that file.
  const line = (await head.snapshot.read(found.path))?.lines()[(found.line ?? 0) - 1];
  const letters = lettersAndDigitsOf(line ?? '');
  if (letters.length < MIN_MOVED_LETTERS) return undefined;
  const holds = (document: Document | undefined): boolean =>
    document !== undefined && lettersOf(document).includes(letters);
  for (const old of elsewhere) {
    if (old.path === undefined || !diff.paths.has(old.path)) continue;
    const [then, now] = await Promise.all([base.snapshot.read(old.path), head.snapshot.read(old.path)]);
    if (holds(then) && !holds(now)) return old;
  }
  return undefined;
}

/** Whoever rewords a line does not bring in what it named already, unless it named that only to rule it out. */
function isOnlyReworded({ restsOn }: Observation, { base, head, diff }: Commits): boolean {
  return (
    restsOn?.every(({ path, line, name }) => {
      const then = base.instructions.files.get(diff.oldPath(path))?.document;
      const now = head.instructions.files.get(path)?.document;
      if (!then || !now) return false;
      const [written, removed] = [addedLines(then, now), addedLines(now, then)];
      const mayBeThatLine = (at: number): boolean =>
        written.has(line) ? removed.has(at) : then.lines()[at - 1] === now.lines()[line - 1];
      return then
        .blocks()
        .some((block) =>
          block.text.split('\n').some((text, n) => mayBeThatLine(block.line + n) && favours(text, block, name)),
        );
    }) ?? false
  );
}

function favours(text: string, block: Block, name: string): boolean {
  const [first = ''] = termsOf(name);
  const isNamed = wordsOf(text).includes(wordsOf(name));
  return isNamed && !stanceOfSentence({ text, isBanned: isBanned(block) }).opposed.has(first);
}

/** With a space around each. A path is one word, so `a/b.md` is not in `../a/b.md`. */
function wordsOf(text: string): string {
  const words = text.toLowerCase().split(/[^\p{L}\d_:./-]+|[.:](?=\s|$)/u);
  return ` ${words.filter(Boolean).join(' ')} `;
}

/** Whether the file was edited, but still has the same words. */
async function isRewrapped(old: Observation, found: Observation, { base, head }: Commits): Promise<boolean> {
  if (old.path === undefined || found.path === undefined) return false;
  const [then, now] = await Promise.all([base.snapshot.read(old.path), head.snapshot.read(found.path)]);
  return !!then && !!now && then.text() !== now.text() && lettersOf(then) === lettersOf(now);
}
