// What other agents load, and Codex does not.
import type { CommitModel } from '../../change/commit-model.js';
import type { Config } from '../../config/schema.js';
import { flatMapAsync } from '../../core/collections.js';
import { childOf, folderOf, isProse, resolveFrom } from '../../core/paths.js';
import type { Tree } from '../../core/snapshot/tree.js';
import { code, codeList } from '../../core/text/format.js';
import { importsOf } from '../../instructions/agents/claude/import-syntax.js';
import { isForOtherProjects, readableFiles, type Instructions } from '../../instructions/instruction-files.js';
import { startFiles } from '../../instructions/loading/session.js';
import type { LoadedFile } from '../../instructions/loading/types.js';
import type { Observation } from '../common/check.js';
import { pointsTo } from './pointers.js';
import { countWithoutSplits, missingFrom } from './statements.js';

type Commit = Pick<CommitModel, 'instructions' | 'snapshot'>;

const ASKS_TO_READ = /\b(read|see|follow|consult|open|load|refer)\b/i;

/** Whether the team surely uses Codex. An `AGENTS.md` alone may be there for any agent. */
export function usesCodex(tree: Tree, { agents }: Config): boolean {
  return agents ? agents.includes('codex') : tree.has('.codex');
}

/** Codex does not read `.claude/rules`. Scoped rules are not reported, since Codex has no equivalent for them. */
export function hiddenClaudeRules({ sessions, files }: Instructions): LoadedFile[] {
  const atRoot = (id: string): LoadedFile[] =>
    sessions.filter((session) => session.agent.id === id && session.cwd === '.').flatMap(startFiles);
  const seen = atRoot('codex');
  if (seen.length === 0 || seen.some(({ document }) => document.text().includes('.claude/rules'))) return [];
  // A rule that was meant to be scoped is left to `rule-scope`.
  const meantScoped = new Set(sessions.flatMap(({ scopeProblems }) => scopeProblems.map(({ path }) => path)));
  return atRoot('claude').filter(
    ({ role, path, document }) =>
      role === 'rule' &&
      !meantScoped.has(path) &&
      !files.get(path)?.generated &&
      !pointsTo(seen, path) &&
      missingFrom(seen, document).length > 0,
  );
}

/** Unless it `isSure` that the team uses Codex, only the first such rule is news. */
export function rulesHiddenFromCodex(instructions: Instructions, atBase: Instructions, isSure: boolean): Observation[] {
  const hidden = hiddenClaudeRules(instructions);
  if (hidden.length === 0) return [];
  // A file that this pull request adds is the one to name first.
  const paths = hidden
    .map(({ path }) => path)
    .sort((a, b) => Number(atBase.files.has(a)) - Number(atBase.files.has(b)));
  const problem = `Only Claude Code loads ${codeList(paths)}.`;
  const why = `Codex reads \`AGENTS.md\` alone, so the two agents follow different rules.`;
  const fix = 'Move what must hold for both to `AGENTS.md`, or say there that `.claude/rules/` is to be read too.';
  const measure = isSure ? countWithoutSplits(hidden, hiddenClaudeRules(atBase)) : 0;
  return [{ kind: 'rules', measure, problem, why, fix, listed: paths }];
}

/** Codex sends an `@path` as text. With no words that ask for the file to be read, nothing makes it do so. */
export function importsHiddenFromCodex({ instructions, snapshot: { tree } }: Commit, config: Config): Observation[] {
  if (!usesCodex(tree, config)) return [];
  return [...instructions.files.values()].flatMap((file) => {
    const { path, document, loads } = file;
    const load = loads.find(({ session, file: { role } }) => session.agent.id === 'codex' && role === 'entry');
    if (!load || isForOtherProjects(file)) return [];
    return importsOf(document).flatMap(({ line, written, relative }): Observation[] => {
      const target = resolveFrom(folderOf(path), relative);
      if (target === undefined || !isProse(target) || !tree.isFile(target)) return [];
      const blocks = document.blocks();
      const at = blocks.findLastIndex((block) => block.line <= line);
      const around = [
        blocks[at],
        blocks[at]?.leadIn ?? blocks.slice(0, at).findLast(({ text }) => !text.startsWith('@')),
      ];
      const isBare = /^\s*([-*+] )?@\S+\s*$/.test(document.lines()[line - 1] ?? '');
      if (!isBare || around.some((block) => ASKS_TO_READ.test(block?.text ?? ''))) return [];
      if (load.session.files.some((other) => other.path === target)) return [];
      if (
        pointsTo(
          startFiles(load.session).filter((other) => other.path !== path),
          target,
        )
      )
        return [];
      const problem = `Codex follows no imports, so it gets ${code(`@${written}`)} as text and never loads that file.`;
      const fix = 'Move the text into this file, or say in words when the file is to be read.';
      return [{ kind: 'import', subject: written, path, line, problem, fix }];
    });
  });
}

export function emptyOverrides({ instructions, snapshot }: Commit, config: Config): Promise<Observation[]> {
  const sessions = instructions.sessions.filter(
    ({ agent, cwd }) => agent.id === 'codex' && snapshot.tree.isFile(childOf(cwd, 'AGENTS.md')),
  );
  return flatMapAsync(sessions, async ({ cwd, files }) => {
    const path = childOf(cwd, 'AGENTS.override.md');
    const override = await readableFiles(snapshot, config).open(path);
    if (!override || files.some((file) => file.requestedPath === path)) return [];
    const problem = 'This override is empty, and still hides the `AGENTS.md` beside it from Codex.';
    return [{ kind: 'empty-override', path, problem, fix: 'Remove the file.' }];
  });
}
