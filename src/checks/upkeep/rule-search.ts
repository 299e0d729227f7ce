// Looks for a removed rule in what an agent can still reach.
import type { Change } from '../../change/change.js';
import { maxBy, unique } from '../../core/collections.js';
import { memo } from '../../core/memo.js';
import { folderOf, isProse } from '../../core/paths.js';
import type { TextFile } from '../../core/text/document.js';
import type { PathMatcher } from '../../core/text/globs.js';
import { addedLines } from '../../core/text/line-diff.js';
import type { Block } from '../../core/text/markdown.js';
import { shareIn, termsOf } from '../../core/text/terms.js';
import { filesWithCheckedPaths, referencesIn } from '../../instructions/references/path-references.js';
import type { Rule } from './removed-rules.js';

/** The share of a rule's terms that a block needs to count as that rule. New text may well be a rewording of it. */
const MIN_SHARE = { older: 0.6, added: 0.33, scattered: 0.4 };
const MAX_LINKED_FILES = 100;

export interface Passage {
  path: string;
  terms: ReadonlySet<string>;
  /** Whether the pull request wrote or changed it. */
  isAdded: boolean;
}

type SearchInput = Pick<Change, 'base' | 'head' | 'diff'>;

const termsOfBlock = memo(
  ({ text, heading, leadIn }: Block) => new Set(termsOf([text, heading?.title, leadIn?.text].join(' '))),
);

export async function passagesOf(files: readonly TextFile[], { base, diff }: SearchInput): Promise<Passage[]> {
  const passages = files.map(async ({ path, document }) => {
    const before = diff.paths.has(path) ? await base.snapshot.read(diff.oldPath(path)) : document;
    const added = addedLines(before, document);
    return document.blocks().map((block) => {
      const lines = Array.from({ length: block.endLine - block.line + 1 }, (_, n) => block.line + n);
      return { path, terms: termsOfBlock(block), isAdded: lines.some((line) => added.has(line)) };
    });
  });
  return (await Promise.all(passages)).flat();
}

/** The passage that is most like the rule, of those that are enough like it. */
export function findRule({ terms }: Rule, passages: readonly Passage[]): Passage | undefined {
  const share = (passage: Passage): number => shareIn(terms, passage.terms);
  const alike = passages.filter((passage) => share(passage) >= MIN_SHARE[passage.isAdded ? 'added' : 'older']);
  return maxBy(alike, share);
}

/** A free rewrite scatters a rule's words. So a rule may still be there if the new text as a whole has many of them. */
export function rewordingTest(passages: readonly Passage[]): (rule: Rule) => boolean {
  const newTerms = new Set(passages.flatMap(({ terms, isAdded }) => (isAdded ? [...terms] : [])));
  return ({ terms }) => shareIn(terms, newTerms) >= MIN_SHARE.scattered;
}

/** The pages that instructions name, those in folders that they name, and those that come with a skill. */
export function linkedPages({ head, diff }: SearchInput, isExcluded: PathMatcher): string[] {
  const { tree } = head.snapshot;
  const named = unique(
    referencesIn(filesWithCheckedPaths(head.instructions), tree).flatMap(({ target }) => target?.path ?? []),
  );
  const skills = [...head.instructions.files.values()].filter(({ role }) => role === 'skill');
  const pages = unique([
    ...named,
    ...named.filter((path) => tree.isFolder(path)).flatMap((folder) => tree.children(folder)),
    ...skills.flatMap(({ path }) => tree.filesUnder(folderOf(path))),
  ]).filter((path) => isProse(path) && !isExcluded(path) && !head.instructions.files.has(path));
  // A rule is most likely to be in a page that the pull request changes.
  return unique([...pages.filter((path) => diff.paths.has(path)), ...pages]).slice(0, MAX_LINKED_FILES);
}
