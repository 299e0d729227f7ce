// What the words around a path or command say about whether it ought to exist.
import { headingsOf, replaceCodeSpans } from '../../core/text/markdown.js';
import type { Snippet } from './snippets.js';

const GONE =
  /\b(removed|deleted|renamed|retired|replaced|superseded|dropped|moved (from|to|out)|no longer|former(ly)?|previously|used to|gone|obsolete|(does|do|did)(n't| not) exist|(there is|there's|has|have) no|old|once)\b/i;
const ILLUSTRATION =
  /\b(e\.g|eg|examples?|for instance|such as|like|say|sample|hypothetical|imagine|suppose|template|placeholder|format|pattern|wrong|bad|incorrect)\b|例|❌/i;
const TO_BE_MADE =
  /\b(creat\w+|add(s|ing)?|new|writ(e|es|ten|ing)|generat\w+|emit\w*|produc(e|es|ed)|outputs?|sav(e|es|ed)|go(es)? (in|into|under|to)|belongs?|put|plac(e|ed)|copy|copied|scaffold\w*|will|would|planned|future|todo|not yet|install(s|ed)|cached?|at run-?time)\b/i;
const PERHAPS =
  /\b(if|while|when(ever)? (it|present|available)|optional(ly)?|may|might|can (supply|provide|override|configure)|unless|git-?ignored|untracked|local(ly)?|not (committed|tracked|checked in))\b/i;
const FORBIDDEN = /\b(never|not|no|don't|avoid|instead of|rather than|without)\b/i;
const ELSEWHERE =
  /\b(upstream|downstream|external|sibling|consumers?|(other|another|separate|their|that|target|user's|your) (repo|project|app)\w*|repo(sitory)?'s|[\w-]+\/[\w-]+ repo\w*|in the \S+ repo\w*)\b|github\.com\//i;
const PLACEHOLDER =
  /[<>{}*$…|]|\.\.\.|\[[^\]]*\]|(^|[^a-z])(foo|bar|baz|qux|x{3,}|n{3,}|yyyy|xyz|abc|my|your|some|something|example|sample|placeholder|path\/to)([^a-z]|$)/i;
const NAMED_PLACEHOLDER =
  /(^|[/_-])([XYN]|name|[Nn]ew[A-Z_-]\w+|(My|Your|Some|Foo)[A-Z]\w*|\w+[-_]name|\w+Name|[A-Z]+_NAME)(\.|\/|$)/;

function prose(text: string | undefined): string {
  return replaceCodeSpans(text?.slice(0, 1000) ?? '', () => ' ').replace(/\]\([^)]*\)|\S+\/\S+\.\w+/g, (target) =>
    target.includes('github.com/') ? target : ' ',
  );
}

export function isPlaceholder(name: string): boolean {
  return PLACEHOLDER.test(name) || NAMED_PLACEHOLDER.test(name);
}

export function isSaidToBeGone({ sentence }: Snippet): boolean {
  return GONE.test(prose(sentence));
}

/** An account of what once happened stays true when its files go. */
export function isHistory({ sentence }: Snippet): boolean {
  return /\b(was|were|had)\b|\b20\d\d-\d\d\b/.test(prose(sentence));
}

export function isIllustration({ sentence, isQuoted }: Snippet): boolean {
  return isQuoted || ILLUSTRATION.test(prose(sentence));
}

export function isSaidToBeCreated({ sentence }: Snippet): boolean {
  return TO_BE_MADE.test(prose(sentence));
}

/** Whether the words just before the snippet, or the line that leads into it, speak against it. */
export function isWarnedAgainst({ sentence, text, kind }: Snippet): boolean {
  const before = kind === 'shell' ? sentence : sentence.slice(0, Math.max(sentence.indexOf(text), 0));
  return (
    FORBIDDEN.test(
      prose(before)
        .split(/[;—]|, (?:use|run|always)\b/)
        .at(-1) ?? '',
    ) || /❌|\b(wrong|bad|fails?|(won't|doesn't|does not|will not) work)\b/i.test(prose(sentence))
  );
}

/** "Add the route to `routes.ts`" and "Write tests (`a.test.ts`)" point to files that are meant to be there. */
function isMadeLater({ sentence, text }: Snippet): boolean {
  if (text.endsWith('/')) return TO_BE_MADE.test(prose(sentence));
  if (sentence.includes(`(\`${text}\`)`)) return /\b(generat\w+|outputs?|creat\w+|planned)\b/i.test(prose(sentence));
  const isAddedTo = /\b(to|in)( the)? [`[]?$/.test(sentence.slice(0, Math.max(sentence.indexOf(text), 0)));
  return TO_BE_MADE.test(isAddedTo ? prose(sentence).replace(/\b(add(s|ing)?|new)\b/gi, '') : prose(sentence));
}

/** Commands are run in order to create and write things, so those words excuse only a path. */
export function commandMayBeMissing(snippet: Snippet): boolean {
  const near = prose(`${snippet.sentence} ${snippet.block.heading?.title ?? ''}`);
  return (
    [
      GONE,
      ELSEWHERE,
      /\b(hypothetical|placeholder|planned|not yet|if (it exists|present|available|defined)|add an?\b.*\b(script|target|recipe|task))\b/i,
    ].some((cue) => cue.test(near)) || isWarnedAgainst(snippet)
  );
}

/** Whether anything near the snippet gives a reason why its target need not exist here and now. */
export function pathMayBeMissing(snippet: Snippet): boolean {
  const { sentence, block } = snippet;
  const own = prose(sentence);
  const above = prose([block.leadIn?.text.slice(-200), block.columns?.join(' ')].join(' '));
  const titles = prose(
    headingsOf(block)
      .slice(0, 2)
      .map((heading) => heading.title)
      .join(' '),
  );
  const isCertain = snippet.kind === 'link';
  if (snippet.isQuoted || /\bif (it |they )?(is |are )?(exists?|present|available)\b/i.test(block.text)) return true;
  if (GONE.test(own) || /\b(examples?|templates?)\b/i.test(titles)) return true;
  if (isCertain) return ILLUSTRATION.test(own) && /\b(link|format|template)/i.test(own);
  return (
    isMadeLater(snippet) ||
    [ILLUSTRATION, PERHAPS, ELSEWHERE].some((cue) => cue.test(own)) ||
    [ILLUSTRATION, TO_BE_MADE, ELSEWHERE, GONE].some((cue) => cue.test(above)) ||
    ELSEWHERE.test(titles) ||
    isWarnedAgainst(snippet)
  );
}
