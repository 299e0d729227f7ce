import type { CommitModel } from '../../change/commit-model.js';
import { isProse, nameOf } from '../../core/paths.js';
import { code } from '../../core/text/format.js';
import { isText, replaceCodeSpans, type Block } from '../../core/text/markdown.js';
import { sentencesOf } from '../../core/text/sentences.js';
import { guidanceFiles, isForOtherProjects, type InstructionFile } from '../../instructions/instruction-files.js';
import { isSaidToBeElsewhere } from '../../instructions/references/elsewhere.js';
import { possiblePathsOf } from '../../instructions/references/resolve-path.js';
import type { Check, Observation } from '../common/check.js';

/** A path in someone's home folder. The accounts that containers, CI and examples use are left out. */
const HOME_PATH =
  /(?:~|\$HOME|\/(?:Users|home)\/(?!user\b|runner\b|node\b|you\b)[\w.-]+|[A-Z]:\\Users\\\w+)[/\\][^\s`'")]{1,200}/g;
/** A document or a folder of notes, as opposed to a tool's settings. */
const KNOWLEDGE = /\.(md|txt|org|pdf)$|[/\\](memory|notes?|plans)([/\\]|$)/i;
const TO_BE_READ =
  /\b(read|see|consult|refer|check|follow|look|load|documented|described|explained|recorded|(are|is|lives?|kept) (in|at|under))\b|(^|\s)@/i;
/** Words that show that a file is meant to be local: it is personal, optional, generated, or only an example. */
const MEANT_TO_BE_LOCAL =
  /\b(personal|individual|preferences?|your own|optional|can also|may|generat\w+|install\w*|built|writes|creates|scratch|temporary|never|not|don't|instead|user-level|global|local[- ]only|e\.g|example)\b/i;
/** This is often said in a sentence of its own. */
const MAY_BE_ABSENT = /\bif (it is |it's |it |one |they )?(exists?|present|available|missing|absent|not there)\b/i;
const NAMED_AS_LOCAL = /local|personal|private|\bmine\b/i;
/** How many characters before and after a path the words that send an agent there may stand. */
const REACH = { before: 100, after: 40 };
const FIX = 'Commit what the next session needs, and point to that.';

export const machineLocal: Check = {
  id: 'machine-local',
  severity: 'warning',
  summary: 'Knowledge that only one machine has',
  checkCommit: (commit) => [
    ...guidanceFiles(commit.instructions)
      .filter((file) => !isForOtherProjects(file))
      .flatMap((file) => [...inHomeFolder(file), ...committedLocal(file)]),
    ...inIgnoredFiles(commit),
  ],
};

/** Whether a sentence tells the agent to read a file. Words inside code spans and paths do not count. */
function sendsReaderThere(sentence: string, block: Block, path: string): boolean {
  if (MAY_BE_ABSENT.test(block.text)) return false;
  const words = replaceCodeSpans(sentence, (span) => (span.includes(path) ? path : 'it'));
  const [before = '', after = ''] = words.split(path);
  const nearby = `${before.slice(-REACH.before)}it${after.slice(0, REACH.after)}`;
  return (
    TO_BE_READ.test(nearby) && !MEANT_TO_BE_LOCAL.test(words.replaceAll(path, 'it').replace(/(?<!\S)[^\s/]*\/\S*/g, ''))
  );
}

function inHomeFolder({ path, document }: InstructionFile): Observation[] {
  const blocks = document.blocks().filter((block) => isText(block) && /~|HOME|[Uu]sers|home/.test(block.text));
  return blocks.flatMap((block) =>
    sentencesOf(block).flatMap(({ text, line }) => {
      const target = text
        .match(HOME_PATH)
        ?.map((found) => found.replace(/[.,;:]$/, ''))
        .find((found) => KNOWLEDGE.test(found) && !NAMED_AS_LOCAL.test(nameOf(found)));
      if (target === undefined || !sendsReaderThere(text, block, target)) return [];
      if (/personal|individual|preferences/i.test(block.heading?.title ?? '')) return [];
      const problem = `This sends agents to ${code(target)}, which exists on one machine only.`;
      const why = 'Teammates, CI and cloud sessions do not have it.';
      return { kind: 'home', subject: target, path, line, problem, why, fix: FIX };
    }),
  );
}

function committedLocal({ path }: InstructionFile): Observation[] {
  if (nameOf(path) !== 'CLAUDE.local.md') return [];
  const problem = 'This file is meant for one person and one machine, and committed it loads for everyone.';
  const fix = 'Move what the team needs to `CLAUDE.md`, then untrack and ignore this file.';
  return [{ kind: 'committed-local', path, problem, fix }];
}

function inIgnoredFiles(commit: Pick<CommitModel, 'references' | 'instructions' | 'isIgnored'>): Observation[] {
  const { references, instructions, isIgnored } = commit;
  // A tool makes these again on each machine. It installs ignored skills, like packages.
  const isKnowledge = (path: string): boolean =>
    isProse(path) &&
    !/\.local\.|(^|\/)(node_modules|dist|build|target|te?mp|skills|([\w.]+[-_])?out(put)?)\//.test(path);
  const mentioned = references
    .filter(
      ({ file, mention, mentionedIn, target }) =>
        !target &&
        file.role !== 'skill' &&
        file.role !== 'command' &&
        isKnowledge(mention.path) &&
        !/[<{*]/.test(mention.path) &&
        sendsReaderThere(mention.snippet.sentence, mention.snippet.block, mention.path) &&
        !isSaidToBeElsewhere(mention.snippet) &&
        possiblePathsOf(mention, mentionedIn).some(isIgnored),
    )
    .map(({ file, mention }) => ({ path: file.path, line: mention.snippet.line, subject: mention.path }));
  const imported = instructions.sessions
    .flatMap((session) => session.importProblems)
    .filter(({ outcome, path }) => outcome === 'missing' && instructions.files.has(path))
    .filter(({ target }) => isKnowledge(target) && !NAMED_AS_LOCAL.test(target) && isIgnored(target))
    .map(({ path, line, target }) => ({ path, line, subject: target }));
  return [...mentioned, ...imported].map((found) => ({
    ...found,
    kind: 'ignored',
    problem: `This sends agents to ${code(found.subject)}, which git ignores.`,
    why: 'A fresh clone does not have it.',
    fix: FIX,
  }));
}
