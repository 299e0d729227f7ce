// What counts against each budget. The size checks and `slim` both measure by this.
import { fileBudget, NEARLY_FULL_SHARE } from '../config/per-path.js';
import type { Config } from '../config/schema.js';
import { groupBy, maxBy, sum } from '../core/collections.js';
import { SKILL_TOKENS_KEPT } from './agents/claude/listing.js';
import { isForOtherProjects, type InstructionFile, type Instructions } from './instruction-files.js';
import { withoutFrontMatter, type Unit } from './loading/sent-text.js';
import type { LoadedFile, Session } from './loading/types.js';

type Load = InstructionFile['loads'][number];

export interface Budget {
  unit: Unit;
  size: number;
  used: number;
  /** The files that count against it. */
  paths: ReadonlySet<string>;
  /** The share past which a check reports it. */
  reportedFrom: number;
}

/** The characters that an agent is sent. For a file too large to read, its size in bytes stands in. */
export function charactersOf({ document, sent }: LoadedFile): number {
  return document.problem === 'too-large' ? document.size : sent.characters;
}

/** An agent first sees only the description of a skill, and of some rules. Their size is that of the text it gets on asking. */
export function withFullText(file: LoadedFile): LoadedFile {
  return file.when === 'description' || file.role === 'skill'
    ? { ...file, sent: withoutFrontMatter(file.document) }
    : file;
}

/** The load by which an entry file or a rule is held to its line and character budgets. */
export function measuredLoad({ loads }: InstructionFile): Load | undefined {
  const own = loads.filter(({ file }) => file.role === 'entry' || file.role === 'rule');
  // An agent whose loading was observed is better evidence than one for which we have only documentation.
  const observed = own.filter(({ session }) => session.agent.observedVersion !== null);
  return maxBy(observed.length > 0 ? observed : own, ({ file }) => charactersOf(file));
}

/** Claude Code's load of a skill, if that is longer than what it keeps after compaction. */
export function overlongSkillLoad({ loads, document }: InstructionFile): Load | undefined {
  const load = loads.find(({ session, file }) => file.role === 'skill' && session.agent.id === 'claude');
  // No text has more tokens than bytes, so most skills need no estimate.
  const isOver = load && document.size > SKILL_TOKENS_KEPT && withFullText(load.file).sent.tokens() > SKILL_TOKENS_KEPT;
  return isOver ? load : undefined;
}

/** A template's file will be the root of another project, and never load on top of this one's. */
export function measuredSessions({ sessions }: Instructions): Session[] {
  return sessions.filter(({ cwd }) => !isForOtherProjects({ guidedFolder: cwd }));
}

/** The files that count against each of an agent's own limits: all that share one, or any other file by itself. */
export function filesByLimit({ files }: Session): [LoadedFile, ...LoadedFile[]][] {
  const limited = files.filter((file) => file.limit);
  return [...groupBy(limited, (file) => (file.limit?.isShared ? 'shared' : file)).values()];
}

/** Those that a size check reports, as over or as nearly full. */
export function tightBudgets(instructions: Instructions, config: Config): Budget[] {
  return [
    ...[...instructions.files.values()].flatMap((file) => ofFile(file, config)),
    ...measuredSessions(instructions).flatMap((session) => ofSession(session, config)),
  ].filter(({ used, size, reportedFrom }) => used > size * reportedFrom);
}

function budget(unit: Unit, size: number, used: number, files: LoadedFile[], reportedFrom = NEARLY_FULL_SHARE): Budget {
  return { unit, size, used, paths: new Set(files.map(({ path }) => path)), reportedFrom };
}

function ofFile(instruction: InstructionFile, config: Config): Budget[] {
  const skill = overlongSkillLoad(instruction)?.file;
  if (skill) return [budget('token', SKILL_TOKENS_KEPT, withFullText(skill).sent.tokens(), [skill], 1)];
  const file = measuredLoad(instruction)?.file;
  if (!file) return [];
  const [{ sent }, { lines, characters }] = [withFullText(file), fileBudget(config, file.path, file.requestedPath)];
  return [budget('line', lines, sent.lines.length, [file]), budget('character', characters, sent.characters, [file])];
}

function ofSession(session: Session, config: Config): Budget[] {
  // Text that the agent now cuts off counts too, since it loads once there is room.
  const atStart = session.files.filter(({ when }) => when === 'start' || when === 'never');
  const tokens = sum(atStart, ({ sent }) => sent.tokens());
  const limits = filesByLimit(session).flatMap((files) => {
    const limit = files.at(-1)?.limit;
    return limit
      ? budget(limit.countsBytes ? 'byte' : 'character', limit.size, limit.usedShare * limit.size, files)
      : [];
  });
  return [budget('token', config.size['max-startup-tokens'], tokens, atStart), ...limits];
}
