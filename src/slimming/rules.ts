// Finds the rules in a text, and the words that can stand for them when the text around them moves.
import { memo } from '../core/memo.js';
import { replaceCodeSpans, type Block } from '../core/text/markdown.js';
import { sentencesOf } from '../core/text/sentences.js';

/**
 * `plain`: it tells what to do. `firm`: it is shouted, or forbids. `absolute`: it opens with "never" or "always".
 * `grave`: it holds whatever the task, or a breach cannot be undone.
 */
const FORCES = ['plain', 'firm', 'absolute', 'grave'] as const;
export type Force = (typeof FORCES)[number];

export interface Rule {
  force: Force;
  sentence: string;
}

/** "Always uses …" and "Never a string" only describe. */
const A_VERB = String.raw`(?!(an?|the|in|on|by|to|from|as|\w{1,30}[^su\W]s|\w{2,30}[^e\W]ed)\b)`;
const LABEL = String.raw`^[^\p{L}]*([^:.]{1,40}: )?`;
const CLAUSE = String.raw`(^\W*|([,;:—–→]|\s-) (and |but |so )?)`;
const ABSOLUTE = new RegExp(String.raw`${LABEL}(you (must|should) )?(never|always) ${A_VERB}`, 'iu');
const BAN = new RegExp(
  String.raw`${CLAUSE}(do not|don't|never ${A_VERB}|you must|agents must|nunca|sempre|siempre|jamais)|\b((must|should) (not|never)|(is|are) (prohibited|forbidden|banned|not allowed)|no exceptions)\b`,
  'iu',
);
const SHOUTED =
  /\b(NEVER|ALWAYS|MUST|DO NOT)\b|^\W*(RULE|IMPORTANT|CRITICAL|REQUIRED|MANDATORY|Forbidden|Prohibited)\b|禁止|严禁|必须|必ず|절대|반드시/;
const DEMAND = new RegExp(String.raw`${CLAUSE}always ${A_VERB}|\b(must|should|(is|are) (required|mandatory))\b`, 'iu');
const DIRECTIVE = new RegExp(
  String.raw`${CLAUSE}(use|prefer|favou?r|avoid|keep|ensure|follow|treat|make sure|be careful|remember|please|document (every|each|all)) |` +
    String.raw`^\W*((when|before|after|if|for) [^,]{1,90}, )?(write|make|add|run|update|only|no|ask|check|put|place|include|edit|read|stop|verify|validate|wrap|define|reuse|remove|leave|pin|guard|match|consult|audit|invoke|call|confirm|fix|name|pass|mark|document|prefix|regenerate) `,
  'i',
);
const RISKY_ACTION =
  /\b(force-push|push (directly )?to|deploy|secrets?|credentials?|passwords?|production|unless (the user|explicitly|asked))\b/i;
/** No task's subject would lead a session to a rule on every change, on finishing, on how to read the file, or on a file that is not there yet. */
const ON_ALL_WORK =
  /^\W*(when(ever)?|before|after|for) (you )?(mak(e|ing) (any (\w+ ){0,3}|code )?|any |every |each )changes?\b|\b(do not skip|paths\b[^.]{0,200} are relative to|before (you )?(finish|declar|consider)\w*|after (finishing|making|completing) (any |all |code )*(edits|changes|tasks)|new (\S+ )?files? (must|should|go|belong|need|start)s?|name (new )?files|file ?names (must|should|are|use))/i;
const NEEDS_CONTEXT =
  /^\W*(it|its|this|that|these|those|they|both|either|so|then|otherwise|instead|if (any|all|none|both|either) (are|is))\b|\b(above|below|following)\b|[:：]\W*$/i;
