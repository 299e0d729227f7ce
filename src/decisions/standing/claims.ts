// A claim is one thing that a pull request decides, in its description or in a record, with the precedents on its subject.
import { unique } from '../../core/collections.js';
import { getOrSet } from '../../core/memo.js';
import { isInside, nameOf } from '../../core/paths.js';
import type { TreeDiff } from '../../core/snapshot/tree-diff.js';
import { findDate } from '../../core/text/dates.js';
import { addedLines } from '../../core/text/line-diff.js';
import { folderGuidedBy } from '../../instructions/instruction-files.js';
import { isTranslation } from '../records/names.js';
import { recordsIn, type RecordSet } from '../records/record-set.js';
import { hasAddedLine, type FileSentence } from '../search/file-sentences.js';
import type { DecisionLocator, LocatedDecision } from '../search/locator.js';
import { positionsOf } from '../search/positions.js';
import type { RankedPrecedent } from '../search/precedent-index.js';
import { recordPrecedent, type Precedent } from '../search/precedent.js';
import { queryOf } from '../search/query.js';

/** A record's title and first sentences state its decision. */
const STATING_SENTENCES = 4;
/** A pull request with more records than this imports them, and does not decide them. */
const MAX_RECORDS = 10;
const AMENDS = /amend|super[sc]ed|revis|revers|overrid|exception|narrow/i;

export interface Claim {
  /** `marked` is one sentence, written as a decision. In `prose` and in a `record`, much else is said besides. */
  source: 'marked' | 'prose' | 'record' | 'rewrite';
  /** Each is compared by itself. Those of a record come with their place in it. */
  statements: { text: string; sentence?: FileSentence }[];
  /** The precedents that it could reverse, the best first. */
  older: RankedPrecedent[];
  /** The older record that a marked decision is about: its home, given or found, or else the closest. */
  subject?: Precedent;
}

export interface ClaimsInput {
  locator: DecisionLocator;
  baseRecords: RecordSet;
  diff: TreeDiff;
}

export class Claims {
  private readonly rankings = new Map<string, RankedPrecedent[]>();

  /** The records in force that the pull request adds text to. */
  private readonly written: Precedent[];

  constructor(private readonly input: ClaimsInput) {
    const { files, precedents } = input.locator;
    this.written = files
      .filter((file) => file.addedLines.size > 0 && !isTranslation(file.path))
      .flatMap((file) => precedents().recordsOf(file))
      .filter((precedent) => isEdited(precedent) && precedents().isInForce(precedent));
  }

  /** The older precedents in force on the subject of a text. */
  relatedTo(text: string): RankedPrecedent[] {
    const index = this.input.locator.precedents();
    return this.rankedFor(text).filter(({ precedent }) => index.isInForce(precedent));
  }

  ofDecision({ text, source, where: [home] }: LocatedDecision, related: RankedPrecedent[]): Claim {
    // The record that an author names may share few words with the decision.
    const named = home && this.input.locator.precedents().precedentFor(home);
    const isRanked = related.slice(0, 1).some(({ precedent }) => precedent === named);
    const first = named && !isRanked && !isNew(named) ? [{ precedent: named, score: related[0]?.score ?? 1 }] : [];
    const older = [...first, ...related.filter(({ precedent }) => first.length === 0 || precedent !== named)];
    const claim = { statements: [{ text }], older: this.unamended(older) };
    if (source !== 'marked') return { ...claim, source: 'prose' };
    // Where the closest is a record that the pull request changes, the next one is not what the decision is about.
    const subject = [named, this.rankedFor(text)[0]?.precedent].find(
      (one) => one?.record && claim.older.some(({ precedent }) => precedent === one),
    );
    return { ...claim, source, subject };
  }

  ofRecords(): Claim[] {
    if (this.written.length > MAX_RECORDS) return [];
    return this.written.flatMap((precedent): Claim[] => {
      const statements = positionsOf(precedent)
        .stated.slice(0, STATING_SENTENCES)
        .filter(({ sentence }) => sentence.isAdded)
        .map(({ sentence }) => ({ text: sentence.text, sentence }));
      if (statements.length === 0) return [];
      const before = this.overwrittenBy(precedent);
      if (before && tellsOfItsChange(precedent)) return [];
      if (before) return [{ source: 'rewrite', statements, older: [{ precedent: before, score: 1 }] }];
      if (!isNew(precedent)) return [];
      const related = this.relatedTo(statements.map(({ text }) => queryOf(text).choiceText).join(' '));
      return [{ source: 'record', statements, older: this.unamended(related) }];
    });
  }

