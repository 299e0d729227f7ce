// Keeps text from a repository or a pull request from acting as markup, a mention, a link or a command.
import { backticksAround, code, oneLine, printable, shorten } from '../../core/text/format.js';
import { replaceCodeSpans } from '../../core/text/markdown.js';

const ZERO_WIDTH_SPACE = '\u200B';
export const MAX_QUOTE_CHARACTERS = 400;
/** The start of what GitHub turns into a link or an emoji: `@name`, `#12`, `GH-12`, `//host`, `:smile:`, `www.`. */
const AUTOLINK_START = /[@#]|\bGH(?=-\d)|\/(?=\/)|:(?=\w+:)|\bwww(?=\.)/gi;
/** Markdown's punctuation, and at the start of the text a list marker such as `-` or the dot of `1.`. */
const MARKUP = /[\\`*_[\]<>&|~$#!]|^[-+=]|(?<=^\d+)[.)]/g;
/** The start of `##[command]`, and the control and text-direction characters that `JSON.stringify` leaves as is. */
const UNSAFE_IN_JSON = /#(?=#\[)|[\u007f-\u009f\u2028-\u202e\u2066-\u2069]/g;

/** Escapes text so that GitHub shows it as written, on one line. Its code spans stay code. */
export function escapeProse(text: string): string {
  const spans: string[] = [];
  // `oneLine` leaves no NUL in the text, so one can stand in for each span.
  const prose = replaceCodeSpans(shorten(oneLine(text), MAX_QUOTE_CHARACTERS), (span) => {
    spans.push(code(span.replace(/^`+|`+$/g, ''), MAX_QUOTE_CHARACTERS));
    return '\0';
  });
  return prose
    .replace(AUTOLINK_START, `$&${ZERO_WIDTH_SPACE}`)
    .replace(MARKUP, '\\$&')
    .replace(/\0+/g, (run) => spans.splice(0, run.length).join(' '));
}

export function fenced(text: string, language = ''): string {
  const fence = backticksAround(text, 3);
  return `${fence}${language}\n${printable(text).replace(/\n$/, '')}\n${fence}`;
}

/** A pipe ends a table cell even inside a code span. */
export function tableCell(markdown: string): string {
  return markdown.replace(/\\*\|/g, '\\|');
}

/** Later runs find our comments by a `<!-- cold-start` tag. This breaks up quoted ones, as code cannot be escaped. */
export function withoutCommentTags(markdown: string): string {
  return markdown.replace(/<!--(?=\s*cold-start)/gi, `<!${ZERO_WIDTH_SPACE}--`);
}

/** The Actions runner obeys `::command::` at the start of a line, and `##[command]` anywhere in one. */
export function withoutCommands(text: string): string {
  return text.replace(/^([^\S\n]*):(?=:)/gm, `$1:${ZERO_WIDTH_SPACE}`).replaceAll('##[', `##${ZERO_WIDTH_SPACE}[`);
}

/** JSON that is safe to print: characters that the Actions runner or a terminal would act on become `\uXXXX`. */
export function safeJson(value: unknown): string {
  const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return `${JSON.stringify(value, null, 2).replace(UNSAFE_IN_JSON, escape)}\n`;
}
