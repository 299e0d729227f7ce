import { closest, distance } from 'fastest-levenshtein';
import type { BuildFile } from '../commands/build-files.js';
import type { CommandUse } from '../commands/uses.js';
import type { Context } from '../model/context.js';
import { isForOtherProjects } from '../model/instructions.js';
import { isExcusedCommand, isSaidToBeGone, isWarnedAgainst } from '../references/wording.js';
import { code } from '../text/phrases.js';
import type { Check, Observation } from './types.js';

export const staleCommand: Check = {
  id: 'stale-command',
  item: 'commands',
  severity: 'warning',
  summary: 'A script, target or recipe that does not exist',
  review: (context) => context.head.commands.flatMap((use) => removedHere(use, context)),
  inspect: ({ commands }) =>
    commands.flatMap((use) => {
      const { file, command, call, lookup } = use;
      // Skills and slash commands are often shared between repositories, so their commands need not exist here.
      const isAboutThisRepository = file.role !== 'skill' && file.role !== 'helper' && !isForOtherProjects(file);
      if (
        lookup.result !== 'missing' ||
        !lookup.file ||
        !call.isCertain ||
        !isAboutThisRepository ||
        isExcusedCommand(command.snippet)
      )
        return [];
      const where = call.inWorkspace ? 'no package defines' : `${code(lookup.file.path)} does not define`;
      return observation(
        use,
        `${quoted(use)} needs the ${use.tool.noun} ${code(call.name)}, which ${where}.`,
        nearestIn(lookup.file.names, call.name),
      );
    }),
};

function removedHere(use: CommandUse, { commandsAtBase }: Context): Observation[] {
  const { command, call, lookup } = use;
  const before = commandsAtBase.get(use);
  const wasRemoved =
    before?.result === 'near'
      ? lookup.result === 'missing' || !call.inWorkspace
      : before?.result === 'far' && lookup.result === 'missing';
  if (!before?.file || !wasRemoved || isSaidToBeGone(command.snippet) || isWarnedAgainst(command.snippet)) return [];
  const message = `${quoted(use)} needs the ${use.tool.noun} ${code(call.name)}, which this pull request removes from ${code(before.file.path)}.`;
  if (lookup.result === 'far') return movedAway(use, message, lookup.file, before.file);
  const added = lookup.file?.names.filter((name) => !before.file?.has.has(name)) ?? [];
  return [
    { ...observation(use, message, added.length === 1 ? added[0] : nearestIn(added, call.name)), severity: 'error' },
  ];
}

/** It still exists in another folder, which the instruction may or may not send its reader to. */
function movedAway(use: CommandUse, message: string, now: BuildFile | undefined, before: BuildFile): Observation[] {
  const folder = now?.path.replace(/\/?[^/]*$/, '') ?? '';
  const { block, sentence } = use.command.snippet;
  if (folder !== '' && [sentence, block.text, block.heading?.title].join(' ').includes(folder)) return [];
  const fix = `Say where to run it (${code(now?.path ?? '')} has one of that name), or restore it in ${code(before.path)}.`;
  return [{ ...observation(use, message, undefined), severity: 'error', fix }];
}

function observation(
  { file, command, tool, call }: CommandUse,
  message: string,
  alternative: string | undefined,
): Observation {
  const fix =
    alternative === undefined
      ? `Update the instruction, or add the ${tool.noun}.`
      : `Update the instruction. It may be ${code(alternative)} now.`;
  return {
    kind: 'missing',
    subject: `${tool.fileNames[0] ?? ''} ${call.name}`,
    path: file.path,
    line: command.snippet.line,
    message,
    fix,
  };
}

function quoted({ command }: CommandUse): string {
  return code(command.words.join(' '), 80);
}

function nearestIn(names: string[], name: string): string | undefined {
  const nearest = names.length > 0 ? closest(name, names) : undefined;
  return nearest !== undefined && (distance(name, nearest) <= name.length / 3 || nearest.startsWith(name))
    ? nearest
    : undefined;
}
