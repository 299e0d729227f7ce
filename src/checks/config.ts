import { parseConfigFile } from '../config/resolve.js';
import type { Check } from './types.js';

/** Faulty waivers are reported under this id too, by the policy that applies waivers. */
export const config: Check = {
  id: 'config',
  item: null,
  severity: 'error',
  summary: 'A changed or invalid configuration, or a faulty waiver',
  review({ configChange }) {
    if (!configChange) return [];
    const { path, document } = configChange;
    const result = document && parseConfigFile(document);
    if (result && 'problem' in result) {
      const message = `This configuration is invalid: ${result.problem}. Once merged, it would stop the check on every pull request.`;
      return [{ kind: 'invalid', path, line: result.line, message, fix: 'Correct it.' }];
    }
    const message = `This pull request ${document ? 'changes' : 'removes'} the configuration. That applies once it is merged; this run used the base branch's.`;
    return [
      { kind: 'changed', severity: 'notice', path, line: null, message, fix: 'Review it as a change to the rules.' },
    ];
  },
};
