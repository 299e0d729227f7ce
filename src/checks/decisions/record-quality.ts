import type { Change } from '../../change/change.js';
import { nameOf } from '../../core/paths.js';
import { hasRoughDate } from '../../core/text/dates.js';
import { code } from '../../core/text/format.js';
import { replaceCodeSpans } from '../../core/text/markdown.js';
import { sentencesOf } from '../../core/text/sentences.js';
import { folderOfRecord, isDatedName } from '../../decisions/records/names.js';
import { recordsIn, type RecordSet } from '../../decisions/records/record-set.js';
import { beforeSourceLink } from '../../decisions/records/source-link.js';
import { hasEnded } from '../../decisions/records/status.js';
import { contentBlocksOf, isOpenPoint, isTemplateText } from '../../decisions/records/template-text.js';
import type { DecisionRecord } from '../../decisions/records/types.js';
import type { Check, Observation } from '../common/check.js';

const REASON =
  /\b(because|since|so that|so as|in order to|due to|given that|to (avoid|keep|prevent|allow|make|let|reduce|achieve)|why|reason|rationale|otherwise|weil|parce que|porque)\b|[,;] so\b|ため|ので|因为|потому/i;
/** A colon, a long aside in brackets or a dash, which often brings in a reason without any of those words. */
const EXPLANATION = /[a-z]: \S|\(.{12,400}\)| [—–] /;
/** A colon this early only ends a date or a label. */
const LABEL_CHARACTERS = 20;
const WORDS_ENOUGH_FOR_A_REASON = 20;
/** More new records than this were copied from elsewhere, and are not the author's to mend. */
const MOST_WRITTEN_AT_ONCE = 10;
/** A section that tells how to write entries. */
const ABOUT_THE_LOG = /^\W*(\w+ )?(format|template|how to\b.*)\W*$/i;
const DATE_LINES = 15;
const RECORDS_THAT_SET_A_CONVENTION = 3;

export const recordQuality: Check = {
  id: 'record-quality',
  severity: 'warning',
  summary: 'A new record without a date or a reason, or with template text left in',
  checkChange(change) {
    const added = newRecords(change);
    if (added.length > MOST_WRITTEN_AT_ONCE) return [];
    // Several new records that all leave the date out do so on purpose.
    const areAllUndated = added.length > 1 && added.every((record) => record.date === undefined);
    return added.flatMap((record) =>
      problemsOf(record, !areAllUndated && othersStateDates(record, change.base.records), change.date),
    );
  },
};

function newRecords(change: Pick<Change, 'head' | 'base' | 'diff' | 'locator'>): DecisionRecord[] {
  const { head, base, diff, locator } = change;
  return locator.files.flatMap(({ path, addedLines }) => {
    const file = addedLines.size > 0 ? head.records.byPath().get(path) : undefined;
    if (!file) return [];
    if (file.format === 'single' || file.format === 'kep')
      return base.snapshot.tree.isFile(diff.oldPath(path)) ? [] : recordsIn(file);
    // In a file of many records, undated prose around the entries is not a record, and an edited entry is not new.
    return recordsIn(file).filter(
      (record) =>
        (record.layout !== 'line' || record.date) &&
        (file.format === 'log' || record.date) &&
        !ABOUT_THE_LOG.test(record.title) &&
        record.blocks.every((block) => addedLines.has(block.line)),
    );
  });
}

function problemsOf(record: DecisionRecord, needsDate: boolean, date: string): Observation[] {
  const about = { subject: record.layout === 'file' ? '' : record.title, path: record.path, line: record.line };
  const leftover = record.blocks.find((block) => isTemplateText(block) && !isOpenPoint(block));
  if (leftover) {
    const problem = `This record still has template text: ${code(leftover.text, 80)}.`;
    return [{ ...about, kind: 'template', line: leftover.line, problem, fix: 'Fill it in, or remove it.' }];
  }
  const observations: Observation[] = [];
  if (needsDate && record.date === undefined && !statesDate(record)) {
    const problem = 'This record has no date, so a later reader cannot tell what came first.';
    observations.push({ ...about, kind: 'no-date', problem, fix: `Add \`Date: ${date}\`.` });
  }
  if (!hasEnded(record.status) && !hasReason(record)) {
    const problem = 'This record gives no reason, so a later session cannot tell whether it still holds.';
    observations.push({ ...about, kind: 'no-reason', problem, fix: 'Add a sentence that says why.' });
  }
  return observations;
}

/** Some teams do not date their records. A new one needs a date only if the latest ones before it state theirs. */
function othersStateDates({ path, layout }: DecisionRecord, olderRecords: RecordSet): boolean {
  const folder = folderOfRecord(path);
  const singles = olderRecords.files.filter((file) => file.format === 'single');
  const beside = singles.filter((file) => folderOfRecord(file.path) === folder);
  const [log] = olderRecords.files.filter((file) => file.path === path);
  // A log may have its newest entries at either end.
  if (layout !== 'file')
    return log !== undefined && recordsIn(log).filter(statesDate).length * 2 > recordsIn(log).length;
  const latest = (beside.length > 0 ? beside : singles).slice(-RECORDS_THAT_SET_A_CONVENTION).flatMap(recordsIn);
  return latest.length > 0 && latest.every(statesDate);
}

/** A date further down is that of some event, and sets no convention. */
function statesDate({ path, document, line, endLine }: DecisionRecord): boolean {
  const top = document.lines().slice(line - 1, Math.min(endLine, line + DATE_LINES));
  return isDatedName(nameOf(path)) || hasRoughDate(replaceCodeSpans(top.join('\n'), () => ''));
}

function hasReason(record: DecisionRecord): boolean {
  const { cells, columns } = record.layout === 'row' ? (record.blocks[0] ?? {}) : {};
  if (cells?.some((cell, index) => cell !== '' && /why|reason|rationale|context|notes/i.test(columns?.[index] ?? '')))
    return true;
  const sentences = contentBlocksOf(record)
    .flatMap(sentencesOf)
    .map(({ text }) => text)
    .filter((text) => beforeSourceLink(text) !== '');
  const text = sentences.join(' ');
  return (
    sentences.length > 1 ||
    REASON.test(text) ||
    EXPLANATION.test(text.slice(LABEL_CHARACTERS)) ||
    text.split(' ').length >= WORDS_ENOUGH_FOR_A_REASON
  );
}
