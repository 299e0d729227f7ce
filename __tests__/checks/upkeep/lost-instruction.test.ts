import { describe, expect } from 'vitest';
import { fires, saying, staysQuiet } from '../../helpers/cases.js';
import { guide, rules, scopedRule } from '../../helpers/samples.js';

const RULE = '- Never print passenger names in logs.';
const ACTION = '- Never deploy on a Friday evening.';
const base = guide(`${RULE}\n${rules(3)}`);

fires('lost-instruction', {
  'a trimmed rule': {
    base,
    head: guide(rules(3)),
    finds: {
      id: 'lost-instruction-698d',
      severity: 'notice',
      path: 'CLAUDE.md',
      message: 'This pull request removes 1 rule that no instruction file or record now states.',
      details: ['`Never print passenger names in logs.`'],
    },
  },
  'a rule below a part that a tool keeps': {
    base: guide(`<!-- Maintained by logbook. -->\n\n${rules(3)}\n<!-- End of logbook -->\n\n${RULE}`),
    head: guide(`<!-- Maintained by logbook. -->\n\n${rules(3)}\n<!-- End of logbook -->`),
  },
  'a move to a scoped rule': {
    base: guide(ACTION),
    head: { ...guide(''), '.claude/rules/a.md': scopedRule('src/**', ACTION) },
    finds: {
      id: 'lost-instruction-ad83',
      message: saying('moves 1 rule to `.claude/rules/a.md`, which loads on demand'),
    },
  },
  'many rules, listing five': {
    base: guide(
      [
        'Always tie up both ropes.',
        'Do not swim near propellers.',
        "Don't shout at passengers.",
        'Adult fares must round down.',
        'At night, never anchor in the channel.',
        'Never drift past the buoy.',
      ].join('\n\n'),
    ),
    head: guide(''),
    finds: {
      message: saying('6 rules'),
      details: Array(5).fill(expect.any(String)),
      listed: expect.arrayContaining(['Always tie up both ropes.', 'Never drift past the buoy.']),
    },
  },
  'a removed file': {
    base: { 'src/CLAUDE.md': RULE },
    head: { 'src/CLAUDE.md': null },
    finds: { path: 'src/CLAUDE.md' },
  },
  'a trim in a rename': {
    base: guide(`${RULE}\n${rules(9)}`),
    head: { 'CLAUDE.md': null, 'AGENTS.md': guide(rules(9))['CLAUDE.md'] },
    finds: { path: 'AGENTS.md' },
  },
  "a move to another folder's file": {
    base: guide(ACTION),
    head: { ...guide(''), 'web/CLAUDE.md': ACTION },
    finds: { message: saying('`web/CLAUDE.md`') },
  },
  'a move to a page that nothing names': {
    base,
    title: 'docs: remove the rules on passenger names',
    head: { ...guide(rules(3)), 'docs/privacy.md': RULE },
    finds: { message: saying('moves 1 rule to `docs/privacy.md`, which no agent loads'), fix: saying('when to read') },
  },
  'a rule that drops out of a split': {
    base,
    title: 'Split CLAUDE.md',
    head: { ...guide(''), '.claude/rules/routes.md': rules(3) },
  },
  'a rule that two files lose, once': {
    base: { ...base, 'src/CLAUDE.md': `${RULE}\n${rules(3)}` },
    head: { ...guide(rules(3)), 'src/CLAUDE.md': rules(3) },
  },
  'a description that announces another removal': { base, head: guide(rules(3)), body: 'Removes the old ramp checks.' },
  'a rule that shares only a few words with an older one': {
    base: guide(`${RULE}\n- Passenger names are sorted.`),
    head: guide('- Passenger names are sorted.'),
  },
});
staysQuiet('lost-instruction', {
  'a rewording': { base, head: guide('- No passenger names in logs.') },
  'a move to an unscoped rule': { base, head: { ...guide(rules(3)), '.claude/rules/a.md': RULE } },
  'a move to the folder that it is about': { base: guide(ACTION), head: { ...guide(''), 'deploy/CLAUDE.md': ACTION } },
  'a rule about code that moves to a scoped rule': {
    base,
    head: { ...guide(rules(3)), '.claude/rules/a.md': scopedRule('src/**', RULE) },
  },
  'a rule that loses its reason': {
    base: guide('Do not guess tide heights — the almanac was wrong twice last winter.'),
    head: guide('Do not estimate tide heights.'),
  },
  'a rule that a linked page has': {
    base: { ...guide(`Read \`docs/privacy.md\`.\n\n${RULE}`), 'docs/privacy.md': RULE },
    head: guide('Read `docs/privacy.md`.'),
  },
  'a move to a folder that is named': { base, head: { ...guide('See `docs/`.'), 'docs/privacy.md': RULE } },
  'a move to a page beside a skill': {
    base,
    head: {
      ...guide(''),
      '.claude/skills/a/SKILL.md': '---\ndescription: Privacy\n---\nBe careful.\n',
      '.claude/skills/a/more.md': RULE,
    },
  },
  'a move to an archive': { base, head: { ...guide(rules(3)), 'docs/archive/rules.md': RULE } },
  "a move to another agent's folder": { base, head: { ...guide(rules(3)), '.kiro/steering/privacy.md': RULE } },
  'a rewrite that spreads a rule over two lines': {
    base: guide(`${RULE}\n${rules(5)}`),
    head: guide('- Mask each passenger.\n- Logs are public.'),
  },
  'a removal that the title announces': { base, head: guide(rules(3)), title: 'Drop the passenger ban' },
  'a removal that the description announces': {
    base,
    head: guide(rules(3)),
    body: 'Passenger names are masked now, so this removes the rule on them.',
  },
  'a plain cut in a pull request about the instructions': { base, head: guide(rules(3)), title: 'Tidy CLAUDE.md' },
  'sentences that are no rules by themselves': {
    base: guide(
      'Each booking form must have these:\n\nThe kiosk is old. Never restart it during boarding.\n\nAlways returns sorted sailings.',
    ),
    head: guide(''),
  },
  'a guide that loads on request': {
    base: { '.cursor/rules/a.mdc': `---\ndescription: Logging\n---\n${RULE}` },
    head: { '.cursor/rules/a.mdc': null },
  },
  'trimmed description': { base, head: guide(RULE) },
  'a rewrite that is no shorter': { base, head: guide(`${'x'.repeat(RULE.length)}\n${rules(3)}`) },
  'a rule that another file already had': { base: { ...base, 'web/CLAUDE.md': RULE }, head: guide(rules(3)) },
  'a folder that goes': { base: { 'web/CLAUDE.md': RULE }, head: { 'web/CLAUDE.md': null } },
  'a rule about a file that goes': {
    base: guide('- Never edit timetable.js by hand.'),
    head: { ...guide(''), 'src/timetable.js': null },
  },
  'a move to a scope that its heading names': {
    base: { ...guide(`## Kiosk\n\n${ACTION}`), 'kiosk/a.js': '' },
    head: { ...guide(''), '.claude/rules/a.md': scopedRule('kiosk/**', ACTION) },
  },
  'a move between files that load on demand': {
    base: { 'src/CLAUDE.md': `${RULE}\n${rules(3)}` },
    head: { 'src/CLAUDE.md': rules(3), 'web/CLAUDE.md': RULE },
  },
  'a move to a skill': { base, head: { ...guide(rules(3)), '.claude/skills/a/SKILL.md': RULE } },
  'a part that a tool keeps': {
    base: guide(`<!-- This part is maintained by logbook. -->\n\n${RULE}\n${rules(3)}`),
    head: guide(`<!-- This part is maintained by logbook. -->\n\n${rules(3)}`),
  },
  'rules that go with their code': {
    base: { ...base, 'src/manifest.js': 'export {};\n' },
    head: { ...guide(rules(3)), 'src/manifest.js': null },
    title: 'Remove the manifest printer',
  },
  'the removal of all instructions': { base, head: { 'CLAUDE.md': null }, also: ['no-instructions'] },
  'a revert': { base, head: guide(rules(3)), title: 'Revert "Add the kiosk"' },
  'a ban that does not say of what': {
    base: guide('- Do not modify without asking the harbour master.'),
    head: guide(''),
  },
});

