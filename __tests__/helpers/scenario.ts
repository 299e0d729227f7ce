import type { PullRequest } from '../../src/decisions/description/pull-request.js';
import type { CheckOptions } from '../../src/operations/check.js';
import { PLAIN_BODY, PROJECT } from './samples.js';

/** A file's content, a symbolic link, an executable, or null to delete it. */
export type Files = Record<string, string | Buffer | { link: string } | { executable: string } | null>;

/** A pull request on a small healthy project. */
export interface Scenario extends Partial<Omit<PullRequest, 'body'>> {
  /** What differs from the healthy project before the pull request. */
  base?: Files;
  /** What the pull request changes. */
  head?: Files;
  /** What lands on main after the branch was made. */
  tip?: Files;
  /** Null for no description at all. */
  body?: string | null;
  options?: CheckOptions;
}

export const baseFiles = ({ base }: Scenario): Files => ({ ...PROJECT, ...base });
/** Every pull request adds one source file, so that none is empty. */
export const changedFiles = ({ head }: Scenario): Files => ({ 'src/note.js': 'export {};\n', ...head });

export function pullRequestOf(scenario: Scenario): PullRequest {
  const { title = '', body = PLAIN_BODY, draft = false, author = '', labels = [], url } = scenario;
  return { title, body: body ?? undefined, draft, author, labels, url };
}
