// The label that starts a marker, as people and agents type it: `Decision:`, `- **Decision 2:**` or `✅ Decisions:`.

export type MarkerName = 'decision' | 'recorded-in' | 'supersedes' | 'cold-start-waive';

/** Arrows, bullets, symbols and emoji, and GitHub's names for them such as `:bulb:`. */
const DECORATION =
  '(?:[\\u2022\\u2190-\\u2bff\\ud800-\\udfff \\t]|\\d\\ufe0f?\\u20e3|\\ufe0f|[\\u200b-\\u200d]|:[a-z_]{1,30}:){0,20}';
const EMPHASIS = '(</?(?:b|strong)>|[*_]{0,3})';
/** Such as `2`, `#2`, `No. 2`, `2.1`, `1/3`, `(2)`, `B` or `D2`. */
const NUMBER = ' ?(?:[#(]|no\\. ?)?(?:[a-z]?-?\\d{1,3}(?:(?:[./]| of )\\d{1,2})?[a-z]?|(?<=[ (])[a-z])\\)?';
/** A word or two on its subject, as in `Decision (billing):`. */
const SUBJECT = ' [([][\\w-]{2,20}(?: [\\w-]{1,20})?[)\\]]';
/** As in `Design decision:`. A list of "Design decisions:" is often about one diff, and is left to inference. */
const KIND = '(?:(?:design|architectur(?:e|al)|technical|product|key) (?!decisions))?';
/** With a second colon, it is a name in code, such as `Decision::Allow`. Only a decision's label may end in a dash. */
const END = '(?:[ \\t]?[:：](?!:\\w)|(?<=decision[^:]{0,12}) [—–](?= ))';
const LABEL = new RegExp(
  `^[ \\t]*(?:[-*+] +)?(?:\\[x\\] +)?${DECORATION}${EMPHASIS}(?:\\d{1,2}[.)] )?${DECORATION}` +
    `(?:${KIND}(decision)(?:s(?: \\(\\d+\\))?|\\(s\\)|${NUMBER})?(?:${SUBJECT})?|(recorded-in|super[sc]edes|cold-start-waive))${EMPHASIS}${END}${EMPHASIS}`,
  'i',
);

export interface MarkerLabel {
  name: MarkerName;
  /** The line up to the end of the label. */
  source: string;
  /** It is `Decisions:`. */
  isPlural: boolean;
  /** It is in mid-line, or has a ticked box, a kind or a dash, so its author may not have meant a marker. */
  isLoose: boolean;
  /** The `2` of `Decision 2:`, or the `B` of `Decision B:`. */
  number: string | undefined;
  /** Emphasis that opens after the label, and so belongs to the value. */
  valueOpening: string;
  /** In `**Decision: text**`, the emphasis that closes only after the text. */
  unclosed: string;
}

/** The label at the start of a line, or else of a later sentence in it. */
export function markerLabelOf(line: string): MarkerLabel | undefined {
  const start = LABEL.test(line) ? 0 : line.search(/(?<=[.!] |<br>)[*_]{0,2}Decision\b/);
  const [source, before = '', decision, other, inside = '', after = ''] =
    LABEL.exec(line.slice(Math.max(start, 0))) ?? [];
  if (source === undefined) return undefined;
  return {
    name: (decision ?? other ?? '').toLowerCase().replace('superc', 'supers') as MarkerName,
    source: line.slice(0, start) + source,
    isPlural: /decisions/i.test(source),
    isLoose: start > 0 || /\[x\]|[a-z] decision|[—–]/i.test(source),
    number: /decision (?:[#(]|no\. ?)?([a-z]?-?\d[\w.]*|[a-z]\b)/i.exec(source)?.[1],
    valueOpening: before === '' ? after : '',
    unclosed: inside + after === '' ? before.replace('<', '</') : '',
  };
}
