// The scripts of package.json, as npm, pnpm, yarn and bun run them.
import { isObject } from '../../core/collections.js';
import { flagValue, splitArguments } from '../../core/shell/arguments.js';
import { readJson } from '../../core/text/settings.js';
import { MAY_DEFINE_ANYTHING, type BuildTool, type Call } from './types.js';

export const PACKAGE_MANAGERS = ['npm', 'pnpm', 'yarn', 'bun'];

const FOLDER_FLAGS = ['--prefix', '-C', '--dir', '--cwd'];
const FILTER_FLAGS = ['--filter', '-F', '--workspace'];
const WORKSPACE_FLAGS = [...FILTER_FLAGS, '-w', '-r', '--recursive', '--workspaces', '-ws'];
const BUILT_IN_COMMANDS = new Set(
  `add approve-builds audit bin cache catalog ci config create dedupe deploy dlx doctor env exec explain fetch global help
  i import info init install licenses link list login ls node outdated pack patch plugin pm prune publish rebuild remove
  rm root set setup store uninstall unlink up update upgrade version view why workspaces x`.split(/\s+/),
);

export const node: BuildTool = {
  noun: 'script',
  fileNames: ['package.json'],
  programs: PACKAGE_MANAGERS,
  callsIn([program = '', ...words]) {
    const parsed = splitArguments(words, [...FOLDER_FLAGS, ...FILTER_FLAGS, ...(program === 'npm' ? ['-w'] : [])]);
    if (parsed.flags.has('--if-present')) return [];
    const isYarnWorkspace = program === 'yarn' && parsed.operands[0] === 'workspace';
    const call = scriptCalled(program, parsed.operands.slice(isYarnWorkspace ? 2 : 0));
    const inWorkspace = isYarnWorkspace || WORKSPACE_FLAGS.some((flag) => parsed.flags.has(flag));
    return call ? [{ ...call, folder: flagValue(parsed, ...FOLDER_FLAGS), inWorkspace }] : [];
  },
  read(_snapshot, { document }) {
    const manifest = readJson(document);
    if (!manifest) return { ...MAY_DEFINE_ANYTHING, isInvalid: true };
    const keysOf = (field: string): string[] => (isObject(manifest[field]) ? Object.keys(manifest[field]) : []);
    const dependencies = [...keysOf('dependencies'), ...keysOf('devDependencies')];
    return { names: keysOf('scripts'), patterns: [], dependencies };
  },
};

function scriptCalled(program: string, [first, second]: string[]): Call | undefined {
  if (first === undefined) return undefined;
  // `yarn run` and `bun run` also run binaries, but a name with a colon can only be a script.
  const runsOnlyScripts = program === 'npm' || program === 'pnpm';
  if (first === 'run' || first === 'run-script') {
    if (second === undefined || /[./]/.test(second) || second === 'env') return undefined;
    return { name: second, isCertain: runsOnlyScripts || second.includes(':') };
  }
  // Without `run`, a built-in command wins. npm then runs only `test` and `start`, and the others any script.
  if (program === 'bun' && (first === 'test' || first === 'build')) return undefined;
  if (first === 'test' || (first === 't' && runsOnlyScripts)) return { name: 'test', isCertain: true };
  if (BUILT_IN_COMMANDS.has(first) || /[./]/.test(first) || (program === 'npm' && first !== 'start')) return undefined;
  return { name: first, isCertain: first.includes(':') };
}
