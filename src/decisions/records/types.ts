import type { TextFile } from '../../core/text/document.js';
import type { Block } from '../../core/text/markdown.js';

/** An undecided or unknown status counts as in force: the decision is written down. */
export type RecordStatus = 'in-force' | 'superseded' | 'rejected';

export interface RecordFile extends TextFile {
  /** `section` is a decision log inside an instruction file. */
  format: 'single' | 'kep' | 'log' | 'section';
  /** The `kep.yaml` beside a KEP. */
  metadata?: TextFile;
}

export interface DecisionRecord extends TextFile {
  layout: 'file' | 'heading' | 'line' | 'row';
  title: string;
  line: number;
  endLine: number;
  blocks: Block[];
  status: RecordStatus;
  date: string | undefined;
}
