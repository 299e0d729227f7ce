import { oneOf } from '../../config/option-values.js';
import { InputError } from '../../core/errors.js';
import type { Judge } from '../../decisions/judge/judge.js';
import { JudgeClient } from './client.js';
import { PROVIDERS, type Fetch, type JudgeSettings } from './settings.js';

/** Validates the user's settings, and gives a client for that provider. Undefined if no provider is set. */
export function judgeFor(given: Record<keyof JudgeSettings, string>, fetch: Fetch): Judge | undefined {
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
  return new JudgeClient({ ...given, provider, key: given.key.trim() }, fetch);
}
