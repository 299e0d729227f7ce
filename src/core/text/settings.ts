// Readers for other tools' settings files. Each gives undefined for a file that is missing or invalid.
import { parse as parseToml } from 'smol-toml';
import stripJsonComments from 'strip-json-comments';
import { isObject } from '../collections.js';
import { memo } from '../memo.js';
import type { Document } from './document.js';
import { parseYaml } from './yaml.js';

type SettingsReader = (document: Document | undefined) => Record<string, unknown> | undefined;

function reader(parse: (text: string) => unknown): SettingsReader {
  const read = memo((document: Document) => {
    try {
      const value = parse(document.text());
      return isObject(value) ? value : undefined;
    } catch {
      return undefined;
    }
  });
  return (document) => document && read(document);
}

export const readJson = reader((text) => JSON.parse(text));
export const readCommentedJson = reader((text) => JSON.parse(stripJsonComments(text)));
export const readToml = reader(parseToml);
export const readYaml = reader(parseYaml);

/** `valueAt(value, 'a', 'b')` is `value.a.b`, or undefined if a level is missing. */
export function valueAt(value: unknown, ...keys: string[]): unknown {
  return keys.reduce((level, key) => (isObject(level) ? level[key] : undefined), value);
}
