import type { OpenFile, Snapshot } from '../../core/snapshot/snapshot.js';

/** A command's request for a script, target, recipe or task by name. */
export interface Call {
  name: string;
  /** False where the word may as well be a built-in command, a file or a dependency's binary. */
  isCertain: boolean;
  /** The folder that a flag such as `-C` names. */
  folder?: string;
  /** A workspace flag sends it to some other package. */
  inWorkspace?: boolean;
}

/** What a build file, with those that it includes, defines. */
export interface Definitions {
  names: string[];
  /** Names made at run time, with `*` for the part that we cannot know. A lone `*` makes the file opaque. */
  patterns: string[];
  /** Dependencies, whose binaries some tools run by name as if they were scripts. */
  binaries?: string[];
  /** The file's syntax is broken, as opposed to beyond us. */
  isInvalid?: boolean;
}

export interface BuildTool {
  /** What it calls the things that it runs. */
  noun: string;
  fileNames: string[];
  parse: (words: string[]) => Call[];
  read: (snapshot: Snapshot, file: OpenFile) => Promise<Definitions> | Definitions;
}

export const MAY_DEFINE_ANYTHING: Definitions = { names: [], patterns: ['*'] };
