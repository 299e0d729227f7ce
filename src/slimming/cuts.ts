// One way to shorten a section, with what it saves and loses.
import { sum, unique } from '../core/collections.js';
import type { Unit } from '../instructions/loading/sent-text.js';
import type { Body } from './bodies.js';
import type { Dependant } from './dependants.js';
import { LOSS_OF } from './loss.js';
import type { Pointer } from './pointer.js';
import { savingOf } from './saving.js';

export interface Cut extends Body {
  /** The lines that the new place gets. Those that are not removed stand in both files. */
  copied: number[];
  removed: ReadonlySet<number>;
  pointer: Pointer;
  /** The line after which the pointer stands, unless it is listed. */
  pointerAfter: number;
  isWhole: boolean;
  /** Less the pointer. */
  saving: Record<Unit, number>;
  loss: number;
  /** How many paragraphs and items with a rule leave, and how many of those are repeated under the pointer. */
  rules: { moved: number; quoted: number };
  /** What relies on the text that leaves. */
  dependants: Dependant[];
}

/** In lines or in characters. It takes more to be worth the risk of hiding a rule. */
const WORTH_A_MOVE = { facts: { lines: 4, characters: 400 }, rules: { lines: 7, characters: 700 } };

/** Undefined if it saves too little. */
export function completed(body: Body, cut: Omit<Cut, keyof Body | 'saving'>): Cut | undefined {
  const saving = savingOf(cut, body.file.document);
  const { lines, characters } = WORTH_A_MOVE[cut.rules.moved > 0 ? 'rules' : 'facts'];
  if (saving.character <= 0 || (saving.line < lines && saving.character < characters)) return undefined;
  const dependants = body.dependants.filter(({ line }) => cut.removed.has(line));
  const loss = cut.loss + sum(unique(dependants.map(({ kind }) => kind)), (kind) => LOSS_OF[kind]);
  return { ...body, ...cut, saving, dependants, loss };
}
