// Finds the rules in a text, and how firm each is.
import { memo } from '../../core/memo.js';
import { replaceCodeSpans, type Block } from '../../core/text/markdown.js';
import { sentencesOf } from '../../core/text/sentences.js';

/** `plain`: it tells what to do. `firm`: it is stressed, or forbids. `grave`: it holds whatever the task, or a breach cannot be undone. */
export const FORCES = ['plain', 'firm', 'grave'] as const;
export type Force = (typeof FORCES)[number];

export interface Rule {
  force: Force;
  sentence: string;
}

/** "Always uses …" and "Never a string" only describe. */
const A_VERB = String.raw`(?!(an?|the|in|on|up|by|to|from|as|true|false|null|present|\w{4,30}[ai]ble|\w{1,30}[^su\W]s|\w{2,30}[^e\W]ed)\b)`;
const LABEL = String.raw`^[^\p{L}]*([^:.]{1,40}: )?`;
const CLAUSE = String.raw`(^\W*|([,;:—–→]|\s-) (and |but |so )?)`;
const ABSOLUTE = new RegExp(String.raw`${LABEL}(you (must|should) )?(never|always) ${A_VERB}`, 'iu');
const BAN = new RegExp(
  String.raw`${CLAUSE}(do not|don't|never ${A_VERB}|you must|agents must)|\b(nunca|sempre|siempre|jamais|toujours|niemals|immer|(must|should) (not|never)|(is|are) (prohibited|forbidden|banned|not allowed)|no exceptions|under no circumstances)\b`,
  'iu',
);
const SHOUTED =
  /\b(NEVER|ALWAYS|MUST|DO NOT|NOOIT|ALTIJD|NUNCA|JAMAIS|NIEMALS)\b|^\W*((Authori[sz]ed|Approved|Permitted) [\w ]{1,40}(?=:)|RULE|Rule(?=:)|IMPORTANT|CRITICAL|REQUIRED|MANDATORY|Mandatory|Forbidden|Prohibited)\b|禁止|严禁|必须|必ず|절대|반드시|금지|[Нн]икогда|[Вв]сегда/;
const DEMAND = new RegExp(
  String.raw`${CLAUSE}always ${A_VERB}|\b(must|should|needs? to|appl(y|ies) (to|when)|ha(s|ve) to|(is|are) (required|mandatory)|devem?|deben?|doi(t|vent)|muss|müssen)\b|должн|不要|应该|请|こと[。：:]?$|해야`,
  'iu',
);
const VERBS = `write make add run update only no ask check put place include edit read stop verify validate wrap define reuse remove
  leave pin guard match consult audit invoke call confirm fix name pass mark document prefix regenerate create declare import route
  throw raise return give let limit extend implement choose pick apply assert split move delete register cite say state refer
  start open commit push send report tell look search try consider rely stick respect preserve maintain handle catch sort bump`;
const DIRECTIVE = new RegExp(
  String.raw`${CLAUSE}(use|prefer|favou?r|avoid|keep|ensure|follow|treat|make sure|be careful|remember|please) |` +
    String.raw`^\W*((when(ever)?|before|after|if|for|in) [^,]{1,120}, |[^:.]{1,40}: )?(${VERBS.split(/\s+/).join('|')}) `,
  'i',
);
/** In bold, such a word makes a rule of a statement. */
const STRESSED = /\b(cannot|never|always|must)\b|^\W*(required|mandatory)\*\*$/i;
const ON_EVERY_CASE = /^\W*(every|all|each|any) [^.]{1,120}\b(must|needs?|requires?)\b/i;
/** "If you change a fare, update …" is for a session that is busy with something else, and so follows no pointer. */
const ON_AN_OCCASION = new RegExp(
  String.raw`(^\W*|[:;] )(if|when(ever)?|after|before) (you (?!are|have|need|want|see|get|do|can|use)\w+|(?!using|calling)\w+ing|(\w+ ){0,2}(changes|edits))\b[^:;]{0,120}?[,:] ` +
    String.raw`(also |always |first |you (must|should) )?(${VERBS.split(/\s+/).join('|')}|use|keep|ensure|follow|rebuild|post|record) |\bread (this|it)( first)? before \w+ing\b`,
  'i',
);
const RISKY_ACTION =
  /\b(force-push|(commit|push|merge) (directly|to|into|without|tags)|permission|approval|ask the user|irreversible|deploy|secrets?|credentials?|passwords?|production|unless (the user|explicitly|asked))\b/i;
