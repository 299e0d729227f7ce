// The blank lines and dividers where text is taken out or put in.
import type { Document } from '../core/text/document.js';
import { BLANK_OR_DIVIDER, LIST_ITEM } from './sections/outline.js';

/** A line of the old file, by its number, or a new one. */
export type Line = number | string;

export const textAt = (document: Document, line: Line | undefined): string =>
  (typeof line === 'number' ? document.lines()[line - 1] : line) ?? '';

/** Leaves one blank line, or one divider, wherever text was taken out or put in. The items of a list stay together. */
export function spaced(lines: Line[], document: Document): Line[] {
  const result: Line[] = [];
  let isAtSeam = false;
  for (const [index, line] of lines.entries()) {
    const previous = lines[index - 1];
    isAtSeam ||= typeof line === 'string' || (previous !== undefined && previous !== line - 1);
    const [text, last] = [textAt(document, line), textAt(document, result.at(-1))];
    const isAfterBlank = last.trim() === '';
    if (isAtSeam && BLANK_OR_DIVIDER.test(text)) {
      const repeats = text.trim() === '' || text === textAt(document, result.at(-2));
      if (isAfterBlank && repeats) continue;
    }
    const continuesList = LIST_ITEM.test(text) && (LIST_ITEM.test(last) || /^\s/.test(last));
    if (isAtSeam && text.trim() !== '' && !isAfterBlank && !continuesList) result.push('');
    result.push(line);
    isAtSeam &&= text.trim() === '';
  }
  while (result.length > 0 && textAt(document, result.at(-1)).trim() === '') result.pop();
  return result;
}
