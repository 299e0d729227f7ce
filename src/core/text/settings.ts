// Readers for other tools' settings files. Those may be invalid, which is never our error.
import { parse as parseToml } from 'smol-toml';
import stripJsonComments from 'strip-json-comments';
import { isObject } from '../collections.js';
import { memo } from '../memo.js';
import type { Document } from './document.js';
import { parseYaml } from './yaml.js';

type Settings = Record<string, unknown>;

function reader(parse: (text: string) => unknown): (document: Document | undefined) => Settings | undefined {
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

/** The value behind a row of keys, if each level is there. */
export function valueAt(value: unknown, ...keys: string[]): unknown {
  return keys.reduce((level, key) => (isObject(level) ? level[key] : undefined), value);
}
