import type { Hook } from '../model/hooks.js';
import type { RepositoryModel } from '../model/repository.js';
import { code } from '../text/phrases.js';
import { nameOf } from '../util/paths.js';
import type { Check, Observation } from './types.js';

const GUARDED = /\|\||\[ +!? *-[efxrs] |\btest -[efxrs] |2> ?\/dev\/null/;
const SHAPE = '`[{ "hooks": [{ "type": "command", "command": "…" }] }]`';

export const hook: Check = {
  id: 'hook',
  item: 'instructions',
  severity: 'warning',
  summary: 'A session hook that is malformed, or whose script is missing',
  inspect: (model) => model.hooks.flatMap((one) => faultsOf(one, model)),
};

function faultsOf(
  { settings: { path, document }, event, fault, command = '', scripts }: Hook,
  { snapshot: { tree }, isIgnored }: RepositoryModel,
): Observation[] {
  if (fault !== undefined) {
    const message = `Claude Code never runs this ${event} hook: ${fault}.`;
    return [
      {
        kind: 'malformed',
        subject: event,
        path,
        line: document.lineOf(`"${event}"`),
        message,
        fix: `Give it the shape ${SHAPE}.`,
      },
    ];
  }
  if (GUARDED.test(command)) return [];
  return scripts.flatMap((script): Observation[] => {
    const place = { subject: script.path, path, line: document.lineOf(nameOf(script.path)) };
    if (!tree.mayHave(script.path) && !isIgnored(script.path)) {
      const message = `The ${event} hook needs ${code(script.path)}, which does not exist, so it fails in every session.`;
      return [{ ...place, kind: 'missing', message, fix: 'Commit the file, or correct its path.' }];
    }
    if (!script.isRunDirectly || tree.entry(script.path)?.kind !== 'file') return [];
    const message = `The ${event} hook runs ${code(script.path)}, which is not executable in a fresh clone.`;
    return [
      { ...place, kind: 'not-executable', message, fix: `Run ${code(`git update-index --chmod=+x ${script.path}`)}.` },
    ];
  });
}
