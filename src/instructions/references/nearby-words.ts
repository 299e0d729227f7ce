// What the words around a path or command say about whether it ought to exist.
import { headingsOf } from '../../core/text/markdown.js';
import { mayBeElsewhere } from './elsewhere.js';
import type { Snippet } from './snippets.js';
import { introductionOf, nearestTitlesOf, proseOf, wordsBefore } from './surroundings.js';

const GONE =
  /\b(removed|deleted|renamed?|retired|replaced|superseded|dropped|moved (from|to|out)|no longer|former(ly)?|previously|used to|gone|obsolete|(does|do|did)(n't| not) exist|(there is|there's|has|have) no|old|once)\b/i;
/** "What was removed", "Deleted files" or "These are gone:", but not "Deleted bookings". */
const ALL_BELOW_IS_GONE =
  /(?:\b(?:was|were|been|are) |^\W*)(?:removed|deleted|retired|dropped|gone)(?: (?:files|modules|code|scripts|commands))?(?: \(.*\)| in \S+)?\W*$/i;
const ILLUSTRATION =
  /\b(e\.g|eg|examples?|for instance|such as|like|say|sample|hypothetical|imagine|suppose|template|placeholder|format|pattern|wrong|bad|incorrect)\b|例|❌/i;
const TO_BE_CREATED =
  /\b(creat\w+|add(s|ing)?|new|writ(e|es|ten|ing)|generat\w+|emit\w*|produc(e|es|ed)|outputs?|sav(e|es|ed)|(built|compiled|published) (in)?to|go(es)? (in|into|under|to)|belongs?|put|plac(e|ed)|copy|copied|scaffold\w*|will|would|planned|future|todo|not yet|install(s|ed)|cached?|at run-?time)\b/i;
const A_PLAN = /\b(desired|proposed|planned|future|roadmap|target (structure|layout|architecture|state|tree))\b/i;
const OPTIONAL =
  /\b(if|while|when(ever)? (it|present|available)|optional(ly)?|may|might|can (supply|provide|override|configure)|unless|git-?ignored|untracked|local(ly)?|not (committed|tracked|checked in))\b/i;
const PASSING_THROUGH =
  /\b(pending|unreleased|upcoming|queued?|drafts?|in[- ](flight|progress)|active|temporar\w+|transient|scratch|until|while|empty|emptied|fragments?|changesets?)\b/i;
const OPENS_WITH_DATE = /^\W{0,4}20\d\d-\d\d-\d\d\b/;
const TICKED = /^\[x\] /i;
const LOG_TITLE =
  /\b((progress|session|work|activity) log|recent changes|(version|change|revision) history)\b|^history$/i;
