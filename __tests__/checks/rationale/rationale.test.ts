import { fires, saying, staysQuiet } from '../../helpers/cases.js';
import { rules } from '../../helpers/samples.js';

const head = { 'src/fares.js': rules(60) };
const TEMPLATE = '## Why\n\nSay what this is for.\n\n- [ ] Tests added\n';

fires('rationale', {
  'an empty body': { head, body: '' },
  'only the template': {
    head,
    base: { '.github/pull_request_template.md': TEMPLATE },
    body: TEMPLATE.replace('[ ]', '[x]'),
    finds: { message: saying('template') },
  },
  'only a chat': {
    head,
    body: 'As discussed: https://ferry.slack.com/archives/C1/p2',
    finds: { message: saying('chat') },
  },
  'a large removal': { base: head, head: { 'src/fares.js': null }, body: 'wip' },
});
staysQuiet('rationale', {
  'a small change': { body: '' },
  'a lockfile': { head: { 'package-lock.json': rules(500) }, body: '' },
  'a reason': { head },
  'a reason without spaces': { head, body: '運賃の丸め誤差を防ぐため' },
  'a linked issue': { head, body: 'Closes #12' },
  'no body given': { head, body: null },
});
