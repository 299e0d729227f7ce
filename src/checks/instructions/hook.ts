import type { CommitModel } from '../../change/commit-model.js';
import { nameOf } from '../../core/paths.js';
import { code } from '../../core/text/format.js';
import type { Hook } from '../../instructions/hooks.js';
import type { Check, Observation } from '../common/check.js';

/** A command that copes with a missing file: `… || true`, `[ -f x ] && …`, `2>/dev/null`. */
const GUARDED = /\|\||\[ +!? *-[efxrs] |\btest -[efxrs] |2> ?\/dev\/null/;
const VALID_SHAPE = '`[{ "hooks": [{ "type": "command", "command": "…" }] }]`';

export const hook: Check = {
  id: 'hook',
  severity: 'warning',
  summary: 'A session hook that is malformed, or whose script is missing',
  checkCommit: (commit) => commit.hooks.flatMap((sessionHook) => problemsOf(sessionHook, commit)),
};

function problemsOf(
  { settings: { path, document }, event, shapeProblem, command = '', scripts }: Hook,
  { snapshot: { tree }, isIgnored }: Pick<CommitModel, 'snapshot' | 'isIgnored'>,
): Observation[] {
  if (shapeProblem !== undefined) {
    const problem = `Claude Code never runs this ${event} hook: ${shapeProblem}.`;
    const fix = `Give it the shape ${VALID_SHAPE}.`;
    return [{ kind: 'malformed', subject: event, path, line: document.lineOf(`"${event}"`), problem, fix }];
  }
  if (GUARDED.test(command)) return [];
  return scripts.flatMap((script): Observation[] => {
    const place = { subject: script.path, path, line: document.lineOf(nameOf(script.path)) };
    if (!tree.mayHave(script.path) && !isIgnored(script.path)) {
      const problem = `The ${event} hook needs ${code(script.path)}, which does not exist, so it fails in every session.`;
      return [{ ...place, kind: 'missing', problem, fix: 'Commit the file, or correct its path.' }];
    }
    if (!script.isRunDirectly || tree.entry(script.path)?.kind !== 'file') return [];
    const problem = `The ${event} hook runs ${code(script.path)}, which is not executable in a fresh clone.`;
    const fix = `Run ${code(`git update-index --chmod=+x ${script.path}`)}.`;
    return [{ ...place, kind: 'not-executable', problem, fix }];
  });
}
