import { closest, distance } from 'fastest-levenshtein';
import type { Change } from '../../change/change.js';
import { flatMapAsync } from '../../core/collections.js';
import { folderOf } from '../../core/paths.js';
import { code } from '../../core/text/format.js';
import type { Lookup } from '../../instructions/build-tools/build-files.js';
import { folderGuidedBy, isForOtherProjects, isSkillOrCommand } from '../../instructions/instruction-files.js';
import type { CommandUse } from '../../instructions/references/command-uses.js';
import { isSaidToBeElsewhere, mayBeElsewhere } from '../../instructions/references/elsewhere.js';
import {
  commandMayBeMissing,
  isConditional,
  isHistory,
  isIllustration,
  isSaidToBeGone,
  isSaidToRunFromRoot,
  isWarnedAgainst,
} from '../../instructions/references/nearby-words.js';
import type { Check, Observation } from '../common/check.js';
import { wasSaidAtBase } from '../common/said-at-base.js';
import { callEdits, newNameOf } from './renamed-script.js';

const ON_ALL_COMMANDS = /\b(all|every) (\w+ )?commands?\b.{0,60}\b(from|in|inside)\b/i;

export const staleCommand: Check = {
  id: 'stale-command',
  severity: 'warning',
  summary: 'A script, target or recipe that does not exist',
  checkChange: (change) =>
    flatMapAsync(change.head.commands, async (use) => {
      if (use.lookup.result === 'found' || use.lookup.result === 'unknown') return [];
      // The command is missing at the head. Looking it up at the base tells whether this pull request removed it.
      const folder = folderGuidedBy(change.diff.oldPath(use.file.path));
      const before = await change.base.buildFiles.lookUp(use.tool, use.call, folder);
      if (before.result === 'missing') return [];
      // A word that was a script is surely one, and so worth looking for in other folders too.
      const call = { ...use.call, isCertain: true };
      const now = { ...use, lookup: await change.head.buildFiles.lookUp(use.tool, call, use.file.guidedFolder) };
      const [found] = removedHere(now, before);
      if (!found) return [];
      const isCertain = !isInDoubt(use, before, change);
      return [
        { ...found, ...(await renaming(now, before, change)), isCertain, severity: isCertain ? 'error' : 'warning' },
      ];
    }),
  checkCommit: ({ commands }) => commands.flatMap(surelyMissing),
};

function surelyMissing(use: CommandUse): Observation[] {
  const { file, command, call, lookup } = use;
  if (!lookup.file || !call.isCertain || (lookup.result !== 'missing' && !isMissingFromRoot(use))) return [];
  // Skills and slash commands are often shared between repositories, so their commands need not exist here.
  if (isSkillOrCommand(file) || isForOtherProjects(file)) return [];
  if (commandMayBeMissing(command.snippet) || isHistory(command.snippet)) return [];
  if (command.snippet.kind === 'span' && isIllustration(command.snippet)) return [];
  if (lookup.result === 'elsewhere') {
    const fix = `Say where to run it: ${code(lookup.file.path)} has one of that name.`;
    return [{ ...missing(use, 'the root does not define'), fix }];
  }
  const reason = call.inWorkspace ? 'no package defines' : `${code(lookup.file.path)} does not define`;
  const restsOn = [{ path: file.path, line: command.snippet.line, name: command.words.join(' ') }];
  return [{ ...missing(use, reason, similarName(call.name, lookup.file.names)), restsOn }];
}

/** Only another folder defines it, though the text says to run it from the root. */
function isMissingFromRoot({ command, call, lookup }: CommandUse): boolean {
  // From the root, Yarn finds a workspace's script if its name has a colon.
  const looksFurther = call.inWorkspace === true || call.folder !== undefined || command.words[0] === 'yarn';
  return lookup.result === 'elsewhere' && !looksFurther && isSaidToRunFromRoot(command.snippet);
}

function removedHere(use: CommandUse, before: Lookup): Observation[] {
  const { command, call, lookup } = use;
  // A workspace command finds its script in any package, so a move to another package does not break it.
  const wasRemoved =
    before.result === 'found'
      ? lookup.result === 'missing' || !call.inWorkspace
      : before.result === 'elsewhere' && lookup.result === 'missing';
  const staysTrue = [isSaidToBeGone, isWarnedAgainst, isHistory, isConditional, isSaidToBeElsewhere];
  if (!before.file || !wasRemoved || staysTrue.some((cue) => cue(command.snippet))) return [];
  // The script is where it was, and only the text has moved.
  if (lookup.result === 'elsewhere' && lookup.file?.path === before.file.path) return [];
  const reason = `this pull request removes from ${code(before.file.path)}`;
  if (lookup.result === 'elsewhere') return movedAway(use, reason, lookup.file?.path ?? '', before.file.path);
  const added = lookup.file?.names.filter((name) => !before.file?.nameSet.has(name)) ?? [];
  const alternative = added.length === 1 ? added[0] : similarName(call.name, added);
  return [missing(use, reason, alternative)];
}

