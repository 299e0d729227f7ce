import { flagValue, splitArguments } from '../../core/shell/arguments.js';
import type { OpenFile } from '../../core/snapshot/snapshot.js';
import { includeOf, readWithIncludes, type ParsedBuildFile } from './includes.js';
import type { BuildTool } from './types.js';

const VARIABLE = /\$[({]([\w.-]+)[)}]/g;
/** Lines that can define any target: those that generate rules, and the rule for every unknown target. */
const DEFINES_ANYTHING = /^\$[({](eval|call|foreach)\b|^\.DEFAULT\s*:/;
/** Included files that are rarely committed and define nothing that people run: `.env` and the compiler's `.d`. */
const HAS_NO_TARGETS = /(^|\/)\.env|\.d$/;
/** Lines that may hold a colon without being a rule. */
const DIRECTIVE = /^(export|override|define|ifn?eq|\$[({](info|error|warning))\b/;
/** The parts of a target's name that we cannot work out: a variable that was not expanded, or a `%` wildcard. */
const KNOWN_ONLY_AT_RUN_TIME = /\$[({].*[)}]|\$\w|%/g;
const MAX_VARIABLE_NESTING = 3;
const MAX_LINE_CHARACTERS = 4_000;

export const make: BuildTool = {
  noun: 'target',
  fileNames: ['GNUmakefile', 'makefile', 'Makefile'],
  programs: ['make', 'gmake'],
  callsIn([, ...words]) {
    const parsed = splitArguments(words, ['-C', '--directory', '-f', '--file', '-I']);
    // Variable settings, files and numbers, as in `make V=1 out/a.o -j 4`, are not looked up.
    const names = parsed.operands.filter((word) => !/[=./]|^\d+$/.test(word));
    // In an unlabelled code block, "make sure that…" is a sentence.
    const isSentence = names.some((name) => /^(sure|a|an|the|it|your|changes)$/.test(name));
    if (isSentence || flagValue(parsed, '-f', '--file') !== undefined) return [];
    return names.map((name) => ({ name, isCertain: true, folder: flagValue(parsed, '-C', '--directory') }));
  },
  read: (snapshot, root) => readWithIncludes(snapshot, root, (file) => parseMakefile(file, root)),
};

function parseMakefile({ document }: OpenFile, root: OpenFile): ParsedBuildFile {
  const parsed: ParsedBuildFile = { names: [], patterns: [], includes: [] };
  // Continued lines are joined. A line that starts with a tab is shell code, and defines nothing.
  const lines = document
    .text()
    .replaceAll('\\\n', ' ')
    .split('\n')
    .filter((line) => !line.startsWith('\t'))
    .map((line) => line.replace(/#.*/, '').trim().slice(0, MAX_LINE_CHARACTERS));
  const expand = expanderFor(lines);
  for (const line of lines) {
    const included = /^[-s]?include\s+(.*)/.exec(line)?.[1];
    if (included !== undefined) {
      const paths = expand(included).split(/\s+/);
      // Make resolves an include from the folder in which it runs, not from the including file.
      parsed.includes.push(...paths.filter((path) => !HAS_NO_TARGETS.test(path)).map((path) => includeOf(root, path)));
    } else if (DEFINES_ANYTHING.test(line)) parsed.patterns.push('*');
    const beforeColon = /^([^:=]+)::?(?![:=])/.exec(line)?.[1];
    if (beforeColon === undefined || DIRECTIVE.test(beforeColon)) continue;
    const targets = expand(beforeColon).replace(KNOWN_ONLY_AT_RUN_TIME, '*').trim().split(/\s+/);
    for (const target of targets) (target.includes('*') ? parsed.patterns : parsed.names).push(target);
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
    for (let round = 0; round < MAX_VARIABLE_NESTING && expanded.length <= MAX_LINE_CHARACTERS; round += 1) {
      expanded = expanded.replace(VARIABLE, (whole, name: string) => values.get(name) ?? whole);
    }
    return expanded.length > MAX_LINE_CHARACTERS ? '*' : expanded;
  };
}
