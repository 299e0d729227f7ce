import * as v from 'valibot';
import { lazy } from '../../core/memo.js';
import { JudgeError, type Judge } from '../../decisions/judge/judge.js';
import type { Question } from '../../decisions/judge/questions.js';
import { anthropic } from './anthropic.js';
import { openai } from './openai.js';
import type { Fetch, JudgeSettings } from './settings.js';

/** For both requests together, so that a fall-back comes within 45 seconds. */
const DEADLINE_MILLISECONDS = 40_000;

export class JudgeClient implements Judge {
  readonly model: string;
  readonly usage = { requests: 0, inputTokens: 0, outputTokens: 0 };
  private readonly deadline = lazy(() => AbortSignal.timeout(DEADLINE_MILLISECONDS));

  constructor(
    private readonly settings: JudgeSettings,
    private readonly fetch: Fetch,
  ) {
    this.model = settings.model;
  }

  async ask<Answer>(question: Question, shape: v.GenericSchema<Answer>): Promise<Answer> {
    const { provider, model, url, key } = this.settings;
    if (key === '') throw new JudgeError('there is no key, as on a pull request from a fork');
    const protocol = { anthropic, openai }[provider];
    const text = await this.post(
      (url || protocol.defaultUrl).replace(/\/$/, '') + protocol.path,
      protocol.headers(key),
      protocol.body(model, question),
    );
    const reply = wellFormed(() => protocol.read(JSON.parse(text)));
    this.usage.inputTokens += reply.inputTokens;
    this.usage.outputTokens += reply.outputTokens;
    if (reply.fault)
      throw new JudgeError(reply.fault === 'refused' ? 'the model refused to answer' : 'its answer was cut off');
    // Some compatible servers ignore the schema, and their models fence the JSON.
    return wellFormed(() => v.parse(shape, JSON.parse(reply.text.trim().replace(/^```(json)?|```$/g, ''))));
  }

  private async post(url: string, headers: Record<string, string>, body: object): Promise<string> {
    this.usage.requests += 1;
    try {
      // A redirect could carry the key to another host.
      const response = await this.fetch(url, {
        method: 'POST',
        headers: { ...headers, 'content-type': 'application/json' },
        body: JSON.stringify(body),
        signal: this.deadline(),
        redirect: 'error',
      });
      const text = await response.text();
      if (!response.ok) throw new JudgeError(`the server answered ${response.status}${HINTS[response.status] ?? ''}`);
      return text;
    } catch (error) {
      if (error instanceof JudgeError) throw error;
      throw new JudgeError(this.deadline().aborted ? 'it timed out' : 'the server could not be reached');
    }
  }
}

const HINTS: Record<number, string> = {
  400: '; check that the model supports structured output',
  401: '; check the key',
  404: '; check the model and the base URL',
  429: ', a rate limit',
};

function wellFormed<Value>(read: () => Value): Value {
  try {
    return read();
  } catch {
    throw new JudgeError('its answer was malformed');
  }
}