/** What the finding says instead, if the build file now has the same script under another name. */
async function renaming(
  { file, command, tool, call, lookup }: CommandUse,
  { file: old }: Lookup,
  { base, head }: Pick<Change, 'base' | 'head'>,
): Promise<Partial<Observation>> {
  if (!old || lookup.result !== 'missing') return {};
  const [now] = await head.buildFiles.atOrAbove(tool, folderOf(old.path));
  const [before, after] = await Promise.all([base.snapshot.read(old.path), head.snapshot.read(old.path)]);
  const added = now?.path === old.path ? now.names.filter((name) => !old.nameSet.has(name)) : [];
  const name = before && after && newNameOf(call.name, added, before, after);
  const [key, what] = [`script ${old.path} ${call.name}`, `uses of the ${tool.noun} ${code(call.name)}`];
  if (name === undefined) {
    const things = `${what}, which this pull request removes`;
    return { sharedCause: { key, things, fix: `Update each instruction, or add the ${tool.noun}.` } };
  }
  const edits = callEdits({ file, command, tool, call }, name);
  const sharedCause = { key, things: `${what}, now ${code(name)}`, fix: 'Write the new name in each.' };
  return { fix: `Update the instruction. It is ${code(name)} now.`, edits, sharedCause };
}

/** A removal is an error only if the text surely tells the reader to run the very thing that was removed. */
function isInDoubt(use: CommandUse, before: Lookup, commits: Pick<Change, 'base' | 'head' | 'diff'>): boolean {
  const { file, call, command } = use;
  const { snippet } = command;
  // An author who writes or rewords the sentence in the very pull request that removes the script may well mean it.
  if (!wasSaidAtBase(file.path, snippet, commits) || command.isNameOnly) return true;
  // Some other folder's package, such as a sample that goes as a whole, may have had a script of that name by chance.
  const isPackageGone = !commits.head.snapshot.tree.isFile(before.file?.path ?? '');
  if (before.result === 'elsewhere' && !call.inWorkspace && isPackageGone) return true;
  return (snippet.kind === 'span' && isIllustration(snippet)) || mayBeElsewhere(snippet) || isForOtherProjects(file);
}

/** A build file in another folder still defines the command. That is fine if the instruction names that folder, or the file does for all commands. */
function movedAway(use: CommandUse, reason: string, newFile: string, oldFile: string): Observation[] {
  const folder = folderOf(newFile);
  const { block, sentence } = use.command.snippet;
  if (use.command.isNameOnly && !isSaidToRunFromRoot(use.command.snippet)) return [];
  if (folder !== '.' && [sentence, block.text, block.heading?.title].join(' ').includes(folder)) return [];
  if (use.file.document.lines().some((line) => ON_ALL_COMMANDS.test(line) && line.includes(folder))) return [];
  const fix = `Say where to run it (${code(newFile)} has one of that name), or restore it in ${code(oldFile)}.`;
  return [{ ...missing(use, reason), fix }];
}

/** `reason` completes "… needs the script `x`, which …". */
function missing({ file, command, tool, call }: CommandUse, reason: string, alternative?: string): Observation {
  const speaker = command.isNameOnly ? 'This names' : `${code(command.words.join(' '), 80)} needs`;
  return {
    kind: 'missing',
    subject: `${tool.fileNames[0] ?? ''} ${call.name}`,
    path: file.path,
    line: command.snippet.line,
    problem: `${speaker} the ${tool.noun} ${code(call.name)}, which ${reason}.`,
    fix:
      alternative === undefined
        ? `Update the instruction, or add the ${tool.noun}.`
        : `Update the instruction. It may be ${code(alternative)} now.`,
  };
}

/** The closest of `names`, if it differs in at most a third of the letters, or only by a suffix. */
function similarName(name: string, names: string[]): string | undefined {
  if (names.length === 0) return undefined;
  const nearest = closest(name, names);
  return distance(name, nearest) <= name.length / 3 || nearest.startsWith(name) ? nearest : undefined;
}