/** No task's subject would lead a session to a rule on every change, on asking first, on finishing, or on how to read the file. */
const ON_ALL_WORK =
  /^\W*(when(ever)?|before|after|for) (you )?(mak(e|ing) (any (\w+ ){0,3}|code )?|any |every |each )changes?\b|\b(ask (the user |me )?(first|before)|(explicit|human|user's) (user )?(approval|confirmation)|do not skip|before (every|each|any) (commit|push|work|task)|(repo(sitory)?|project)-wide|(add|write|include) tests (for|with)|all new (features|code)|takes? precedence|(is a|in case of|on) conflict|paths\b[^.]{0,200} are relative to|before (you )?(finish|declar|consider)\w*|after (finishing|making|completing) (any |all |code )*(edits|changes|tasks))/i;
const FILES = '(files?|modules?|folders?|director(y|ies))';
const WHERE = '(in|into|under|beside|next to)';
/** Scoped text loads only once a file there is read, which a session that creates one need not do. */
const ON_NEW_FILES = new RegExp(
  String.raw`\bnew (\S+ )?files? (must|should|need|start)|\bnew (\S+ ){1,2}((must|should) )?((go(es)?|belongs?|lives?) ${WHERE}|(are|is|be) (named|placed|created))\b|` +
    String.raw`${CLAUSE}(name (\w+ ){0,2}(new|files?)|(put|place|create) (\w+ )?new (\S+ ){1,2}${WHERE})\b|\bfile ?(names (must|should|are|use)|naming: )|` +
    String.raw`\b${FILES} (((are|must be|should be) named)|(must|should) (end|start|begin) (in|with))|` +
    String.raw`(${CLAUSE}(prefix|suffix)|\b(not|never|don't) create|\bwhen (you (add|create)|adding|creating)\b.*\b(its|the)) (\w+ )?${FILES}\b`,
  'i',
);
const HEADS_RULES = /\b(rules|invariants|constraints)\W*$/i;
/** Under "Agents must not:", each item is a rule. */
const INTRODUCES_RULES =
  /(\b(must|must not|never|always|do not|don't|forbidden|prohibited)|^\W*(\w+ )?(invariants|rules|constraints))( \w+)?\W*:\W*$/i;
/** The rules that a listing may hold: a remark in a tree of folders, or a shouted line of a list that is set as code. */
const IN_A_LISTING = [/\b(do not|don't|never) (edit|modify|touch)\b/i, /\b(NEVER|ALWAYS|MUST|DO NOT)\b/];

const NOT_ENGLISH = /[^\P{L}a-z]/iu;

/** In brackets, or further on in a sentence, a "never" is an aside in a description. */
export const REMARK = / \([^()]{1,200}\)/g;
const MAX_CHARACTERS_TO_A_BAN = 160;

export const wordsOutsideCode = (text: string): string =>
  replaceCodeSpans(text, () => 'code')
    .replace(/[*_]|"[^"]{1,200}"|^\[!\w+\]\s*/g, '')
    .replaceAll('’', "'");

export function forceOf(text: string): Force | undefined {
  const sentence = wordsOutsideCode(text);
  const bold = text.match(/\*\*[^*]+\*\*/g) ?? [];
  const isFirm =
    [ABSOLUTE, SHOUTED, ON_EVERY_CASE, ON_AN_OCCASION].some((pattern) => pattern.test(sentence)) ||
    BAN.test(sentence.replace(REMARK, '').slice(0, MAX_CHARACTERS_TO_A_BAN));
  if ((isFirm && RISKY_ACTION.test(sentence)) || ON_ALL_WORK.test(sentence) || ON_NEW_FILES.test(sentence))
    return 'grave';
  if (isFirm || bold.some((part) => STRESSED.test(part))) return 'firm';
  const warns = text.includes('⚠') || bold.some((part) => /\b(not|no|only|every)\b/i.test(part));
  return warns || DEMAND.test(sentence) || DIRECTIVE.test(sentence) ? 'plain' : undefined;
}

export const rulesIn = memo((block: Block): Rule[] => {
  if (block.kind === 'code')
    return block.text
      .split('\n')
      .filter((line) => IN_A_LISTING.some((pattern) => pattern.test(line)))
      .map((sentence) => ({ force: 'firm', sentence }));
  const isItem = block.listDepth === 1;
  const underTitle = isItem && HEADS_RULES.test(block.heading?.title ?? '') ? 'plain' : undefined;
  const least = isItem && INTRODUCES_RULES.test(wordsOutsideCode(block.leadIn?.text ?? '')) ? 'firm' : underTitle;
  return sentencesOf(block).flatMap(({ text }, index) => {
    const own = forceOf(text);
    const force = index === 0 && least && !(own && isAtLeast(own, least)) ? least : own;
    return force ? { force, sentence: text } : [];
  });
});

export const isAtLeast = (force: Force, least: Force): boolean => FORCES.indexOf(force) >= FORCES.indexOf(least);

export const hasRule = (block: Block, least: Force = 'plain'): boolean =>
  rulesIn(block).some(({ force }) => isAtLeast(force, least));

/** The patterns above know little of other languages, so any such sentence may be a rule. */
export const mayHideRule = memo(
  (block: Block): boolean => block.kind === 'paragraph' && NOT_ENGLISH.test(wordsOutsideCode(block.text)),
);

/** As in "After you add a pier, update the chart". */
export const statesOccasion = (text: string): boolean => ON_AN_OCCASION.test(wordsOutsideCode(text));

/** As in "Never …", "Do not …" and "Every fare must …". */
export function opensWithRule(text: string): boolean {
  const words = wordsOutsideCode(text);
  return [ABSOLUTE, ON_EVERY_CASE, ON_AN_OCCASION, /^\W*(do not\b|don't|you must\b|rule:)/i].some((one) =>
    one.test(words),
  );
}
