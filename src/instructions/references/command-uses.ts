import { memo } from '../../core/memo.js';
import type { Document } from '../../core/text/document.js';
import type { Block } from '../../core/text/markdown.js';
import { BUILD_TOOLS, toolCallsIn, type BuildFiles, type Lookup } from '../build-tools/build-files.js';
import type { BuildTool, Call } from '../build-tools/types.js';
import type { InstructionFile } from '../instruction-files.js';
import { commandsIn, type CommandLine } from './command-lines.js';
import { namedScriptsIn } from './named-scripts.js';
import { isPlaceholder } from './nearby-words.js';

const NAMES_A_PROGRAM = new RegExp(`\\b(${BUILD_TOOLS.flatMap(({ programs }) => programs).join('|')})\\s`);
const PLAIN_NAME = /^\w[\w:.-]*(?<![:.-])$/;
/** As in "`make target` builds one target". */
const STANDS_FOR_ANY = /^(command|cmd|script|target|recipe|task)$/i;
/** A line with one of these draws a sequence of steps. */
const ARROW = /^[→⇒➜]$/;

/** A command in an instruction file that runs a script, target, recipe or task, and whether that is defined. */
export interface CommandUse {
  file: InstructionFile;
  command: CommandLine;
  tool: BuildTool;
  call: Call;
  lookup: Lookup;
}

/** Outside a code block, a command is in a code span. "Make" and "just" are common words around those. */
function mayShowCall({ kind, text }: Block): boolean {
  return NAMES_A_PROGRAM.test(kind === 'code' ? text : text.slice(text.indexOf('`') + 1, text.lastIndexOf('`') + 1));
}

const callsOf = memo((document: Document) => {
  const blocks = document.blocks();
  const commands = blocks.filter(mayShowCall).flatMap(commandsIn);
  return [
    ...commands.filter(({ words }) => !words.some((word) => ARROW.test(word))),
    ...blocks.flatMap(namedScriptsIn),
  ].flatMap((command) =>
    toolCallsIn(command.words)
      .filter(({ call: { name } }) => PLAIN_NAME.test(name) && !isPlaceholder(name) && !STANDS_FOR_ANY.test(name))
      .map(({ tool, call }) => ({ command, tool, call: { ...call, folder: call.folder ?? command.folder } })),
  );
});

export function readCommandUses(files: InstructionFile[], buildFiles: BuildFiles): Promise<CommandUse[]> {
  const uses = files.flatMap((file) => callsOf(file.document).map((use) => ({ file, ...use })));
  return Promise.all(
    uses.map(async (use) => ({ ...use, lookup: await buildFiles.lookUp(use.tool, use.call, use.file.guidedFolder) })),
  );
}
