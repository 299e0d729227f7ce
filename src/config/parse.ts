import { closest } from 'fastest-levenshtein';
import * as v from 'valibot';
import { decode, splitLines } from '../core/text/decode.js';
import { code } from '../core/text/format.js';
import { parseYaml, yamlErrorOf } from '../core/text/yaml.js';
import { configSchemaFor, keysUnder, type Config, type KnownIds } from './schema.js';

/** An unknown key is cut to this length, so that the search for the nearest known one stays quick. */
const MAX_KEY_CHARACTERS = 60;

export interface ConfigProblem {
  problem: string;
  line: number;
}

export type ParsedConfig = { config: Config } | ConfigProblem;

export function parseConfig(bytes: Uint8Array, knownIds: KnownIds): ParsedConfig {
  const text = decode(bytes);
  let values: unknown;
  try {
    values = parseYaml(text) ?? {};
  } catch (error) {
    const { reason, line } = yamlErrorOf(error);
    return { problem: `it is not valid YAML (${code(reason)})`, line };
  }
  if (Array.isArray(values)) return { problem: 'it must be keys and values, not a list', line: 1 };
  const result = v.safeParse(configSchemaFor(knownIds), values, { abortEarly: true });
  if (result.success) return { config: result.output };
  const [issue] = result.issues;
  const keys = (issue.path ?? []).map((item) => item.key);
  const lastKey = keys.findLast((key) => typeof key === 'string') ?? '';
  // Parsed values carry no positions, so this points at the first line that has the key.
  const line = splitLines(text).findIndex((source) => source.includes(`${lastKey}:`)) + 1;
  return { problem: problemOf(issue, keys, knownIds), line: Math.max(line, 1) };
}

function problemOf(issue: v.BaseIssue<unknown>, keys: unknown[], knownIds: KnownIds): string {
  const name = keys.length === 0 ? 'it' : code(keys.join('.'));
  if (issue.type !== 'strict_object') {
    const wanted = issue.type === 'picklist' ? `one of ${issue.expected ?? ''}` : issue.message;
    return `${name} must be ${wanted}, not ${code(JSON.stringify(issue.input))}`;
  }
  // Valibot expects `never` for a key that the schema does not have.
  if (issue.expected === 'never') {
    const nearest = closest(String(keys.at(-1)).slice(0, MAX_KEY_CHARACTERS), keysUnder(keys.slice(0, -1), knownIds));
    return `${name} is not a known key; the nearest is ${code(nearest)}`;
  }
  return issue.expected === 'Object' ? `${name} must be keys and values` : `${name} is missing`;
}
