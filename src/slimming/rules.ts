// Finds the rules in a text, and the words that can stand for each when the text around it moves.
import { memo } from '../core/memo.js';
import { replaceCodeSpans, type Block } from '../core/text/markdown.js';
import { sentencesOf } from '../core/text/sentences.js';
import type { Passage } from './outline.js';

/**
 * `grave`: it holds whatever the task, or a breach cannot be undone. `absolute`: it opens with "never" or "always".
 * `firm`: it is shouted, or forbids. `plain`: it tells what to do.
 */
export type Force = 'grave' | 'absolute' | 'firm' | 'plain';

export interface Rule {
  force: Force;
  /** The rule on one line, in its own words. Undefined if they need the text around them. */
  quote: string | undefined;
}

/** "Always uses …" and "Never a string" only describe. */
const NOT_A_VERB = String.raw`(?!(an?|the|in|on|by|to|from|as|\w{1,30}[^su\W]s|\w{2,30}[^e\W]ed)\b)`;
const LABEL = String.raw`^[^\p{L}]*([\p{L} ]{1,30}: )?`;
const ABSOLUTE = new RegExp(String.raw`${LABEL}(you (must|should) )?(never|always) ${NOT_A_VERB}`, 'iu');
const DO_NOT = new RegExp(String.raw`${LABEL}(do not|don't|you must|agents must|nunca|sempre|siempre|jamais) `, 'iu');
const SHOUTED =
  /\b(NEVER|ALWAYS|MUST|DO NOT|IMPORTANT|CRITICAL|REQUIRED|MANDATORY)\b|^\W*(Forbidden|Prohibited)\b|禁止|严禁|必须|必ず|절대|반드시/;
const DEMAND = /(^\W*|[,;:—] (and |but |so )?)(never|always|do not|don't) |\bmust\b/i;
const DIRECTIVE =
  /^\W*([\w ]{1,30}: )?(use|prefer|favou?r|avoid|keep|write|make|ensure|follow|add|run|update|only|no|ask|treat|check|put|place|include|edit|read|stop|verify|validate|wrap|define|reuse|remove|leave|pin|guard|match|consult) |\bshould\b/i;
const RISKY_ACTION = /\b(force-push|push (directly )?to|deploy|secrets?|credentials?|passwords?)\b/i;
/** No task's subject would lead a session to a rule on every change, on finishing, or on a file that is not there yet. */
const ON_ALL_WORK =
  /^\W*(when(ever)?|before|after|for) (you )?(mak(e|ing) (any (\w+ ){0,3}|code )?|any |every |each )changes?\b|\b(do not skip|before (you )?(finish|declar|consider)\w*|after (finishing|making) (any |all |code )*(edits|changes)|new files? (must|should|go|belong|need|start)|name (new )?files|file ?names (must|should|are|use))/i;
const NEEDS_CONTEXT =
  /^\W*(\S+ ){0,4}(it|its|this|that|these|those|they|them|both|either|so|then|otherwise|here|there)\b|\b(above|below|following)\b|[:：]\W*$/i;
const INTRODUCES_RULES = /\b(must|must not|never|always|do not|don't|forbidden|prohibited)( \w+)?\W*:\W*$/i;
const BOLD_OPENING = /^\*\*[^*]*[^*\s]\*\*\.?/;
const MAX_QUOTE_CHARACTERS = 320;
const MIN_WORDS_IN_A_STATEMENT = 5;

const plain = (text: string): string =>
  replaceCodeSpans(text, () => 'code')
    .replace(/[*_]/g, '')
    .replaceAll('’', "'");

function forceOf(sentence: string): Force | undefined {
  const demands = DEMAND.test(sentence);
  if ((demands && RISKY_ACTION.test(sentence)) || ON_ALL_WORK.test(sentence)) return 'grave';
  if (ABSOLUTE.test(sentence)) return 'absolute';
  if (SHOUTED.test(sentence) || DO_NOT.test(sentence)) return 'firm';
  return demands || DIRECTIVE.test(sentence) ? 'plain' : undefined;
}

export const rulesIn = memo((block: Block): Rule[] => {
  if (block.kind === 'code') return [];
  // Under "Agents must not:", each item is a rule, and none makes sense alone.
  if (block.listDepth === 1 && INTRODUCES_RULES.test(plain(block.leadIn?.text ?? '')))
    return [{ force: 'firm', quote: undefined }];
  const sentences = sentencesOf(block).map(({ text }) => text);
  return sentences.flatMap((sentence) => {
    const force = forceOf(plain(sentence));
    if (force === undefined) return [];
    // A short paragraph is quoted whole.
    const choices = [sentences.join(' '), sentence];
    return { force, quote: force === 'plain' ? undefined : choices.find((text) => standsAlone(text, block)) };
  });
});

/** The statements in bold that the long items of a list open with. None unless most of its items have one. */
export const headlinesIn = memo(({ blocks }: Passage): Map<Block, string> => {
  const items = blocks.filter(({ listDepth, kind }) => listDepth === 1 && kind === 'paragraph');
  const headlines = items.flatMap((item) => {
    const headline = headlineOf(item);
    return headline === undefined ? [] : [[item, headline] as const];
  });
  return new Map(headlines.length > items.length / 2 ? headlines : []);
});

function headlineOf(block: Block): string | undefined {
  const text = block.text.replace(/\s+/g, ' ');
  const bold = BOLD_OPENING.exec(text)?.[0] ?? '';
  const isStatement = bold.split(' ').length >= MIN_WORDS_IN_A_STATEMENT && text.length > bold.length * 2;
  return isStatement && standsAlone(bold, block) ? bold : undefined;
}

function standsAlone(text: string, { kind, listDepth, leadIn }: Block): boolean {
  const isPartOfMore =
    listDepth > 1 || (listDepth === 1 && /\b(if|when|for|unless)\b.*:\W*$/i.test(leadIn?.text ?? ''));
  const hasWholeMarks = replaceCodeSpans(text, () => '').split('**').length % 2 === 1;
  return (
    kind === 'paragraph' &&
    !isPartOfMore &&
    hasWholeMarks &&
    text.length <= MAX_QUOTE_CHARACTERS &&
    !NEEDS_CONTEXT.test(plain(text))
  );
}
