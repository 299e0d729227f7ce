import { flagValue, splitArguments } from '../../core/shell/arguments.js';
import type { OpenFile } from '../../core/snapshot/snapshot.js';
import { includeOf, readWithIncludes, type ParsedBuildFile } from './includes.js';
import type { BuildTool } from './types.js';

const VARIABLE = /\$[({]([\w.-]+)[)}]/g;
const EXPANSION_ROUNDS = 3;
const MAX_LINE = 4_000;

export const make: BuildTool = {
  noun: 'target',
  fileNames: ['GNUmakefile', 'makefile', 'Makefile'],
  parse([program, ...words]) {
    if (program !== 'make' && program !== 'gmake') return [];
    const parsed = splitArguments(words, ['-C', '--directory', '-f', '--file', '-I']);
    const names = parsed.operands.filter((word) => !/[=./]|^\d+$/.test(word));
    // In an unlabelled code block, "make sure that…" is a sentence.
    if (
      flagValue(parsed, '-f', '--file') !== undefined ||
      names.some((name) => /^(sure|a|an|the|it|your|changes)$/.test(name))
    )
      return [];
    return names.map((name) => ({ name, isCertain: true, folder: flagValue(parsed, '-C', '--directory') }));
  },
  read: (snapshot, root) => readWithIncludes(snapshot, root, (file) => parseMakefile(file, root)),
};

function parseMakefile({ document }: OpenFile, root: OpenFile): ParsedBuildFile {
  const parsed: ParsedBuildFile = { names: [], patterns: [], includes: [] };
  const lines = document
    .text()
    .replaceAll('\\\n', ' ')
    .split('\n')
    .filter((line) => !line.startsWith('\t'))
    .map((line) => line.replace(/#.*/, '').trim().slice(0, MAX_LINE));
  const expand = expanderFor(lines);
  for (const line of lines) {
    const included = /^[-s]?include\s+(.*)/.exec(line)?.[1];
    if (included !== undefined) {
      // Make resolves an include from the folder in which it runs, not from the including file.
      parsed.includes.push(
        ...expand(included)
          .split(/\s+/)
          .filter((path) => !/(^|\/)\.env|\.d$/.test(path))
          .map((path) => includeOf(root, path)),
      );
    } else if (/^\$[({](eval|call|foreach)\b|^\.DEFAULT\s*:/.test(line)) parsed.patterns.push('*');
    const targets = /^([^:=]+)::?(?![:=])/.exec(line)?.[1];
    if (targets === undefined || /^(export|override|define|ifn?eq|\$[({](info|error|warning))\b/.test(targets))
      continue;
    for (const target of expand(targets)
      .replace(/\$[({].*[)}]|\$\w|%/g, '*')
      .trim()
      .split(/\s+/)) {
      (target.includes('*') ? parsed.patterns : parsed.names).push(target);
    }
  }
  return parsed;
}

/** Expands the variables that are set once, to plain text. Any other stays as it is written. */
function expanderFor(lines: string[]): (text: string) => string {
  const values = new Map<string, string | undefined>();
  for (const line of lines) {
    const [, name, operator, value] = /^(?:export\s+)?([\w.-]+)\s*([:?+!]{0,2}=)\s*(.*)/.exec(line) ?? [];
    if (name !== undefined)
      values.set(name, values.has(name) || operator === '+=' || operator === '!=' ? undefined : value);
  }
  return (text) => {
    let expanded = text;
    for (let round = 0; round < EXPANSION_ROUNDS && expanded.length <= MAX_LINE; round += 1) {
      expanded = expanded.replace(VARIABLE, (whole, name: string) => values.get(name) ?? whole);
    }
    return expanded.length > MAX_LINE ? '*' : expanded;
  };
}
