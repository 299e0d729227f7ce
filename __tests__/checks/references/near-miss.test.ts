import { fires, saying, staysQuiet } from '../../helpers/cases.js';
import { guide } from '../../helpers/samples.js';

const PAGES = { 'docs/crew/rota.md': '', 'docs/sea-charts/north.md': '', 'docs/v1/fares.md': '', 'web/ui/deck.js': '' };
const writing = (text: string) => ({ base: PAGES, head: guide(text) });
const inFile = (path: string, text: string) => ({ base: PAGES, head: { [path]: `${text}\n` } });

fires('stale-path', {
  'a folder without its plural': {
    ...writing('Rotas go in `doc/crew/`.'),
    finds: {
      message: 'This names `doc/crew/`, but the folder is `docs/crew`.',
      suggestion: 'Rotas go in `docs/crew/`.',
    },
  },
  'another separator': {
    ...writing('See `docs/sea_charts/north.md`.'),
    finds: { fix: 'Write `docs/sea-charts/north.md`.' },
  },
  'a slip of one letter': { ...writing('See `docs/sea-chrts/`.'), finds: { fix: 'Write `docs/sea-charts/`.' } },
  'a link with too few ../': {
    ...inFile('.claude/rules/a.md', 'See [the rota](../docs/crew/rota.md).'),
    finds: { severity: 'warning', suggestion: 'See [the rota](../../docs/crew/rota.md).' },
  },
  'a link with too many ../': {
    ...inFile('web/CLAUDE.md', 'See [the rota](../../docs/crew/rota.md).'),
    finds: { suggestion: 'See [the rota](../docs/crew/rota.md).' },
  },
  'a link up to nothing': {
    ...inFile('web/CLAUDE.md', 'See [the pay](../docs/pay.md).'),
    finds: { message: saying('which does not exist') },
  },
  'a ../ path into a folder that exists': inFile('web/CLAUDE.md', 'See `../src/fares.js`.'),
  'a ../ path to a page': inFile('web/CLAUDE.md', 'See `../TIDES.md`.'),
});
staysQuiet('stale-path', {
  'another version': writing('Create `docs/v2/fares.md`.'),
  'another short word': writing('Create `docs/brew/rota.md`.'),
  'a wrong spelling that is shown as such': writing('Use `docs/crew/`, never `doc/crew/`.'),
  "another repository's spelling": writing('The kiosk is in a separate repository. Its rotas are in `doc/crew/`.'),
  'a link that climbs rightly': inFile('.claude/rules/a.md', 'See [the rota](../../docs/crew/rota.md).'),
  'a link from the root, written in a rule': inFile('.claude/rules/a.md', 'See [the rota](docs/crew/rota.md).'),
  'a link in a folder that is copied to the root': inFile(
    'defaults/.claude/rules/a.md',
    'See [it](../../docs/crew/rota.md).',
  ),
  'a link to beside the checkout': writing('See [the rota](../docs/crew/rota.md) and `../TIDES.md`.'),
  'a ../ path that exists': inFile('web/ui/CLAUDE.md', 'See `../../src/timetable.js`.'),
  'a ../ path into another checkout': inFile('web/CLAUDE.md', 'See `../kiosk/main.js`.'),
  'an import': inFile('web/ui/CLAUDE.md', 'Import helpers from `../helpers.js`.'),
  'both spellings': writing('Look in `doc/crew/` and in `docs/crew/`.'),
});
