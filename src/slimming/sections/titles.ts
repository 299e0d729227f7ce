// Takes a title apart: its number, its label, its remark, and the words that say what it is about.

const anyOf = (words: string): RegExp => new RegExp(`^(${words.trim().split(/\s+/).join('|')})$`, 'i');

/** Words that a title has whatever its subject. */
export const FILLER =
  anyOf(`a an the and or of for to at in on how we our this key core main common general important additional
  other useful quick high level project repo repository codebase monorepo workspace development dev overview guides?
  guidelines? guidance conventions? standards? rules? patterns? best practices notes? details? reference summary tips
  strategy approach process workflows? instructions requirements polic(y|ies) glance deep dive section information working shared engineering
  coding operating (coding-)?agents? ai implementation expectations considerations facts statistics tasks misc miscellaneous extra
  etiquette hygiene idioms context default behaviou?rs? current specific de du des et la le les del y e do da dos und projet proyecto projeto projekt`);

/** A title without the number or emoji in front of it. */
export function unnumbered(title: string): string {
  return title.replace(/^[^\p{L}\d`."“]*(\d+(\.\d+)*[a-z]?[.):]?\s+)?[^\p{L}\d`."“]*/u, '') || title;
}

/** As in "Step 2: …", "Option B — …" and "A1: …". */
const LABEL = /^\W*(\p{L}+ (\d[\d.]*[a-z]?|[A-Z])|[A-Z]\d+)(: |\. | [—–-] )(?=\S)/u;

/** As in "3.1 Format". Such a number is an address, and not a place in a series of steps. */
export const IN_AN_OUTLINE = /^\W*\d+\.\d/;

export const isNumbered = (title: string): boolean =>
  /^\W*(\d+(\.\d+)*[a-z]?[.):]? |(step|phase|stage) \d)/i.test(title) || LABEL.test(title);

/** The same, and without a label before it or the remark after a dash, a colon or a bracket. */
export function headOf(title: string): string {
  const [head = ''] = unnumbered(title.replace(LABEL, '').replace(/ \([^()]*\)(?= \p{L})/u, '')).split(
    / [—–-]+ |: | \(|（/,
  );
  return head.replace(/(?<=[\p{L}\d`)+#"”])[^\p{L}\d`)+#"”]+$/u, '').trim() || title;
}

/** What a title is about: "Python" for "Python conventions". Empty if it says nothing, as "General notes" does. */
export function subjectWordsOf(title: string): string {
  const words = headOf(title).split(' ');
  const last = words.findLastIndex((word) => !FILLER.test(word) && word !== '&');
  return words.slice(0, last + 1).join(' ');
}

export const uncapitalised = (text: string): string => text.replace(/^\p{L}+/u, (word) => word.toLowerCase());

/** Outside code, brackets, tags and `@` would be read as a link, as HTML or as an import. */
export function inert(title: string): string {
  return title.replace(/`[^`]*`|[[\]*]|<(?=[\w/!])|(?<=\w)>|(?<!\S)@[\w/-]*/g, (piece) => {
    if (piece.startsWith('@')) return `\`${piece}\``;
    return piece.startsWith('`') ? piece : '';
  });
}
