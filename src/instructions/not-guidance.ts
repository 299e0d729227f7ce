// A file may be named like an entry file without being written for agents that work in its folder.
import { foldersDownTo, nameOf } from '../core/paths.js';
import type { Tree } from '../core/snapshot/tree.js';

const DOCS_FOLDER = /(^|\/)docs?(\/|$)/;
/** As in `.specify/presets/go`: what a tool keeps to copy from. */
const STOCK_OF_A_TOOL = /(^|\/)\.[^/]+\/(.*\/)?(presets|templates|extensions|plugins)\/./;
/** As in `tests/cli/cases/empty`: a made-up project that a test reads. */
const INPUT_OF_A_TEST =
  /(^|\/)_{0,2}(tests?|specs?|e2e|evals?)_{0,2}\/(.*\/)?([\w-]+[-_])?(cases|samples|scenarios|mocks?|golden|expected|resources|data)\/./;
const PAGE_IN_CAPITALS = /^[A-Z][A-Z\d_-]+\.md$/;
/** With `README.md`, `AGENTS.md` and a few such as `CONTRIBUTING.md`, any folder can have almost this many. */
const PAGES_THAT_SET_A_STYLE = 6;

/**
 * Whether the entry files in this folder are something else: part of a skill, a tool's stock or a test's input, or the
 * page about agents in a manual whose pages are all named in capitals. Nobody starts an agent there.
 */
export function holdsNoGuidance(folder: string, tree: Tree): boolean {
  if (foldersDownTo(folder).some((above) => above !== '.' && tree.isFile(`${above}/SKILL.md`))) return true;
  if (STOCK_OF_A_TOOL.test(folder) || INPUT_OF_A_TEST.test(folder)) return true;
  if (!DOCS_FOLDER.test(folder)) return false;
  const pages = tree
    .children(folder)
    .map(nameOf)
    .filter((name) => PAGE_IN_CAPITALS.test(name));
  return pages.length >= PAGES_THAT_SET_A_STYLE && !pages.includes('CLAUDE.md');
}
