import type { Proposal } from '../records/propose.js';

export interface Place {
  path: string;
  line: number;
}

/** A decision as the body states it. */
export interface Statement {
  text: string;
  line: number;
  endLine: number;
  source: 'marked' | 'inferred' | 'judged';
  /** The author's words next to it, if they give its reason. */
  context: string;
  recordedIn?: string;
}

export interface Whereabouts {
  status: 'recorded' | 'elsewhere' | 'missing';
  where: Place[];
  /** For a missing one, the passage that came closest. */
  nearest?: Place & { text: string };
  /** What was wrong with its `Recorded-in:` line, or where that pointed outside the repository. */
  remark?: string;
}

export interface Decision extends Statement, Whereabouts {
  proposal?: Proposal;
}
