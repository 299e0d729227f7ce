// What the words around a path or command say about whether it ought to exist.
import { headingsOf, replaceCodeSpans } from '../../core/text/markdown.js';
import type { Snippet } from './snippets.js';

const GONE =
  /\b(removed|deleted|renamed|retired|replaced|superseded|dropped|moved (from|to|out)|no longer|former(ly)?|previously|used to|gone|obsolete|(does|do|did)(n't| not) exist|(there is|there's|has|have) no|old|once)\b/i;
const ILLUSTRATION =
  /\b(e\.g|eg|examples?|for instance|such as|like|say|sample|hypothetical|imagine|suppose|template|placeholder|format|pattern|wrong|bad|incorrect)\b|例|❌/i;
const TO_BE_CREATED =
  /\b(creat\w+|add(s|ing)?|new|writ(e|es|ten|ing)|generat\w+|emit\w*|produc(e|es|ed)|outputs?|sav(e|es|ed)|go(es)? (in|into|under|to)|belongs?|put|plac(e|ed)|copy|copied|scaffold\w*|will|would|planned|future|todo|not yet|install(s|ed)|cached?|at run-?time)\b/i;
const OPTIONAL =
  /\b(if|while|when(ever)? (it|present|available)|optional(ly)?|may|might|can (supply|provide|override|configure)|unless|git-?ignored|untracked|local(ly)?|not (committed|tracked|checked in))\b/i;
const FORBIDDEN = /\b(never|not|no|don't|avoid|instead of|rather than|without)\b/i;
const DOES_NOT_WORK = /❌|\b(wrong|bad|fails?|(won't|doesn't|does not|will not) work)\b/i;
const CLAUSE_BREAK = /[;—]|, (?:use|run|always)\b/;
const COMMAND_TO_BE_ADDED =
  /\b(hypothetical|placeholder|planned|not yet|if (it exists|present|available|defined)|add an?\b.*\b(script|target|recipe|task))\b/i;
const OTHER_REPOSITORY =
  /\b(upstream|downstream|external|sibling|consumers?|(other|another|separate|their|that|target|user's|your) (repo|project|app)\w*|repo(sitory)?'s|[\w-]+\/[\w-]+ repo\w*|in the \S+ repo\w*)\b|github\.com\//i;
/** Such as `<name>.ts`, `src/.../a.ts`, `foo.ts` or `path/to/a.ts`. */
const PLACEHOLDER =
  /[<>{}*$…|]|\.\.\.|\[[^\]]*\]|(^|[^a-z])(foo|bar|baz|qux|x{3,}|n{3,}|yyyy|xyz|abc|my|your|some|something|example|sample|placeholder|path\/to)([^a-z]|$)/i;
/** Such as `src/X.ts`, `MyWidget.tsx` or `feature_name/`. */
const NAMED_PLACEHOLDER =
  /(^|[/_-])([XYN]|name|[Nn]ew[A-Z_-]\w+|(My|Your|Some|Foo)[A-Z]\w*|\w+[-_]name|\w+Name|[A-Z]+_NAME)(\.|\/|$)/;

/** The text without its code spans, link targets and paths, whose words would be mistaken for the author's. */
function proseOf(text: string | undefined): string {
  return replaceCodeSpans(text?.slice(0, 1000) ?? '', () => ' ').replace(/\]\([^)]*\)|\S+\/\S+\.\w+/g, (target) =>
    target.includes('github.com/') ? target : ' ',
  );
}

export function isPlaceholder(name: string): boolean {
  return PLACEHOLDER.test(name) || NAMED_PLACEHOLDER.test(name);
}

export function isSaidToBeGone({ sentence }: Snippet): boolean {
  return GONE.test(proseOf(sentence));
}

/** Whether the sentence is about the past, and so stays true after the file that it names is removed. */
export function isHistory({ sentence }: Snippet): boolean {
  return /\b(was|were|had)\b|\b20\d\d-\d\d\b/.test(proseOf(sentence));
}

export function isIllustration({ sentence, isQuoted }: Snippet): boolean {
  return isQuoted || ILLUSTRATION.test(proseOf(sentence));
}

export function isSaidToBeCreated({ sentence }: Snippet): boolean {
  return TO_BE_CREATED.test(proseOf(sentence));
}

/** Whether the reader is told not to use it, as in "Never run `x`" or "`x` does not work". */
export function isWarnedAgainst({ sentence, text, kind }: Snippet): boolean {
  const before = kind === 'shell' ? sentence : sentence.slice(0, Math.max(sentence.indexOf(text), 0));
  // In "Don't use `a`, use `b`", the "don't" is not about `b`.
  const lastClause = proseOf(before).split(CLAUSE_BREAK).at(-1) ?? '';
  return FORBIDDEN.test(lastClause) || DOES_NOT_WORK.test(proseOf(sentence));
}

/** True for "Create `a.ts`", but not for "Add it to `a.ts`" or "Write tests (`a.ts`)", where the file should exist. */
function isYetToBeCreated({ sentence, text }: Snippet): boolean {
  if (text.endsWith('/')) return TO_BE_CREATED.test(proseOf(sentence));
  if (sentence.includes(`(\`${text}\`)`)) return /\b(generat\w+|outputs?|creat\w+|planned)\b/i.test(proseOf(sentence));
  const isAddedTo = /\b(to|in)( the)? [`[]?$/.test(sentence.slice(0, Math.max(sentence.indexOf(text), 0)));
  return TO_BE_CREATED.test(isAddedTo ? proseOf(sentence).replace(/\b(add(s|ing)?|new)\b/gi, '') : proseOf(sentence));
}

/** Whether nearby words explain why a command need not exist. "Create" does not: commands are run to create things. */
export function commandMayBeMissing(snippet: Snippet): boolean {
  const nearby = proseOf(`${snippet.sentence} ${snippet.block.heading?.title ?? ''}`);
  return [GONE, OTHER_REPOSITORY, COMMAND_TO_BE_ADDED].some((cue) => cue.test(nearby)) || isWarnedAgainst(snippet);
}

/** Whether nearby words explain why a path need not exist in this repository today. */
export function pathMayBeMissing(snippet: Snippet): boolean {
  const { block } = snippet;
  const sentence = proseOf(snippet.sentence);
  const introduction = proseOf([block.leadIn?.text.slice(-200), block.columns?.join(' ')].join(' '));
  const nearestHeadings = headingsOf(block).slice(0, 2);
  const titles = proseOf(nearestHeadings.map((heading) => heading.title).join(' '));
  if (snippet.isQuoted || /\bif (it |they )?(is |are )?(exists?|present|available)\b/i.test(block.text)) return true;
  if (GONE.test(sentence) || /\b(examples?|templates?)\b/i.test(titles)) return true;
  // A link is meant to be followed, so it is excused only as an example of how to write one.
  if (snippet.kind === 'link') return ILLUSTRATION.test(sentence) && /\b(link|format|template)/i.test(sentence);
  return (
    isYetToBeCreated(snippet) ||
    [ILLUSTRATION, OPTIONAL, OTHER_REPOSITORY].some((cue) => cue.test(sentence)) ||
    [ILLUSTRATION, TO_BE_CREATED, OTHER_REPOSITORY, GONE].some((cue) => cue.test(introduction)) ||
    OTHER_REPOSITORY.test(titles) ||
    isWarnedAgainst(snippet)
  );
}
