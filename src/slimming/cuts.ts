// One way to shorten a section, with what it saves and loses.
import type { Block } from '../core/text/markdown.js';
import type { Unit } from '../instructions/loading/sent-text.js';
import type { Body } from './bodies.js';
import type { Dependant } from './dependants.js';
import type { Pointer } from './pointer.js';

/** A block that leaves, and the text that it is part of. */
export interface Taken {
  block: Block;
  body: Body;
}

export interface Cut extends Body {
  taken: Taken[];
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
  /** How many paragraphs and items with a rule leave, how many of those are repeated under the pointer, and how many firm ones are not. */
  rules: { moved: number; quoted: number; hidden: number };
  /** What cites the text that leaves. */
  dependants: Dependant[];
}

export type UnweighedCut = Omit<Cut, 'loss'>;
