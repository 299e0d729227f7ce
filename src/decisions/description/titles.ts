// What a part of a description is called. Authors name a part with a heading, a fold's summary, or a line above a list.
import { headingsOf, type Block } from '../../core/text/markdown.js';

const SUMMARY = /<summary>(.{0,200}?)<\/summary>/i;
/** A line that is only a few words, in bold or before a colon. */
const LIST_TITLE = /^(?:\*\*[^*\n]{1,40}\*\*:?|[^\n:]{1,60}:)$/;

/** Returns a function that gives the titles of all the parts that hold a block. */
export function titleFinder(lines: readonly string[]): (block: Block) => string[] {
  let summary: string | undefined;
  const summaries = lines.map((line) => {
    summary = line.includes('</details>') ? undefined : (SUMMARY.exec(line)?.[1] ?? summary);
    return summary;
  });
  return (block) => {
    const headings = headingsOf(block).flatMap(({ title, line }) => (line === block.line ? [] : title));
    const listTitle = LIST_TITLE.exec(block.leadIn?.text ?? '')?.[0];
    return [...headings, summaries[block.line - 1], listTitle].filter((title) => title !== undefined);
  };
}
