import type { Question } from '../../decisions/judge/questions.js';

export interface Reply {
  text: string;
  /** Set if the model gave no complete answer. */
  failure: 'refused' | 'cut off' | undefined;
  inputTokens: number | undefined;
  outputTokens: number | undefined;
}

/** How to call one provider's HTTP API. */
export interface Protocol {
  defaultUrl: string;
  path: string;
  headers: (key: string) => Record<string, string>;
  body: (model: string, question: Question) => object;
  /** Throws if the response has another shape. */
  read: (response: unknown) => Reply;
}

/** An answer takes a few dozen tokens. The rest is room for models that reason first. */
export const MAX_OUTPUT_TOKENS = 4_096;
