import { flatMapAsync } from '../../core/collections.js';
import { LIMITS } from '../../core/limits.js';
import { getOrSet } from '../../core/memo.js';
import { childOf, foldersDownTo, resolveFrom } from '../../core/paths.js';
import type { Snapshot } from '../../core/snapshot/snapshot.js';
import type { PathMatcher } from '../../core/text/globs.js';
import { just } from './just.js';
import { make } from './make.js';
import { mise } from './mise.js';
import { node } from './package-json.js';
import { task } from './task.js';
import { MAY_DEFINE_ANYTHING, type BuildTool, type Call, type Definitions } from './types.js';

export const BUILD_TOOLS = [node, make, just, task, mise];

/** What a command asks of a build tool. Empty if it runs another program, or we cannot tell. */
export function toolCallsIn(words: string[]): { tool: BuildTool; call: Call }[] {
  const tool = BUILD_TOOLS.find(({ programs }) => programs.includes(words[0] ?? ''));
  return tool?.callsIn(words).map((call) => ({ tool, call })) ?? [];
}

export interface BuildFile extends Definitions {
  path: string;
  nameSet: ReadonlySet<string>;
}

export interface Lookup {
  /**
   * `found`: defined in the command's folder or above. `elsewhere`: only in some other folder, which the reader may be
   * meant to go to. `unknown`: a build file may define it at run time, or we cannot tell which files to read.
   */
  result: 'found' | 'elsewhere' | 'missing' | 'unknown';
  /** The file that defines it, or else the nearest build file, if there is one. */
  file: BuildFile | undefined;
}

/** The scripts, targets, recipes and tasks of one commit, read from its build files without running them. */
export class BuildFiles {
  private readonly files = new Map<string, Promise<BuildFile[]>>();
  private readonly everyFile = new Map<BuildTool, Promise<BuildFile[] | undefined>>();

  constructor(
    private readonly snapshot: Snapshot,
    private readonly isExcluded: PathMatcher,
  ) {}

  /** `guidedFolder` is the folder that the instruction file is about. A command runs there unless it names another. */
  async lookUp(tool: BuildTool, call: Call, guidedFolder: string): Promise<Lookup> {
    const defines = (file: BuildFile): boolean => file.nameSet.has(call.name);
    const couldDefine = (file: BuildFile): boolean => mayDefine(file, call);
    const folder = call.folder === undefined ? guidedFolder : this.folderNamed(call.folder, guidedFolder);
    const nearby = folder === undefined ? [] : await this.atOrAbove(tool, folder);
    const definedNearby = nearby.find(defines);
    if (definedNearby) return { result: 'found', file: definedNearby };
    const [file] = nearby;
    if (folder === undefined || nearby.some(couldDefine)) return { result: 'unknown', file };
    // A word that may not be a script at all is not worth reading every build file for.
    if (!call.isCertain && !call.inWorkspace) return { result: 'missing', file };
    const all = await getOrSet(this.everyFile, tool, () => this.readEvery(tool));
    if (!all) return { result: 'unknown', file };
    const definedElsewhere = all.find(defines);
    if (definedElsewhere) return { result: 'elsewhere', file: definedElsewhere };
    const mayRunAnywhere = call.inWorkspace || !file;
    return { result: mayRunAnywhere && all.some(couldDefine) ? 'unknown' : 'missing', file };
  }

  /** The tool's build files in `folder` and the folders above it, the nearest first. */
  atOrAbove(tool: BuildTool, folder: string): Promise<BuildFile[]> {
    const paths = foldersDownTo(folder)
      .reverse()
      .flatMap((parent) => tool.fileNames.map((name) => childOf(parent, name)))
      .filter((path) => this.snapshot.tree.isFile(path));
    return flatMapAsync(paths, (path) => this.read(tool, path));
  }

  /** The folder that a `cd` or `-C` means, read from `guidedFolder` or else from the nearest folder above it. */
  private folderNamed(written: string, guidedFolder: string): string | undefined {
    const candidates = foldersDownTo(guidedFolder).flatMap((start) => resolveFrom(start, written) ?? []);
    return candidates.findLast((path) => this.snapshot.tree.isFolder(path));
  }

  /** All of the tool's build files in the repository. Undefined if there are too many to read. */
  private async readEvery(tool: BuildTool): Promise<BuildFile[] | undefined> {
    const paths = tool.fileNames
      .flatMap((name) => this.snapshot.tree.endingWith(name))
      .filter((path) => !this.isExcluded(path));
    if (paths.length > LIMITS.buildFiles) return undefined;
    return flatMapAsync(paths, (path) => this.read(tool, path));
  }

  private read(tool: BuildTool, path: string): Promise<BuildFile[]> {
    return getOrSet(this.files, path, async () => {
      const file = await this.snapshot.open(path);
      const definitions =
        file && file.document.problem !== 'too-large' ? await tool.read(this.snapshot, file) : MAY_DEFINE_ANYTHING;
      return [{ ...definitions, path, nameSet: new Set(definitions.names) }];
    });
  }
}

/** Whether a name that the file does not list could still work, as a dependency's binary or by a pattern. */
function mayDefine({ patterns, dependencies = [] }: BuildFile, { name, isCertain }: Call): boolean {
  const mayProvideBinary = (dependency: string): boolean =>
    dependency === name || dependency.includes(`${name}/`) || dependency.endsWith(`/${name}`);
  const matches = (pattern: string): boolean =>
    name.startsWith(pattern.slice(0, pattern.indexOf('*'))) &&
    name.endsWith(pattern.slice(pattern.lastIndexOf('*') + 1));
  return (!isCertain && dependencies.some(mayProvideBinary)) || patterns.some(matches);
}
