import { closest } from 'fastest-levenshtein';
import * as v from 'valibot';
import { messageOf } from '../errors.js';
import { decode, splitLines } from '../text/decode.js';
import { parseYaml } from '../text/front-matter.js';
import { code } from '../text/phrases.js';
import { configSchema, keysUnder, type Config } from './schema.js';

export const DEFAULT_CONFIG_PATH = '.github/cold-start.yml';
const LONGEST_KEY = 60;

export interface ConfigFault {
  problem: string;
  line: number;
}

export function defaultConfig(): Config {
  return v.parse(configSchema, {});
}

export function parseConfig(bytes: Uint8Array): { config: Config } | ConfigFault {
  const text = decode(bytes);
  let values: unknown;
  try {
    values = parseYaml(text) ?? {};
  } catch (error) {
    const message = messageOf(error).replace(/:$/, '');
    return {
      problem: `it is not valid YAML (${code(message)})`,
      line: Number(/at line (\d+)/.exec(message)?.[1] ?? 1),
    };
  }
  if (Array.isArray(values)) return { problem: 'it must be keys and values, not a list', line: 1 };
  const result = v.safeParse(configSchema, values, { abortEarly: true });
  if (result.success) return { config: result.output };
  const [issue] = result.issues;
  const keys = (issue.path ?? []).map((item) => item.key);
  const lastKey = keys.findLast((key) => typeof key === 'string') ?? '';
  const line = splitLines(text).findIndex((source) => source.includes(`${lastKey}:`)) + 1;
  return { problem: describe(issue, keys), line: Math.max(line, 1) };
}

function describe(issue: v.BaseIssue<unknown>, keys: unknown[]): string {
  const name = keys.length === 0 ? 'it' : code(keys.join('.'));
  if (issue.type !== 'strict_object') {
    const wanted = issue.type === 'picklist' ? `one of ${issue.expected ?? ''}` : issue.message;
    return `${name} must be ${wanted}, not ${code(JSON.stringify(issue.input))}`;
  }
  if (issue.expected === 'never') {
    const nearest = closest(String(keys.at(-1)).slice(0, LONGEST_KEY), keysUnder(keys.slice(0, -1)));
    return `${name} is not a known key; the nearest is ${code(nearest)}`;
  }
  return issue.expected === 'Object' ? `${name} must be keys and values` : `${name} is missing`;
}
