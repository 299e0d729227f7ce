// Follows the base's text into today's sections, so that text under a new heading is not shown as growth.
import { groupBy, maxBy } from '../../core/collections.js';
import type { Section } from '../../instructions/loading/sections.js';

type Title = Section['title'];

/** Other lines, such as blank ones and fences, are alike everywhere. */
const HAS_WORD = /\p{L}{3}/u;

/** How many characters of the old sections belong to each present one, by its title. */
export function oldSizesOf(sections: Section[], oldSections: Section[]): Map<Title, number> {
  const sizes = new Map<Title, number>();
  if (oldSections.length === 0) return sizes;
  const placesOf = groupBy(
    sections.flatMap(({ title, lines }) => lines.map(({ text }) => ({ title, text }))),
    ({ text }) => text,
  );
  const titlesWith = new Map([...placesOf].map(([text, places]) => [text, new Set(places.map(({ title }) => title))]));
  const positions = new Map(sections.map(({ title }, at) => [title, at]));
  const oldTitles = new Set(oldSections.map(({ title }) => title));
  const firstWith = (text: string): Title => placesOf.get(text)?.[0].title;

  let position = -1;
  for (const { title, lines } of oldSections) {
    // A renamed section is told by the lines that it keeps, or else by a new title in its place.
    const kept = lines.filter(({ text }) => HAS_WORD.test(text) && placesOf.has(text));
    const byLines = maxBy([...groupBy(kept, ({ text }) => firstWith(text))], ([, same]) => same.length);
    const next = sections[position + 1];
    const inPlace = next && !oldTitles.has(next.title) ? next.title : title;
    const heir = positions.has(title) ? title : (byLines?.[0] ?? inPlace);
    position = positions.get(heir) ?? position;
    let home = heir;
    for (const { text } of lines) {
      if (HAS_WORD.test(text)) home = titlesWith.get(text)?.has(heir) === false ? firstWith(text) : heir;
      sizes.set(home, (sizes.get(home) ?? 0) + text.length + 1);
    }
  }
  return sizes;
}
