const SLUG_WORDS = 8;
const SLUG_CHARACTERS = 60;
const DANGLING =
  /(?:-(?:a|an|the|and|or|but|of|to|in|on|at|by|for|from|with|as|is|are|be|its|their|that|not|into|via|when|if))+$/;

/** The first words of a text, for a file name: in lower case, and without accents or apostrophes. It may be empty. */
export function slugOf(text: string, words = SLUG_WORDS): string {
  const decomposed = text.toLowerCase().normalize('NFKD');
  // In other scripts, such a mark may make another letter, as in "й".
  const unaccented = decomposed.replace(/(?<=[a-z])[\u0300-\u036f]+|['’]/g, '').normalize('NFC');
  const whole = (unaccented.match(/[\p{L}\p{N}]+/gu) ?? []).join('-');
  const start = Array.from(`${whole.split('-', words).join('-')}-`)
    .slice(0, SLUG_CHARACTERS + 1)
    .join('');
  const slug = start.includes('-') ? start.replace(/-[^-]*$/, '') : Array.from(start).slice(0, -1).join('');
  return slug === whole ? slug : slug.replace(DANGLING, '');
}
