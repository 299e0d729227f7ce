import { fires, staysQuiet } from '../../helpers/cases.js';
import { GUIDE } from '../../helpers/samples.js';

const only = (text: string) => ({ head: { 'CLAUDE.md': text } });

fires('missing-commands', {
  'style alone': { ...only('Name things well.\n'), finds: { severity: 'notice' } },
  'a test folder, but no command': only('Tests are in `test/unit/`.\n'),
});
staysQuiet('missing-commands', {
  'a code block': only('```sh\ncargo test\n```\n'),
  'a pointer': only('How to build is in CONTRIBUTING.md.\n'),
  'an import that has them': { head: { 'CLAUDE.md': '@docs/dev.md\n', 'docs/dev.md': GUIDE } },
});
