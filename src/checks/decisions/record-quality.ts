import type { Change } from '../../change/change.js';
import { folderOf } from '../../core/paths.js';
import { code } from '../../core/text/format.js';
import { sentencesOf } from '../../core/text/sentences.js';
import { pathWithRecordName } from '../../decisions/records/names.js';
import { recordsIn, type RecordSet } from '../../decisions/records/record-set.js';
import { beforeSourceLink } from '../../decisions/records/source-link.js';
import { contentBlocksOf, isTemplateText } from '../../decisions/records/template-text.js';
import type { DecisionRecord } from '../../decisions/records/types.js';
import type { Check, Observation } from '../common/check.js';

const REASON =
  /\b(because|since|so that|so as|in order to|due to|given that|to (avoid|keep|prevent|allow|make|let|reduce|achieve)|why|reason|rationale|otherwise|weil|parce que|porque)\b|[,;] so\b|ため|ので|因为|потому/i;
const WORDS_ENOUGH_FOR_A_REASON = 20;
const RECORDS_THAT_SET_A_HABIT = 2;

export const recordQuality: Check = {
  id: 'record-quality',
  severity: 'warning',
  summary: 'A new record without a date or a reason, or with template text left in',
  checkChange: (change) => newRecords(change).flatMap((record) => faultsOf(record, change.base.records, change.date)),
};

function newRecords({
  head,
  base,
  diff,
  locator,
}: Pick<Change, 'head' | 'base' | 'diff' | 'locator'>): DecisionRecord[] {
  return locator.files.flatMap(({ path, addedLines }) => {
    const file = addedLines.size > 0 ? head.records.byPath().get(path) : undefined;
    if (!file) return [];
    if (file.format === 'single' || file.format === 'kep')
      return base.snapshot.tree.isFile(diff.oldPath(path)) ? [] : recordsIn(file);
    // In a log, loose prose around the entries is no record, and an edited entry is not a new one.
    return recordsIn(file).filter(
      (record) =>
        (record.layout !== 'line' || record.date) &&
        (file.format === 'log' || record.date) &&
        record.blocks.every((block) => addedLines.has(block.line)),
    );
  });
}

function faultsOf(record: DecisionRecord, olderRecords: RecordSet, date: string): Observation[] {
  const about = { subject: record.layout === 'file' ? '' : record.title, path: record.path, line: record.line };
  const leftover = record.blocks.find(isTemplateText);
  if (leftover) {
    const problem = `This record still has template text: ${code(leftover.text, 80)}.`;
    return [{ ...about, kind: 'template', line: leftover.line, problem, fix: 'Fill it in, or remove it.' }];
  }
  const observations: Observation[] = [];
  if (record.date === undefined && !othersAreUndated(record, olderRecords)) {
    const problem = 'This record has no date, so a later reader cannot tell what came first.';
    observations.push({ ...about, kind: 'no-date', problem, fix: `Add \`Date: ${date}\`.` });
  }
  if (!hasReason(record)) {
    const problem = 'This record gives no reason, so a later session cannot tell whether it still holds.';
    observations.push({ ...about, kind: 'no-reason', problem, fix: 'Add a sentence that says why.' });
  }
  return observations;
}

/** Some formats have no date, and a record that follows its neighbours is no fault. */
function othersAreUndated({ path }: DecisionRecord, olderRecords: RecordSet): boolean {
  const others = olderRecords.files
    .filter((file) => folderOf(pathWithRecordName(file.path)) === folderOf(pathWithRecordName(path)))
    .slice(-RECORDS_THAT_SET_A_HABIT)
    .flatMap(recordsIn)
    .slice(-RECORDS_THAT_SET_A_HABIT);
  return others.length === RECORDS_THAT_SET_A_HABIT && others.every((other) => other.date === undefined);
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
    /[a-z]: \S|\(.{12,400}\)| [—–] /.test(text.slice(20)) ||
    text.split(' ').length >= WORDS_ENOUGH_FOR_A_REASON
  );
}
