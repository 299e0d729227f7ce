import type { File } from '../text/document.js';
import type { Block } from '../text/markdown.js';

/** An undecided or unknown status counts as in force: the decision is written down. */
export type Standing = 'in-force' | 'superseded' | 'rejected';

export interface RecordFile extends File {
  /** `section` is a decision log inside an instruction file. */
  format: 'single' | 'kep' | 'log' | 'section';
  /** The `kep.yaml` beside a KEP. */
  metadata?: File;
}

export interface DecisionRecord extends File {
  shape: 'file' | 'heading' | 'line' | 'row';
  title: string;
  line: number;
  endLine: number;
  blocks: Block[];
  standing: Standing;
  date: string | undefined;
}
