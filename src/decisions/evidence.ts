// What the diff says about whether a pull request settles something.
import type { Changes } from '../snapshot/changes.js';
import { termsOf } from '../text/terms.js';
import { getOrSet } from '../util/memo.js';
import { isProse } from '../util/paths.js';
import type { Source, Unit } from './homes.js';

export interface Evidence {
  /** Names for what kind of change this is. */
  traits: string[];
  titleTerms: Set<string>;
  /** The largest share of a sentence's terms that one added paragraph holds too. */
  likenessToHomes: (terms: Set<string>) => number;
  likenessToProse: (terms: Set<string>) => number;
}

const KINDS_OF_FILE: Record<string, RegExp> = {
  manifest:
    /(^|\/)(package\.json|Cargo\.toml|go\.mod|pyproject\.toml|Gemfile|pom\.xml|[\w.]+\.gradle(\.kts)?|\w+\.csproj)$/,
  workflow: /^\.github\/workflows\//,
  lint: /lint|biome|ruff|clippy|rubocop|pre-commit|deny\.toml/i,
  contributing: /contributing|security\.md|governance|codeowners/i,
};

export function evidenceOf(
  title: string,
  changes: Changes,
  sources: Source[],
  added: Unit[],
  isRecord: (path: string) => boolean,
): Evidence {
  const paths = [...changes.paths];
  const edited = sources.filter((source) => source.added.size > 0);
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
    'adds-record': changes.added.some(isRecord),
    'edits-instructions': edited.some((source) => source.isHome && !isRecord(source.path)),
    'edits-prose': edited.some((source) => !source.isHome),
    'mostly-prose': proseShare > 0.6,
    'removes-files': changes.removed.filter((path) => changes.newName(path) === undefined).length >= 3,
  };
  return {
    traits: Object.keys(traits).filter((trait) => traits[trait]),
    titleTerms: new Set(termsOf(title)),
    likenessToHomes: likenessTo(added.filter((unit) => unit.source.isHome)),
    likenessToProse: likenessTo(added.filter((unit) => !unit.source.isHome)),
  };
}

function likenessTo(units: Unit[]): (terms: Set<string>) => number {
  const MOST_HOLDERS = 200;
  const FEWEST_TERMS = 6;
  const holders = new Map<string, Set<object>>();
  for (const { terms, block } of units) {
    for (const term of terms) {
      const blocks = getOrSet(holders, term, () => new Set<object>());
      if (blocks.size < MOST_HOLDERS) blocks.add(block);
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
    return most / Math.max(terms.size, FEWEST_TERMS);
  };
}
