import type { Context } from '../model/context.js';
import { recordsIn } from '../records/catalogue.js';
import { namingPath } from '../records/names.js';
import { isTemplateText, substanceOf } from '../records/template-text.js';
import type { DecisionRecord } from '../records/types.js';
import { code } from '../text/phrases.js';
import { sentencesOf } from '../text/sentences.js';
import { folderOf } from '../util/paths.js';
import type { Check, Observation } from './types.js';

const REASON =
  /\b(because|since|so that|so as|in order to|due to|given that|to (avoid|keep|prevent|allow|make|let|reduce|achieve)|why|reason|rationale|otherwise|weil|parce que|porque)\b|[,;] so\b|ため|ので|因为|потому/i;
const WORDS_ENOUGH_FOR_A_REASON = 20;
const RECORDS_THAT_SET_A_HABIT = 2;

export const recordQuality: Check = {
  id: 'record-quality',
  item: 'decisions',
  severity: 'warning',
  summary: 'A new record without a date or a reason, or with template text left in',
  review: (context) => newRecords(context).flatMap((record) => faultsOf(record, context)),
};

function newRecords({ head, base, changes, locator }: Context): DecisionRecord[] {
  return locator.sources.flatMap(({ path, added }) => {
    const file = added.size > 0 ? head.records.byPath().get(path) : undefined;
    if (!file) return [];
    if (file.format === 'single' || file.format === 'kep')
      return base.snapshot.tree.isFile(changes.origin(path)) ? [] : recordsIn(file);
    // In a log, loose prose around the entries is no record, and an edited entry is not a new one.
    return recordsIn(file).filter(
      (record) =>
        (record.shape !== 'line' || record.date) &&
        (file.format === 'log' || record.date) &&
        record.blocks.every((block) => added.has(block.line)),
    );
  });
}

function faultsOf(record: DecisionRecord, context: Context): Observation[] {
  const { path, line, title, shape } = record;
  const fault = (kind: string, message: string, fix: string, at = line): Observation => ({
    kind,
    subject: shape === 'file' ? '' : title,
    path,
    line: at,
    message,
    fix,
  });
  const leftover = record.blocks.find(isTemplateText);
  if (leftover)
    return [
      fault(
        'template',
        `This record still has template text: ${code(leftover.text, 80)}.`,
        'Fill it in, or remove it.',
        leftover.line,
      ),
    ];
  return [
    ...(record.date === undefined && !othersAreUndated(record, context)
      ? [
          fault(
            'no-date',
            'This record has no date, so a later reader cannot tell what came first.',
            `Add \`Date: ${context.date}\`.`,
          ),
        ]
      : []),
    ...(hasReason(record)
      ? []
      : [
          fault(
            'no-reason',
            'This record gives no reason, so a later session cannot tell whether it still holds.',
            'Add a sentence that says why.',
          ),
        ]),
  ];
}

/** Some formats have no date, and a record that follows its neighbours is no fault. */
function othersAreUndated({ path }: DecisionRecord, { base }: Context): boolean {
  const others = base.records.files
    .filter((file) => folderOf(namingPath(file.path)) === folderOf(namingPath(path)))
    .slice(-RECORDS_THAT_SET_A_HABIT)
    .flatMap(recordsIn)
    .slice(-RECORDS_THAT_SET_A_HABIT);
  return others.length === RECORDS_THAT_SET_A_HABIT && others.every((other) => other.date === undefined);
}

function hasReason(record: DecisionRecord): boolean {
  const { cells, columns } = record.shape === 'row' ? (record.blocks[0] ?? {}) : {};
  if (cells?.some((cell, index) => cell !== '' && /why|reason|rationale|context|notes/i.test(columns?.[index] ?? '')))
    return true;
  const sentences = substanceOf(record)
    .flatMap(sentencesOf)
    .map(({ text }) => text)
    .filter((text) => !text.startsWith('Decided in <'));
  const text = sentences.join(' ');
  return (
    sentences.length > 1 ||
    REASON.test(text) ||
    /[a-z]: \S|\(.{12,400}\)| [—–] /.test(text.slice(20)) ||
    text.split(' ').length >= WORDS_ENOUGH_FOR_A_REASON
  );
}
