/** Finds one way of putting something, in lower-case text. */
export type Phrasing = (text: string) => RegExpExecArray | null;

/**
 * Each match of `pattern` holds one of the `cues`, which are split at `|`. A long pattern takes milliseconds to compile,
 * and several joined take longer still, so each stands alone and is tried only on text with a cue.
 */
export function phrasing(cues: string, pattern: string): Phrasing {
  const [words, form] = [cues.split('|'), new RegExp(pattern)];
  return (text) => (words.some((word) => text.includes(word)) ? form.exec(text) : null);
}
