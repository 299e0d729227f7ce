import type { Document } from './document.js';

const HEADER_LINES = 5;
const NOTICE = /@generated|\bdo not (edit|modify)\b|\bauto-?generated\b/i;
/** A notice is a comment, a quote or emphasis. A title or a list item may be about any generated thing. */
const SET_APART = /^\s*(<!--|\/[/*]|\.\. |"""|--|[>_;]|\*(?! ))|^ \* /;
/** Plain text must be about the file itself, and so must a line after `#`, which starts both comments and titles. */
const ABOUT_THE_FILE =
  /^\W*(this|(code |auto-?)?generated( (by|from|with|file)\b|[^\w ]|$)|do not (edit|modify)( this|[^\w ]| -|$))/i;

/** Whether a notice at the top says that a tool writes this file, so that an edit to it would be lost. */
export function saysGenerated(document: Document): boolean {
  const top = document.lines().slice(0, document.frontMatterLineCount() + HEADER_LINES);
  return top.some((line) => NOTICE.test(line) && (SET_APART.test(line) || ABOUT_THE_FILE.test(line)));
}
