// Takes a decision apart for its record: a short title, the option that it turns down, and its reason.
import { oneLine } from '../../core/text/format.js';
import { plainText, replaceCodeSpans } from '../../core/text/markdown.js';
import { sentencesOf } from '../../core/text/sentences.js';
import { REASON_OPENING } from '../description/statement.js';

/** An opening such as "We decided to", which a title does without. */
const ANNOUNCING = /^((we|i)( have|'ve)? (decided|agreed) (to|that|on)|from now on,?|going forward,?) /i;
const LEADING_REASON = /^(?:because|since|given that) ([^,]+), (?=\S)/i;
const REJECTION = /,? (?:rather than|instead of|in place of) |, not (?!only|just|even|yet)/i;
const PREFERENCE = /(?<=^(?:we )?(?:cho[os]+e|prefer|pick(?:ed)?|favou?r) .{1,80}) over /i;
const OBJECT = '(?:an?|the|them|it|its|their)';
/** Where a statement can stop and still be whole. */
const CLAUSE_END = new RegExp(
  [
    REJECTION.source,
    '[:;] | [—–] |—| -- | \\(|[。；，]',
    // After another comma, this one is inside a list.
    '(?<!,[^,]{1,40}), (?:and|or) ',
    ', (?:but|with|while|never|even|each|\\w{3,}ing) ',
    // With a comma after it, this is an aside before the verb.
    ', (?:which|where) (?![^,]{1,200},)',
    // A word between "and" and an object is a second verb.
    ` and (?=never |always |(?!${OBJECT} |(?:in|on|of|to|for|at|by|with|from|all|not) )[a-z]+ ${OBJECT} )`,
    ' so (?=\\w+(?: \\w+)? (?:can|cannot|never|do|does|is|are)\\b)',
  ].join('|'),
  'gi',
);
/** Up to its comma, such an opening is only a condition. */
const CONDITION = /^(?:when|whenever|if|unless|until|once|after|before) [^,]*(?:,|$)/i;
const TITLE_CHARACTERS = 72;
const MIN_TITLE_CHARACTERS = 12;

export interface DecisionParts {
  /** What was chosen, without what it was chosen over. */
  chosen: string;
  /** Empty if the decision does not say. */
  rejected: string;
  reason: string;
  title: string;
}

export function partsOf(decision: string): DecisionParts {
  const text = oneLine(decision);
  const [first = ''] = sentencesOf({ line: 1, text }).map((sentence) => sentence.text);
  const [opening = '', leadingReason] = LEADING_REASON.exec(first) ?? [];
  const [choice, because] = splitAt(first.slice(opening.length).replace(ANNOUNCING, ''), REASON_OPENING);
  const statement = plainText(choice)
    .replace(ANNOUNCING, '')
    .replace(/[.:;,。]$/, '');
  const [chosen, other] = splitAt(statement, REJECTION.test(statement) ? REJECTION : PREFERENCE);
  return {
    chosen: chosen.replace(/^(?:we )?(?:cho[os]+e|prefer|pick(?:ed)?|favou?r) /i, ''),
    rejected: splitAt(other.replace(REJECTION, '').replace(/^ over /i, ''), CLAUSE_END)[0],
    reason: leadingReason ?? because.replace(/^[,;]?\s*(?:(?:because(?! of)|since|given that|as) )?/i, ''),
    title: titleOf(statement),
  };
}

/** With code and brackets made one word, since nothing inside them ends a clause. */
function masked(text: string): string {
  const solid = (part: string): string => 'x'.repeat(part.length);
  return replaceCodeSpans(text, solid).replace(/(?<=\()[^()]*(?=\))|"[^"]*"|“[^“”]*”/g, solid);
}

function splitAt(text: string, pattern: RegExp): [string, string] {
  const at = masked(text).search(pattern);
  return at <= 0 ? [text, ''] : [text.slice(0, at), text.slice(at)];
}

/** As many whole clauses as fit. A first clause that is too long is kept whole. */
function titleOf(statement: string): string {
  if (statement.length <= TITLE_CHARACTERS) return statement;
  const text = statement.replace(/`[^`]*`| \([^()`]*\)| — [^—`]{1,200} —(?= )/g, (part) =>
    part.startsWith('`') ? part : '',
  );
  const mask = masked(text);
  const earliest = Math.max(MIN_TITLE_CHARACTERS, CONDITION.exec(mask)?.[0].length ?? 0);
  const ends = [...mask.matchAll(CLAUSE_END)]
    // What follows an aside in brackets may be the rest of the clause.
    .filter(({ 0: mark, index }) => index >= earliest && (mark !== ' (' || /^ \(x*\)$/.test(mask.slice(index))))
    .map(({ index }) => index);
  const end = [...ends, text.length].findLast((one) => one <= TITLE_CHARACTERS) ?? ends[0];
  return text.slice(0, end);
}
