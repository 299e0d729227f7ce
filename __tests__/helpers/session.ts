// What one agent loads from files that are held in memory.
import { agentNamed } from '../../src/instructions/agents/index.js';
import type { LoadedFile } from '../../src/instructions/loading/types.js';
import { sessionIn } from '../../src/operations/context.js';
import { snapshotOf } from './memory.js';
import type { Files } from './scenario.js';

/** Files whose content does not matter. */
export const notes = (...paths: string[]): Files => Object.fromEntries(paths.map((path) => [path, 'Text.\n']));

export const withFrontMatter = (fields: string, body = 'Text.\n') => `---\n${fields}\n---\n${body}`;

/** `1.md` imports `2.md`, and so on up to `<length>.md`, which imports nothing. */
export const importChain = (length: number): Files =>
  Object.fromEntries(Array.from({ length }, (_, n) => [`${n + 1}.md`, n + 1 < length ? `@${n + 2}.md` : 'Text.']));

export async function sessionOf(agent: string, files: Files, cwd = '.') {
  const session = await sessionIn(snapshotOf(files), agentNamed(agent), cwd);
  return {
    ...session,
    paths: (when: LoadedFile['when'] = 'start') =>
      session.files.filter((file) => file.when === when).map((file) => file.path),
    /** Every file, as "path: role, when (reason)". */
    loads: session.files.map(({ path, role, when, reason }) => `${path}: ${role}, ${when} (${reason})`),
    /** What is sent of every file. */
    texts: () => session.files.map((file) => file.sent.text()),
  };
}
