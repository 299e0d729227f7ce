import { fires, saying, showsOldDebt, staysQuiet } from '../../helpers/cases.js';
import { config, GUIDE, rules, scopedRule } from '../../helpers/samples.js';

const SHARED = `${GUIDE}${rules(8)}`;
const agentsOnly = { 'CLAUDE.md': null, 'AGENTS.md': SHARED };
const copies = { 'CLAUDE.md': SHARED, 'AGENTS.md': SHARED };
const importing = { ...agentsOnly, 'CLAUDE.md': '@AGENTS.md\n' };
const drifted = (lines: number) => ({ ...copies, 'CLAUDE.md': SHARED + rules(lines, 20) });

fires('shadowed-instructions', {
  'a CLAUDE.md that only mentions AGENTS.md': {
    base: agentsOnly,
    head: { 'CLAUDE.md': 'Read AGENTS.md.\n' },
    finds: {
      id: 'shadowed-instructions-8471',
      severity: 'warning',
      path: 'CLAUDE.md',
      line: 1,
      message: saying('in place of `AGENTS.md`'),
      fix: 'Add the line `@AGENTS.md`.',
      suggestion: '@AGENTS.md\n\nRead AGENTS.md.',
    },
  },
  'a rule that Codex never sees': {
    base: agentsOnly,
    head: { '.claude/rules/a.md': 'Never sail at night.\n' },
    finds: { id: 'shadowed-instructions-01e1', message: saying('Only Claude Code loads `.claude/rules/a.md`.') },
  },
  'an empty override': {
    base: agentsOnly,
    head: { 'AGENTS.override.md': '' },
    finds: { id: 'shadowed-instructions-b771', path: 'AGENTS.override.md', fix: 'Remove the file.' },
  },
  'a rule added to the copy that Codex reads': {
    base: copies,
    head: { 'AGENTS.md': `${SHARED}- Never sail at night.\n` },
    finds: {
      id: 'shadowed-instructions-db84',
      path: 'AGENTS.md',
      line: 12,
      quote: '- Never sail at night.',
      message: 'This file and `CLAUDE.md` are copies, but 1 line here is not there, so Claude Code never sees it.',
    },
  },
  'a rule added to the other copy': {
    base: copies,
    head: { 'CLAUDE.md': `${SHARED}- Never sail at night.\n` },
    finds: { message: saying('Codex never') },
  },
  'nested files under a root import': {
    base: { ...agentsOnly, 'CLAUDE.md': '@AGENTS.md\n' },
    head: { 'src/AGENTS.md': rules(2), 'web/AGENTS.md': rules(2, 5) },
    finds: {
      id: 'shadowed-instructions-88d2',
      message: saying('`src/AGENTS.md` and `web/AGENTS.md`'),
      paste: { path: 'src/CLAUDE.md', text: '@AGENTS.md\n' },
    },
  },
  'a configured agent with nothing to load': {
    base: config('agents: [claude, codex]'),
    options: { all: true },
    finds: {
      id: 'shadowed-instructions-34a8',
      path: 'CLAUDE.md',
      message: saying('Codex is in use here, but loads neither'),
    },
  },
  'copies that drift further': {
    base: drifted(1),
    head: drifted(4),
    finds: { message: saying('4 lines here are not there, so Codex never sees them.') },
  },
  'a CLAUDE.md that holds a small part of AGENTS.md': {
    base: agentsOnly,
    head: { 'CLAUDE.md': GUIDE },
    finds: { path: 'CLAUDE.md', message: saying('in place of') },
  },
  'an old copy that AGENTS.md has outgrown': {
    base: copies,
    head: { 'AGENTS.md': SHARED + rules(30, 20) },
    finds: { path: 'AGENTS.md', message: saying('30 lines') },
  },
  'an entry file in .claude, with front matter': {
    base: agentsOnly,
    head: { '.claude/CLAUDE.md': '---\na: b\n---\nBe brief.\n' },
    finds: { line: 4, fix: 'Add the line `@../AGENTS.md`.' },
  },
  'a pair of files in a folder': {
    base: importing,
    head: { 'web/AGENTS.md': rules(2, 20), 'web/CLAUDE.md': 'Be brief.\n' },
    finds: { path: 'web/CLAUDE.md' },
  },
  'a long AGENTS.md that also names CLAUDE.md': { head: { 'AGENTS.md': `See CLAUDE.md.\n${rules(20)}` } },
  'one more nested file': { base: { ...importing, 'src/AGENTS.md': rules(2) }, head: { 'web/AGENTS.md': rules(2) } },
  'one more rule that Codex never sees, in a team that surely uses it': {
    base: { ...agentsOnly, '.codex/config.toml': '', '.claude/rules/a.md': 'Be brief.\n' },
    head: { '.claude/rules/b.md': 'Be kind.\n' },
  },
});
staysQuiet('shadowed-instructions', {
  'an import with more below it': {
    base: agentsOnly,
    head: { 'CLAUDE.md': '@AGENTS.md\n\nPlan before large edits.\n' },
  },
  'a link': { base: agentsOnly, head: { 'CLAUDE.md': { link: 'AGENTS.md' } } },
  'rules that AGENTS.md points to': {
    base: agentsOnly,
    head: { 'AGENTS.md': `${SHARED}Read \`.claude/rules/\` too.\n`, '.claude/rules/a.md': 'Never sail at night.\n' },
  },
  'an exact copy': { base: agentsOnly, head: copies },
  'an empty CLAUDE.md': { base: agentsOnly, head: { 'CLAUDE.md': '<!-- later -->\n' } },
  'an AGENTS.md that points to CLAUDE.md': { head: { 'AGENTS.md': 'All guidance is in CLAUDE.md.\nRead it first.\n' } },
  'a team without Claude Code': {
    base: { ...agentsOnly, ...config('agents: [codex]') },
    head: { 'CLAUDE.md': 'Other text.\n' },
  },
  'copies that differ in headings, markup and lines about one agent': {
    base: copies,
    head: { 'CLAUDE.md': `${SHARED.replaceAll('- ', '* ')}## More\nClaude plans first.\n` },
  },
  'a rule that AGENTS.md repeats': { base: agentsOnly, head: { '.claude/rules/a.md': rules(2) } },
  'a scoped rule': { base: agentsOnly, head: { '.claude/rules/a.md': scopedRule('src/**') } },
  'nested files with no CLAUDE.md above': { base: agentsOnly, head: { 'src/AGENTS.md': rules(2, 20) } },
  'an override with text': { base: agentsOnly, head: { 'AGENTS.override.md': SHARED } },
  'an agent with instructions in a folder only': { head: { 'web/GEMINI.md': 'Be brief.\n' } },
});
showsOldDebt('shadowed-instructions', { 'copies that drift less than before': { base: drifted(2), head: drifted(1) } });

