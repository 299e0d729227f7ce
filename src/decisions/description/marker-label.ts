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
/** With a second colon, it is a name in code, such as `Decision::Allow`. */
const LABEL = new RegExp(
  `^[ \\t]*(?:[-*+] +)?${DECORATION}${EMPHASIS}(?:\\d{1,2}[.)] )?${DECORATION}` +
    `(?:(decision)(?:s|\\(s\\)|${NUMBER})?(?:${SUBJECT})?|(recorded-in|super[sc]edes|cold-start-waive))${EMPHASIS}[ \\t]?[:：](?!:\\w)${EMPHASIS}`,
  'i',
);

export interface MarkerLabel {
  name: MarkerName;
  /** The label as it is written. */
  source: string;
  /** It is `Decisions:`. */
  isPlural: boolean;
  /** The `2` of `Decision 2:`, or the `B` of `Decision B:`. */
  number: string | undefined;
  /** Emphasis that opens after the label, and so belongs to the value. */
  valueOpening: string;
  /** In `**Decision: text**`, the emphasis that closes only after the text. */
  unclosed: string;
}

/** The label at the start of a line, if there is one. */
export function markerLabelOf(line: string): MarkerLabel | undefined {
  const [source, before = '', decision, other, inside = '', after = ''] = LABEL.exec(line) ?? [];
  if (source === undefined) return undefined;
  return {
    name: (decision ?? other ?? '').toLowerCase().replace('superc', 'supers') as MarkerName,
    source,
    isPlural: /decisions/i.test(source),
    number: /decision (?:[#(]|no\. ?)?([a-z]?-?\d[\w.]*|[a-z]\b)/i.exec(source)?.[1],
    valueOpening: before === '' ? after : '',
    unclosed: inside + after === '' ? before.replace('<', '</') : '',
  };
}
