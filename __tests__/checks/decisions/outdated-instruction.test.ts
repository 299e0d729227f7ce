import { fires, saying, staysQuiet } from '../../helpers/cases.js';
import { FARES, guide, MARKED } from '../../helpers/samples.js';

const citing = { ...guide('Fares follow ADR-0001.'), 'docs/adr/0001-fares.md': FARES };
const superseded = { 'docs/adr/0001-fares.md': FARES.replace('Accepted', 'Superseded by ADR-0002') };
const UNRECORDED = ['unrecorded-decision'];
const deciding = (decision: string, rule: string) => ({
  base: guide(rule),
  body: `Decision: ${decision}`,
  also: UNRECORDED,
});

fires('outdated-instruction', {
  'superseding a cited record': {
    base: citing,
    head: superseded,
    finds: {
      id: 'outdated-instruction-3694',
      severity: 'warning',
      path: 'CLAUDE.md',
      line: 5,
      message:
        'This cites `docs/adr/0001-fares.md`, which is superseded. An agent would follow a decision that no longer holds.',
    },
  },
  'a link to a superseded one': { base: superseded, head: guide('See [fares](docs/adr/0001-fares.md).') },
  'a rule for the old choice': {
    base: guide('- Bookings go in Firestore.'),
    body: MARKED,
    finds: {
      id: 'outdated-instruction-52c6',
      line: 5,
      message: 'This still prescribes what a decision in the description replaces: `Bookings go in Firestore.`',
      quote: saying('keep bookings in SQLite'),
    },
    also: UNRECORDED,
  },
  'a tool that prose replaces': {
    base: guide('- Use webpack.'),
    body: 'We chose Vite over webpack.',
    also: ['possible-decision'],
  },
  'a citation on the second line of a paragraph': {
    base: superseded,
    head: guide('Fares are cents.\nSee ADR 1.'),
    finds: { line: 6 },
  },
  'a long rule against a marked decision': deciding(
    'we use Vite instead of webpack.',
    `- Use webpack for ${'each and '.repeat(9)}every page.`,
  ),
  'a rule with only the name from a long rejected phrase': deciding(
    'keep bookings in SQLite rather than the hosted Firestore cluster.',
    '- Bookings go in Firestore.',
  ),
  'a rule with "must"': deciding('we use Vite instead of webpack.', '- Pages must go through webpack.'),
});
staysQuiet('outdated-instruction', {
  'a record in force': { head: citing },
  'a partial replacement': {
    base: citing,
    head: { 'docs/adr/0001-fares.md': FARES.replace('Accepted', 'Superseded in part by ADR-0002') },
  },
  'a citation that knows': { base: superseded, head: guide('ADR-0001 was replaced.') },
  'a rule that the pull request rewrote': {
    base: guide('- Bookings go in Firestore.'),
    head: guide('- Bookings go in SQLite, not Firestore.'),
    body: MARKED,
  },
  'a rule that shares only the word "needed"': {
    base: guide('- Use a tugboat when needed.'),
    body: 'Decision: the paper manifest is no longer needed.',
    also: UNRECORDED,
  },
  'the old tool in another job': { base: guide('- Crew chat runs on Firestore.'), body: MARKED, also: UNRECORDED },
  'a number that a record in force has too': {
    base: { ...superseded, 'web/adr/0001-ramps.md': FARES },
    head: guide('Follow ADR-0001.'),
  },
  'a number that no record has': { base: superseded, head: guide('Follow ADR-0007.') },
  'a citation in a code block': { base: superseded, head: guide('```\nADR-0001\n```') },
  'a heading': deciding('we use Vite instead of webpack.', '## Use webpack'),
  'a rule that forbids the old choice': deciding('we use Vite instead of webpack.', '- Never use webpack.'),
  'a rule that names the new choice too': deciding(
    'keep bookings in SQLite rather than Firestore.',
    '- Use Firestore to back up SQLite.',
  ),
  'a long rule, against a decision in prose': {
    base: guide(`- Use webpack for ${'each and '.repeat(9)}every page.`),
    body: 'We chose Vite over webpack.',
    also: ['possible-decision'],
  },
  'a record, which is not an instruction': {
    base: { 'docs/adr/0001-fares.md': `${FARES}\nUse webpack.\n` },
    body: 'Decision: we use Vite instead of webpack.',
    also: UNRECORDED,
  },
});