  /** Its `older` precedents, and then those with fewer of its words. A reversal may keep hardly any of the old ones. */
  widely(claim: Claim): Precedent[] {
    const index = this.input.locator.precedents();
    const weaker = (claim.source === 'rewrite' ? [] : index.closest(queryOf(textOf(claim)).weights)).filter(
      ({ precedent }) => index.isInForce(precedent) && this.appliesHere(precedent),
    );
    return unique([...claim.older, ...this.unamended(weaker)].map(({ precedent }) => precedent));
  }

  /** With those that the pull request retires. Without them, a neighbour would pass for a replacement's subject. */
  private rankedFor(text: string): RankedPrecedent[] {
    const index = this.input.locator.precedents();
    return getOrSet(this.rankings, text, () =>
      index
        .rank(queryOf(text).weights)
        .filter(({ precedent }) => index.isInForce(precedent) || isEdited(precedent))
        .filter(({ precedent }) => !isNew(precedent) && this.appliesHere(precedent)),
    );
  }

  /** The accepted record that stood in this one's place, with the lines that are gone marked as its added ones. */
  private overwrittenBy({ file, record, line }: Precedent): Precedent | undefined {
    const old = this.input.baseRecords.byPath().get(this.input.diff.oldPath(file.path));
    if (!old || old.format === 'section') return undefined;
    const gone = addedLines(file.document, old.document);
    const before = recordsIn(old).find(
      (one) => one.layout === 'file' || one.title === record?.title || one.line === line,
    );
    if (before?.status !== 'in-force' || !this.input.baseRecords.isInForce(before)) return undefined;
    const precedent = recordPrecedent({ ...file, document: old.document, addedLines: gone }, before);
    return isEdited(precedent) ? precedent : undefined;
  }

  /** A precedent that the pull request edits, or says that it amends, is changed in the open. */
  private unamended(ranked: RankedPrecedent[]): RankedPrecedent[] {
    const notes = unique(
      this.written.flatMap(({ sentences }) => sentences.filter(({ isAdded }) => isAdded).map(({ block }) => block)),
    )
      .map(({ text }) => text)
      .concat(this.written.flatMap(({ file }) => file.document.frontMatterLines()))
      .filter((text) => AMENDS.test(text));
    const cited = notes
      .flatMap((text) => this.input.locator.head.records.citedIn(text))
      .flatMap(({ records }) => records);
    const isAmended = ({ record, file }: Precedent): boolean =>
      !!record &&
      (cited.includes(record) || (record.layout === 'file' && notes.some((text) => text.includes(nameOf(file.path)))));
    return ranked.filter(({ precedent }) => !isEdited(precedent) && !isAmended(precedent));
  }

  /** A rule of one package has no say over a change in another. */
  private appliesHere({ record, file }: Precedent): boolean {
    const folder = folderGuidedBy(file.path);
    return !!record || folder === '.' || [...this.input.diff.paths].some((path) => isInside(path, folder));
  }
}

export function textOf({ statements }: Claim): string {
  return statements.map(({ text }) => text).join(' ');
}

/** A dated note, such as "Amended on 2026-03-01: …", keeps the record's history in view. */
function tellsOfItsChange({ sentences }: Precedent): boolean {
  return sentences.some(({ isAdded, block: { text } }) => isAdded && AMENDS.test(text) && findDate(text) !== undefined);
}

function isEdited({ file, line, endLine }: Precedent): boolean {
  return hasAddedLine(file, { line, endLine });
}

/** A new entry in a log has lines that others have too, such as its status. So its choice is what tells. */
function isNew({ choice, sentences }: Precedent): boolean {
  return [...sentences.slice(0, 1), ...choice()].every(({ isAdded }) => isAdded);
}