const FARES = { 'docs/fares.md': 'Fares are whole cents.\n' };
const codex = { ...importing, ...FARES, '.codex/config.toml': '' };
const MADE = '<!-- Generated by Ruler -->\n\n';
fires('shadowed-instructions', {
  'an import that Codex does not follow': {
    base: codex,
    head: { 'AGENTS.md': `${SHARED}\n@docs/fares.md\n` },
    finds: { path: 'AGENTS.md', line: 13, message: saying('Codex follows no imports') },
  },
});
staysQuiet('shadowed-instructions', {
  'an import that Codex is told to read': {
    base: codex,
    head: { 'AGENTS.md': `${SHARED}\nRead these first:\n\n@docs/fares.md\n` },
  },
  'an import, where nothing shows that Codex is in use': {
    base: { ...importing, ...FARES },
    head: { 'AGENTS.md': `${SHARED}\n@docs/fares.md\n` },
  },
  'a copy that is wrapped differently': {
    base: copies,
    head: { 'CLAUDE.md': SHARED.replaceAll(' only ', ' only\n  ') },
  },
  'a nested file that the root names': {
    base: importing,
    head: { 'AGENTS.md': `${SHARED}\nSee src/AGENTS.md.\n`, 'src/AGENTS.md': rules(2, 20) },
  },
  'nested files that the root says to look for': {
    base: importing,
    head: { 'AGENTS.md': `${SHARED}\nObey the nearest \`AGENTS.md\`.\n`, 'src/AGENTS.md': rules(2, 20) },
  },
  'nested files in a template and in a skill': {
    head: { 'templates/app/AGENTS.md': rules(2), 'skills/dock/AGENTS.md': rules(2) },
  },
  'a longer AGENTS.md that defers to CLAUDE.md': {
    head: { 'CLAUDE.md': GUIDE + rules(40), 'AGENTS.md': `Follow CLAUDE.md.\n\n${rules(20, 50)}` },
  },
  "a generator's source": { head: { '.ruler/AGENTS.md': SHARED, 'CLAUDE.md': MADE + SHARED } },
  'generated files that differ': { head: { 'AGENTS.md': MADE + SHARED + rules(1, 20), 'CLAUDE.md': MADE + SHARED } },
  'an AGENTS.md that is generated from CLAUDE.md': {
    head: { 'CLAUDE.md': SHARED + rules(1, 20), 'AGENTS.md': `<!-- Generated from CLAUDE.md -->\n\n${SHARED}` },
  },
  'an AGENTS.md that a site serves': { head: { 'web/public/AGENTS.md': rules(2) } },
  'a rule that was meant to be scoped': {
    base: agentsOnly,
    head: { '.claude/rules/a.md': '---\nglobs: src/**\n---\nBe brief.\n' },
    also: ['rule-scope'],
  },
  "an AGENTS.md in a tool's folder": { head: { '.scanner/AGENTS.md': rules(2) } },
  'an excluded override': {
    base: { ...agentsOnly, ...config('exclude: [AGENTS.override.md]') },
    head: { 'AGENTS.override.md': '' },
  },
});
showsOldDebt('shadowed-instructions', {
  'drift that is re-wrapped': {
    base: drifted(2),
    head: { 'CLAUDE.md': drifted(2)['CLAUDE.md'].replaceAll(' only ', ' only\n  ') },
  },
  'a hidden rule that is split in two': {
    base: { ...agentsOnly, '.claude/rules/a.md': rules(4, 20) },
    head: { '.claude/rules/a.md': rules(2, 20), '.claude/rules/b.md': rules(2, 22) },
  },
});

