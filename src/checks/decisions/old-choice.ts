// Whether a rule prescribes the very thing that a decision replaces. Shared words alone are nearly always chance.
import { plainText } from '../../core/text/markdown.js';
import { termsOf } from '../../core/text/terms.js';
import { choiceOf } from '../../decisions/description/statement.js';
import { stanceOf } from '../../decisions/search/stance.js';

/** What a decision such as "keep bookings in SQLite rather than Firestore" swaps. */
export interface Swap {
  /** The terms of "Firestore". */
  old: string[];
  /** Those of "SQLite". */
  chosen: string[];
  /** Those of "bookings". */
  topic: string[];
}

const SWAPS = [
  /^(?<chosen>.+?),? (?:rather than|instead of|in place of|replaces|not(?<=, not)|never(?<=, never)) (?<old>.+)/i,
  /\b(?:cho[os]+en?|prefer\w*|pick\w*|use|favou?r\w*) (?<chosen>.+?) over (?<old>.+)/i,
  /\breplac(?:e|es|ed|ing) (?<old>.+?) (?:with|by) (?<chosen>.+)/i,
  /\b(?:mov|migrat|switch)\w* (?<topic>.*?)from (?<old>.+?) to (?<chosen>.+)/i,
];
/** A decision for some cases only leaves the rule for the others standing. */
const CONDITION = /\b(when|whenever|if|unless|while|until|only|here|for now|this (PR|change))\b/i;
/** Ends the name of an option, and starts what it is used for. */
const PREPOSITION = /\s(?:for|in|on|at|as|to|into|with|via|through|across|by|and|which|that)\s|[,;:(]/i;
/** A code span, or a word with both capitals and small letters. A word in capitals alone may only be stressed. */
const NAME = /`[^`]+`|\b(?=\w*[a-z\d])\w*[A-Z][\w.+#-]*/g;
const CHOOSING = /\b(?:us(?:e|es|ing)|adopts?|cho[os]+e[ns]?|prefers?|picks?) /i;
/** What a rule puts before the thing that it prescribes. */
const BEFORE_OPTION = /\b(?:use[sd]?|using|prefer|via|with|in|on|to|through) /i;
const EMPTY_WORDS = new Set(termsOf('keep store live go put stay adopt prefer pick switch move library tool package'));
const PRESCRIPTION = /^(?:always |only |we )?(?:use|prefer) |\b(?:must|should|always) (?:use|go through) /i;
const MAX_CHARACTERS = 300;

export function swapIn(decision: string): Swap | undefined {
  const choice = plainText(choiceOf(decision)).slice(0, MAX_CHARACTERS);
  const parts = SWAPS.map((form) => form.exec(choice)?.groups).find(Boolean);
  if (!parts || CONDITION.test(choice)) return undefined;
  const [oldPhrase = '', ...oldUse] = (parts.old ?? '').split(PREPOSITION);
  // "Use cockatiel for retries" names the option first, and "bookings in SQLite" last.
  const chosenText = parts.chosen ?? '';
  const phrases = chosenText.split(CHOOSING).at(-1)?.split(PREPOSITION) ?? [];
  const isFirst = CHOOSING.test(chosenText) || !choice.startsWith(chosenText);
  const chosenPhrase = phrases.at(isFirst ? 0 : -1) ?? '';
  // In "measured, not guessed", neither word is a tool or a product.
  const isAboutTools = isFirst || phrases.length > 1 || / replaces /.test(choice);
  const [old, chosen] = [optionIn(oldPhrase), isAboutTools ? optionIn(chosenPhrase) : []];
  const topic = contentOf([parts.topic, chosenText, ...oldUse].join(' ')).filter((term) => !chosen.includes(term));
  const isClear =
    old.length > 0 && chosen.length > 0 && !old.every((term) => chosen.includes(term) || topic.includes(term));
  return isClear ? { old, chosen, topic } : undefined;
}

export function prescribesOldChoice(rule: string, { old, chosen, topic }: Swap): boolean {
  const terms = new Set(termsOf(rule));
  if (!old.every((term) => terms.has(term))) return false;
  const objects = plainText(rule).split(BEFORE_OPTION).slice(1);
  if (!objects.some((object) => contentOf(object).slice(0, old.length).join() === old.join())) return false;
  const { favoured } = stanceOf(rule);
  if (!old.every((term) => favoured.has(term)) || chosen.some((term) => !old.includes(term) && terms.has(term)))
    return false;
  // The old option may well stay in use for another job, so the rule must be about this one.
  if (topic.length > 0) return topic.filter((term) => terms.has(term)).length * 2 >= topic.length;
  const prescribed = plainText(rule).split(PRESCRIPTION)[1]?.split(PREPOSITION)[0] ?? '';
  return optionIn(prescribed).join() === old.join();
}

/** The terms of each option that a text says to use, as "opossum" in "we use opossum for circuit breaking". */
export function optionsPrescribedBy(text: string): string[][] {
  const objects = text.slice(0, MAX_CHARACTERS).split(BEFORE_OPTION).slice(1);
  return objects
    .map((object) => optionIn(`${object} `.split(PREPOSITION)[0] ?? ''))
    .filter((terms) => terms.length > 0);
}

/** The name in a phrase, or its one word. Several plain words describe a behaviour, which rules word freely. */
function optionIn(phrase: string): string[] {
  const named = contentOf(phrase.match(NAME)?.join(' ') ?? '');
  if (named.length > 0) return named;
  const terms = contentOf(phrase);
  return terms.length === 1 ? terms : [];
}

export function contentOf(text: string): string[] {
  return [...new Set(termsOf(text))].filter((term) => !EMPTY_WORDS.has(term));
}
