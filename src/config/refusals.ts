import { closest } from 'fastest-levenshtein';
import { code } from '../core/text/format.js';
import { keysUnder, SECTION_NAMES, type KnownIds } from './schema.js';
import type { Refusal } from './validate.js';

/** An unknown key is cut to this length, so that the search for the nearest known one stays quick. */
const MAX_KEY_CHARACTERS = 60;

/** Says why the schema refuses a key or value. */
export function describeRefusal({ kind, keys, wanted, found }: Refusal, knownIds: KnownIds): string {
  const name = keys.length === 0 ? 'it' : code(keys.join('.'));
  if (kind === 'missing-key') return `${name} is missing`;
  if (kind === 'unknown-key') return `${name} is not a known key; ${adviceOnKey(keys, knownIds)}`;
  if (found === null) return `${name} is empty; give it ${wanted}, or remove it`;
  const mismatch = `${name} must be ${wanted}, not ${Array.isArray(found) ? 'a list' : code(JSON.stringify(found))}`;
  if (typeof found === 'object') return mismatch;
  if (wanted === 'a list') return `${mismatch}; put it between \`[\` and \`]\``;
  const isTextWanted = /^a (path|label)/.test(wanted);
  return isTextWanted && typeof found !== 'string' ? `${mismatch}; put it in quotes` : mismatch;
}

/** A key that another section has was indented wrongly. Any other was misspelt. */
function adviceOnKey(keys: unknown[], knownIds: KnownIds): string {
  const key = String(keys.at(-1))
    .slice(0, MAX_KEY_CHARACTERS)
    .replace(/_|(?<=[a-z])(?=[A-Z])/g, '-')
    .toLowerCase();
  const siblings = keysUnder(keys.slice(0, -1), knownIds);
  if (!siblings.includes(key)) {
    if (keysUnder([], knownIds).includes(key)) return 'it belongs at the top level, so do not indent it';
    const section = SECTION_NAMES.find((name) => keysUnder([name], knownIds).includes(key));
    if (section !== undefined)
      return `${key === keys.at(-1) ? '' : `write ${code(key)}, and `}indent it under ${code(section)}`;
  }
  return `the nearest is ${code(closest(key, siblings))}`;
}
