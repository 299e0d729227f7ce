import { parseConfigAt } from '../../config/file.js';
import type { parseConfig } from '../../config/parse.js';
import type { Check, Observation } from '../common/check.js';

/** Invalid waivers are reported under this id too, by `report/waivers.ts`. */
export const configCheck: Check = {
  id: 'config',
  severity: 'error',
  summary: 'A changed or invalid configuration, or an invalid waiver',
  checkChange: async ({ configFile, diff, head }) =>
    diff.paths.has(configFile.path)
      ? [observationOf(configFile.path, await parseConfigAt(head.snapshot, configFile))]
      : [],
};

/** `proposed` is undefined if the pull request removes the file. */
function observationOf(path: string, proposed: ReturnType<typeof parseConfig> | undefined): Observation {
  if (proposed && 'problem' in proposed) {
    const problem = `This configuration is invalid: ${proposed.problem}.`;
    const why = 'Once merged, it would stop the check on every pull request.';
    return { kind: 'invalid', path, line: proposed.line, problem, why, fix: 'Correct it.' };
  }
  const problem = `This pull request ${proposed ? 'changes' : 'removes'} the configuration.`;
  const why = "That applies once it is merged; this run used the base branch's.";
  return { kind: 'changed', severity: 'notice', path, problem, why, fix: 'Review it as a change to the rules.' };
}
