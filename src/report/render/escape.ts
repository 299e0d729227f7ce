// Keeps other people's text from acting as markup, a mention, a link or a command.
import { backticksAround, code, oneLine, printable, shorten } from '../../core/text/format.js';
import { replaceCodeSpans } from '../../core/text/markdown.js';

const ZERO_WIDTH_SPACE = '\u200B';
const MAX_QUOTE = 400;

/** Prose that renders as itself. Its code spans stay code. */
export function escapeProse(text: string): string {
  const spans: string[] = [];
  // `oneLine` leaves no NUL in the text, so one can stand in for each span.
  const prose = replaceCodeSpans(shorten(oneLine(text), MAX_QUOTE), (span) => {
    spans.push(code(span.replace(/^`+|`+$/g, ''), MAX_QUOTE));
    return '\0';
  });
  return prose
    .replace(/[@#]|\bGH(?=-\d)|\/(?=\/)|:(?=\w+:)|\bwww(?=\.)/gi, `$&${ZERO_WIDTH_SPACE}`)
    .replace(/[\\`*_[\]<>&|~$#!]|^[-+=]|(?<=^\d+)[.)]/g, '\\$&')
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

/** Code keeps its characters, so a quoted marker of ours is broken up instead. */
export function withoutMarkers(markdown: string): string {
  return markdown.replace(/<!--(?=\s*cold-start)/gi, `<!${ZERO_WIDTH_SPACE}--`);
}

/** The Actions runner obeys `::command::` at the start of a line, and `##[command]` anywhere in one. */
export function withoutCommands(text: string): string {
  return text.replace(/^([^\S\n]*):(?=:)/gm, `$1:${ZERO_WIDTH_SPACE}`).replaceAll('##[', `##${ZERO_WIDTH_SPACE}[`);
}

/** JSON that is safe to print: what could act on a runner or a terminal is written as an escape. */
export function safeJson(value: unknown): string {
  return `${JSON.stringify(value, null, 2).replace(/#(?=#\[)|[\u007f-\u009f\u2028-\u202e\u2066-\u2069]/g, unicodeEscape)}\n`;
}

/** One UTF-16 unit, as JSON and JavaScript spell it in ASCII. */
export function unicodeEscape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}
