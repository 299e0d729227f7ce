// What the words of a status mean, such as "Accepted, later superseded by 0009".
import { replaceComments } from '../../core/text/markdown.js';
import type { RecordStatus } from './types.js';

type Ending = 'superseded' | 'rejected';

const wholeWord = (words: string): RegExp => new RegExp(`^(?:${words.trim().replace(/\s+/g, '|')})$`);

const SUPERSEDED =
  wholeWord(`super[sc]ee?ded deprecated retired replaced obsoleted? outdated reverted reversed revoked inactive
  remplacée? obsolète dépréciée? caduc ersetzt abgelöst veraltet überholt reemplazad[oa] su[b]?stitu[ií]d[oa]
  obsolet[oa] depre[ck]ad[oa] descontinuad[oa] supera[dt][oa] sostituit[oa] deprecat[oa] vervangen verouderd erstattet
  ersatt zastąpion[aey] замен[её]н[ао]? устарел[ао]?`);
const REJECTED = wholeWord(`rejected discarded withdrawn abandoned declined cancell?ed dropped rejetée? refusée?
  abandonnée? abgelehnt verworfen zurückgezogen rechazad[oa] descartad[oa] rejeitad[oa] rifiutat[oa] respint[oa]
  afgewezen avvist odrzucon[aey] отклон[её]н[ао]? отмен[её]н[ао]?`);
const PROPOSED = wholeWord(`propos(ed|als?|ée?|t[oa]) drafts? pending provisional deferred postponed wip review
  discussion brouillon entwurf vorgeschlagen propuest[oa] borrador voorgesteld предложен[ао]? черновик 提案中? 草案 제안됨?`);
/** Words that may come before the one that ends a record, without making something else its subject. */
const LEADS_UP = wholeWord(`accepted approved implemented proposed this the adr rfc record decision document proposal
  it is was has been now later then subsequently but and since on in as of fully entirely formally status note update
  warning important caution durch wurde`);
/** What may follow it when the record is meant. In "Accepted. Replaced the cache", the record is not. */
const FOLLOWS = /^(by|with|in|on|since|as|after|before|because|see|par|por|durch|da|door)$/;
/** Limits the ending to a part or to a condition, as in "superseded for guests", but not "superseded on 4 May". */
const LIMITED =
  /^(?:by (?:\S+ ){1,2})?(?:for|where|when|once|if|except|regarding|as to|with respect)\b|^(?:in|on) (?!favou?r|full|\d|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec))/;
const IN_PART =
  /partial|partly|\bin[- ]part\b|\b(?:parts?|portions?|sections?|clauses?|only)\b|§|\bdecision \d|partiel|en partie|teilweise|parcial|parzial|частично|一部|部分|일부/;
/** Japanese, Chinese and Korean put the verb last. With `を`, or without `被` or `已`, the record replaces another. */
const UNSPACED_ENDINGS: [RegExp, Ending][] = [
  [
    /^[^を]*(?:廃止|置換|置き換え|非推奨)(?:済み?|ら?れ|され| |$)|[被已].*(?:取代|替代)|^已?(?:废弃|廢棄|弃用|过时)|대체됨|폐기/,
    'superseded',
  ],
  [/^已?(?:却下|棄却|不採用|取り下げ|撤回|拒绝|拒絕|否决|거부|기각)/, 'rejected'],
];
const CROSSED_OUT = /^(?:❌|⛔|🚫|:x:)\W*$/;
/** A field of a form, as in "Superseded: no". */
const DENIED = /^\W*\w+(?: by)?\W*:\W*(?:no|none|n\/a|false)\W*$/i;
const MAX_STATUS_CHARACTERS = 1000;

/** A record that is replaced only in part, or only if something happens, stays in force. */
export function parseStatus(status: string | undefined): RecordStatus {
  const text = (status ?? '').slice(0, MAX_STATUS_CHARACTERS).trim();
  if (CROSSED_OUT.test(text)) return 'rejected';
  const sentences = isListOfChoices(text) || DENIED.test(text) ? [] : clausesOf(text);
  const endings = sentences.flatMap((sentence, sentenceAt) =>
    sentence.map((clause, at) => {
      // A limit may stand apart, as in "Superseded by 0009 (in part)".
      if (isPartial(clause) || isOnlyALimit(sentence[at + 1] ?? sentences[sentenceAt + 1]?.[0] ?? '')) return undefined;
      // In "the old command is gone (replaced by …)", the sentence has moved on from the record to something else.
      const hasMovedOn = sentence.slice(sentenceAt === 0 ? 1 : 0, at).some(isAboutSomethingElse);
      return hasMovedOn ? undefined : endingIn(clause, sentenceAt + at === 0);
    }),
  );
  const isProposed =
    sentences[0]?.[0]?.split(' ', 2).some((word) => PROPOSED.test(word)) && !/\baccepted\b/i.test(text);
  return endings.find(Boolean) ?? (isProposed ? 'proposed' : 'in-force');
}

