import { fires, saying, staysQuiet } from '../../helpers/cases.js';
import { config, GUIDE, guide } from '../../helpers/samples.js';

const IGNORED = { '.gitignore': 'notes/\n*.local.md\n' };

fires('machine-local', {
  'auto memory': { head: guide('Read `~/.claude/projects/ferry/memory/MEMORY.md` first.') },
  "one person's folder": {
    head: guide('The design is in /Users/crew/notes/ferry.md.'),
    finds: {
      id: 'machine-local-5e77',
      severity: 'warning',
      line: 5,
      message:
        'This sends agents to `/Users/crew/notes/ferry.md`, which exists on one machine only. Teammates, CI and cloud sessions do not have it.',
    },
  },
  'an ignored file': {
    base: IGNORED,
    head: guide('See `notes/plan.md` for the plan.'),
    finds: {
      id: 'machine-local-666e',
      line: 5,
      message: 'This sends agents to `notes/plan.md`, which git ignores. A fresh clone does not have it.',
    },
  },
  'a path that comes first': { head: guide('`~/notes/ferry.md` has the design, so read it.') },
  'an ignored import': { base: IGNORED, head: guide('@notes/plan.md') },
  'a committed local file': {
    head: { 'CLAUDE.local.md': 'My port is 4000.\n' },
    finds: { id: 'machine-local-edb3', path: 'CLAUDE.local.md', fix: saying('untrack') },
  },
  ...Object.fromEntries(
    ['$HOME/plans/ferry', '/home/crew/ferry.txt', 'C:\\Users\\crew\\ferry.pdf', '~/example/ferry.org'].map((path) => [
      path,
      { head: guide(`Consult ${path} first.`), finds: { message: saying(`\`${path}\``) } },
    ]),
  ),
});
staysQuiet('machine-local', {
  "a tool's settings": { head: guide('The token is in `~/.config/ferry/config.toml`.') },
  'personal preferences': { head: guide('For personal preferences, see `~/.claude/CLAUDE.md`.') },
  'a file that may be absent': { head: guide('Read `~/fleet/rules.md`. Only the office has it, so skip if absent.') },
  'a ban': { head: guide('Never keep notes in `~/.claude/projects/ferry/memory/`.') },
  'an optional local file': { base: IGNORED, head: guide('Read `notes/plan.md` if it exists, and `CLAUDE.local.md`.') },
  'a file that is said to be local': { base: IGNORED, head: guide('See the local-only `notes/plan.md`.') },
  'an account of what another page cited': {
    head: guide(
      'The old guide cited `~/notes/ferry.md` on the tides at both of the piers, so its documented times held.',
    ),
  },
  'a scratch file': { base: IGNORED, head: guide('Draft long answers at `notes/draft.md`.') },
  "a CI runner's folder": { head: guide('See /home/runner/report.md afterwards.') },
  'a path that the agent is not sent to': { head: guide('Reports land in `~/reports/ferry.md`.') },
  'a section of personal settings': { head: guide('## Personal setup\n\nRead `~/notes/ferry.md`.') },
  'a code block': { head: guide('```\nread ~/notes/ferry.md\n```') },
  'an ignored file that is committed': {
    base: { ...IGNORED, 'notes/plan.md': 'Plan.\n' },
    head: guide('See `notes/plan.md`.'),
  },
  'a page on another branch': { base: IGNORED, head: guide('See `notes/plan.md` on the `planning` branch.') },
  'ignored data': { base: IGNORED, head: guide('See `notes/plan.json`.') },
  'an ignored page of a dependency': {
    base: { '.gitignore': 'node_modules/\n' },
    head: guide('See `node_modules/pier/README.md`.'),
  },
  'a pattern of ignored files': { base: IGNORED, head: guide('See `notes/<topic>.md`.') },
  'a skill': { base: IGNORED, head: { '.claude/skills/a/SKILL.md': 'See `notes/plan.md`.\n' } },
  'a slash command': { base: IGNORED, head: { '.claude/commands/a.md': 'See `notes/plan.md`.\n' } },
  'an ignored import in an excluded file': {
    base: { ...IGNORED, ...config('exclude: [CLAUDE.md]'), 'AGENTS.md': GUIDE },
    head: guide('@AGENTS.md\n\n@notes/plan.md'),
  },
  'an import of personal notes': { base: IGNORED, head: guide('@notes/personal.md') },
  'an import that is named as local': { head: guide('@~/.claude/ferry-local.md') },
  "a tool's output": { base: { '.gitignore': 'chart-out/\n' }, head: guide('Read `chart-out/REPORT.md` first.') },
  'an installed skill': {
    base: { '.gitignore': '.agents/skills/\n' },
    head: guide('See `.agents/skills/tides/SKILL.md`.'),
  },
});

staysQuiet('machine-local', {
  'a file that the next sentence says may be absent': {
    head: guide('Read `~/notes/piers.md`. Go on if it is not there.'),
  },
  'an ignored file, said so in the next sentence': {
    base: { '.gitignore': 'PIERS.md\n' },
    head: guide('Read `PIERS.md` first. Skip that if absent.'),
  },
  "an import that is named as one person's": { base: { '.gitignore': '*-mine.md\n' }, head: guide('@CLAUDE-mine.md') },
});
fires('machine-local', {
  'a file, though another paragraph allows for an absent one': {
    head: guide('Read `~/notes/piers.md`.\n\nSkip the tide table if absent.'),
  },
});

staysQuiet('machine-local', {
  "a template for users' projects": { head: { 'templates/CLAUDE.md': 'Read `~/notes/ferry.md` first.\n' } },
});
