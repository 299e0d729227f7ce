import type { RepositoryModel } from '../model/repository.js';
import { plainText } from '../text/markdown.js';
import { code } from '../text/phrases.js';
import { lazy } from '../util/memo.js';
import { unitsOf, type Source, type Unit } from './homes.js';
import { findMatch, findVerbatim, isMerePointer } from './match.js';
import { queryOf } from './query.js';
import { PassageIndex, type Passage } from './search.js';
import type { Place, Statement, Whereabouts } from './types.js';

/** Below this, a passage shares too little with a decision to be worth naming. */
const NEAREST_SHARE = 0.15;
const OUTSIDE = /https?:\/\/\S|(^|[\s(\w])#\d+|\b[A-Z][A-Z\d]+-\d+\b/;

export const isHome = (unit: Unit): boolean => unit.source.isHome;
export const isAddedProse = (unit: Unit): boolean => !unit.source.isHome && unit.added;

export function placeOf({ source, line }: Unit): Place {
  return { path: source.path, line };
}

/** Finds where decisions stand at the head. */
export class Locator {
  constructor(
    readonly sources: Source[],
    private readonly head: RepositoryModel,
  ) {}

  /** Built only once there is a decision to look for: most pull requests have none. */
  readonly index = lazy(() => new PassageIndex(this.sources.flatMap((source) => unitsOf(source, this.head.records))));

  readonly addedUnits = lazy(() =>
    this.sources.flatMap((source) =>
      source.added.size > 0 ? unitsOf(source, this.head.records).filter((unit) => unit.added) : [],
    ),
  );

  locate({ text, recordedIn }: Pick<Statement, 'text' | 'recordedIn'>): Whereabouts {
    if (recordedIn === undefined) return this.search(text);
    const path = this.fileNamed(recordedIn);
    const source = this.sources.find((candidate) => candidate.path === path);
    const [firstAdded] = source?.isHome ? source.added : [];
    if (path !== undefined && firstAdded !== undefined)
      return { status: 'recorded', where: [{ path, line: firstAdded }] };
    const found = this.search(text);
    if (found.status === 'recorded' && (path === undefined ? !OUTSIDE.test(recordedIn) : source?.isHome)) return found;
    if (path !== undefined) {
      const remark = source?.isHome ? `This pull request adds no text to ${code(path)}.` : undefined;
      return { status: 'elsewhere', where: [{ path, line: 1 }], remark };
    }
    if (OUTSIDE.test(recordedIn)) return { status: 'elsewhere', where: [] };
    return {
      ...found,
      remark: `\`Recorded-in:\` names ${code(recordedIn)}, which is no file at the head, issue or URL.`,
    };
  }

  private search(text: string): Whereabouts {
    const copy = findVerbatim(this.addedUnits().filter(isHome), text);
    if (copy) return { status: 'recorded', where: [placeOf(copy)] };
    const query = queryOf(text);
    const { passage, nearest } = findMatch(this.index(), query, isHome);
    const inProse = findMatch(this.index(), query, isAddedProse).passage;
    if (passage && !(inProse && isMerePointer(passage, inProse)))
      return { status: 'recorded', where: [placeOf(passage.best)] };
    if (inProse) return { status: 'elsewhere', where: [placeOf(inProse.best)] };
    return { status: 'missing', where: [], nearest: nearestOf(nearest) };
  }

  /** The file that a `Recorded-in:` value names: bare, in a code span or link, with or without a line or anchor. */
  private fileNamed(value: string): string | undefined {
    const linked = /\]\(<?([^)>]+)/.exec(value)?.[1];
    const spellings = [linked?.replaceAll('%20', ' '), /`([^`]+)`/.exec(value)?.[1], value, value.split(/[\s,;]/)[0]];
    return spellings
      .flatMap(
        (spelling) => spelling?.replace(/^[<*]+|[>*.,]{1,4}$/g, '').replace(/^\.?\/|(#.*|:\d+(-\d+)?)$/g, '') ?? [],
      )
      .flatMap((path) => this.realPath(path) ?? [])[0];
  }

  /** A path may be a link to an instruction file, as CLAUDE.md often is, or a file's name without its folder. */
  private realPath(path: string): string | undefined {
    const {
      instructions,
      snapshot: { tree },
    } = this.head;
    const linked = [...instructions.files.values()].find(({ loads }) => loads.some(({ file }) => file.via === path));
    if (linked || tree.isFile(path)) return linked?.path ?? path;
    const namesakes = tree.endingWith(path).filter((other) => tree.isFile(other));
    return namesakes.length === 1 ? namesakes[0] : undefined;
  }
}

export function nearestOf(passage: Passage | undefined): Whereabouts['nearest'] {
  return passage && passage.score >= NEAREST_SHARE
    ? { ...placeOf(passage.best), text: plainText(passage.best.text).replaceAll('`', '') }
    : undefined;
}
