// Whether the text puts a path or command on another branch or in another repository.
import { introductionOf, nearestTitlesOf, proseOf, type Surroundings } from './surroundings.js';

/** "In a separate repository", "the upstream project". */
const OTHER_REPOSITORY =
  /\b(other|another|separate|different|sibling|companion|upstream|downstream|their|that|its own) (\w+ )?(repo|repositor(y|ies)|checkout)s?\b|\b(upstream|sibling|downstream) project/i;
/** "On the gh-pages branch" or "in branch `data`", unless that is the default branch or the one being worked on. */
const OTHER_BRANCH =
  /\b(on|in|to|from) (the|an?|its) (?!(main|master|default|current|same|base|feature|working|PR|new) )([\w¤/.-]+ ){1,2}branch\b|\b(on|in|to|from) (the )?branch ¤|\b(another|orphan|separate) branch\b/i;
/** Weaker signs: each may as well be said of this repository. */
const PERHAPS_OTHER_REPOSITORY =
  /\b(upstream|downstream|external|sibling|consumers?|end.users?|(other|another|separate|their|that|target|generated|user's|your) (repo|project|app)\w*|(?<!\b(this|the|our) )repo(sitory)?'s|[\w-]+\/[\w-]+ repo\w*|in the \S+ repo(s|sitory)?|the \S+ repo(sitory)? (has|holds|keeps|contains))\b/i;
/** A link to a repository or its files. One to an issue or a pull request is usually to this project's own. */
const REPOSITORY_LINK = /\bgithub\.com\/[\w.-]+\/[\w.-]+(?![\w.-]|\/(?!(blob|tree|raw)\/)\w)/;
/** A list item that opens with the name of a site or repository, as in "`docs.example.com`: edit …". */
const OPENS_WITH_A_SITE = /^\W{0,3}[\w.-]{1,80}\.(com|org|net|io|dev|co|ai)\W{0,3}(:| [—–-]) /;

/** The sentence, with the one before it if it refers back: "The kiosk has its own repository. There, run `x`." */
function statementOf({ sentence, previousSentence }: Surroundings): string {
  return /\b(there(?! (is|are)\b)|its|their)\b/i.test(sentence) ? `${previousSentence} ${sentence}` : sentence;
}

/** Whether the text says that it is on another branch or in another repository. */
export function isSaidToBeElsewhere(snippet: Surroundings): boolean {
  return [statementOf(snippet), introductionOf(snippet), nearestTitlesOf(snippet)]
    .map(proseOf)
    .some((prose) => OTHER_REPOSITORY.test(prose) || OTHER_BRANCH.test(prose));
}

/** Like `isSaidToBeElsewhere`, but a hint is enough. */
export function mayBeElsewhere(snippet: Surroundings): boolean {
  const texts = [statementOf(snippet), introductionOf(snippet), nearestTitlesOf(snippet)];
  const hints = (text: string): boolean => REPOSITORY_LINK.test(text) || PERHAPS_OTHER_REPOSITORY.test(proseOf(text));
  return isSaidToBeElsewhere(snippet) || OPENS_WITH_A_SITE.test(snippet.sentence) || texts.some(hints);
}
