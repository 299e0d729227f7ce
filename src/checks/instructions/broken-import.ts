import type { Change } from '../../change/change.js';
import type { CommitModel } from '../../change/commit-model.js';
import { childOf, extensionOf, folderOf, isProse, relativeTo, resolveFrom } from '../../core/paths.js';
import { replaceOnLine } from '../../core/text/edits.js';
import { code } from '../../core/text/format.js';
import type { ImportFault, Session } from '../../instructions/loading/types.js';
import { isFileLike } from '../../instructions/references/path-mentions.js';
import type { Check, Observation } from '../common/check.js';
import { danglingLinks } from './dangling-links.js';

type Commit = Pick<CommitModel, 'instructions' | 'snapshot' | 'isIgnored'>;
type Renames = Pick<Change, 'base' | 'diff'>;
type Explanation = Pick<Observation, 'kind' | 'problem' | 'fix' | 'severity'> & { instead?: string };

export const brokenImport: Check = {
  id: 'broken-import',
  severity: 'warning',
  summary: 'An import or link that loads nothing',
  checkCommit: async (commit, change) => [
    ...commit.instructions.sessions.flatMap((session) =>
      session.importFaults.flatMap((fault) => importObservation(fault, session, commit, change)),
    ),
    ...(await danglingLinks(commit.snapshot, commit.isIgnored, change.config)),
  ],
};

function importObservation(fault: ImportFault, session: Session, commit: Commit, change: Renames): Observation[] {
  const { path, line, written } = fault;
  const importer = commit.instructions.files.get(path);
  // An `@` in imported code or data is a decorator or a package, and never meant as an import.
  if (!importer || (importer.role === 'import' && !isProse(path))) return [];
  const explanation = explain(fault, session.agent.name, commit, change);
  if (!explanation) return [];
  const { instead, ...rest } = explanation;
  const lines = importer.document.lines();
  const edits = instead === undefined ? [] : replaceOnLine(path, lines, line, `@${written}`, `@${instead}`);
  return [{ ...rest, subject: written, path, line, edits }];
}

function explain(fault: ImportFault, agent: string, commit: Commit, change: Renames): Explanation | undefined {
  const name = code(`@${fault.written}`);
  switch (fault.outcome) {
    case 'missing': {
      const explanation = explainMissing(fault, agent, commit, change);
      return explanation && commit.isIgnored(fault.target) ? undefined : explanation;
    }
    case 'folder':
      if (!/^\.{1,2}\/|\/$/.test(fault.written)) return undefined;
      return {
        kind: 'folder',
        problem: `${name} is a folder, and ${agent} imports only files.`,
        fix: 'Import each file that every session needs, or drop the `@`.',
      };
    case 'extension':
      return {
        kind: 'extension',
        problem: `${name} loads nothing: ${agent} skips ${code(`.${extensionOf(fault.target)}`)} files.`,
        fix: 'Move the text to a `.md` file, or drop the `@` and tell the agent when to read the file.',
      };
    case 'too-deep':
      return {
        kind: 'too-deep',
        problem: `${name} loads nothing: it is one import deeper than ${agent} follows.`,
        fix: 'Import it from the entry file.',
      };
    case 'fragile':
      return {
        kind: 'fragile',
        problem: `${name} loads on current ${agent}, but version 2.1.285 takes the punctuation for part of the name and loads nothing.`,
        fix: 'Put a space after the path, or give the import a line of its own.',
      };
  }
}

function explainMissing(
  { path, written, target }: ImportFault,
  agent: string,
  { snapshot: { tree } }: Commit,
  { base, diff }: Renames,
): Explanation | undefined {
  const name = code(`@${written}`);
  const folder = folderOf(path);
  const missing = (fix: string, instead?: string): Explanation => ({
    kind: 'missing',
    severity: 'error',
    problem: `${name} loads nothing in ${agent}: ${code(target)} does not exist.`,
    fix,
    instead,
  });
  const importOf = (file: string): Explanation => {
    const instead = relativeTo(folder, file).replaceAll(' ', '\\ ') + (/[.,:;!?)]*$/.exec(written)?.[0] ?? '');
    return missing(`Write ${code(`@${instead}`)}. An import is relative to the file that holds it.`, instead);
  };

  if (base.snapshot.tree.isFile(target)) {
    const moved = diff.newPath(target);
    return moved === undefined ? missing('Restore the file, or remove the import.') : importOf(moved);
  }
  const trimmed = /^.*?\.[a-z]{2,5}(?![\w/-]|\.\w)/i.exec(target)?.[0];
  if (trimmed !== undefined && trimmed !== target) {
    if (!tree.isFile(trimmed))
      return isProse(trimmed) && !isExample(written) ? missing('Add the file, or remove the import.') : undefined;
    const problem = `${name} loads nothing: ${agent} takes what follows the name for part of the path.`;
    return { kind: 'trailing', problem, fix: 'Put a space after the path.' };
  }
  if (target.includes('*')) {
    const problem = `${name} loads nothing: an import cannot be a glob.`;
    return isProse(target) ? { kind: 'glob', problem, fix: 'Import each file by name.' } : undefined;
  }
  const longer = tree
    .children(folderOf(target))
    .find(
      (file) =>
        tree.isFile(file) && (file.startsWith(`${target} `) || (isProse(file) && file.startsWith(`${target}.`))),
    );
  if (longer !== undefined && (written.includes('/') || /^[A-Z]{4}/.test(written))) {
    return missing(
      `Write ${code(`@${relativeTo(folder, longer).replaceAll(' ', '\\ ')}`)}, with its extension and with a backslash before each space.`,
    );
  }
  if (!isFileLike(target) || isExample(written)) return undefined;
  const meant =
    tree.inAnyCase(target) ??
    [resolveFrom('.', written.replace(/[.,:;!?)]+$/, ''))].find((file) => file !== undefined && tree.isFile(file));
  if (meant !== undefined) return importOf(meant);
  const isPathShaped =
    isProse(target) ||
    /^\.{1,2}\//.test(written) ||
    (/\.(txt|json|ya?ml|toml)$/.test(target) && !written.includes('/')) ||
    tree.isFolder(childOf(folder, written.split('/')[0] ?? ''));
  return isPathShaped ? missing('Add the file, or remove the import.') : undefined;
}

function isExample(written: string): boolean {
  return /[<>{}$…]|\.\.\.|(^|\/)(path\/to|foo|filename|file)\b/.test(written);
}
