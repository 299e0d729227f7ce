import { capitalise, oneLine, shorten } from '../../core/text/format.js';
import { plainText } from '../../core/text/markdown.js';
import { REASON_OPENING } from '../description/statement.js';
import { sourceLinkTo } from '../records/source-link.js';

const ANNOUNCING = /^((we|i)( have|'ve)? (decided|agreed) (to|that|on)|from now on,?|going forward,?) /i;
const TITLE_CHARACTERS = 72;
const SLUG_WORDS = 8;

/** The parts of a new record. All of its text is the author's. */
export interface Draft {
  title: string;
  slug: string;
  statement: string;
  /** The author's words around the decision, which may hold its reason. */
  context: string;
  /** A sentence that links to the pull request, if its address is known. */
  sourceLink: string;
  date: string;
}

export function draftOf(decision: { text: string; context: string }, date: string, url: string | undefined): Draft {
  const choice = plainText(decision.text).replace(ANNOUNCING, '').split(REASON_OPENING)[0]?.split(/[.;] /)[0] ?? '';
  const title = shorten(startOfSentence(oneLine(choice).replace(/[.:;,]$/, '')), TITLE_CHARACTERS);
  const chosen = choice.split(/,? (?:rather than|instead of) /i)[0] ?? '';
  const words = chosen
    .toLowerCase()
    .normalize('NFKD')
    .replace(/[\u0300-\u036f'’]/g, '')
    .normalize('NFC')
    .match(/[\p{L}\p{N}]+/gu);
  return {
    title: title || 'Decision',
    slug: Array.from((words ?? ['decision']).slice(0, SLUG_WORDS).join('-'))
      .slice(0, 60)
      .join('')
      .replace(/-$/, ''),
    statement: asParagraph(decision.text),
    context: decision.context && asParagraph(decision.context),
    sourceLink: url === undefined ? '' : sourceLinkTo(url),
    date,
  };
}

/** Keeps text that starts like a heading, list, fence or HTML block an ordinary paragraph. */
function asParagraph(text: string): string {
  const line = startOfSentence(oneLine(text)).replace(/(?<=[\p{sc=Latin}\d`)])$/u, '.');
  return line
    .replace(/^(\d+)([.)](?: |$))/, '$1\\$2')
    .replace(/^(?=[#>~<[=/.|+-]|```|[*_](?![*_]?\w))/, '\\')
    .replaceAll('<!--', '<\\!--');
}

/** Names such as `pnpm` or `iOS` cannot be told from words, so only plain openings get a capital. */
function startOfSentence(text: string): string {
  return /^[a-z]+ /.test(text) && /^[^ ]*[aeiou]/.test(text) ? capitalise(text) : text;
}
