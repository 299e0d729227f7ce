// The sentence with which a generated record links to its pull request. Users' records hold it, so its form is fixed.
const OPENING = 'Decided in <';

export function sourceLinkTo(url: string): string {
  return `${OPENING}${url}>.`;
}

/** The text before the link, which is all that the author wrote. */
export function beforeSourceLink(text: string): string {
  return text.split(OPENING)[0] ?? '';
}
