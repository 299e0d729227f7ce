import * as v from 'valibot';
import { MAX_OUTPUT_TOKENS, type Protocol, type Reply } from './protocol.js';

const choice = v.object({
  message: v.object({ content: v.nullish(v.string(), ''), refusal: v.nullish(v.string(), '') }),
  finish_reason: v.nullish(v.string(), ''),
});

const completion = v.object({
  choices: v.looseTuple([choice]),
  usage: v.nullish(v.object({ prompt_tokens: v.number(), completion_tokens: v.number() })),
});

const FAILURE_BY_REASON: Record<string, Reply['failure']> = { content_filter: 'refused', length: 'cut off' };

/** The Chat Completions API, with structured output. Many other servers offer it too. */
export const openai: Protocol = {
  defaultUrl: 'https://api.openai.com/v1',
  path: '/chat/completions',
  headers: (key) => ({ authorization: `Bearer ${key}` }),
  body: (model, { system, user, schema }) => ({
    model,
    max_completion_tokens: MAX_OUTPUT_TOKENS,
    messages: [
      { role: 'system', content: system },
      { role: 'user', content: user },
    ],
    response_format: { type: 'json_schema', json_schema: { name: 'answer', strict: true, schema } },
  }),
  read(response) {
    const { choices, usage } = v.parse(completion, response);
    const [{ message, finish_reason: reason }] = choices;
    const failure = message.refusal === '' ? FAILURE_BY_REASON[reason] : 'refused';
    return {
      text: message.content,
      failure,
      inputTokens: usage?.prompt_tokens,
      outputTokens: usage?.completion_tokens,
    };
  },
};