showsOldDebt('shadowed-instructions', {
  'one more rule for Claude Code, with no other sign of Codex': {
    base: { ...agentsOnly, '.claude/rules/a.md': 'Be brief.\n' },
    head: { '.claude/rules/b.md': 'Be kind.\n' },
  },
});
staysQuiet('shadowed-instructions', {
  "an AGENTS.md with only a tool's section": {
    head: { 'AGENTS.md': `<!-- TIDES:START -->\n\n${rules(3)}\n<!-- TIDES:END -->\n` },
  },
  'a bare import of a page that the root names in words': {
    base: {
      ...agentsOnly,
      '.codex/config.toml': '',
      'AGENTS.md': `${SHARED}See docs/web.md.\n`,
      'docs/web.md': 'Be brief.\n',
    },
    head: { 'web/AGENTS.md': '@../docs/web.md\n' },
  },
  "a test's made-up project": { base: importing, head: { 'tests/cli/cases/small/AGENTS.md': rules(2) } },
});
fires('shadowed-instructions', {
  "an AGENTS.md with rules below a tool's section": {
    head: { 'AGENTS.md': `<!-- TIDES:START -->\n\nHigh at noon.\n\n<!-- TIDES:END -->\n\n${rules(9)}` },
  },
  'the guide to a folder of test cases': { base: importing, head: { 'tests/cases/AGENTS.md': rules(2) } },
});

fires('shadowed-instructions', {
  'a rule that is reworded in one copy, only there': {
    base: copies,
    head: { 'CLAUDE.md': SHARED.replace('Route 3 sails only in fair weather', 'Route 3 sails only by day') },
    finds: { path: 'CLAUDE.md' },
    also: ['old shadowed-instructions'],
  },
  'more drift, at the new line': {
    base: drifted(1),
    head: drifted(4),
    finds: { quote: saying('Route 21') },
  },
});
showsOldDebt('shadowed-instructions', {
  'a second sentence on a line that had drifted': {
    base: drifted(1),
    head: { 'CLAUDE.md': `${SHARED}- Route 20 sails only in fair weather. It takes no cars.\n` },
  },
});