fires('lost-instruction', {
  'a rule that drops out of a large move': {
    base: guide(`${RULE}\n${rules(60)}`),
    head: { ...guide('Read `docs/routes.md` first.'), 'docs/routes.md': rules(60) },
  },
  'a move to two pages that nothing names': {
    base: guide(`${RULE}\n${ACTION}`),
    head: { ...guide(''), 'docs/privacy.md': RULE, 'docs/releases.md': ACTION },
    finds: { message: saying('moves 2 rules to `docs/privacy.md` and `docs/releases.md`') },
  },
  'a large move to a page that nothing names': {
    base: guide(`${RULE}\n${rules(60)}`),
    head: { ...guide(''), 'docs/routes.md': `${RULE}\n${rules(60)}` },
    finds: { message: saying('`docs/routes.md`') },
  },
});
staysQuiet('lost-instruction', {
  'a rule that a linter takes over': { base, head: guide(rules(3)), title: 'Add an eslint check for passenger names' },
  "a move to a package's skill": { base, head: { ...guide(rules(3)), 'web/.github/skills/privacy/SKILL.md': RULE } },
  'a cut too large to be an oversight': { base: guide(`${RULE}\n${rules(60)}`), head: guide(rules(3)) },
  'a copy that is kept as the old version': { base, head: { ...guide(rules(3)), 'CLAUDE-old.md': RULE } },
  'a rule on production code that moves to a scoped rule': {
    base: guide('- Never use globals in production code.'),
    head: { ...guide(''), '.claude/rules/a.md': scopedRule('src/**', '- Never use globals in production code.') },
  },
  "a move between Cursor's rules": {
    base: { '.cursorrules': `${ACTION}\n${rules(3)}` },
    head: { '.cursorrules': rules(3), '.cursor/rules/a.mdc': `---\nglobs: src/**\n---\n${ACTION}\n` },
  },
});

