// The sections that stay because `--keep` names them.
import type { Document } from '../core/text/document.js';
import { lettersAndDigitsOf } from '../core/text/terms.js';
import type { Cut } from './cuts.js';
import { sectionsAbove, sectionsIn, type Section } from './sections/outline.js';

/** Part of a title will do, since `slim` prints long ones shortened, and few people type an emoji. */
const isNamedBy = (words: string, { title }: Section): boolean =>
  lettersAndDigitsOf(words) !== '' && lettersAndDigitsOf(title).includes(lettersAndDigitsOf(words));

export const hasSection = (document: Document, words: string): boolean =>
  sectionsIn(document).some((section) => isNamedBy(words, section));

export function takesFromAny({ taken }: Cut, titles: readonly string[]): boolean {
  return titles.some((words) =>
    taken.some(({ body: { section } }) => [section, ...sectionsAbove(section)].some((one) => isNamedBy(words, one))),
  );
}
