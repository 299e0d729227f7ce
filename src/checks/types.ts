import type { Context } from '../model/context.js';
import type { RepositoryModel } from '../model/repository.js';
import type { Proposal } from '../records/propose.js';
import type { CheckId } from './ids.js';

export type Severity = 'error' | 'warning' | 'notice';

export type ItemId =
  'instructions' | 'budget' | 'decisions' | 'commands' | 'references' | 'shared' | 'rationale' | 'handoff' | 'upkeep';

/** What a check saw, before policy says what it means for the pull request. */
export interface Observation {
  /** With the check and the path, these two are a finding's identity. Neither may hold a line number or a size. */
  kind: string;
  subject?: string;
  /** Null for a finding about the body, or about the repository as a whole. */
  path: string | null;
  line: number | null;
  /** What is wrong and why it matters. Markdown, with text from the repository only in code spans. */
  message: string;
  fix: string;
  /** The check's own severity, if left out. */
  severity?: Severity;
  /** A size. An old finding counts as introduced if this grew. */
  measure?: number;
  /** Set by a review that has compared the base and the head itself. */
  isOld?: boolean;
  /** The author's words that it is about. */
  quote?: string;
  /** Further lines of evidence, in Markdown like the message. */
  details?: string[];
  paste?: Proposal;
  /** What the whole line should become, where that is certain. */
  suggestion?: string;
  /** The checklist item, if it is not the check's own. */
  item?: ItemId;
}

export interface Check {
  id: CheckId;
  item: ItemId | null;
  severity: Severity;
  summary: string;
  /** Finds faults in one commit. It runs on the base too, which tells what the pull request introduced. */
  inspect?: (model: RepositoryModel, context: Context) => Observation[];
  /** Finds faults in the change itself. */
  review?: (context: Context) => Observation[];
}
