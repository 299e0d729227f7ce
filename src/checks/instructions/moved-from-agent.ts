// Text that a pull request moves from a file which an agent loads to one which only other agents load.
import type { Change } from '../../change/change.js';
import { sum } from '../../core/collections.js';
import { folderOf, nameOf } from '../../core/paths.js';
import { code, count, list } from '../../core/text/format.js';
import { isWithin } from '../../core/text/line-range.js';
import { guidanceFiles, type InstructionFile } from '../../instructions/instruction-files.js';
import type { Agent } from '../../instructions/loading/types.js';
import type { Observation } from '../common/check.js';
import { hiddenAgentsFiles } from './hidden-from-claude.js';
import { hiddenClaudeRules, usesCodex } from './hidden-from-codex.js';
import { pointsTo } from './pointers.js';
import { editedStatements, isStatedIn, lineCountOf, type Statement } from './statements.js';

type Move = Pick<Change, 'base' | 'head' | 'diff' | 'config'>;

/** Less text than this may be in two files by chance. */
const MIN_MOVED_LETTERS = 24;
/** So may any number of lines like `return [` or `npm test`. */
const MIN_LETTERS_OF_A_LINE = 16;
const OWNERS = new Map([
  ['CLAUDE.md', 'claude'],
  ['GEMINI.md', 'gemini'],
]);

const isLoadedBy = (agent: Agent, { loads }: InstructionFile): boolean =>
  loads.some(({ session }) => session.agent === agent);

export function movedFromAgents(change: Move): Observation[] {
  const { base, head, diff, config } = change;
  const sources = guidanceFiles(base.instructions).filter(({ path }) => diff.paths.has(path));
  if (sources.length === 0) return [];
  // An agent whose last file is gone was dropped on purpose, unless something else shows that it is in use.
  const agents = base.instructions.agents.filter(
    (agent) =>
      head.instructions.agents.includes(agent) || (agent.id === 'codex' && usesCodex(head.snapshot.tree, config)),
  );
  const reported = newlyHidden(change);
  return [...head.instructions.files.values()]
    .filter(({ path, generated }) => diff.paths.has(path) && !generated && !reported.includes(path))
    .flatMap((target): Observation[] => {
      const losses = agents.flatMap((agent) => {
        const lost = lostTo(target, agent, sources, change);
        const letters = sum(lost, ({ key }) => (key.length < MIN_LETTERS_OF_A_LINE ? 0 : key.length));
        return letters < MIN_MOVED_LETTERS ? [] : { agent, lost };
      });
      const lost = losses[0]?.lost ?? [];
      const [first] = lost;
      const source = first && sources.find((file) => isStatedIn([file], first));
      if (!first || !source) return [];
      // Samples of code recur in many files, and state no rule.
      const samples = target.document.blocks().filter(({ kind }) => kind === 'code');
      if (lost.every(({ line }) => samples.some((block) => isWithin(block, line)))) return [];
      const names = list(
        losses.map(({ agent }) => agent.name),
        Infinity,
      );
      const { path } = target;
      const problem = `This pull request moves ${count(lineCountOf(lost), 'line')} here from ${code(source.path)}, and so takes that text from ${names}, which never ${losses.length > 1 ? 'load' : 'loads'} this file.`;
      const fix = `Say in ${code(source.path)} when ${code(path)} is to be read, or move the text back.`;
      return [{ kind: 'moved', path, line: first.line, problem, quote: first.text, fix }];
    });
}

/** The files that get a finding of their own, as hidden from an agent. */
function newlyHidden({ base, head }: Move): string[] {
  const [before = [], after = []] = [base, head].map(({ instructions }) =>
    [...hiddenClaudeRules(instructions), ...hiddenAgentsFiles(instructions).map(({ file }) => file)].map(
      ({ path }) => path,
    ),
  );
  return after.filter((path) => !before.includes(path));
}

/** The statements that are new in `target`, that the agent had from `sources`, and that it now has no way to find. */
function lostTo(target: InstructionFile, agent: Agent, sources: InstructionFile[], { base, head }: Move): Statement[] {
  // What is known only from documentation may leave out other agents' skills, imports and nested files.
  if (isLoadedBy(agent, target) || (agent.observedVersion === null && target.role !== 'rule')) return [];
  // Other agents read `CLAUDE.md` and `GEMINI.md` as a courtesy, and that text was not written for them.
  const wasMeantForIt = ({ session, file }: InstructionFile['loads'][0]): boolean =>
    session.agent === agent && (OWNERS.get(nameOf(file.requestedPath)) ?? agent.id) === agent.id;
  const had = sources.filter(({ loads }) => loads.some(wasMeantForIt));
  const has = [...head.instructions.files.values()].filter((file) => isLoadedBy(agent, file));
  if (had.length === 0) return [];
  const earlier = base.instructions.files.get(target.path);
  const lost = editedStatements(target.document, earlier?.document).filter(
    (statement) => isStatedIn(had, statement) && !isStatedIn(earlier ? [earlier, ...has] : has, statement),
  );
  return lost.length > 0 && leadsTo(has, target) ? [] : lost;
}

/** Whether the files name the target, the folder of rules that it is in, or the skill or command that it is. */
function leadsTo(files: InstructionFile[], { path, role, loads }: InstructionFile): boolean {
  const paths = [path, ...loads.map(({ file }) => file.requestedPath)];
  if (paths.some((other) => pointsTo(files, other) || (role === 'rule' && pointsTo(files, folderOf(other)))))
    return true;
  if (role !== 'skill' && role !== 'command') return false;
  const name = role === 'skill' ? nameOf(folderOf(path)) : nameOf(path).replace(/\.md$/, '');
  const spellings = [`/${name}`, `\`${name}\``, `${name} skill`];
  return files.some(({ document }) => spellings.some((spelling) => document.text().includes(spelling)));
}
