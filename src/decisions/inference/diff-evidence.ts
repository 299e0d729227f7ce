// The model's inputs from the diff and the title. A sentence that resembles added instructions is likely a decision.
import { getOrSet } from '../../core/memo.js';
import { isProse } from '../../core/paths.js';
import type { TreeDiff } from '../../core/snapshot/tree-diff.js';
import { termsOf } from '../../core/text/terms.js';
import type { DecisionLocator } from '../search/locator.js';
import type { FileSentence } from '../search/file-sentences.js';

export interface DiffEvidence {
  /** What kind of change this is, such as `adds-record` or `type-fix`. */
  traits: string[];
  titleTerms: Set<string>;
  /** The largest share of a sentence's terms found in one paragraph added to instructions or records. */
  similarityToRecords: (terms: Set<string>) => number;
  /** The same, for paragraphs added to other prose. */
  similarityToProse: (terms: Set<string>) => number;
}

/** Bounds the time spent on a term that is in nearly every paragraph. */
const MAX_BLOCKS_PER_TERM = 200;
/** A shorter sentence counts as this long, so that a few shared words do not make a full match. */
const MIN_TERMS = 6;

const KINDS_OF_FILE: Record<string, RegExp> = {
  manifest:
    /(^|\/)(package\.json|Cargo\.toml|go\.mod|pyproject\.toml|Gemfile|pom\.xml|[\w.]+\.gradle(\.kts)?|\w+\.csproj)$/,
  workflow: /^\.github\/workflows\//,
  lint: /lint|biome|ruff|clippy|rubocop|pre-commit|deny\.toml/i,
  contributing: /contributing|security\.md|governance|codeowners/i,
};

/** It needs no `locator` for a pull request that changes no prose. */
export function diffEvidenceOf(title: string, diff: TreeDiff, locator?: DecisionLocator): DiffEvidence {
  const isRecord = (path: string): boolean => locator?.head.records.byPath().has(path) ?? false;
  const added = locator?.addedSentences() ?? [];
  const paths = [...diff.paths];
  const edited = locator?.files.filter((file) => file.addedLines.size > 0) ?? [];
  const proseShare = paths.filter(isProse).length / Math.max(paths.length, 1);
  const [, type, breaking] = /^(\w+)(?:\([^)]*\))?(!)?:/.exec(title) ?? [];
  const traits: Record<string, boolean> = {
    ...Object.fromEntries(
      Object.entries(KINDS_OF_FILE).map(([kind, pattern]) => [kind, paths.some((path) => pattern.test(path))]),
    ),
    [`type-${type?.toLowerCase() ?? 'none'}`]: true,
    [`files-${Math.min(Math.floor(Math.log2(paths.length + 1)), 6)}`]: true,
    breaking: breaking !== undefined,
    'edits-record': edited.some((file) => isRecord(file.path)),
    'adds-record': diff.added.some(isRecord),
    'edits-instructions': edited.some((file) => file.countsAsRecord && !isRecord(file.path)),
    'edits-prose': edited.some((file) => !file.countsAsRecord),
    'mostly-prose': proseShare > 0.6,
    'removes-files': diff.removed.filter((path) => diff.pairedWith(path) === undefined).length >= 3,
  };
  return {
    traits: Object.keys(traits).filter((trait) => traits[trait]),
    titleTerms: new Set(termsOf(title)),
    similarityToRecords: similarityTo(added.filter((sentence) => sentence.file.countsAsRecord)),
    similarityToProse: similarityTo(added.filter((sentence) => !sentence.file.countsAsRecord)),
  };
}

function similarityTo(sentences: FileSentence[]): (terms: Set<string>) => number {
  const blocksByTerm = new Map<string, Set<object>>();
  for (const { terms, block } of sentences) {
    for (const term of terms) {
      const blocks = getOrSet(blocksByTerm, term, () => new Set<object>());
      if (blocks.size < MAX_BLOCKS_PER_TERM) blocks.add(block);
    }
  }
  return (terms) => {
    const shared = new Map<object, number>();
    let mostShared = 0;
    for (const term of terms) {
      for (const block of blocksByTerm.get(term) ?? []) {
        shared.set(block, (shared.get(block) ?? 0) + 1);
        mostShared = Math.max(mostShared, shared.get(block) ?? 0);
      }
    }
    return mostShared / Math.max(terms.size, MIN_TERMS);
  };
}
