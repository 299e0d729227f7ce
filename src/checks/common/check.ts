import type { Change } from '../../change/change.js';
import type { CommitModel } from '../../change/commit-model.js';
import type { Edit } from '../../core/text/edits.js';

export type Severity = 'error' | 'warning' | 'notice';

export type ItemId =
  'instructions' | 'budget' | 'decisions' | 'commands' | 'references' | 'shared' | 'rationale' | 'handoff' | 'upkeep';

/**
 * What a check reports. `report/findings.ts` turns it into a finding. Its texts are Markdown, and text from the
 * repository or the pull request enters them only through `code()`.
 */
export interface Observation {
  /**
   * A word for which of the check's problems this is, such as `missing`.
   * `kind`, `subject` and `path` make the finding's id, by which open pull requests waive it. So they must not change
   * between releases, and may hold no line number or size. Observations that agree in all three count as one.
   */
  kind: string;
  /** Tells apart several problems of one kind in one file, such as the path or the words that each is about. */
  subject?: string;
  /** Left out for a finding about the description, or about the repository as a whole. */
  path?: string;
  line?: number;
  /** The problem is the whole repository's, and `path` is only where to mend it. It is no newer under another path. */
  isRepositoryWide?: boolean;
  /** One sentence on what is wrong. */
  problem: string;
  /** Why that matters. */
  why?: string;
  /** What the pull request did to cause it. */
  cause?: string;
  /** The next step, in words. */
  fix: string;
  /** The next step, as data. An edit on the finding's own line is shown as a suggestion, any other as text to paste. */
  edits?: Edit[];
  /** Whether `fix` may make the edits unasked. Leave it out if they are a guess, or need words from a person. */
  isCertain?: boolean;
  /** Set if this is one effect of a cause that can have others, in this check or another. */
  sharedCause?: SharedCause;
  /** Text to paste into the pull request's description. */
  forDescription?: string;
  /** The author's words that the finding is about, as plain text. */
  quote?: string;
  /** Further lines of evidence. */
  details?: string[];
  /** In full, the paths or names that a text shortens to "… and 5 more". */
  listed?: string[];
  /** Defaults to the check's own severity. */
  severity?: Severity;
  /** Defaults to the checklist item that lists the check. */
  item?: ItemId;
  /** How big the problem is. One that the base had too is new if this number grew, and minor if it grew little. */
  measure?: number;
  /** Set if the base had the problem too. `checkCommit` need not say so. */
  measureAtBase?: number;
  /**
   * For `checkCommit`: the commands or names that make the problem, if nothing else that it depends on has changed. It
   * is old debt if the base had each of them on the same line, in a wording that kept the check quiet.
   */
  restsOn?: { path: string; line: number; name: string }[];
  /** The problem was there before, and the pull request did not make it worse. `checkCommit` seldom needs to say so. */
  isOld?: boolean;
  /** For a size check: the budget is only nearly full, or was passed already and the growth is within the allowance. */
  isSlight?: boolean;
}

/** The findings of one cause are shown as one item. See `report/causes.ts`. */
export interface SharedCause {
  /** Names the cause. Open pull requests waive by its hash, so it must not change between releases. */
  key: string;
  /** Follows the number of findings, as in "9 references to `src/tax/`, now `src/vat/`". */
  things: string;
  /** The next step for them all. */
  fix: string;
  /** Set if the cause is that one file or folder moved. */
  move?: { from: string; to: string };
}

type Observations = Observation[] | Promise<Observation[]>;

/**
 * A check has one of the two functions, or both. Each picks from its arguments what it needs, awaits any files that
 * only it needs, and hands those to pure functions.
 */
export interface Check {
  /** Its name in the configuration, in finding ids and in the docs. Its file has the same name. */
  id: string;
  /** That of its new findings, unless an observation or the configuration gives another. */
  severity: Severity;
  /** What it finds, in a few words. */
  summary: string;
  /** Looks at one commit. It runs on the head and on the base, and what it finds in both is old debt. */
  checkCommit?: (commit: CommitModel, change: Change) => Observations;
  /** Looks at what the pull request changes or says. */
  checkChange?: (change: Change) => Observations;
}
