import type { TextFile } from '../../core/text/document.js';
import type { Block } from '../../core/text/markdown.js';

/** A missing or unknown status counts as in force, and so does a record that is replaced only in part. */
export type RecordStatus = 'in-force' | 'proposed' | 'superseded' | 'rejected';

export interface RecordFile extends TextFile {
  /** `single` and `kep` hold one decision, and `log` many. `section` is a log inside an instruction file. */
  format: 'single' | 'kep' | 'log' | 'section';
  /** The `kep.yaml` beside a KEP. */
  metadata?: TextFile;
  /** What the folder's index says, if that ends the record. It counts only if the record states no status itself. */
  listedStatus?: string;
}

/** One recorded decision: a whole file, or one entry of a log. */
export interface DecisionRecord extends TextFile {
  layout: 'file' | 'heading' | 'line' | 'row';
  title: string;
  line: number;
  endLine: number;
  blocks: Block[];
  status: RecordStatus;
  date: string | undefined;
}