const FORBIDDEN = /\b(never|not|no|don't|avoid|instead of|rather than|without)\b/i;
const DOES_NOT_WORK = /❌|\b(wrong|bad|fails?|(won't|doesn't|does not|will not) work)\b/i;
const CLAUSE_BREAK = /[;—]|, (?:use|run|always)\b/;
const COMMAND_TO_BE_ADDED =
  /\b(hypothetical|placeholder|planned|not yet|if (it exists|present|available|defined)|add an?\b.*\b(script|target|recipe|task))\b/i;
const IF_IT_EXISTS =
  /\b(if|when|where) (it |they |one |¤ )?(is |are )?(exists?|present|available)\b|\bif (there is|any)\b/i;
/** "Helpers use camelCase: ¤, ¤" or "| kebab-case | ¤", up to the last name. */
const NAMING_STYLE =
  /\b(?:(?:camel|pascal|kebab|snake|lower|upper)[-_ ]?case|naming)(?: (?:file ?)?names?| conventions?| (?:for|with)(?: \w+){1,3})? ?[:(|—–→-](?:[ ,¤]|and|or)*$/i;
const UPDATED_BY_A_PROGRAM =
  /\b(?:script|command|tool|job|workflow|hook|program) (?:\w+ )?(?:updates|maintains|keeps|stores|records|deletes)\b/i;
/** Such as `<name>.ts`, `src/.../a.ts`, `foo.ts` or `path/to/a.ts`. */
const PLACEHOLDER =
  /[<>{}*$…|]|\.\.\.|\[[^\]]*\]|\b000+-|(^|[^a-z])(foo|bar|baz|qux|x{3,}|n{3,}|yyyy[mdhs]*|xyz|abc|my(entity|feature|module|model|resource|service|component)?|your|some|something|example|sample|placeholder|path\/to)([^a-z]|$)/i;
/** Such as `src/X.ts`, `MyWidget.tsx` or `feature_name/`. */
const NAMED_PLACEHOLDER =
  /(^|[/_-])([XYN]|[a-z]+X|name|[Nn]ew[A-Z_-]\w+|(My|Your|Some|Foo)[A-Z]\w*|\w+[-_]name|\w+Name|[A-Z]+_NAME)(\.|\/|$)/;

/** Whether the sentence says to run it from the repository's root. */
export function isSaidToRunFromRoot(snippet: Snippet): boolean {
  return /\b(from|at|in) (the )?((repo|repository|monorepo)('s)? )?root\b(?! of)(?=[,.:;)]| ¤| run| *$)/i.test(
    proseOf(snippet.sentence),
  );
}

/** Whether the sentence allows for its absence, as "Read `a.md` if it exists" does. */
export function isConditional({ sentence }: Snippet): boolean {
  return IF_IT_EXISTS.test(proseOf(sentence));
}

export function isPlaceholder(name: string): boolean {
  return PLACEHOLDER.test(name) || NAMED_PLACEHOLDER.test(name);
}

export function isSaidToBeGone({ sentence, block }: Snippet): boolean {
  const above = [block.heading?.title, block.leadIn?.text.slice(-100)];
  return GONE.test(proseOf(sentence)) || above.some((text) => ALL_BELOW_IS_GONE.test(proseOf(text)));
}

/** Whether the text is about the past, and so stays true after the file that it names is removed. */
export function isHistory({ sentence, block }: Snippet): boolean {
  const isLogEntry = [block.text, block.leadIn?.text].some((text) => OPENS_WITH_DATE.test(text ?? ''));
  const isInLog = headingsOf(block).some(({ title }) => OPENS_WITH_DATE.test(title) || LOG_TITLE.test(title));
  return (
    isLogEntry || isInLog || TICKED.test(block.text) || /\b(was|were|had)\b|\b20\d\d-\d\d\b/.test(proseOf(sentence))
  );
}

export function isIllustration({ sentence, isQuoted }: Snippet): boolean {
  return isQuoted || ILLUSTRATION.test(proseOf(sentence));
}

/** Whether it only shows how files are named. */
export function isSampleName({ sentence, text }: Snippet): boolean {
  const before = sentence.slice(0, Math.max(sentence.indexOf(`\`${text}\``), 0));
  return NAMING_STYLE.test(proseOf(before.replace(/`(\w+[-_]?case)`/gi, '$1')));
}

export function isSaidToBeUpdatedByProgram({ sentence }: Snippet): boolean {
  return UPDATED_BY_A_PROGRAM.test(proseOf(sentence));
}

export function isSaidToBeCreated({ sentence }: Snippet): boolean {
  return TO_BE_CREATED.test(proseOf(sentence));
}

/** Whether the text says that files only pass through the folder, so that it is empty at times. */
export function isWaitingRoom({ sentence }: Snippet): boolean {
  return PASSING_THROUGH.test(proseOf(sentence));
}

/** Whether the reader is told not to use it, as in "Never run `x`" or "`x` does not work". */
export function isWarnedAgainst({ sentence, text, kind }: Snippet): boolean {
  const before = kind === 'shell' ? sentence : sentence.slice(0, Math.max(sentence.indexOf(text), 0));
  // In "Don't use `a`, use `b`", the "don't" is not about `b`.
  const lastClause = proseOf(before).split(CLAUSE_BREAK).at(-1) ?? '';
  return FORBIDDEN.test(lastClause) || DOES_NOT_WORK.test(proseOf(sentence));
}

/** Whether it is named only as the wrong choice, as in "Use `a/`, not `b/`". That holds all the more once it is gone. */
export function isRuledOut(snippet: Snippet): boolean {
  return /\b(not|never|no|instead of|rather than)\W{0,3}( (in|into|under|to|at))? $/i.test(wordsBefore(snippet));
}

/** Whether the reader is told to make this very file, as in "Create a new `a.md`" or "Include an `a.md` file". */
export function isToBeMade(snippet: Snippet): boolean {
  const before = wordsBefore(snippet);
  return (
    /\b(creates?|generates?)( an?| the)?( new)?( file| page| folder| directory)?( at| named| called)? $/i.test(
      before,
    ) ||
    (/\b(add|include|write)( an?)? $/i.test(before) && snippet.sentence.includes(`${snippet.text}\` file`))
  );
}

/** Whether its paragraph says to keep it out of git, so that its removal only follows the rule. */
export function isNotToBeCommitted({ block }: Snippet): boolean {
  return /\b(not|never|don't) (be )?(commit(ted)?|check(ed)? in)\b/i.test(proseOf(block.text));
}

export function isUnderExampleHeading(snippet: Snippet): boolean {
  return /\b(examples?|templates?)\b/i.test(proseOf(nearestTitlesOf(snippet)));
}

/** True for "Create `a.ts`", but not for "Add it to `a.ts`" or "Write tests (`a.ts`)", where the file should exist. */
function isYetToBeCreated({ sentence, text }: Snippet): boolean {
  if (text.endsWith('/')) return TO_BE_CREATED.test(proseOf(sentence));
  if (sentence.includes(`(\`${text}\`)`)) return /\b(generat\w+|outputs?|creat\w+|planned)\b/i.test(proseOf(sentence));
  const isAddedTo = /\b(to|in)( the)? [`[]?$/.test(sentence.slice(0, Math.max(sentence.indexOf(text), 0)));
  return TO_BE_CREATED.test(isAddedTo ? proseOf(sentence).replace(/\b(add(s|ing)?|new)\b/gi, '') : proseOf(sentence));
}

/** As in "`lib/` → `src/`", which may well map an old name to the new one. */
function leadsToOtherName({ sentence, text }: Snippet): boolean {
  return sentence
    .split(`\`${text}\``)
    .slice(1)
    .some((after) => /^\s*(→|[-=]>)\s*`[^` ]*[./]/.test(after));
}

/** Whether nearby words explain why a command need not exist. "Create" does not: commands are run to create things. */
export function commandMayBeMissing(snippet: Snippet): boolean {
  const nearby = proseOf(`${snippet.sentence} ${snippet.block.heading?.title ?? ''}`);
  return GONE.test(nearby) || COMMAND_TO_BE_ADDED.test(nearby) || mayBeElsewhere(snippet) || isWarnedAgainst(snippet);
}

/** Whether nearby words explain why a path need not exist in this repository today. */
export function pathMayBeMissing(snippet: Snippet): boolean {
  const sentence = proseOf(snippet.sentence);
  if (snippet.isQuoted || IF_IT_EXISTS.test(proseOf(snippet.block.text))) return true;
  if (isSaidToBeGone(snippet) || isUnderExampleHeading(snippet)) return true;
  // A link is meant to be followed, so it is excused only as an example of how to write one.
  if (snippet.kind === 'link') return ILLUSTRATION.test(sentence) && /\b(link|format|template)/i.test(sentence);
  return (
    isYetToBeCreated(snippet) ||
    A_PLAN.test(proseOf(`${nearestTitlesOf(snippet)} ${introductionOf(snippet)}`)) ||
    leadsToOtherName(snippet) ||
    (snippet.text.endsWith('/') && isWaitingRoom(snippet)) ||
    [ILLUSTRATION, OPTIONAL].some((cue) => cue.test(sentence)) ||
    [ILLUSTRATION, TO_BE_CREATED, GONE].some((cue) => cue.test(proseOf(introductionOf(snippet)))) ||
    mayBeElsewhere(snippet) ||
    isWarnedAgainst(snippet)
  );
}
