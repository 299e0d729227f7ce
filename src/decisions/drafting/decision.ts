import type { TextEdit } from '../../core/text/edits.js';
import type { LocatedDecision } from '../search/locator.js';
import type { Proposal } from './new-record.js';

/** It has no proposal if it is recorded already. */
export type Decision = LocatedDecision & Partial<Proposal>;

/** All that records a decision. */
export function editsFor({ proposal, alongside = [] }: Partial<Proposal>): TextEdit[] {
  return proposal ? [proposal, ...alongside] : [];
}
