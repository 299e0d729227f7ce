import { fires, staysQuiet } from '../../helpers/cases.js';
import { guide } from '../../helpers/samples.js';

const IGNORED = { '.gitignore': 'notes/\n*.local.md\n' };

fires('machine-local', {
  'auto memory': { head: guide('Read `~/.claude/projects/ferry/memory/MEMORY.md` first.') },
  "one person's folder": { head: guide('The design is in /Users/crew/notes/ferry.md.') },
  'an ignored file': { base: IGNORED, head: guide('See `notes/plan.md` for the plan.') },
  'an ignored import': { base: IGNORED, head: guide('@notes/plan.md') },
  'a committed local file': { head: { 'CLAUDE.local.md': 'My port is 4000.\n' } },
});
staysQuiet('machine-local', {
  "a tool's settings": { head: guide('The token is in `~/.config/ferry/config.toml`.') },
  'personal preferences': { head: guide('For personal preferences, see `~/.claude/CLAUDE.md`.') },
  'a ban': { head: guide('Never keep notes in `~/.claude/projects/ferry/memory/`.') },
  'an optional local file': { base: IGNORED, head: guide('Read `notes/plan.md` if it exists, and `CLAUDE.local.md`.') },
  'a scratch file': { base: IGNORED, head: guide('Draft long answers at `notes/draft.md`.') },
});
