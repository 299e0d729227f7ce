// Sorts a sentence's terms into those it is for and those it is against, to tell a decision from its opposite.
import { termsOf } from '../../core/text/terms.js';
import type { FileSentence } from './file-sentences.js';

export interface Stance {
  /** Terms that appear only on the side that is chosen or prescribed. */
  favoured: Set<string>;
  /** Terms that appear only on the side that is ruled out. */
  opposed: Set<string>;
}

const CLAUSE_BREAK =
  /[;:()|—–]|[.,!?](?=\s|$)|[。、]|\s-\s|\b(?:because|but|so|since|while|whereas|unless|and (?=use|keep|never|always|do not))\b/i;
/** Words such as "not" and "instead of", after which a clause names what is ruled out. */
const AGAINST_WHAT_FOLLOWS =
  /(?<![\wа-я])(?:rather than|instead of|in place of|as opposed to|away from|not|never|no|none|nobody|nor|neither|without|free of|outside|eliminat(?:e|es|ed|ing)|cannot|avoid(?:s|ed|ing)?|omit(?:s|ting)?|(?:do|does|did|is|are|wo|ca|must|should)n['’]t|drop(?:s|ped|ping)?|remov(?:e|es|ed|ing)|retir(?:e|es|ed|ing)|deprecat(?:e|es|ed|ing)|bans?|banning|forbid(?:s|ding)?|(?:disallow|prohibit)(?:s|ing)?|discourag(?:e|es|ing)|reject(?:s|ed|ing)?|stop(?:s|ped)?|statt|anstatt|nicht|nie|plutôt que|au lieu de|jamais|en lugar de|en vez de|nunca|вместо|не|никогда)(?![a-zà-žа-яё-])/i;
/** Wording such as "X is not supported", where what is ruled out comes first. */
const AGAINST_WHOLE_CLAUSE =
  /\b(?:is|are|was|were|be|been|stays?|remains?) (?:now |deliberately |explicitly )?(?:(?:not|no longer|never) (?:supported|allowed|used|permitted|accepted|needed|required|necessary)|an? (?:explicit )?non-goal|out of scope|off[- ]limits|unsupported|rejected|ruled out|banned|forbidden|prohibited|disallowed|discouraged|deprecated|dropped|removed|retired|gone)\b|\bgo(?:es)? away\b|\b(?:rejected|unsupported|banned|ruled (?:it )?out)\W*$|ない|ません|禁止|不要|不再|不使用/i;
/** Forms that put what is ruled out elsewhere. Each becomes "new instead of old", or "not old". */
const EXCHANGES: [RegExp, string][] = [
  [/\breplac(?:e|es|ed|ing) ([^,;:]{1,80}?) (?:with|by) ([^,;:]{1,80})/gi, '$2 instead of $1'],
  [/\b((?:mov|migrat|switch|chang)\w* [^,;:]{0,60}?)from ([^,;:]{1,60}?) to ([^,;:]{1,60})/gi, '$1 $3 instead of $2'],
  [/\b((?:cho[os]+en?|prefer\w*|pick\w*|use|favou?r\w*) [^,;:]{1,60}?) over /gi, '$1 instead of '],
  [/\b(?:drop|remov|retir|deprecat|abandon)\w* ([^,;:]{1,80}?) in favou?r of ([^,;:]{1,80})/gi, '$2 instead of $1'],
  [/^([^,;:]{1,80}?) (?:is|are|was|were) (?:now )?replaced (?:by|with) ([^,;:]{1,80})/i, '$2 instead of $1'],
  [/\b(?:replaces|supersedes) /gi, 'instead of '],
  [/^([^:]{1,80})(?::| [—–-]) (?:rejected|ruled out|banned|forbidden)\W*$/i, 'not $1'],
  [/^(?:deprecated|obsolete|banned|forbidden|non-goal|out of scope): /i, 'not '],
  [/\b(\w+) nothing\b/gi, 'not $1'],
  // The Japanese and Chinese forms put the options in opposite orders, so § marks them for `sidesOf` to sort out.
  [/ではなく|而不是|而非/g, ' § '],
];

export function stanceOf(sentence: string): Stance {
  const favoured = new Set<string>();
  const opposed = new Set<string>();
  for (const [pro, contra] of clausesOf(sentence)) {
    for (const term of termsOf(pro)) favoured.add(term);
    for (const term of termsOf(contra)) opposed.add(term);
  }
  for (const term of [...favoured]) if (opposed.delete(term)) favoured.delete(term);
  return { favoured, opposed };
}

/** An item of a list such as "Do not:", with the ban that it has from there. */
export function withItsBan({ text, isBanned }: Pick<FileSentence, 'text' | 'isBanned'>): string {
  return isBanned ? `Never ${text}` : text;
}

/** The stance of a sentence in a file, which depends on the list that it is in. */
export function stanceOfSentence(sentence: Pick<FileSentence, 'text' | 'isBanned'>): Stance {
  return stanceOf(withItsBan(sentence));
}

/** Each clause, cut into the words that it is for and those that it is against. */
export function clausesOf(sentence: string): [pro: string, contra: string][] {
  return withPlainExchanges(sentence).split(CLAUSE_BREAK).map(sidesOf);
}

export function withPlainExchanges(sentence: string): string {
  return EXCHANGES.reduce((text, [form, rewritten]) => text.replace(form, rewritten), sentence.replace(/[*`]/g, ''));
}

function sidesOf(clause: string): [pro: string, contra: string] {
  if (clause.includes('§')) {
    const [first = '', second = ''] = clause.split('§');
    const isJapanese = /[\u3040-\u309f]/.test(clause);
    return isJapanese ? [second, first] : [first, second];
  }
  if (AGAINST_WHOLE_CLAUSE.test(clause)) return ['', clause];
  const negation = AGAINST_WHAT_FOLLOWS.exec(clause);
  return negation ? [clause.slice(0, negation.index), clause.slice(negation.index + negation[0].length)] : [clause, ''];
}
