import * as v from 'valibot';
import { lazy } from '../../core/memo.js';
import { JudgeError, type Judge } from '../../decisions/judge/judge.js';
import type { Question } from '../../decisions/judge/questions.js';
import { anthropic } from './anthropic.js';
import { openai } from './openai.js';
import type { Fetch, JudgeSettings } from './settings.js';

/** The time allowed for both requests together. After it, the check goes on with offline inference. */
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
    const endpoint = (url || protocol.defaultUrl).replace(/\/$/, '') + protocol.path;
    const text = await this.post(endpoint, protocol.headers(key), protocol.body(model, question));
    const reply = parseOrFail(() => protocol.read(JSON.parse(text)));
    this.usage.inputTokens += reply.inputTokens ?? 0;
    this.usage.outputTokens += reply.outputTokens ?? 0;
    if (reply.failure)
      throw new JudgeError(reply.failure === 'refused' ? 'the model refused to answer' : 'its answer was cut off');
    // Some compatible servers ignore the schema, and their models wrap the JSON in a code fence.
    return parseOrFail(() => v.parse(shape, JSON.parse(reply.text.trim().replace(/^```(json)?|```$/g, ''))));
  }

  private async post(url: string, headers: Record<string, string>, body: object): Promise<string> {
    this.usage.requests += 1;
    try {
      const response = await this.fetch(url, {
        method: 'POST',
        headers: { ...headers, 'content-type': 'application/json' },
        body: JSON.stringify(body),
        signal: this.deadline(),
        // Following a redirect could send the key to another host.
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

function parseOrFail<Value>(read: () => Value): Value {
  try {
    return read();
  } catch {
    throw new JudgeError('its answer was malformed');
  }
}
