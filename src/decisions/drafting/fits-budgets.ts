import { fileBudget, NEARLY_FULL_SHARE } from '../../config/per-path.js';
import type { Config } from '../../config/schema.js';
import type { InstructionFile } from '../../instructions/instruction-files.js';
import { estimateTokens, wholeText } from '../../instructions/loading/sent-text.js';
import { startTokens } from '../../instructions/loading/session.js';

/** Whether an instruction file can take this text, so that recording a decision never trips a size check. */
export function fitsBudgets(file: InstructionFile | undefined, added: string, config: Config): boolean {
  if (!file) return false;
  const [budget, text] = [fileBudget(config, file.path), wholeText(file.document)];
  const sessions = file.loads.map((load) => load.session);
  const usedShares = [
    (text.lines.length + added.split('\n').length) / budget.lines,
    (text.characters + added.length) / budget.characters,
    ...sessions.flatMap(({ files }) =>
      files.map(({ limit }) => (limit?.usedShare ?? 0) * (1 + added.length / text.characters)),
    ),
  ];
  return fitsAtStart(file, added, config) && !usedShares.some((share) => share >= NEARLY_FULL_SHARE);
}

/** Whether each session that loads the file can take this text too, in that file or in another. */
export function fitsAtStart({ loads }: InstructionFile, added: string, { size }: Config): boolean {
  const room = size['max-startup-tokens'] * NEARLY_FULL_SHARE - estimateTokens(added);
  return loads.every(({ session }) => startTokens(session) < room);
}
