import picocolors from 'picocolors';
import { groupFindings } from '../../report/render/summary.js';
import { renderGroupText } from '../../report/render/text.js';
import type { Report } from '../../report/report.js';
import { blocks } from '../../report/verdict.js';

const MAX_ERRORS = 5;

/** JSON that makes Claude Code deny a tool call, with the errors as the reason. Empty if the pull request passes. */
export function renderHookAnswer({ verdict, findings, failOn }: Report): string {
  if (verdict === 'pass') return '';
  const errors = groupFindings(findings.filter((finding) => blocks(finding, failOn))).slice(0, MAX_ERRORS);
  const permissionDecisionReason = [
    'Cold Start would fail this pull request. Fix these while you still know why, commit, and run the command again.',
    ...errors.map((group) => renderGroupText(group, picocolors.createColors(false))),
  ].join('\n\n');
  const hookSpecificOutput = { hookEventName: 'PreToolUse', permissionDecision: 'deny', permissionDecisionReason };
  return `${JSON.stringify({ hookSpecificOutput })}\n`;
}
