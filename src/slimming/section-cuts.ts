// The cuts that take a section's text, or that of some of its subsections, and leave a pointer.
import { groupBy, sum, unique, uniqueBy } from '../core/collections.js';
import { memo } from '../core/memo.js';
import { isWithin, type LineRange } from '../core/text/line-range.js';
import { isConfined, openingOf, type Body } from './bodies.js';
import { beginningOf, contentsOf, statedOccasionOf } from './contents.js';
import type { Cut, Taken } from './cuts.js';
import { weighed } from './loss.js';
import { isBinding } from './nature.js';
import type { Form } from './pointer.js';
import { labelled, quotesOf, type Quote } from './quotes.js';
import { bindingOf } from './risks.js';
import {
  charactersIn,
  DEFINITION,
  ENDS_IN_A_COLON,
  linesIn,
  passagesIn,
  sectionsAbove,
  sectionsIn,
  withSubsections,
} from './sections/outline.js';
import type { Passage, Section } from './sections/outline.js';
import { forceOf, hasRule, isAtLeast, mayHideRule, opensWithRule } from './sections/rules.js';
import { IN_AN_OUTLINE, isNumbered } from './sections/titles.js';
import { ON_ALL_CODE, type Sureness } from './sections/topics.js';
import { ON_ITS_SUBJECT, phraseOf } from './triggers.js';

/** The text that a cut takes. */
interface Selection {
  passages: Passage[];
  blocks: Taken[];
}

/** How a cut's pointer is laid out. */
interface Layout {
  form: Form;
  quotes: Quote[];
  isInline: boolean;
}

/** Past this share, a move would only lay the same words out on fewer lines. */
const MAX_SHARE_QUOTED = 0.5;
/** More rules than this, each out of its context, are no help. Where lines are scarce, a few fit on the pointer's line. */
const MAX_LISTED_QUOTES = 12;
const MAX_INLINE = { quotes: 2, characters: 300 };
/** How many "never" and "always" rules may leave unrepeated. With no subject to confine them, they hold everywhere. */
const MAX_ABSOLUTE_RULES: Record<Sureness, number> = { task: Infinity, subject: 6, vague: 0 };
/** From this chance on, rules that keep to no one subject are taken to hold for all code. */
const MAY_BIND = 0.5;
/** Short of this chance, a text may hold rules whose wording was not recognised. */
const SURELY_REFERENCE = 0.75;

const bySection = memo((bodies: Body[]) => groupBy(bodies, ({ section }) => section));

/** `bodies` is those of the whole file. No pointer could say when to read the text under its title, so that gets no cut. */
export function sectionCuts(top: Body, bodies: Body[]): Cut[] {
  if (top.section.isTitle) return [];
  const within = withSubsections(top.section).flatMap((section) => bySection(bodies).get(section) ?? []);
  return selectionsOf(top, within).flatMap((selection) =>
    layoutsOf(top, selection).flatMap((layout) => sectionCut(top, selection, layout) ?? []),
  );
}