const farApart = (text: string) => ({ ...copies, 'CLAUDE.md': `${SHARED}${rules(30, 20)}${text}\n` });
showsOldDebt('shadowed-instructions', {
  'one more line between copies that are far apart': { base: farApart(''), head: farApart('- Refuel at dawn.') },
});
fires('shadowed-instructions', {
  'much text in one of two copies that are far apart': { base: farApart(''), head: farApart(rules(5, 60)) },
  'a copy that becomes a mention': {
    base: drifted(1),
    head: { 'CLAUDE.md': 'Read AGENTS.md.\n' },
    finds: { message: saying('neither imports') },
  },
  'copies of which one is half reworded, as drift': {
    base: copies,
    head: { 'CLAUDE.md': `${GUIDE}${rules(4)}${rules(4, 4).replaceAll('fair', 'calm')}` },
    finds: { message: saying('are copies') },
    also: ['old shadowed-instructions'],
  },
});
showsOldDebt('shadowed-instructions', {
  'a remark in one of two copies that are far apart': { base: farApart(''), head: farApart('- The galley is aft.') },
  'a rule that is reworded in one of two copies that are far apart': {
    base: farApart('- Never refuel at sea.'),
    head: farApart('- Never refuel at sea,\n  or in fog.'),
  },
});

const HARBOUR =
  '- Fares are whole cents, since floats drift.\n- The kiosk must work with no network.\n- Log each sailing at the gate.\n';
const IN_OTHER_WORDS =
  '- Keep fares in whole cents.\n- Without a network, the kiosk still works.\n- At the gate, log sailings.\n';
const inBoth = (claude: string, agents: string) => ({
  base: copies,
  head: { 'CLAUDE.md': SHARED + claude, 'AGENTS.md': SHARED + agents },
});
staysQuiet('shadowed-instructions', {
  'an AGENTS.md that says the same in other words': {
    base: { 'CLAUDE.md': GUIDE + HARBOUR },
    head: { 'AGENTS.md': IN_OTHER_WORDS },
  },
  'one rule, added to both copies in other words': inBoth(
    '- Keep fares in whole cents.\n',
    '- Fares are whole cents.\n',
  ),
});
fires('shadowed-instructions', {
  'an AGENTS.md that says much else too': {
    base: { 'CLAUDE.md': GUIDE + HARBOUR },
    head: { 'AGENTS.md': IN_OTHER_WORDS + rules(3) },
    finds: { message: saying('neither imports') },
  },
  'a further rule in one of two edited copies': inBoth(
    '- Keep fares in whole cents.\n',
    '- Fares are whole cents.\n- Never sail at night.\n',
  ),
  'a word that is corrected in one copy only': {
    base: { 'CLAUDE.md': SHARED + HARBOUR, 'AGENTS.md': SHARED + HARBOUR },
    head: { 'AGENTS.md': SHARED + HARBOUR.replace('cents', 'pence') },
    also: ['old shadowed-instructions'],
  },
});
showsOldDebt('shadowed-instructions', {
  'the same text, added to a pointer and to the file that it names': {
    base: { 'AGENTS.md': SHARED, 'CLAUDE.md': 'Read AGENTS.md.\n' },
    head: { 'AGENTS.md': SHARED + HARBOUR, 'CLAUDE.md': `Read AGENTS.md.\n\n${HARBOUR}` },
  },
});

const FULL_GUIDE = GUIDE + rules(40);
const DIGEST = { 'AGENTS.md': 'Write reviews in Norwegian.\n' };

staysQuiet('shadowed-instructions', {
  'a short new AGENTS.md beside a full guide': { base: { 'CLAUDE.md': FULL_GUIDE }, head: DIGEST },
});
showsOldDebt('shadowed-instructions', {
  'an agent that only a settings file shows': { head: { '.gemini/settings.json': '{}' } },
});
fires('shadowed-instructions', {
  'a second line between copies that are apart': { base: drifted(1), head: drifted(2) },
  'a new copy with a remark of its own': {
    base: { 'CLAUDE.md': SHARED },
    head: { 'AGENTS.md': `${SHARED}- Write reviews in Norwegian.\n` },
  },
  'a short new AGENTS.md that the guide counts on': {
    head: { ...DIGEST, 'CLAUDE.md': `${FULL_GUIDE}\nSee AGENTS.md.\n` },
  },
  'a full guide that displaces a short AGENTS.md': {
    base: { ...DIGEST, 'CLAUDE.md': null },
    head: { 'CLAUDE.md': FULL_GUIDE },
  },
  'an agent whose only file is removed': {
    base: { '.gemini/settings.json': '{}', 'GEMINI.md': GUIDE },
    head: { 'GEMINI.md': null },
  },
});
