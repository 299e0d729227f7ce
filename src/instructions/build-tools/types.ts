import type { OpenFile, Snapshot } from '../../core/snapshot/snapshot.js';

/** The script, target, recipe or task that a command asks for: `lint` in `npm run lint`. */
export interface Call {
  name: string;
  /** False if the name could also be a built-in command, a file or a dependency's binary. */
  isCertain: boolean;
  /** The folder that a flag such as `-C` names. */
  folder?: string;
  /** Whether a flag such as `--filter` runs it in other packages of the workspace. */
  inWorkspace?: boolean;
}

/** What a build file, with those that it includes, defines. */
export interface Definitions {
  names: string[];
  /** Names made at run time, with `*` for the part that we cannot know. With a lone `*`, any name may be defined. */
  patterns: string[];
  /** Package names. Yarn, pnpm and bun run a dependency's binary by name, as if it were a script. */
  dependencies?: string[];
  /** Whether the file has a syntax error, as opposed to syntax that we do not understand. */
  isInvalid?: boolean;
}

export interface BuildTool {
  /** Its word for the things that it runs, such as "target". */
  noun: string;
  fileNames: string[];
  programs: string[];
  /** What a command that runs one of `programs` asks of it. Empty if we cannot tell. */
  callsIn: (words: string[]) => Call[];
  read: (snapshot: Snapshot, file: OpenFile) => Promise<Definitions> | Definitions;
}

export const MAY_DEFINE_ANYTHING: Definitions = { names: [], patterns: ['*'] };
