import type { Change } from '../../change/change.js';
import { snippetsOf, type Snippet } from '../../instructions/references/snippets.js';
import { proseOf } from '../../instructions/references/surroundings.js';

/** Whether the base's version of the file at `path` had the snippet too, among the same words. Other names in them may differ. */
export function wasSaidAtBase(
  path: string,
  { text, sentence }: Snippet,
  { base, diff }: Pick<Change, 'base' | 'diff'>,
): boolean {
  const earlier = base.instructions.files.get(diff.oldPath(path))?.document;
  const isSame = (other: Snippet): boolean => other.text === text && proseOf(other.sentence) === proseOf(sentence);
  return earlier !== undefined && snippetsOf(earlier).some(isSame);
}
