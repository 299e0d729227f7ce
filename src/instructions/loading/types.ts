// What each file in ../agents/ must say about its agent. docs/extending.md has the steps for adding one.
// Paths and folders are relative to the repository's root, which is ".".
import type { OpenFile } from '../../core/snapshot/snapshot.js';
import type { Tree } from '../../core/snapshot/tree.js';
import type { ReadableFiles } from './readable-files.js';
import type { SentText } from './sent-text.js';

/** A coding agent, and a model of how it finds its instructions. */
export interface Agent {
  /** Its name in the configuration, in `--agent` and in JSON, such as "gemini". */
  id: string;
  /** Its name in messages, such as "Gemini CLI". */
  name: string;
  /** The version whose loading was observed. Null if it is only documented: a size finding is then never an error. */
  observedVersion: string | null;
  /** The paths that show that a repository uses this agent. With none, it is skipped unless `agents` lists it. */
  signsOfUse: (tree: Tree) => string[];
  /** Matches the whole paths of its own files and rule folders. A broken symbolic link at one of them is reported. */
  ownPaths: RegExp;
  /** The folders with instructions of their own. Each gets a session, as the root always does. */
  startFolders?: (snapshot: ReadableFiles) => Promise<string[]> | string[];
  /** Works out one session. Only `files` is required: the lists of problems default to empty. */
  load: (request: LoadRequest) => Promise<Pick<Session, 'files'> & Partial<Session>>;
  /** Finds the files that look meant for it, but that it never loads. See skipped-files.ts. */
  findSkipped: (snapshot: ReadableFiles) => Promise<SkippedFile[]> | SkippedFile[];
}

/** A file that an agent passes over, because of its name, its folder or its front matter. */
export interface SkippedFile {
  path: string;
  /** What it seems meant to be. */
  role: 'entry' | 'rule' | 'skill';
  /** A clause that completes "… never loads this file: ". */
  reason: string;
  /** Where it would load. Left out if its content is at fault. */
  rightPath?: string;
  /** The next step, if that is not just a move to `rightPath`. */
  fix?: string;
}

export interface LoadRequest {
  /** The commit to read. Reads that start together, as in `Promise.all`, share one request to git or GitHub. */
  snapshot: ReadableFiles;
  /** The working folder: where the agent is started. */
  cwd: string;
  /** If false, only the files with `when: 'start'` are needed, and the agent may save the work of finding the rest. */
  includeLater: boolean;
  /** Whether our configuration excludes a path, such as vendored code. `foldersBelow` skips such folders. */
  isExcluded: (path: string) => boolean;
}

/** What one agent gets when it is started in one folder, `cwd`. */
export interface Session {
  agent: Agent;
  cwd: string;
  /** In the order of loading, with each import after the file that imports it. */
  files: LoadedFile[];
  importProblems: ImportProblem[];
  scopeProblems: ScopeProblem[];
  /** The paths of the agent's settings files that it cannot parse, and so ignores. */
  invalidSettings: string[];
  /** If there were more imports than we follow, the path of the file in which we stopped. */
  stoppedImportsAt?: string;
}

/** A file, and how one session loads it. Build one with the functions in loaded-file.ts. */
export interface LoadedFile extends OpenFile {
  /**
   * `entry`: found by its name, as AGENTS.md is. `rule`: found in a folder of rules. `import`: named with `@path` in
   * another file. `skill`: a SKILL.md. `command`: a slash command or a subagent.
   */
  role: 'entry' | 'rule' | 'import' | 'skill' | 'command';
  /**
   * `start`: sent before the first prompt. `on-demand`: sent once the work calls for it. `description`: only its
   * description is sent at start. `never`: it would load, but a size limit drops all of it.
   */
  when: 'start' | 'on-demand' | 'description' | 'never';
  /** Why it loads, in a few words that `cold-start context` prints, such as "entry file". */
  reason: string;
  /** The text that the model gets, before `limit` cuts any of it. */
  sent: SentText;
  /** Whether the model still has it after the agent summarises a long conversation to make room. */
  survivesCompaction: boolean;
  /** For an import, the path of the file that imports it. */
  importedBy?: string;
  /** For a rule that loads only for work on certain files, the globs that match those files. */
  scope?: Scope;
  /** Set wherever the agent has a size limit, whether or not the file reaches it. */
  limit?: LoadLimit;
}

export interface Scope {
  globs: string[];
  syntax: 'gitignore' | 'glob';
}

/** A size past which an agent cuts a file off. */
export interface LoadLimit {
  /** The limit itself, in the agent's own unit: bytes or characters. */
  size: number;
  /** Set if that unit is bytes. */
  countsBytes?: boolean;
  /** The model gets at most this many characters of the sent text. */
  keptCharacters: number;
  /** Words that complete "it reads at most …", such as "12,000 characters a rule". */
  description: string;
  /** The size divided by the limit. Above 1, text is lost. */
  usedShare: number;
  /** A sentence on why the cut may not happen. With one, the cut is at most a warning. */
  caveat?: string;
  /** Whether all of a session's files count against this one limit together, rather than each by itself. */
  isShared?: boolean;
}

/** An `@path` on a line of the file `path` that loads nothing, or that loads only on some versions of the agent. */
export interface ImportProblem {
  path: string;
  line: number;
  /** The text after the `@`. */
  written: string;
  /** The path in the repository at which the agent looks. */
  target: string;
  /** `extension`: the agent skips this type of file. `fragile`: older versions trip on the punctuation after it. */
  outcome: 'missing' | 'folder' | 'extension' | 'too-deep' | 'fragile';
}

/** A rule whose front matter seems to limit it to certain files, but that loads in every session, or in none. */
export interface ScopeProblem {
  path: string;
  line: number;
  /** Part of the finding's id, so it must not change between releases. */
  kind: string;
  /** Set if the rule loads only when a person names it. Otherwise it always loads. */
  neverApplies?: true;
  /** A clause that says why. */
  problem: string;
  fix: string;
}