/** What may introduce a list whose items make sense without it. */
const MERE_LABEL = /^(\S+ ){0,3}\S+$/;
const CONDITION = /\b(if|when|for|unless|before|after|wrong|bad|avoid|not|never|don't|forbidden)\b/i;
const HEADS_RULES = /\b(rules|invariants|constraints)\W*$/i;
/** Under "Agents must not:", each item is a rule. */
const INTRODUCES_RULES =
  /\b(must|must not|never|always|do not|don't|forbidden|prohibited|invariants|rules|constraints)( \w+)?\W*:\W*$/i;
/** The one rule that is commonly given as a remark in a tree of folders. */
const HANDS_OFF = /\b(do not|don't|never) (edit|modify|touch)\b/gi;
const MAX_QUOTE_CHARACTERS = 450;

const plain = (text: string): string =>
  replaceCodeSpans(text, () => 'code')
    .replace(/[*_]|"[^"]{1,200}"/g, '')
    .replaceAll('’', "'");

function forceOf(sentence: string): Force | undefined {
  const isAbsolute = ABSOLUTE.test(sentence);
  const isFirm = isAbsolute || SHOUTED.test(sentence) || BAN.test(sentence);
  if ((isFirm && RISKY_ACTION.test(sentence)) || ON_ALL_WORK.test(sentence)) return 'grave';
  if (isFirm) return isAbsolute ? 'absolute' : 'firm';
  return DEMAND.test(sentence) || DIRECTIVE.test(sentence) ? 'plain' : undefined;
}

export const rulesIn = memo((block: Block): Rule[] => {
  if (block.kind === 'code')
    return (block.text.match(HANDS_OFF) ?? []).map((sentence) => ({ force: 'firm', sentence }));
  const rules = sentencesOf(block).flatMap(({ text }) => {
    const force = forceOf(plain(text));
    return force ? { force, sentence: text } : [];
  });
  if (rules.length > 0 || block.listDepth !== 1) return rules;
  const sentence = sentencesOf(block)[0]?.text ?? block.text;
  if (INTRODUCES_RULES.test(plain(block.leadIn?.text ?? ''))) return [{ force: 'firm', sentence }];
  return HEADS_RULES.test(block.heading?.title ?? '') ? [{ force: 'plain', sentence }] : [];
});

/** A paragraph on one line: all of it if it is short, or else up to its last rule of at least this force. Undefined if those need the text around them. */
export function quoteOf(block: Block, least: Force): string | undefined {
  const rules = rulesIn(block).filter(({ force }) => FORCES.indexOf(force) >= FORCES.indexOf(least));
  if (rules.length === 0) return undefined;
  const sentences = sentencesOf(block).map(({ text }) => text);
  const indexes = rules.map(({ sentence }) => sentences.indexOf(sentence));
  // A "must" far down in a long paragraph is a remark on what came before it.
  if (!indexes.some((index) => index === 0) && sentences.join(' ').length > MAX_QUOTE_CHARACTERS / 2) return undefined;
  return [sentences, sentences.slice(0, Math.max(...indexes) + 1)]
    .map((some) => some.join(' '))
    .find((text) => standsAlone(text, block));
}

/** The same for an item in a list of conventions, which is a rule whatever its words. */
export function wholeQuoteOf(block: Block): string | undefined {
  const text = sentencesOf(block)
    .map((sentence) => sentence.text)
    .join(' ');
  return block.listDepth === 1 && isLabel(block.leadIn) && standsAlone(text, block) ? text : undefined;
}

const isLabel = (leadIn: Block | undefined): boolean =>
  !leadIn || (MERE_LABEL.test(plain(leadIn.text)) && !CONDITION.test(leadIn.text));

function standsAlone(text: string, block: Block): boolean {
  const { kind, listDepth, leadIn } = block;
  const isAnswer = /^\W*(yes|no)\W* ?[:,—–-] /i.test(plain(text));
  const above = plain(leadIn?.text ?? '');
  // "Never …" needs only the condition that it is given under, if there is one.
  const isIntroduced = /[:：]$/.test(above) && (ABSOLUTE.test(plain(text)) ? CONDITION.test(above) : !isLabel(leadIn));
  const isPartOfMore = listDepth > 1 || (listDepth === 1 && (isAnswer || isIntroduced));
  const hasWholeMarks = replaceCodeSpans(text, () => '').split('**').length % 2 === 1;
  return (
    kind === 'paragraph' &&
    text !== '' &&
    !isPartOfMore &&
    hasWholeMarks &&
    text.length <= MAX_QUOTE_CHARACTERS &&
    !NEEDS_CONTEXT.test(plain(text))
  );
}
