// Kubernetes enhancement proposals: a folder with the text in README.md and the status in kep.yaml.
import { findDate } from '../../text/dates.js';
import { rawField } from '../../text/front-matter.js';
import { standingOf } from '../status.js';
import type { DecisionRecord, RecordFile } from '../types.js';
import { readSingle } from './single.js';

export function readKep(file: RecordFile): DecisionRecord {
  const field = (key: string): string | undefined => rawField(file.metadata?.document.lines() ?? [], key);
  return {
    ...readSingle(file),
    standing: standingOf(field('status')?.replace(/#.*/, '')),
    date: findDate(field('creation-date') ?? ''),
  };
}
