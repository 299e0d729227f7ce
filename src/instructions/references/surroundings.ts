// The text around a path or command, made ready to be searched for what it says about it.
import { headingsOf, replaceCodeSpans } from '../../core/text/markdown.js';
import type { Snippet } from './snippets.js';

export type Surroundings = Pick<Snippet, 'sentence' | 'previousSentence' | 'block'>;

/**
 * The author's own words, with single spaces. Link targets go, and `¤` stands for each code span, URL and path, whose
 * words would be mistaken for the author's. The name of a default branch stays, since "on the `main` branch" means here.
 */
export function proseOf(text: string | undefined): string {
  return replaceCodeSpans(text?.slice(0, 1000) ?? '', (span) => /^`(main|master)`$/.exec(span)?.[1] ?? '¤')
    .replace(/\]\([^)]*\)|\*\*/g, ' ')
    .split(/\s+/)
    .map((word) => (word.includes('://') || /\/[^/]+\.\w/.test(word) ? '¤' : word))
    .join(' ')
    .replaceAll('’', "'");
}

/** The end of the paragraph that leads into the snippet's list, table or code, and the table's header. */
export function introductionOf({ block }: Surroundings): string {
  return [block.leadIn?.text.slice(-200), block.columns?.join(' ')].join(' ');
}

export function nearestTitlesOf({ block }: Surroundings): string {
  const nearest = headingsOf(block).slice(0, 2);
  return nearest.map((heading) => heading.title).join(' ');
}

/** The last few words before a code span. */
export function wordsBefore({ sentence, text }: Snippet): string {
  return sentence.slice(0, Math.max(sentence.indexOf(`\`${text}\``), 0)).slice(-40);
}
