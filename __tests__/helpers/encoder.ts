import { vi } from 'vitest';
import { readEncoder } from '../../src/adapters/encoder/read.js';
import { lazy } from '../../src/core/memo.js';
import type { Encoder, Relations } from '../../src/decisions/inference/encoder.js';

/** The shipped encoder. Tests run without one unless they pass this as `options.loadEncoder`. */
export const loadEncoder = lazy(() => readEncoder('model'));

/** One that gives set scores, and records its calls. */
export function encoderGiving(score: number, relations: Partial<Relations> = {}) {
  const encoder = {
    rate: vi.fn<Encoder['rate']>(() => score),
    compare: vi.fn<Encoder['compare']>(() => ({ reverses: -9, restates: -9, ...relations })),
  };
  return { encoder, loadEncoder: vi.fn(async () => encoder) };
}
