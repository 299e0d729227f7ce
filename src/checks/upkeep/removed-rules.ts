// Picks out the rules that a pull request takes out of an instruction file.
import type { Document } from '../../core/text/document.js';
import { addedLines } from '../../core/text/line-diff.js';
import { headingsOf, plainText, type Block } from '../../core/text/markdown.js';
import { sentencesOf } from '../../core/text/sentences.js';
import { termsOf } from '../../core/text/terms.js';
import { isInToolSection } from '../../instructions/tool-sections.js';

export interface Rule {
  text: string;
  block: Block;
  /** The terms of what it demands, without its condition, reason or alternative. */
  terms: Set<string>;
  /** Whether the pull request writes other text in its section, and so means to change what that says. */
  isReplaced: boolean;
}

/** "Never …", "At night, do not …" or "Fares must …". "Always uses …" only describes. */
const DEMAND = /(^|[,;:—] )(never|always|do not|don't) (?!\w{1,30}[^su\W]s\b)|\bmust\b/i;
/** A sentence that leans on its neighbours, or leads into a list, says too little by itself to be looked for. */
const IS_FRAGMENT =
  /:$|^\W*(it|they|this|that|these|those|if (it|so|not)|(all|both|each)( two| three| four| five)?( of (them|these))? must)\b|\b(never|always|not|don't) \w+ (it|them|this|that|without|unless|here)\b/i;
/** Such a rule was always meant to go. */
const IS_TEMPORARY =
  /\b(until then|for now|for the time being|temporar(y rule|ily)|during the (migration|transition))\b/i;
const CLAUSE_BREAK = / [—–-] |; | \(|,? (?:because|since|so that) |, (?=never|always|do not|don't)/;
const MIN_TERMS = { rule: 2, clause: 3 };
const MAX_RULES = 300;

export function removedRules(before: Document, after: Document | undefined): Rule[] {
  const removed = addedLines(after, before);
  const isKeptByATool = ({ line }: Block): boolean => isInToolSection(before, line);
  const written = after ? addedLines(before, after) : new Set<number>();
  const rewritten = new Set(
    after?.blocks().flatMap((block) => (block.kind === 'paragraph' && written.has(block.line) ? topicOf(block) : [])),
  );
  return before
    .blocks()
    .filter((block) => block.kind === 'paragraph')
    .flatMap((block) =>
      sentencesOf(block)
        .filter(({ line, endLine }) => removed.has(line) || removed.has(endLine))
        .map(({ text }) => ({ block, text: plainText(text).replaceAll('’', "'") })),
    )
    .filter(({ text }) => DEMAND.test(text) && !IS_FRAGMENT.test(text) && !IS_TEMPORARY.test(text))
    .slice(0, MAX_RULES)
    .filter(({ block }) => !isKeptByATool(block))
    .map((rule) => ({ ...rule, terms: demandedTerms(rule.text), isReplaced: rewritten.has(topicOf(rule.block)) }))
    .filter(({ terms }) => terms.size >= MIN_TERMS.rule);
}

function demandedTerms(text: string): Set<string> {
  const demand = text.split(CLAUSE_BREAK).find((clause) => DEMAND.test(clause)) ?? text;
  const terms = new Set(termsOf(demand));
  return terms.size >= MIN_TERMS.clause ? terms : new Set(termsOf(text));
}

/** The titles above a block, but for the file's own. */
export function topicOf(block: Block): string {
  return headingsOf(block)
    .flatMap(({ title, level }) => (level > 1 ? title : []))
    .join(' ');
}
