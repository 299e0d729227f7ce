// Kubernetes enhancement proposals: a folder with the text in README.md and the status in kep.yaml.
import { findDate } from '../../core/text/dates.js';
import { rawField } from '../../core/text/front-matter.js';
import { readSingle } from './single-file.js';
import { parseStatus } from './status.js';
import type { DecisionRecord, RecordFile } from './types.js';

export function readKep(file: RecordFile): DecisionRecord {
  const field = (key: string): string | undefined => rawField(file.metadata?.document.lines() ?? [], key);
  return {
    ...readSingle(file),
    status: parseStatus(field('status')?.replace(/#.*/, '')),
    date: findDate(field('creation-date') ?? ''),
  };
}
