// The parts of an instruction file that a tool writes, and would write again.
import { unique } from '../core/collections.js';
import { memo } from '../core/memo.js';
import type { Document } from '../core/text/document.js';
import { isWithin, type LineRange } from '../core/text/line-range.js';

export interface ToolSection extends LineRange {
  /** If not, it is taken to last to the end of the file. */
  isClosed: boolean;
}

/** A comment, or the tag around what Laravel Boost writes. */
const MARKER = /<!--[^>]{0,200}|^<\/?laravel-boost-guidelines>/gm;
const OPENS = /(?<![a-z])(begin|start|maintained|managed|generated)(?![a-z])|^<laravel/i;
const CLOSES = /(?<![a-z])(end|stop)(?![a-z])|^<(!-- ?)?\//i;
/** A tool keeps such a part free for what people write. */
const FOR_PEOPLE =
  /^<!-- ?\/?((begin|start|end)\W+)?(manual|custom|user)[ _-]?(additions?|content|notes|section|edits)\b/i;
/** Only such a comment opens a part with no other to close it. */
const NAMES_A_TOOL = /\b(maintained|managed|generated) by\b/i;

/** From a comment such as `<!-- BEGIN tasks -->` to the next such as `<!-- END tasks -->`. */
export const toolSectionsIn = memo((document: Document): ToolSection[] => {
  const sections: ToolSection[] = [];
  let openings: { line: number; comment: string }[] = [];
  for (const { kind, text, line, endLine } of document.blocks()) {
    for (const [comment] of kind === 'code' ? [] : text.matchAll(MARKER)) {
      if (FOR_PEOPLE.test(comment)) continue;
      if (!CLOSES.test(comment)) {
        if (OPENS.test(comment) || isClosedByName(comment, document)) openings.push({ line, comment });
      } else if (openings[0]) {
        sections.push({ line: openings[0].line, endLine, isClosed: true });
        openings = [];
      }
    }
  }
  const unclosed = openings.find(({ comment }) => NAMES_A_TOOL.test(comment));
  return unclosed
    ? [...sections, { line: unclosed.line, endLine: document.lines().length, isClosed: false }]
    : sections;
});

/** As `<!-- tasks list -->` is by `<!-- /tasks list -->`, and `<!-- tasks-v1 -->` by `<!-- end-tasks -->`. */
function isClosedByName(comment: string, document: Document): boolean {
  const opening = comment.replace(/^<!-- ?/, '');
  return closedNamesIn(document).some((name) => opening.startsWith(name));
}

const closedNamesIn = memo((document: Document): string[] =>
  unique(document.text().match(/(?<=<!-- ?(\/|end-))\w[^>]{2,80}?(?= ?-->)/g) ?? []),
);

export function isInToolSection(document: Document, line: number): boolean {
  return toolSectionsIn(document).some((section) => isWithin(section, line));
}
