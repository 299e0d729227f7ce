import { flagValue, splitArguments } from '../../core/shell/arguments.js';
import type { OpenFile } from '../../core/snapshot/snapshot.js';
import { includeOf, readWithIncludes, type ParsedBuildFile } from './includes.js';
import type { BuildTool } from './types.js';

/** `build:` or `@deploy env="prod": build`, perhaps continued with a backslash, but not `name := value`. */
const RECIPE = /^@?([\w-]+)(?:\s[^:]*)?(?::(?!=)|\\$)/;

export const just: BuildTool = {
  noun: 'recipe',
  fileNames: ['justfile', 'Justfile', '.justfile', 'JUSTFILE'],
  programs: ['just'],
  callsIn([, ...words]) {
    const parsed = splitArguments(words, []);
    // Only the first name counts, since any word after it may be that recipe's argument.
    const name = parsed.operands.find((word) => !word.includes('='));
    const usesOtherFile = flagValue(parsed, '-f', '--justfile', '-d', '--working-directory', '-g') !== undefined;
    if (name === undefined || usesOtherFile || name.includes('/') || words[0]?.startsWith('-')) return [];
    return [{ name, isCertain: true }];
  },
  read: (snapshot, root) => readWithIncludes(snapshot, root, parseJustfile),
};

function parseJustfile(file: OpenFile): ParsedBuildFile {
  const parsed: ParsedBuildFile = { names: [], patterns: [], includes: [] };
  for (const line of file.document.lines()) {
    const imported = /^import\??\s+['"](.+?)['"]/.exec(line)?.[1];
    const module = /^mod\??\s+([\w-]+)/.exec(line)?.[1];
    const name = (/^alias\s+([\w-]+)/.exec(line) ?? RECIPE.exec(line))?.[1];
    if (imported !== undefined) parsed.includes.push(includeOf(file, imported));
    else if (module !== undefined) parsed.patterns.push(`${module}*`);
    else if (name !== undefined) parsed.names.push(name);
  }
  return parsed;
}
