// The flags that set up the optional judge.
import type { ParseArgsConfig } from 'node:util';
import type { Judge } from '../decisions/judge/judge.js';
import type { Terminal } from './terminal.js';

export const JUDGE_OPTIONS = {
  'judge-provider': { type: 'string', default: '' },
  'judge-model': { type: 'string', default: '' },
  'judge-url': { type: 'string', default: '' },
  'judge-max-tokens': { type: 'string', default: '' },
  'judge-timeout': { type: 'string', default: '' },
} satisfies ParseArgsConfig['options'];

export async function judgeFrom(
  values: Record<keyof typeof JUDGE_OPTIONS, string>,
  { env }: Terminal,
): Promise<Judge | undefined> {
  const { 'judge-provider': provider, 'judge-model': model, 'judge-url': url } = values;
  if (!provider && !model && !url) return undefined;
  const { 'judge-max-tokens': maxTokens, 'judge-timeout': timeoutSeconds } = values;
  const { judgeFor } = await import('../adapters/judge/index.js');
  return judgeFor({ provider, model, url, maxTokens, timeoutSeconds, key: env.COLD_START_JUDGE_KEY ?? '' }, fetch, env);
}
