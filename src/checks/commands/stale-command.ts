import { closest, distance } from 'fastest-levenshtein';
import { flatMapAsync } from '../../core/collections.js';
import { code } from '../../core/text/format.js';
import type { BuildFile, Lookup } from '../../instructions/build-tools/build-files.js';
import { folderGuidedBy, isForOtherProjects } from '../../instructions/instruction-files.js';
import type { CommandUse } from '../../instructions/references/command-uses.js';
import { commandMayBeMissing, isSaidToBeGone, isWarnedAgainst } from '../../instructions/references/nearby-words.js';
import type { Check, Observation } from '../common/check.js';

export const staleCommand: Check = {
  id: 'stale-command',
  severity: 'warning',
  summary: 'A script, target or recipe that does not exist',
  checkChange: ({ head, base, diff }) =>
    flatMapAsync(head.commands, async (use) => {
      if (use.lookup.result === 'found' || use.lookup.result === 'unknown') return [];
      // The command is missing at the head. Looking it up at the base tells whether this pull request removed it.
      const folder = folderGuidedBy(diff.oldPath(use.file.path));
      return removedHere(use, await base.buildFiles.lookUp(use.tool, use.call, folder));
    }),
  checkCommit: ({ commands }) =>
    commands.flatMap((use) => {
      const { file, command, call, lookup } = use;
      // Skills and slash commands are often shared between repositories, so their commands need not exist here.
      const isAboutThisRepository = file.role !== 'skill' && file.role !== 'helper' && !isForOtherProjects(file);
      if (
        lookup.result !== 'missing' ||
        !lookup.file ||
        !call.isCertain ||
        !isAboutThisRepository ||
        commandMayBeMissing(command.snippet)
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

function removedHere(use: CommandUse, before: Lookup): Observation[] {
  const { command, call, lookup } = use;

  const wasRemoved =
    before.result === 'found'
      ? lookup.result === 'missing' || !call.inWorkspace
      : before.result === 'elsewhere' && lookup.result === 'missing';
  if (!before.file || !wasRemoved || isSaidToBeGone(command.snippet) || isWarnedAgainst(command.snippet)) return [];
  const problem = `${quoted(use)} needs the ${use.tool.noun} ${code(call.name)}, which this pull request removes from ${code(before.file.path)}.`;
  if (lookup.result === 'elsewhere') return movedAway(use, problem, lookup.file, before.file);
  const added = lookup.file?.names.filter((name) => !before.file?.nameSet.has(name)) ?? [];
  return [
    { ...observation(use, problem, added.length === 1 ? added[0] : nearestIn(added, call.name)), severity: 'error' },
  ];
}

/** It still exists in another folder, which the instruction may or may not send its reader to. */
function movedAway(use: CommandUse, problem: string, now: BuildFile | undefined, before: BuildFile): Observation[] {
  const folder = now?.path.replace(/\/?[^/]*$/, '') ?? '';
  const { block, sentence } = use.command.snippet;
  if (folder !== '' && [sentence, block.text, block.heading?.title].join(' ').includes(folder)) return [];
  const fix = `Say where to run it (${code(now?.path ?? '')} has one of that name), or restore it in ${code(before.path)}.`;
  return [{ ...observation(use, problem, undefined), severity: 'error', fix }];
}

function observation(
  { file, command, tool, call }: CommandUse,
  problem: string,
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
    problem,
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
