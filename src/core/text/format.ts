// Helpers for messages, which are Markdown. Text from a repository or a pull request must go through `code`.

/** Control characters, terminal escapes among them, and the marks that reorder text on screen. */
// eslint-disable-next-line no-control-regex
const UNPRINTABLE = /[\u0000-\u0008\u000b-\u001f\u007f-\u009f\u2028-\u202e\u2066-\u2069]/g;

export function printable(text: string): string {
  return text.replace(UNPRINTABLE, '\uFFFD');
}

export function oneLine(text: string): string {
  return printable(text.replace(/\s+/g, ' ')).trim();
}

export function shorten(text: string, length: number): string {
  if (text.length <= length) return text;
  // A cut through an emoji would leave half of a surrogate pair.
  const kept = text.slice(0, length - 1).replace(/[\uD800-\uDBFF]$/, '');
  return `${kept.trimEnd()}…`;
}

/** A run of backticks longer than any in `text`. */
export function backticksAround(text: string, minimum: number): string {
  const longest = (text.match(/`+/g) ?? []).reduce((length, run) => Math.max(length, run.length), 0);
  return '`'.repeat(Math.max(minimum, longest + 1));
}

/** Wraps untrusted text in a code span, where it cannot mention a user, form a link or render as HTML. */
export function code(text: string, length = 160): string {
  const content = shorten(oneLine(text), length) || '…';
  const ticks = backticksAround(content, 1);
  const padding = content.includes('`') ? ' ' : '';
  return ticks + padding + content + padding + ticks;
}

export function location(path: string, line: number | null): string {
  return line === null ? path : `${path}:${line}`;
}

/** Rounded, with thousands separators: `12,345`. */
export function formatNumber(value: number): string {
  return String(Math.round(value)).replace(/\B(?=(\d{3})+$)/g, ',');
}

export function count(value: number, singular: string, plural = `${singular}s`): string {
  return `${formatNumber(value)} ${value === 1 ? singular : plural}`;
}

export function tokenCount(value: number): string {
  return `≈${count(value, 'token')}`;
}

/** "a, b and c", or "a, b, c and 4 more". */
export function list(items: readonly string[], limit = 3): string {
  const shown = items.length > limit ? [...items.slice(0, limit), `${formatNumber(items.length - limit)} more`] : items;
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} and ${shown.at(-1) ?? ''}`;
}

export function codeList(items: readonly string[], limit = 3): string {
  const spans = items.map((item) => code(item));
  return list(spans, limit);
}

export function capitalise(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
