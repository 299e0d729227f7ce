import { expect } from 'vitest';
import { fires, saying, staysQuiet } from '../../helpers/cases.js';
import { guide, rules, scopedRule } from '../../helpers/samples.js';

const RULE = '- Never print passenger names in logs.';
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
  'a move to a scoped rule': {
    base,
    head: { ...guide(rules(3)), '.claude/rules/a.md': scopedRule('src/**', RULE) },
    finds: {
      id: 'lost-instruction-ad83',
      message: saying('moves 1 rule to `.claude/rules/a.md`, which loads on demand'),
    },
  },
  'many rules, listing five': {
    base: guide(
      [
        'Always tie up.',
        'Do not swim.',
        "Don't shout.",
        'Fares must round.',
        'At night, never anchor.',
        'Never drift.',
      ].join('\n\n'),
    ),
    head: guide(''),
    finds: { message: saying('6 rules'), details: Array(5).fill(expect.any(String)) },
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
    base,
    head: { ...guide(rules(3)), 'web/CLAUDE.md': RULE },
    finds: { message: saying('`web/CLAUDE.md`') },
  },
  'a rule that shares only a few words with an older one': {
    base: guide(`${RULE}\n- Passenger names are sorted.`),
    head: guide('- Passenger names are sorted.'),
  },
});
staysQuiet('lost-instruction', {
  'a rewording': { base, head: guide('- No passenger names in logs.') },
  'a move to an unscoped rule': { base, head: { ...guide(rules(3)), '.claude/rules/a.md': RULE } },
  'a move to the folder that it is about': { base, head: { ...guide(rules(3)), 'logs/CLAUDE.md': RULE } },
  'trimmed description': { base, head: guide(RULE) },
  'a rewrite that is no shorter': { base, head: guide(`${'x'.repeat(RULE.length)}\n${rules(3)}`) },
  'a rule that another file already had': { base: { ...base, 'web/CLAUDE.md': RULE }, head: guide(rules(3)) },
  'a folder that goes': { base: { 'web/CLAUDE.md': RULE }, head: { 'web/CLAUDE.md': null } },
  'a rule about a file that goes': {
    base: guide('- Never edit timetable.js by hand.'),
    head: { ...guide(''), 'src/timetable.js': null },
  },
  'a move to a scope that its heading names': {
    base: { ...guide(`## Kiosk\n\n${RULE}`), 'kiosk/a.js': '' },
    head: { ...guide(''), '.claude/rules/a.md': scopedRule('kiosk/**', RULE) },
  },
  'a move between files that load on demand': {
    base: { 'src/CLAUDE.md': `${RULE}\n${rules(3)}` },
    head: { 'src/CLAUDE.md': rules(3), 'web/CLAUDE.md': RULE },
  },
  'a move to a skill': { base, head: { ...guide(rules(3)), '.claude/skills/a/SKILL.md': RULE } },
});
