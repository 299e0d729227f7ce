// The judge is an optional language model that reads decisions. It answers only with line numbers and
// passage ids, so no text that it writes can reach the report.
import type * as v from 'valibot';
import { code, count, formatNumber } from '../../core/text/format.js';
import type { Question } from './questions.js';

/** A language model that can be asked questions. `adapters/judge` implements it for each provider. */
export interface Judge {
  model: string;
  usage: { requests: number; inputTokens: number; outputTokens: number };
  /** Throws a JudgeError unless the model gives an answer of this shape. */
  ask: <Answer>(question: Question, shape: v.GenericSchema<Answer>) => Promise<Answer>;
}

/** Its message never quotes the server's response or a program's output, which could contain the API key. */
export class JudgeError extends Error {}

/** The model's name, and what it has used since `before`. */
export function withUsage({ model, usage }: Judge, before?: Judge['usage']): string {
  const used = (key: keyof Judge['usage']): number => usage[key] - (before?.[key] ?? 0);
  const tokens = `${formatNumber(used('inputTokens'))} tokens in and ${formatNumber(used('outputTokens'))} out`;
  return `${code(model)} (${count(used('requests'), 'request')}, ${tokens})`;
}
