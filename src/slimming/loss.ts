// Weighs a cut: what it saves, and how much it would be missed. The planner takes the plan with the least loss in all.
import { sum } from '../core/collections.js';
import { isConfined, type Body } from './bodies.js';
import type { Cut, Taken, UnweighedCut } from './cuts.js';
import type { Pointer } from './pointer.js';
import { bindingOf, risksOf, type Risk } from './risks.js';
import weights from './risk-weights.json' with { type: 'json' };
import { savingOf } from './saving.js';
import { mayHideRule, rulesIn, type Force } from './sections/rules.js';
import { isNumbered } from './sections/titles.js';
import { ON_THIS_STEP } from './triggers.js';

/** In lines or in characters. It takes more to be worth the risk of hiding a rule. */
const WORTH_A_MOVE = { facts: { lines: 4, characters: 400 }, rules: { lines: 7, characters: 700 } };
/** For each rule that leaves and is not repeated. Users are promised that firm ones stay, so that does not rest on the model. A plain one counts as far as it may hold for all work. */
const FOR_A_RULE: Record<Force, number> = { plain: 1, firm: 20, grave: 100 };
const FOR_A_CONFINED_RULE = 3;
/** For each paragraph or item in another language, as far as it is not reference matter. */
const FOR_UNREAD_TEXT = 5;
/** It has lost its context, and has two copies to keep up. */
const FOR_A_REPEATED_RULE = 3;
const FOR_A_CITATION = 3;
/** For each character. An imported page that people read too is shortened last, and only if that ends an error. */
const FOR_A_SHARED_PAGE = 0.04;
const FOR_AGENTS = /(^|\/)\.[^/]+\/|agent|claude|gemini|instructions|rules/i;
/** Whoever uses a skill needs each of its steps. */
const FOR_A_STEP = 10;
/** One large move reads better than several small ones. */
const FOR_A_MOVE = 3;
/** Of two cuts that are both harmless, the one that moves less. */
const FOR_A_LINE = 0.03;
/** Rules are easiest to find under their own heading, each on a line. A heading over only a pointer is clutter, but a gap in numbered ones is worse. */
const FOR_A_LAYOUT = { buriedRules: 6, emptyHeading: 2, gap: 25 };

/** Undefined if it saves too little, or would fail a test that looks for the text. */
export function weighed(body: Body, cut: Omit<Cut, keyof Body | 'saving' | 'loss'>): Cut | undefined {
  const saving = savingOf(cut, body.file.document);
  const { lines, characters } = WORTH_A_MOVE[cut.rules.moved > 0 ? 'rules' : 'facts'];
  if (saving.character <= 0 || (saving.line < lines && saving.character < characters)) return undefined;
  const dependants = body.dependants.filter(({ line }) => cut.removed.has(line));
  if (dependants.some(({ kind }) => kind === 'reader')) return undefined;
  const whole = { ...body, ...cut, saving, dependants };
  return { ...whole, loss: lossOf(whole) };
}

/** While it is small, a loss is about the chance in percent that a maintainer refuses the cut. */
function lossOf(cut: UnweighedCut): number {
  const { file, taken, pointer, dependants, removed, saving } = cut;
  const risks = Object.entries(risksOf(cut)) as [Risk, number][];
  const odds = Math.exp(weights.bias + sum(risks, ([name, value]) => weights[name] * value));
  const quoted = pointer.form === 'sample' ? '' : pointer.quotes.join(' ');
  const lossOfRules = ({ block, body }: Taken): number =>
    sum(rulesIn(block), ({ force, sentence }) => {
      if (quoted.includes(block.cells?.join(': ') ?? sentence.replace(/:[*_]*$/, ''))) return FOR_A_REPEATED_RULE;
      if (force === 'plain') return FOR_A_RULE.plain * bindingOf(body);
      return force === 'firm' && isConfined(cut) ? FOR_A_CONFINED_RULE : FOR_A_RULE[force];
    });
  return (
    // In this form, the plan with the least sum is the likeliest to have no cut refused.
    100 * Math.log1p(odds) +
    sum(taken, lossOfRules) +
    sum(taken, ({ block, body }) => (mayHideRule(block) ? FOR_UNREAD_TEXT * (1 - body.rating.needs.reference) : 0)) +
    FOR_A_MOVE +
    (pointer.when === ON_THIS_STEP ? FOR_A_STEP : 0) +
    (file.role === 'import' && !FOR_AGENTS.test(file.path) ? saving.character * FOR_A_SHARED_PAGE : 0) +
    (dependants.length > 0 ? FOR_A_CITATION : 0) +
    removed.size * FOR_A_LINE +
    lossOfLayout(pointer)
  );
}

function lossOfLayout(pointer: Pointer): number {
  if (pointer.form === 'sample') return 0;
  const gap = pointer.form === 'listed' && isNumbered(pointer.title) ? FOR_A_LAYOUT.gap : 0;
  if (pointer.quotes.length === 0) return pointer.form === 'headed' ? FOR_A_LAYOUT.emptyHeading : gap;
  return gap + (Number(pointer.form === 'listed') + Number(pointer.isInline)) * FOR_A_LAYOUT.buriedRules;
}
