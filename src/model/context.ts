import type { Body } from '../body/body.js';
import type { Lookup } from '../commands/build-files.js';
import type { CommandUse } from '../commands/uses.js';
import type { Config } from '../config/schema.js';
import type { Locator } from '../decisions/locator.js';
import type { Decision } from '../decisions/types.js';
import type { Changes } from '../snapshot/changes.js';
import type { Tree } from '../snapshot/tree.js';
import type { Document, File } from '../text/document.js';
import type { PullRequest } from './pull-request.js';
import type { RepositoryModel } from './repository.js';

/** All that a check may look at. */
export interface Context {
  /** The merge base. */
  base: RepositoryModel;
  head: RepositoryModel;
  /** The base branch's tip, with its copies of the decision logs that the pull request changes. */
  tip: { tree: Tree; logs: File[] };
  changes: Changes;
  pullRequest: PullRequest;
  /** Undefined if no body was given. */
  body: Body | undefined;
  /** The head's day, as YYYY-MM-DD. */
  date: string;
  config: Config;
  /** The configuration file as the pull request leaves it, if it changes it. */
  configChange: { path: string; document: Document | undefined } | undefined;
  decisions: Decision[];
  /** Remarks on how the decisions were found. */
  notes: string[];
  locator: Locator;
  /** For each command that the head does not define nearby, what the base said. */
  commandsAtBase: Map<CommandUse, Lookup>;
  /** Whether the change is large enough to need a reason. Measured only if the body gives none. */
  isSubstantial: boolean;
}
