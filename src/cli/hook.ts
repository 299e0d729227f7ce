import { text } from 'node:stream/consumers';
import { messageOf } from '../errors.js';

interface HookEvent {
  tool_name?: unknown;
  tool_input?: { command?: unknown };
  cwd?: unknown;
}

/** Says nothing unless it denies a command. An explicit "allow" would skip the user's own permission prompt. */
export async function run(): Promise<number> {
  try {
    const { tool_name: tool, tool_input: input, cwd } = JSON.parse(await text(process.stdin)) as HookEvent;
    const command = input?.command;
    if (tool !== 'Bash' || typeof command !== 'string' || !/\bgh\s+pr\s+(create|new|edit)\b/.test(command)) return 0;
    const { objectionTo } = await import('./engine.js');
    const reason = await objectionTo(command, typeof cwd === 'string' ? cwd : '.');
    const hookSpecificOutput = {
      hookEventName: 'PreToolUse',
      permissionDecision: 'deny',
      permissionDecisionReason: reason,
    };
    if (reason !== undefined) process.stdout.write(`${JSON.stringify({ hookSpecificOutput })}\n`);
  } catch (error) {
    process.stderr.write(
      `cold-start: could not check, so the command goes ahead: ${JSON.stringify(messageOf(error))}\n`,
    );
  }
  return 0;
}
