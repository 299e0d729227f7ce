import { fires, saying, staysQuiet } from '../../helpers/cases.js';
import { PLAIN_BODY } from '../../helpers/samples.js';

const body = (text: string) => ({ body: `${PLAIN_BODY}\n\n${text}` });

fires('untracked-follow-up', {
  'a promise': { ...body('Night sailings will be handled in a follow-up.'), finds: { severity: 'notice' } },
  'a blocker': body('Blocked on the printer driver.'),
  'a list': { ...body('## Follow-ups\n\n- Night sailings\n- Holidays'), finds: { message: saying('1 other') } },
});
staysQuiet('untracked-follow-up', {
  'an issue': body('Night sailings will be handled in a follow-up (#88).'),
  'a ticket': body('TODO: night sailings, FERRY-88.'),
  'this being the follow-up': body('A follow-up to the kiosk change.'),
  none: body('## Follow-ups\n\nNone.'),
});