/** All of the section, or all but its opening, or only the parts that bind less, or only its own text. */
function selectionsOf(top: Body, all: Body[]): Selection[] {
  const { file, section } = top;
  const bindsLess = ({ nature }: Body): boolean => !isBinding(nature);
  const describes = (body: Body): boolean =>
    bindsLess(body) && body.passages.every(({ blocks }) => blocks.every((block) => !hasRule(block, 'firm')));
  // A subsection leaves whole or not at all.
  const partsThat = (holds: (body: Body) => boolean): Body[] =>
    section.children
      .map((child) => all.filter((body) => isWithin(child, body.section.line)))
      .filter((part) => part.every((body) => holds(body) && body.passages.length === body.section.passages.length))
      .flat();
  const lesser = partsThat(bindsLess);
  const selectionOf = (bodies: Body[], but?: Passage): Selection => {
    const movingIn = (body: Body): Passage[] => body.passages.filter((passage) => passage !== but);
    const blocks = bodies.flatMap((body) =>
      movingIn(body).flatMap((passage) => passage.blocks.map((block) => ({ block, body }))),
    );
    return { passages: bodies.flatMap(movingIn), blocks };
  };
  const whole = selectionOf(all);
  // The steps of one task mislead once they are parted, so all of those that can go together.
  const parts = top.trigger.sureness === 'task' ? [] : [[top, ...lesser], lesser, partsThat(describes), [top]];
  // Whatever else stays needs the opening.
  const selections = [
    ...(whole.passages.length === passagesIn(section).length ? [whole] : []),
    ...[[top, ...partsThat(() => true)], ...parts].map((bodies) => selectionOf(bodies, openingOf(top))),
  ];
  const emptiesSkill = ({ passages }: Selection): boolean =>
    file.role === 'skill' && passages.length === sum(sectionsIn(file.document), (one) => one.passages.length);
  return uniqueBy(selections, ({ passages }) => passages.map(({ line }) => line).join()).filter(
    (selection) =>
      selection.blocks.length > 0 &&
      !emptiesSkill(selection) &&
      keepsSeries(selection, section) &&
      !endsSentence(selection, section),
  );
}

/** Whether it is what the text that stays leads up to with a colon. */
function endsSentence({ passages }: Selection, section: Section): boolean {
  const all = passagesIn(section);
  const before = all[all.findIndex((passage) => passages.includes(passage)) - 1]?.blocks.at(-1);
  return before?.kind === 'paragraph' && ENDS_IN_A_COLON.test(before.text);
}

/** Numbered subsections leave together, or else one by one, each keeping its heading. */
function keepsSeries({ passages }: Selection, { children }: Section): boolean {
  const series = children.filter(({ title }) => isNumbered(title) && !IN_AN_OUTLINE.test(title)).flatMap(passagesIn);
  const moving = series.filter((passage) => passages.includes(passage));
  return moving.length === 0 || moving.length === series.length;
}

function layoutsOf(top: Body, { passages, blocks }: Selection): Layout[] {
  const { file, section } = top;
  const counts = isConfined(top) ? [0] : [MAX_LISTED_QUOTES, MAX_INLINE.quotes, 0];
  const isWhole = passages.length === passagesIn(section).length;
  const forms: Form[] = isWhole && canBeListed(top) ? ['listed', 'headed'] : ['headed'];
  return uniqueBy(
    counts.map((most) => quotesOf(top, blocks, most)),
    (quotes) => quotes.length,
  ).flatMap((quotes) => {
    const characters = sum(quotes, ({ text }) => text.length);
    if (characters > charactersIn(passages, file.document) * MAX_SHARE_QUOTED) return [];
    const fitsInline = characters > 0 && characters <= MAX_INLINE.characters && quotes.length <= MAX_INLINE.quotes;
    return forms.flatMap((form) =>
      [false, ...(fitsInline ? [true] : [])].map((isInline) => ({ form, quotes, isInline })),
    );
  });
}

