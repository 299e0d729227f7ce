import { oneOf } from '../config/values.js';
import type { Judge } from '../decisions/find.js';
import { InputError } from '../errors.js';

export const PROVIDERS = ['anthropic', 'openai'] as const;

/** These come from flags or inputs alone. A file in the repository must never choose where a key is sent. */
export interface JudgeSettings {
  provider: (typeof PROVIDERS)[number];
  model: string;
  /** Empty for the provider's own. */
  url: string;
  key: string;
}

export type Fetch = (
  url: string,
  init: { method: string; headers: Record<string, string>; body: string; signal: AbortSignal; redirect: 'error' },
) => Promise<Pick<Response, 'ok' | 'status' | 'text'>>;

/** Undefined if no provider is set, and then none of the judge's code is loaded. */
export async function judgeFor(given: Record<keyof JudgeSettings, string>, fetch: Fetch): Promise<Judge | undefined> {
  if (given.provider === '') {
    if (given.model !== '' || given.url !== '')
      throw new InputError('A judge model or URL is set, but no provider. Set judge-provider too.');
    return undefined;
  }
  const provider = oneOf('judge-provider', given.provider, PROVIDERS);
  if (given.model === '') throw new InputError("The judge needs a model. Set judge-model to one of the provider's.");
  if (given.url !== '' && !(URL.canParse(given.url) && /^https?:\/\/[^@]*$/.test(given.url))) {
    throw new InputError(
      "judge-url is not a plain http or https address. Give the provider's base URL, without a password.",
    );
  }
  const { createJudge } = await import('./judge.js');
  return createJudge({ ...given, provider, key: given.key.trim() }, fetch);
}
