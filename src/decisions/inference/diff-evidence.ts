// What the diff says about whether a pull request settles something.
import { getOrSet } from '../../core/memo.js';
import { isProse } from '../../core/paths.js';
import type { TreeDiff } from '../../core/snapshot/tree-diff.js';
import { termsOf } from '../../core/text/terms.js';
import type { DecisionLocator } from '../search/locator.js';
import type { FileSentence } from '../search/searched-files.js';

export interface DiffEvidence {
  /** Names for what kind of change this is. */
  traits: string[];
  titleTerms: Set<string>;
  /** The largest share of a sentence's terms that one added paragraph holds too. */
  similarityToRecords: (terms: Set<string>) => number;
  similarityToProse: (terms: Set<string>) => number;
}

const KINDS_OF_FILE: Record<string, RegExp> = {
  manifest:
    /(^|\/)(package\.json|Cargo\.toml|go\.mod|pyproject\.toml|Gemfile|pom\.xml|[\w.]+\.gradle(\.kts)?|\w+\.csproj)$/,
  workflow: /^\.github\/workflows\//,
  lint: /lint|biome|ruff|clippy|rubocop|pre-commit|deny\.toml/i,
  contributing: /contributing|security\.md|governance|codeowners/i,
};

export function diffEvidenceOf(title: string, diff: TreeDiff, locator: DecisionLocator): DiffEvidence {
  const isRecord = (path: string): boolean => locator.head.records.byPath().has(path);
  const added = locator.addedSentences();
  const paths = [...diff.paths];
  const edited = locator.files.filter((source) => source.addedLines.size > 0);
  const proseShare = paths.filter(isProse).length / Math.max(paths.length, 1);
  const [, type, breaking] = /^(\w+)(?:\([^)]*\))?(!)?:/.exec(title) ?? [];
  const traits: Record<string, boolean> = {
    ...Object.fromEntries(
      Object.entries(KINDS_OF_FILE).map(([kind, pattern]) => [kind, paths.some((path) => pattern.test(path))]),
    ),
    [`type-${type?.toLowerCase() ?? 'none'}`]: true,
    [`files-${Math.min(Math.floor(Math.log2(paths.length + 1)), 6)}`]: true,
    breaking: breaking !== undefined,
    'edits-record': edited.some((source) => isRecord(source.path)),
    'adds-record': diff.added.some(isRecord),
    'edits-instructions': edited.some((source) => source.countsAsRecord && !isRecord(source.path)),
    'edits-prose': edited.some((source) => !source.countsAsRecord),
    'mostly-prose': proseShare > 0.6,
    'removes-files': diff.removed.filter((path) => diff.newPath(path) === undefined).length >= 3,
  };
  return {
    traits: Object.keys(traits).filter((trait) => traits[trait]),
    titleTerms: new Set(termsOf(title)),
    similarityToRecords: likenessTo(added.filter((unit) => unit.file.countsAsRecord)),
    similarityToProse: likenessTo(added.filter((unit) => !unit.file.countsAsRecord)),
  };
}

function likenessTo(units: FileSentence[]): (terms: Set<string>) => number {
  const MAX_HOLDERS = 200;
  const MIN_TERMS = 6;
  const holders = new Map<string, Set<object>>();
  for (const { terms, block } of units) {
    for (const term of terms) {
      const blocks = getOrSet(holders, term, () => new Set<object>());
      if (blocks.size < MAX_HOLDERS) blocks.add(block);
    }
  }
  return (terms) => {
    const shared = new Map<object, number>();
    let most = 0;
    for (const term of terms) {
      for (const block of holders.get(term) ?? []) {
        shared.set(block, (shared.get(block) ?? 0) + 1);
        most = Math.max(most, shared.get(block) ?? 0);
      }
    }
    return most / Math.max(terms.size, MIN_TERMS);
  };
}