function sectionCut(top: Body, { passages, blocks }: Selection, { form, quotes, isInline }: Layout): Cut | undefined {
  const { section, nature, trigger } = top;
  const moving = new Set(passages);
  const leaves = (passage: Passage): boolean => moving.has(passage);
  const isEmptied = (part: Section): boolean => passagesIn(part).every(leaves);
  const parts = withSubsections(section).filter((part) => isEmptied(part) || passagesIn(part).some(leaves));
  const gone = parts.filter((part) => isEmptied(part) && (part !== section || form === 'listed'));
  const named = parts.filter((part) => part !== section && (isEmptied(part) || part.passages.some(leaves)));
  const unquoted = blocks.filter(({ block }) => !quotes.some((quote) => quote.block === block));
  const hidden = unquoted.filter(({ block }) => hasRule(block, 'firm'));
  const absolute = hidden.filter(({ block }) => opensWithRule(block.text));
  if (!isConfined(top) && absolute.length > MAX_ABSOLUTE_RULES[trigger.sureness]) return undefined;
  // Among conventions, a statement is a rule whatever its words.
  const rules = blocks.filter(
    ({ block, body }) => hasRule(block) || mayHideRule(block) || (isBinding(body.nature) && block.kind === 'paragraph'),
  ).length;
  const isMostlyRules = rules > 0 && (isBinding(nature) || rules * 3 >= blocks.length);
  const holdsRules = isMostlyRules || (trigger.sureness === 'vague' && hidden.length > 0);
  // A pointer that is followed too often is better than one that is missed.
  const mayHoldForAllCode =
    !isConfined(top) &&
    unquoted.some(({ block, body }) => hasRule(block) && !body.rating.isNarrow && bindingOf(body) > MAY_BIND);
  // Mere facts are looked up, and need no occasion.
  const isLookedUp = rules === 0 && top.rating.needs.reference > SURELY_REFERENCE;
  const isWhole = isEmptied(section);
  const first = section.passages[0]?.blocks[0];
  const gap = section.passages.find(leaves);

  const contents = contentsOf(
    named,
    unquoted.flatMap(({ block, body }) => (body === top ? block : [])),
  );
  // The first words of a text mostly say when it applies, which a title seldom does.
  const isUnclear =
    trigger.occasions.length === 0 ||
    (trigger.sureness !== 'task' && rules > 0 && !top.rating.isTopicInTitle && !statedOccasionOf(section));
  return weighed(top, {
    taken: blocks,
    copied: linesOf([...parts.map(({ heading }) => heading), ...passages], top),
    removed: new Set(linesOf([...gone.map(({ heading }) => heading), ...passages], top)),
    pointer: {
      form,
      title: section.title,
      when: phraseOf([
        ...(mayHoldForAllCode && trigger.sureness !== 'vague' ? [ON_ALL_CODE] : []),
        ...trigger.occasions.filter((one) => one !== ON_ITS_SUBJECT || !isLookedUp),
      ]),
      contents,
      hasMore: named.length > 0 && blocks.filter(({ body }) => body === top).length > blocks.length / 4,
      beginning: isUnclear && first?.listDepth === 0 && unquoted[0]?.block === first ? beginningOf(first) : undefined,
      holdsRules,
      isWhole,
      quotes: labelled(quotes, section, isInline),
      isInline,
    },
    pointerAfter: gap ? gap.line - 1 : (section.passages.at(-1) ?? section.heading).endLine,
    isWhole,
    rules: { moved: rules, quoted: quotes.length, hidden: hidden.length },
  });
}

/** A heading stays where it is if it is a numbered part of a section, a rule, cited, one of a skill's, or only a label. */
function canBeListed({ file, section, dependants }: Body): boolean {
  return (
    (!isNumbered(section.title) || sectionsAbove(section).length === 0) &&
    !isAtLeast(forceOf(section.title) ?? 'plain', 'firm') &&
    file.role !== 'skill' &&
    file.document.blocks().some(({ kind, line }) => kind === 'heading' && line === section.line) &&
    !dependants.some(({ line }) => line === section.line)
  );
}

/** A divider after the section belongs to the file's layout, and the definition of a link serves the whole file. */
function linesOf(ranges: LineRange[], { file: { document }, section }: Body): number[] {
  const code = passagesIn(section).flatMap(({ blocks }) => blocks.filter(({ kind }) => kind === 'code'));
  const isDefinition = (line: number): boolean =>
    DEFINITION.test(document.lines()[line - 1] ?? '') && !code.some((block) => isWithin(block, line));
  return unique(ranges.flatMap(linesIn))
    .filter((line) => line <= section.endLine && !isDefinition(line))
    .sort((a, b) => a - b);
}