staysQuiet('lost-instruction', {
  'a rule about a list beside it': {
    base: guide(`All three must pass, as CI enforces.\n\n${rules(3)}`),
    head: guide(rules(3)),
  },
});
fires('lost-instruction', {
  'a rule about all of a kind': {
    base: guide(`All lifeboats must carry flares.\n\n${rules(3)}`),
    head: guide(rules(3)),
  },
});

const cutting = (rule: string, before = {}, after = {}) => ({
  base: { ...guide(`${rule}\n\n${rules(3)}`), ...before },
  head: { ...guide(rules(3)), ...after },
});
const QUAY = 'Code in `src/quay` must stay free of fares.';
staysQuiet('lost-instruction', {
  'a rule that was only for a time': cutting('Until then both ledgers must stay in step.'),
  'a rule about a folder that moves': cutting(
    QUAY,
    { 'src/quay/a.js': 'a();\n' },
    { 'src/quay/a.js': null, 'lib/a.js': 'a();\n' },
  ),
  'a rule that moves to a page which a nested file imports from the root': {
    ...cutting(RULE, {}, { 'docs/logs.md': RULE, 'docs/CLAUDE.md': 'Before you log, read `@docs/logs.md`.\n' }),
  },
  'a rule that stays in a file which is no longer imported': {
    base: { ...guide('@src/CLAUDE.md'), 'src/CLAUDE.md': `${ACTION.replace('.', ' (or at dusk).')}\n` },
    head: { ...guide(''), 'src/CLAUDE.md': `${ACTION}\n` },
  },
});
fires('lost-instruction', {
  'a rule with a condition': cutting('Never sail until the ramp is locked.'),
  'a rule about a folder that stays': cutting(QUAY, { 'src/quay/a.js': 'a();\n' }),
});

const inSections = (logs: string, tides: string) => guide(`## Logs\n\n${logs}\n\n## Tides\n\n${tides}`);

staysQuiet('lost-instruction', {
  'a rule that gives way to another in its section': {
    base: inSections(RULE, '- Check them.'),
    head: inSections('- Output is public.', '- Check them.'),
  },
});
fires('lost-instruction', {
  'a trimmed rule, beside an edit to another section': {
    base: inSections(`${RULE}\n- Keep them short.`, '- Check them.'),
    head: inSections('- Keep them short.', '- Check them daily.'),
  },
});

describe('a dropped import', () => {
  const SAFETY = '# Safety\n\n- Never sail with the ramp down.\n- Always count the passengers twice.\n';
  const base = { ...guide('@docs/safety.md'), 'docs/safety.md': SAFETY };

  fires('lost-instruction', {
    'a page of rules': { base, head: guide(''), finds: { path: 'docs/safety.md', message: saying('its 2 rules') } },
    'a page that a dropped page imported': {
      base: { ...base, ...guide('@docs/all.md'), 'docs/all.md': '@safety.md\n' },
      head: guide(''),
    },
  });
  staysQuiet('lost-instruction', {
    'a pointer in its place': { base, head: guide('Before a sailing, read `docs/safety.md`.') },
    'its rules in its place': { base, head: guide(SAFETY) },
    'a title that announces it': { base, head: guide(''), title: 'Drop the safety page' },
    'a misspelt import': { base, head: guide('@docs/safty.md'), also: ['broken-import'] },
    'a page with no rules': { base: { ...base, 'docs/safety.md': 'The ramp is steel.\n' }, head: guide('') },
    'the README': { base: { ...guide('@README.md'), 'README.md': SAFETY }, head: guide('') },
  });
});

const droppingSettings = (path: string, others = {}) => ({
  base: { ...guide(`## Gauge\n\n- Always pass the quiet flag on long runs.`), [path]: 'a: 1\n', ...others },
  head: { ...guide(''), [path]: null },
});
staysQuiet('lost-instruction', {
  'a rule of a tool that goes': droppingSettings('gauge.yml.dist'),
  'a rule of a tool whose dot file goes': droppingSettings('.gaugerc'),
});
fires('lost-instruction', {
  'a rule of a tool that stays': droppingSettings('.gaugerc', { 'gauge.config.js': 'export default {};\n' }),
  'a rule, while another tool goes': droppingSettings('sonar.yml'),
});
