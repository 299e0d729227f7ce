import { fires, staysQuiet } from '../../helpers/cases.js';
import { FARES, guide, MARKED } from '../../helpers/samples.js';

const citing = { ...guide('Fares follow ADR-0001.'), 'docs/adr/0001-fares.md': FARES };
const superseded = { 'docs/adr/0001-fares.md': FARES.replace('Accepted', 'Superseded by ADR-0002') };

fires('outdated-instruction', {
  'superseding a cited record': { base: citing, head: superseded, finds: { path: 'CLAUDE.md', line: 5 } },
  'a link to a superseded one': { base: superseded, head: guide('See [fares](docs/adr/0001-fares.md).') },
  'a rule for the old choice': { base: guide('- Bookings go in Firestore.'), body: MARKED, finds: { line: 5 } },
  'a tool that prose replaces': { base: guide('- Use webpack.'), body: 'We chose Vite over webpack.' },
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
  },
  'the old tool in another job': { base: guide('- Crew chat runs on Firestore.'), body: MARKED },
});