/** A status's own history has few words besides dates, ids and those that lead up to it: "amended by 0007". */
function isAboutSomethingElse(clause: string): boolean {
  const words = clause.split(' ').filter((word) => !LEADS_UP.test(word) && !FOLLOWS.test(word) && !/\d/.test(word));
  return words.length > 1;
}

/** In "Partially reverses 0003", it is another record that ends in part. */
function isOnlyALimit(clause: string): boolean {
  return (
    IN_PART.exec(clause)?.index === 0 && !/^\S+ (reverses|super[sc]edes|replaces|amends|implemented)\b/.test(clause)
  );
}

export function hasEnded(status: RecordStatus): boolean {
  return status === 'superseded' || status === 'rejected';
}

export function isPartial(text: string): boolean {
  return IN_PART.test(text.toLowerCase());
}

/** True for "proposed | accepted | superseded", which is left over from a template. */
export function isListOfChoices(status: string): boolean {
  return /\b(draft|proposed|accepted|deprecated)\b ?[|/] ?\w+ ?[|/]/i.test(status.replace(/[*_`]/g, ''));
}

/** The status that a folder such as `rejected` or `3_accepted` gives its records, if it is named after one. */
export function stageOf(folderName: string): RecordStatus | undefined {
  const word = folderName.toLowerCase().replace(/^[\d_. -]+/, '');
  if (/^(accepted|approved|active|adopted|decided|implemented|done|final)$/.test(word)) return 'in-force';
  if (PROPOSED.test(word)) return 'proposed';
  return endingOf(word);
}

function endingOf(word: string): Ending | undefined {
  if (SUPERSEDED.test(word)) return 'superseded';
  return REJECTED.test(word) ? 'rejected' : undefined;
}

/** Only the record itself can be the subject: "the cache is superseded" ends a part of it at most. */
function endingIn(clause: string, isFirst: boolean): Ending | undefined {
  // After an aside, "is superseded" belongs to whatever came before that.
  if (!isFirst && /^(is|was|has) /.test(clause)) return undefined;
  if (isFirst && /^(not (accepted|adopted|pursued)|won ?t (do|fix|implement))$/.test(clause)) return 'rejected';
  if (isFirst && /^no longer (valid|applicable|applies|in force|relevant)$/.test(clause)) return 'superseded';
  const words = clause.split(' ');
  const at = words.findIndex((word) => !LEADS_UP.test(word) && !/^\d+$/.test(word));
  const ending = endingOf(words[at] ?? '');
  if (!ending) return isFirst ? UNSPACED_ENDINGS.find(([pattern]) => pattern.test(clause))?.[1] : undefined;
  const [next, ...rest] = words.slice(at + 1);
  const isAboutRecord = (isFirst && at === 0) || next === undefined || FOLLOWS.test(next) || /^\d/.test(next);
  return isAboutRecord && !LIMITED.test([next, ...rest].join(' ')) ? ending : undefined;
}

/** Each sentence's clauses, as words in lower case, without markup, emoji, struck-out text or boxes that are not ticked. */
function clausesOf(status: string): string[][] {
  return replaceComments(status.normalize('NFC'))
    .replace(/~~.*?~~|<(s|del)>.*?<\/\1>|^\W*\[ \].*|:[a-z_]+:/gm, '')
    .replace(/<[^<>]*>|\[x\]/gi, ' ')
    .replace(/\[([^[\]]*)\]\([^()]*\)/g, (_link, text: string) => /\d+/.exec(text)?.[0] ?? text)
    .split(/[.!](?![\p{L}\d])|[;|→。]|\n\n|\n(?=[*_]*\p{Lu})/u)
    .map((sentence) =>
      sentence
        .split(/[,:(—、（]| [–-]+>? /)
        .map((clause) => (clause.toLowerCase().match(/[\p{L}\d§]+/gu) ?? []).join(' '))
        .filter((clause) => /[^\d ]/.test(clause)),
    )
    .filter((clauses) => clauses.length > 0);
}
