export const GUIDE = '# Ferry\n\nBuild it: `npm run build`. Check it: `npm test`.\n';
export const PLAIN_BODY = 'Sorts the timetable by departure, since passengers read it from the top.';
export const MARKED = 'Decision: keep bookings in SQLite rather than Firestore, because the kiosk works offline.';

export const manifest = (...names: string[]) =>
  JSON.stringify({ name: 'ferry', scripts: Object.fromEntries(names.map((name) => [name, 'true'])) });

export const PROJECT = {
  'CLAUDE.md': GUIDE,
  'package.json': manifest('build', 'test'),
  'package-lock.json': '{}',
  'src/timetable.js': 'export const sailings = [];\n',
};

export const rules = (count: number, from = 0) =>
  Array.from({ length: count }, (_, n) => `- Route ${n + from} sails only in fair weather.\n`).join('');

/** Few lines, and about this many characters. */
export const prose = (characters: number, word = 'harbour') =>
  `${`The ${word} crew logs each sailing. `.repeat(30)}\n`.repeat(Math.ceil(characters / (30 * (word.length + 29))));

export const guide = (text: string) => ({ 'CLAUDE.md': `${GUIDE}\n${text}\n` });
export const config = (text: string) => ({ '.github/cold-start.yml': text });
export const scopedRule = (glob: string, text = 'Round fares down.\n') => `---\npaths:\n  - "${glob}"\n---\n${text}`;

export const record = (title: string, text: string, status = 'Accepted') =>
  `# ${title}\n\nDate: 2026-01-12\n\n## Status\n\n${status}\n\n## Decision\n\n${text}\n`;
export const BOOKINGS_TEXT = 'Bookings are kept in SQLite. Firestore failed whenever the kiosk was offline.';
export const BOOKINGS = record('2. Bookings in SQLite', BOOKINGS_TEXT);
export const FARES = record('1. Fares in cents', 'Fares are whole cents, because floats drift.');
