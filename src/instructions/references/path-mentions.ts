import { memo } from '../../core/memo.js';
import { extensionOf } from '../../core/paths.js';
import type { Document } from '../../core/text/document.js';
import type { Block } from '../../core/text/markdown.js';
import { commandsIn } from './command-lines.js';
import { linksOf, snippetsIn, snippetsOf, type Snippet } from './snippets.js';

/** Something written like a path in the repository. */
export interface Mention {
  /** Without a line number, anchor or symbol name after it. A folder keeps its final slash. */
  path: string;
  snippet: Snippet;
  /** True for a command's argument, other than the script that it runs. That may be an output, which need not exist. */
  isArgument: boolean;
  /** The folder in which it is used: for `cd web && node bin/a.js`, `web`. */
  folder?: string;
}

const SOURCE_EXTENSIONS = new Set(
  `ts tsx mts cts js jsx mjs cjs py go rs rb php java kt kts scala swift c h cc cpp hpp cs fs dart ex exs hs lua sh bash
  ps1 vue svelte astro proto sql graphql tf nix zig m mm md mdx mdc rst adoc`.split(/\s+/),
);
const DATA_EXTENSIONS = new Set(
  'json jsonc json5 yaml yml toml xml ini cfg txt csv html css scss gradle csproj sln props mk just pkl prisma lock'.split(
    ' ',
  ),
);
const EXTENSIONLESS_FILE =
  /(^|\/)(Makefile|GNUmakefile|Dockerfile|[Jj]ustfile|Gemfile|Rakefile|CODEOWNERS|\.[a-z][\w.-]+(rc|ignore|config))$/;
const INTERPRETERS = /^(node|tsx|bun|deno|python3?|bash|sh|zsh|ruby|pwsh|source)$/;
const SCRIPT_PATH = /^\.\/.+\.\w+$|^(scripts|bin|tools)\/.+/;
/** What can follow a file's name: `a.py::test_b`, `a.ts:12`, `a.md#top`, `a.ts(b)` or `a.ts → b`. */
const PLACE_IN_FILE = /(?<=\.\w+)(::|[:#(]| [→>-]).*$/;
/** Punctuation of source code, or a bare ending such as `.test.ts`. */
const NOT_A_PATH = /[=,;"'`\\:|]|^\.\w+\.\w+$(?<=\.(d|test|spec)\.\w+)/;
const EXTERNAL_LINK = /^([a-z][a-z\d+.-]*:|\/\/|www\.|~)/i;

export function isSourceFile(path: string): boolean {
  return SOURCE_EXTENSIONS.has(extensionOf(path));
}

export function isFileLike(path: string): boolean {
  return isSourceFile(path) || DATA_EXTENSIONS.has(extensionOf(path)) || EXTENSIONLESS_FILE.test(path);
}

/** Whether it is one file's or folder's name, with no folder before it. */
export function isBareName(path: string): boolean {
  return !path.replace(/\/$/, '').includes('/');
}

/** The paths in a file's links, code spans and running text, and then those in its commands. */
export const mentionsOf = memo((document: Document): Mention[] => [
  ...snippetsOf(document).flatMap(asMention),
  ...document.blocks().flatMap(inCommandsOf),
]);

export const linkMentionsOf = memo((document: Document): Mention[] => linksOf(document).flatMap(asMention));

export const mentionsIn = memo((block: Block): Mention[] => [
  ...snippetsIn(block).flatMap(asMention),
  ...inCommandsOf(block),
]);

function asMention(snippet: Snippet): Mention[] {
  const path = snippet.kind === 'shell' ? undefined : pathIn(snippet);
  return path === undefined ? [] : [{ path, snippet, isArgument: false }];
}

function inCommandsOf(block: Block): Mention[] {
  if (!block.text.includes('/')) return [];
  return commandsIn(block).flatMap(({ words, snippet, folder }) => {
    // A code span of one word is a mention by itself.
    if (words.length === 1 && snippet.kind === 'span') return [];
    const script = scriptRunBy(words);
    return words
      .filter((word) => word.includes('/') && isFileLike(word) && isRelative(word))
      .map((word) => ({ path: word, snippet, isArgument: word !== script, folder }));
  });
}

/** The file that a command runs: `a.js` in `node a.js` and in `bun run a.js`. */
function scriptRunBy([program = '', first, second]: string[]): string | undefined {
  if (first === 'run' && /^(go|uv|bun|deno)$/.test(program)) return second;
  return INTERPRETERS.test(program) ? first : SCRIPT_PATH.exec(program)?.[0];
}

function pathIn({ kind, text }: Snippet): string | undefined {
  if (kind === 'link') {
    const target = safeDecode(text.replace(/[#?].*/, ''));
    return target === '' || EXTERNAL_LINK.test(target) ? undefined : target.replace(/:\d+(-\d+)?$/, '');
  }
  const path = text.trim().replace(PLACE_IN_FILE, '');
  const isPathShaped = isFileLike(path) || path.includes('/');
  return isPathShaped && isRelative(path) && !NOT_A_PATH.test(path) ? path : undefined;
}

/** Not an absolute or home path, a scoped package, a variable, a flag, a URL or an assignment. */
function isRelative(path: string): boolean {
  return !/^[/~@$%-]|:\/\/|=/.test(path) && /\w/.test(path);
}

export function safeDecode(target: string): string {
  try {
    return decodeURIComponent(target);
  } catch {
    return target;
  }
}
