import type { Question } from '../../decisions/judge/questions.js';

export interface Reply {
  text: string;
  /** Why the model gave no whole answer, if it did not. */
  fault: 'refused' | 'cut off' | undefined;
  inputTokens: number;
  outputTokens: number;
}

export interface Protocol {
  defaultUrl: string;
  path: string;
  headers: (key: string) => Record<string, string>;
  body: (model: string, question: Question) => object;
  /** Throws if the response has another shape. */
  read: (response: unknown) => Reply;
}

/** An answer takes a few dozen. The rest is room for models that reason first. */
export const MAX_OUTPUT_TOKENS = 4_096;
