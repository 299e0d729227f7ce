/** A decision as the description states it. */
export interface Statement {
  text: string;
  line: number;
  endLine: number;
  /** How it was found: by its `Decision:` marker, by the offline model, or by the judge. */
  source: 'marked' | 'inferred' | 'judged';
  /** The author's words next to it, if they give its reason. */
  context: string;
  /** The value of its `Recorded-in:` marker. */
  recordedIn?: string;
}

/** The words at which a statement turns from what was chosen to why. */
export const REASON_OPENING =
  /[,;]?\s{1,9}(?:because|since|so that|so as|in order to|given that|due to)\b|[,;]\s+(?:so|as)\b/i;
