export interface PullRequest {
  title: string;
  /** Undefined if none was given, which is not the same as an empty one. */
  body: string | undefined;
  draft: boolean;
  author: string;
  /** Undefined if they cannot be read. A waiver that needs a label is then accepted without it. */
  labels: string[] | undefined;
  /** The address of its web page, if known. */
  url?: string;
}

/** For commands that look at a change before any pull request exists. */
export const NO_PULL_REQUEST: PullRequest = { title: '', body: undefined, draft: false, author: '', labels: [] };

const UPDATE_BOT =
  /^(dependabot|renovate|greenkeeper|depfu|pyup|scala-steward|snyk|pre-commit-ci|release-please|changeset|semantic-release|release-plz)/i;
/** Such as "chore(deps): update x" or "Bump x from 1 to 2". */
const UPDATE_TITLE =
  /^(\w+\(deps[\w-]*\)!?: *(bump|update|upgrade|pin|lock)\b|(\w+(\([^)]*\))?: *)?(bump \S+ (from|to|in) |bump the \S+ group|update (dependency|module) \S+ to |lock file maintenance))/i;
/** Such as "Release v2.1", "Version packages" or "2.1.0". */
const RELEASE_TITLE =
  /^(\w+\(release\):|(\w+(\([^)]*\))?: *)?(version packages|(prepare (for )?)?release:? +(\S+[ @])?v?\d|prepare (the )?release|bump version)|v?\d+\.\d+\.\d+\S*$)/i;

/** True for dependency updates and releases, whose descriptions only quote release notes. False for coding agents. */
export function isRoutine({ author, title }: PullRequest): boolean {
  return UPDATE_BOT.test(author.replace(/^app\//, '')) || UPDATE_TITLE.test(title) || RELEASE_TITLE.test(title);
}
