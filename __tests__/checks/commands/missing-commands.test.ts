import { fires, saying, staysQuiet } from '../../helpers/cases.js';
import { GUIDE } from '../../helpers/samples.js';

const only = (text: string) => ({ head: { 'CLAUDE.md': text } });

fires('missing-commands', {
  'style alone': {
    ...only('Name things well.\n'),
    finds: {
      id: 'missing-commands-85a4',
      severity: 'notice',
      path: 'CLAUDE.md',
      message: saying('neither how to build nor how to test'),
    },
  },
  'a linked page that lacks them': { head: { 'CLAUDE.md': 'Read [this](docs/a.md).\n', 'docs/a.md': 'Be kind.\n' } },
  'a test folder, but no command': only('Tests are in `test/unit/`.\n'),
  'code that is not a build command': only('Call `sortByDeparture` first.\n'),
  'a pointer that is about something else': only('The licence is in README.md.\n'),
});
staysQuiet('missing-commands', {
  'a code block': only('```sh\ncargo test\n```\n'),
  'a pointer': only('How to build is in CONTRIBUTING.md.\n'),
  'an import that has them': { head: { 'CLAUDE.md': '@docs/dev.md\n', 'docs/dev.md': GUIDE } },
  'a linked page that has them': { head: { 'CLAUDE.md': 'Read [the basics](docs/dev.md).\n', 'docs/dev.md': GUIDE } },
  'scripts with nothing to build': { head: { 'CLAUDE.md': 'Write plainly.\n', 'package.json': null } },
  'a script': only('Run `scripts/test.sh`.\n'),
  'a task runner': only('Run `just all`.\n'),
  'a command in plain text': only('Run go test before you push.\n'),
  pytest: only('We rely on pytest.\n'),
  'a pointer that names the page first': only('The README says how to test.\n'),
  'a repository with no code': {
    head: {
      'CLAUDE.md': 'Write plainly.\n',
      'src/note.js': null,
      'src/timetable.js': null,
      'package.json': null,
      'package-lock.json': null,
      'a.md': 'Text.\n',
    },
  },
});

const forCopilot = (text: string) => ({
  base: { 'CLAUDE.md': null },
  head: { '.github/copilot-instructions.md': text },
});

fires('missing-commands', { "Copilot's general instructions": forCopilot('Round fares down.\n') });
staysQuiet('missing-commands', {
  "Copilot's instructions for reviews": forCopilot('In a review, skip the spelling.\n'),
  'an import that is broken': { head: { 'CLAUDE.md': '@docs/guide.md\n' }, also: ['broken-import'] },
});

staysQuiet('missing-commands', { 'an imported build file': { head: { 'CLAUDE.md': 'Scripts: @package.json\n' } } });
fires('missing-commands', {
  'an imported file of settings': { head: { 'CLAUDE.md': 'Fares: @fares.json\n', 'fares.json': '{}' } },
});

staysQuiet('missing-commands', {
  'an old gap, although another file has become the main one': {
    base: { 'CLAUDE.md': 'Name things well.\n', 'GEMINI.md': 'Round fares down, and name things well.\n' },
    head: { 'GEMINI.md': 'Round down.\n' },
    also: ['old missing-commands'],
  },
});

staysQuiet('missing-commands', {
  'a test runner by its path': only('Tests run with `vendor/bin/phpunit`.\n'),
  "a package's program": only('Run `node_modules/.bin/vitest`.\n'),
});
fires('missing-commands', { 'another program by its path': only('Format with `vendor/bin/pint`.\n') });
