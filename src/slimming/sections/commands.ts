// Finds the commands that nearly every session runs: those that test, lint, build and start.
import { memo } from '../../core/memo.js';
import { isWithin } from '../../core/text/line-range.js';
import type { InstructionFile } from '../../instructions/instruction-files.js';
import { snippetsOf } from '../../instructions/references/snippets.js';
import { sectionsIn } from './outline.js';
import { headOf } from './titles.js';

const COMMANDS_TITLE =
  /\b(commands|command reference|quick ?(start|reference)|quality checks)\b|^(build(ing)?( instructions)?|lint(ing)?( checks)?|(code )?format(ting)?|verif\w+|validation|development|local dev\w*|scripts)( ?(,|&|\/|and) .*)?$|コマンド|命令|명령|comandos|commandes|befehle|команды/i;
const RUNNER =
  /^(cd \S+ && )?(\w+=\S+ )*(npm|npx|pnpm|yarn|bun|deno|nx|turbo|make|just|task|mage|mise|cargo|go|uv|hatch|poetry|python3?|tox|ruff|dotnet|mvn|gradle|mix|bundle|composer|flutter|swift|pytest|cmake|bazel|\.\/\w+)\b[^`]*$/;
const EVERYDAY_TASKS = [
  /(^|[ /=])(py|unit|next)?tests?\b/i,
  /(^|[ /=])(lint|clippy|ruff)\b/,
  /[ /=]build(?![\w-])/,
  /^\S+ (run )?(dev|start)(?![\w-])/,
];

const commandsIn = memo(({ document, role }: InstructionFile) =>
  (role === 'skill' ? [] : snippetsOf(document))
    .filter(({ kind, text }) => kind !== 'link' && RUNNER.test(text))
    .map(({ kind, line, text }) => ({
      kind,
      line,
      task: EVERYDAY_TASKS.find((task) => task.test(text.replace(/#.*/, ''))),
    })),
);

/** The first line for each task, if possible among the file's main commands. Failing those, the first of its main commands. */
export const everydayCommandLines = memo((file: InstructionFile): number[] => {
  const commands = commandsIn(file);
  const main = sectionsIn(file.document).filter(({ title }) => COMMANDS_TITLE.test(headOf(title)));
  const shown = commands.filter(({ line }) => main.some((range) => isWithin(range, line)));
  const inOrder = [...shown, ...commands.filter(({ kind }) => kind === 'shell'), ...commands];
  const firsts = EVERYDAY_TASKS.flatMap((task) => inOrder.find((command) => command.task === task) ?? []);
  return [...firsts, ...(shown.some(({ task }) => task) ? [] : shown.slice(0, 1))].map(({ line }) => line);
});
