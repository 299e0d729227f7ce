import { vi } from 'vitest';
import { readEncoder } from '../../src/adapters/encoder/read.js';
import { lazy } from '../../src/core/memo.js';
import type { Encoder } from '../../src/decisions/inference/encoder.js';

/** The shipped encoder. Tests run without one unless they pass this as `options.loadEncoder`. */
export const loadEncoder = lazy(() => readEncoder('model'));

/** One that gives set scores, and records its calls. */
export function encoderGiving(score: number, oddsOfReversal = -9) {
  const encoder = {
    rate: vi.fn<Encoder['rate']>(() => score),
    compare: vi.fn<Encoder['compare']>(() => oddsOfReversal),
  };
  return { encoder, loadEncoder: vi.fn(async () => encoder) };
}
