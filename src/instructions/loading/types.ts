import type { OpenFile, Snapshot } from '../../core/snapshot/snapshot.js';
import type { Tree } from '../../core/snapshot/tree.js';
import type { SentText } from './sent-text.js';

/** The files for which a rule loads. */
export interface Scope {
  globs: string[];
  syntax: 'gitignore' | 'glob';
}

/** The point past which an agent never sees a file. */
export interface LoadLimit {
  /** How many characters of the sent text arrive. */
  keptCharacters: number;
  /** The limit in words, such as "32,768 bytes in all". */
  description: string;
  /** How full the limit is, where 1 is the limit. */
  usedShare: number;
  /** Why the cut may not happen, if it is not certain. */
  caveat?: string;
  /** Whether all of a session's files count against this one limit together, rather than each by itself. */
  isShared?: boolean;
}

export interface LoadedFile extends OpenFile {
  /** `helper` is a slash command or a subagent. */
  role: 'entry' | 'rule' | 'import' | 'skill' | 'helper';
  when: 'start' | 'on-demand' | 'description' | 'never';
  /** Why it loads, in a few words. */
  reason: string;
  sent: SentText;
  survivesCompaction: boolean;
  importedBy?: string;
  scope?: Scope;
  /** Set wherever a limit applies, whether or not the file reaches it. */
  limit?: LoadLimit;
}

export type ImportOutcome = 'missing' | 'folder' | 'extension' | 'too-deep' | 'fragile';

/** An `@path` that loads nothing, or that loads only on some versions. */
export interface ImportFault {
  path: string;
  line: number;
  /** The text after the `@`. */
  written: string;
  target: string;
  outcome: ImportOutcome;
}

/** A rule whose front matter does not do what it appears to. */
export interface ScopeFault {
  path: string;
  line: number;
  kind: string;
  problem: string;
  fix: string;
}

/** What one agent gets when it starts in one folder. */
export interface Session {
  agent: Agent;
  cwd: string;
  files: LoadedFile[];
  importFaults: ImportFault[];
  scopeFaults: ScopeFault[];
  /** Settings files that the agent cannot parse, and so ignores. */
  invalidSettings: string[];
  /** The file at which we stopped following imports, if there were too many. */
  overflowAt?: string;
}

export interface LoadRequest {
  snapshot: Snapshot;
  cwd: string;
  /** Also list what may load later. Without it, only what loads at start is sure to be listed. */
  includeLater: boolean;
  /** Paths that are not worth reading, among those that would load later. */
  isExcluded: (path: string) => boolean;
}

export interface Agent {
  /** Its name in the configuration, in `--agent` and in JSON. */
  id: string;
  name: string;
  /** The version on which its loading was observed, or null if we have only its documentation. */
  observedVersion: string | null;
  /** The files and folders whose presence shows that a repository uses this agent. */
  signsOfUse: (tree: Tree) => string[];
  /** The folders with instructions of their own, in which a session may start. */
  startFolders: (snapshot: Snapshot) => Promise<string[]> | string[];
  load: (request: LoadRequest) => Promise<Pick<Session, 'files'> & Partial<Session>>;
}
