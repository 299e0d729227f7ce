export interface PullRequest {
  title: string;
  /** Undefined if none was given, which is not the same as an empty one. */
  body: string | undefined;
  draft: boolean;
  author: string;
  /** Undefined if they cannot be seen. A waiver that needs a label then gets the benefit of the doubt. */
  labels: string[] | undefined;
  /** Its page, where that is known. */
  url?: string;
}

/** For commands that look at a change before any pull request exists. */
export const NO_PULL_REQUEST: PullRequest = { title: '', body: undefined, draft: false, author: '', labels: [] };

const UPDATE_BOT =
  /^(dependabot|renovate|greenkeeper|depfu|pyup|scala-steward|snyk|pre-commit-ci|release-please|changeset|semantic-release|release-plz)/i;
const UPDATE_TITLE =
  /^(\w+\(deps[\w-]*\)!?: *(bump|update|upgrade|pin|lock)\b|(\w+(\([^)]*\))?: *)?(bump \S+ (from|to|in) |bump the \S+ group|update (dependency|module) \S+ to |lock file maintenance))/i;
const RELEASE_TITLE =
  /^(\w+\(release\):|(\w+(\([^)]*\))?: *)?(version packages|(prepare (for )?)?release:? +(\S+[ @])?v?\d|prepare (the )?release|bump version)|v?\d+\.\d+\.\d+\S*$)/i;

/** Dependency updates and releases quote other people's notes. A coding agent's pull request is not one of these. */
export function isRoutine({ author, title }: PullRequest): boolean {
  return UPDATE_BOT.test(author.replace(/^app\//, '')) || UPDATE_TITLE.test(title) || RELEASE_TITLE.test(title);
}
