import { slugOf } from '../../core/text/slug.js';
import { capitalise, oneLine } from '../../core/text/format.js';
import { sourceLinkTo } from '../records/source-link.js';
import { partsOf } from './title.js';

/** As in "Status: accepted. Use X". The record states its status itself. */
const OWN_STATUS =
  /^[*_]{0,2}status[*_]{0,2}:[*_]{0,2} *(?:accepted|approved|decided|proposed|final)[*_]{0,2}(?:[.,;]| [—–-])? +(?:decision: *)?/i;
/** At the start of a paragraph, this would be read as a field of the record. */
const FIELD_LABEL = /^[*_]{0,2}(status|date|supersedes|superseded[- ]by)[*_]{0,2}:(?:[*_]{1,2}(?= ))?/i;

/** The parts of a new record. All of its text is the author's. */
export interface Draft {
  title: string;
  slug: string;
  statement: string;
  /** Undefined unless the decision names what it turns down. */
  options: [chosen: string, rejected: string] | undefined;
  /** The reason in the statement, as a sentence of its own. Empty if there is none. */
  reason: string;
  /** The author's words around the decision, which may hold its reason. */
  context: string;
  /** A sentence that links to the pull request, if its address is known. */
  sourceLink: string;
  date: string;
}

export function draftOf(decision: { text: string; context: string }, date: string, url: string | undefined): Draft {
  const text = decision.text.replace(OWN_STATUS, '').replace(FIELD_LABEL, '`$1:`');
  const { title, chosen, rejected, reason } = partsOf(text);
  return {
    title: withCapital(title) || 'Decision',
    slug: slugOf(chosen.length < title.length ? chosen : title) || 'decision',
    statement: asParagraph(text),
    options: rejected ? [asText(chosen), asText(rejected)] : undefined,
    reason: reason && asParagraph(reason),
    context: decision.context && asParagraph(decision.context.replace(FIELD_LABEL, '`$1:`')),
    sourceLink: url === undefined ? '' : sourceLinkTo(url),
    date,
  };
}

/** In an instruction file, `@path` would import a file, unless it is written as code. */
export function withoutImports(draft: Draft): Draft {
  const quoted = (text: string): string =>
    text.replace(/`[^`]*`|(?<!\S)@[^\s`]*[^\s`.,;:!?)]/g, (found) => (found.startsWith('@') ? `\`${found}\`` : found));
  const { title, statement, context, reason, options } = draft;
  return {
    ...draft,
    title: quoted(title),
    statement: quoted(statement),
    context: quoted(context),
    reason: quoted(reason),
    options: options && [quoted(options[0]), quoted(options[1])],
  };
}

function asParagraph(text: string): string {
  return asText(oneLine(text).replace(/(?<=[\p{sc=Latin}\d`)])$/u, '.'));
}

/** Escapes whatever Markdown would read as a heading, list, fence or HTML block. */
function asText(line: string): string {
  return withCapital(line)
    .replace(/^(\d+)([.)](?: |$))/, '$1\\$2')
    .replace(/^(?=[#>~<[=/.|+-]|```|[*_](?![*_]?\w))/, '\\')
    .replaceAll('<!--', '<\\!--');
}

/** Capitalises the first word only if it is all lower case and has a vowel, which leaves `pnpm` and `iOS` alone. */
function withCapital(text: string): string {
  return /^[a-z]+ /.test(text) && /^[^ ]*[aeiou]/.test(text) ? capitalise(text) : text;
}
