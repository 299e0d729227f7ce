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

export interface BuildFile extends Definitions {
  path: string;
  nameSet: ReadonlySet<string>;
}

export interface Lookup {
  /**
   * `found`: defined in the command's folder or above. `elsewhere`: only in some other folder, which the reader may be
   * meant to go to. `unknown`: a build file may define it at run time, or there is none to ask.
   */
  result: 'found' | 'elsewhere' | 'missing' | 'unknown';
  /** The file that defines it, or else the one that would. */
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

  /** `guidedFolder` is the folder that the command's file guides. */
  async lookUp(tool: BuildTool, call: Call, guidedFolder: string): Promise<Lookup> {
    const folder = call.folder === undefined ? guidedFolder : this.folderNamed(call.folder, guidedFolder);
    const near = folder === undefined ? [] : await this.above(tool, folder);
    const defining = near.find((file) => file.nameSet.has(call.name));
    if (defining) return { result: 'found', file: defining };
    const [file] = near;
    if (folder === undefined || near.some((one) => mayDefine(one, call))) return { result: 'unknown', file };
    if (!call.isCertain && !call.inWorkspace) return { result: 'missing', file };
    const all = await getOrSet(this.everyFile, tool, () => this.readEvery(tool));
    if (!all) return { result: 'unknown', file };
    const far = all.find((one) => one.nameSet.has(call.name));
    if (far) return { result: 'elsewhere', file: far };
    const others = call.inWorkspace || !file ? all : [];
    return { result: others.some((one) => mayDefine(one, call)) ? 'unknown' : 'missing', file };
  }

  above(tool: BuildTool, folder: string): Promise<BuildFile[]> {
    const paths = foldersDownTo(folder)
      .reverse()
      .flatMap((above) => tool.fileNames.map((name) => childOf(above, name)));
    return flatMapAsync(
      paths.filter((path) => this.snapshot.tree.isFile(path)),
      (path) => this.read(tool, path),
    );
  }

  private folderNamed(written: string, guidedFolder: string): string | undefined {
    const { tree } = this.snapshot;
    const readings = foldersDownTo(guidedFolder)
      .reverse()
      .flatMap((base) => resolveFrom(base, written) ?? []);
    return readings.find((path) => tree.isFolder(path));
  }

  /** Undefined if there are too many to read. */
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
        file && file.document.fault !== 'too-large' ? await tool.read(this.snapshot, file) : MAY_DEFINE_ANYTHING;
      return [{ ...definitions, path, nameSet: new Set(definitions.names) }];
    });
  }
}

function mayDefine({ patterns, binaries = [] }: BuildFile, { name, isCertain }: Call): boolean {
  if (
    !isCertain &&
    binaries.some((binary) => binary === name || binary.includes(`${name}/`) || binary.endsWith(`/${name}`))
  )
    return true;
  return patterns.some(
    (pattern) =>
      name.startsWith(pattern.slice(0, pattern.indexOf('*'))) &&
      name.endsWith(pattern.slice(pattern.lastIndexOf('*') + 1)),
  );
}
