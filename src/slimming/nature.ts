// What kind of text a section holds: what its title or its scope settles, and otherwise what the model takes it for.
import { replaceCodeSpans } from '../core/text/markdown.js';
import { statedOccasionOf } from './contents.js';
import { likeliest } from './sections/chances.js';
import { sectionsAbove, type Section } from './sections/outline.js';
import type { Need, Rating } from './sections/rating.js';
import { subjectWordsOf } from './sections/titles.js';
import type { Subject } from './subject.js';

/** `scoped`: it is for one folder, one procedure, or an occasion that it states. `firm`: each of its lines is a "never" or an "always". */
export type Nature = Need | 'scoped' | 'firm';

/** Such a title is how a team keeps a list in place, so it does not rest on the model. */
const FIRM_TITLE =
  /^\W*always\b|\b(never|do not|don'?ts?|not to do|forbidden|prohibited|non-negotiables?|invariants|guardrails|must (not )?do|destructive|disallowed|requir(es?|ing) (confirmation|approval)|(hard|golden|absolute|critical|top) (\w+ )?(rules?|constraints)|files? (naming|names|placement|headers?)|naming files|new files|(licen[sc]e|copyright) headers?)\b|禁止/i;

/** By such a title or opening, a writer says that every session needs the section. */
const ESSENTIAL_TITLE =
  /\b(persona|your role|checklists?|definition of done|principles|mandatory|must|critical|quick ?start|(quality|validation) (gates?|protocols?))\b|^(no |what is |(project )?overview$|(table of )?contents$)|[🔴🚨⛔🛑]/iu;
const FOR_EVERY_SESSION = /\b(appl(y|ies) to|in|for|on|of) (every|each|all|any) (new )?(session|task|request)s?\b/i;
/** The model is taken at its word only when it is this sure. Short of that, its doubt is one more cost of a move. */
const SURELY_ESSENTIAL = 0.85;

export const isBinding = (nature: Nature): boolean => ['convention', 'essential', 'firm'].includes(nature);

/** `above` is the nature of the section that holds this one. */
export function natureOf(section: Section, subject: Subject, above: Nature | undefined, rating: Rating): Nature {
  if (section.isTitle) return 'essential';
  if (above === 'scoped' || ['folder', 'procedure', 'decisions'].includes(subject.kind)) return 'scoped';
  if (above === 'firm' || FIRM_TITLE.test(replaceCodeSpans(section.title, () => ''))) return 'firm';
  if (isForStatedOccasion(section, rating)) return 'scoped';
  return likeliest(rating.needs);
}

/** As "When asked for a refund, …" is. Under a common topic or a title that says nothing, that is only the first of many rules. */
function isForStatedOccasion(section: Section, { isTopicInTitle }: Rating): boolean {
  return (
    !isTopicInTitle && subjectWordsOf(section.title) !== '' && /^when \w+ed\b/.test(statedOccasionOf(section) ?? '')
  );
}

/** Whether the start of a section has to stay, whatever the budget. */
export function isNeededAtStart(section: Section, nature: Nature, rating: Rating): boolean {
  if (nature === 'firm' || section.isTitle) return true;
  const isSure = rating.needs.essential > SURELY_ESSENTIAL;
  const saysSo =
    ESSENTIAL_TITLE.test(section.title) || FOR_EVERY_SESSION.test(section.passages[0]?.blocks[0]?.text ?? '');
  // A subsection may be essential only to its chapter's task, so it takes both signs.
  return nature !== 'scoped' && (sectionsAbove(section).length === 0 ? isSure || saysSo : isSure && saysSo);
}
