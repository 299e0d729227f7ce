import type { Change } from '../../change/change.js';
import type { CommitModel } from '../../change/commit-model.js';
import { flatMapAsync } from '../../core/collections.js';
import { childOf, extensionOf, folderOf, isProse, relativeTo, resolveFrom } from '../../core/paths.js';
import { renameOnLine } from '../../core/text/edits.js';
import { code } from '../../core/text/format.js';
import { blank, replaceCodeSpans } from '../../core/text/markdown.js';
import { folderGuidedBy, isForOtherProjects } from '../../instructions/instruction-files.js';
import type { ImportProblem, Session } from '../../instructions/loading/types.js';
import { isFileLike } from '../../instructions/references/path-mentions.js';
import type { Check, Observation } from '../common/check.js';
import { causeOfLoss } from '../common/path-causes.js';
import { danglingLinks } from './dangling-links.js';
import { inertImports } from './inert-imports.js';
import { servesAsPointer, standsAlone } from './serves-as-pointer.js';

type Commit = Pick<CommitModel, 'instructions' | 'snapshot' | 'isIgnored'>;
type Renames = Pick<Change, 'base' | 'head' | 'diff'>;
/** `corrected` is the path to write after the `@`, where that is certain. */
type Explanation = Pick<Observation, 'kind' | 'problem' | 'fix' | 'severity' | 'sharedCause'> & { corrected?: string };

const DATA_FILE = /\.(txt|json|ya?ml|toml)$/;

export const brokenImport: Check = {
  id: 'broken-import',
  severity: 'warning',
  summary: 'An import or link that loads nothing',
  checkCommit: async (commit, change) => [
    ...(await flatMapAsync(commit.instructions.sessions, (session) =>
      flatMapAsync(session.importProblems, (broken) => importObservation(broken, session, commit, change)),
    )),
    ...(await inertImports(commit, change.config)),
    ...(await danglingLinks(commit.snapshot, change.config)),
  ],
};

async function importObservation(
  broken: ImportProblem,
  session: Session,
  commit: Commit,
  change: Renames & Pick<Change, 'config'>,
): Promise<Observation[]> {
  const { path, line, written, outcome, target } = broken;
  const importer = commit.instructions.files.get(path);
  // An `@` in imported code or data is a decorator or a package, and never meant as an import.
  if (!importer || (importer.role === 'import' && !isProse(path))) return [];
  // A template's imports are for the project that is made from it.
  if (isForOtherProjects(importer)) return [];
  const lines = importer.document.lines();
  const lineText = lines[line - 1] ?? '';
  // Among other words, a folder is only named as a place to look.
  if (outcome === 'folder' && !standsAlone(lineText)) return [];
  const context = { snapshot: commit.snapshot, config: change.config };
  if (outcome === 'extension' && (await servesAsPointer(lineText, target, session, context))) return [];
  const explanation = explain(broken, session.agent.name, commit, change);
  if (!explanation) return [];
  const { corrected, ...rest } = explanation;
  const edits = corrected === undefined ? [] : renameOnLine(path, lines, line, `@${written}`, `@${corrected}`);
  return [{ ...rest, subject: written, path, line, edits, isCertain: true }];
}

function explain(broken: ImportProblem, agent: string, commit: Commit, change: Renames): Explanation | undefined {
  const name = code(`@${broken.written}`);
  switch (broken.outcome) {
    case 'missing': {
      const explanation = explainMissing(broken, agent, commit, change);
      return explanation && commit.isIgnored(broken.target) ? undefined : explanation;
    }
    case 'folder':
      // Without a `./` or a final slash, `@docs` is as likely to be a handle or a package scope.
      if (!/^\.{1,2}\/|\/$/.test(broken.written)) return undefined;
      return {
        kind: 'folder',
        problem: `${name} is a folder, and ${agent} imports only files.`,
        fix: 'Import each file that every session needs, or drop the `@`.',
      };
    case 'extension':
      return {
        kind: 'extension',
        problem: `${name} loads nothing: ${agent} skips ${code(`.${extensionOf(broken.target)}`)} files.`,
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
        severity: 'notice',
        problem: `${name} loads on current ${agent}, but version 2.1.285 takes the punctuation for part of the name and loads nothing.`,
        fix: 'Put a space after the path, or give the import a line of its own.',
      };
  }
}

/** Works out what the author meant. Undefined if the `@` may not have been meant as an import at all. */
function explainMissing(
  { path, line, written, target }: ImportProblem,
  agent: string,
  { snapshot: { tree }, instructions }: Commit,
  { base, head, diff }: Renames,
): Explanation | undefined {
  const name = code(`@${written}`);
  const folder = folderOf(path);
  const lineText = instructions.files.get(path)?.document.lines()[line - 1] ?? '';
  const withoutPunctuation = written.replace(/[.,:;!?)]+$/, '');
  const missing = (fix: string, corrected?: string): Explanation => ({
    kind: 'missing',
    severity: 'error',
    problem: `${name} loads nothing in ${agent}: ${code(target)} does not exist.`,
    fix,
    corrected,
  });
  const asImport = (file: string): string => relativeTo(folder, file).replaceAll(' ', '\\ ');
  // In the middle of a sentence, `@acme/ui/README.md` may be a file of a package or of another repository.
  const isAmongWords = !standsAlone(lineText);
  const startsHere = tree.has(resolveFrom(folder, written.split('/')[0] ?? '') ?? '.');
  const isForeignPath = !startsHere && written.split('/').length > 2;
  // And a bare name may mean the file of that name in another folder, as in a nested file that gets installed beside it.
  const hasNamesake = tree.named(withoutPunctuation).length > 0;
  const isNested = instructions.files.get(path)?.role === 'entry' && folderGuidedBy(path) !== '.';
  const mayBeForeign = isAmongWords ? isForeignPath || hasNamesake : isNested && hasNamesake;
  const neverExisted: Explanation = {
    ...missing('Add the file, or remove the import.'),
    severity: mayBeForeign ? 'warning' : 'error',
  };
  const shouldBe = (file: string): Explanation => {
    const corrected = asImport(file) + written.slice(withoutPunctuation.length);
    const fix = `Write ${code(`@${corrected}`)}. An import is relative to the file that holds it.`;
    // Nothing is lost if every session of this agent has that file anyway.
    const loads = instructions.files.get(file)?.loads ?? [];
    const isLoaded = loads.some(
      (load) => load.session.agent.name === agent && load.session.cwd === '.' && load.file.when === 'start',
    );
    return { ...missing(fix, corrected), severity: isNested && isLoaded ? 'warning' : 'error' };
  };

  // The file that holds the import may have moved too.
  const fromOldPlace = resolveFrom(folderOf(diff.oldPath(path)), relativeTo(folder, target));
  const old = [target, fromOldPlace].find((file) => file !== undefined && base.snapshot.tree.isFile(file));
  if (old !== undefined) {
    if (old !== target && tree.isFile(old)) return shouldBe(old);
    const moved = diff.newPath(old);
    const explanation = moved === undefined ? missing('Restore the file, or remove the import.') : shouldBe(moved);
    return { ...explanation, sharedCause: causeOfLoss(old, moved, { base, head }) };
  }
  // Claude Code searches code spans in a list item, but what stands there is an example.
  if (!replaceCodeSpans(lineText, blank).includes(`@${written}`)) return undefined;
  // Something may be stuck to the name, as in `@docs/style.md:4`.
  const upToExtension = /^.*?\.[a-z]{2,5}(?![\w/-]|\.\w)/i.exec(target)?.[0];
  if (upToExtension !== undefined && upToExtension !== target) {
    if (!tree.isFile(upToExtension)) return isProse(upToExtension) && !isExample(written) ? neverExisted : undefined;
    // Among other words, code is only named as a place to look.
    if (isAmongWords && !isProseOrData(upToExtension)) return undefined;
    const problem = `${name} loads nothing: ${agent} takes what follows the name for part of the path.`;
    return { kind: 'trailing', problem, fix: 'Put a space after the path.' };
  }
  if (target.includes('*')) {
    const problem = `${name} loads nothing: an import cannot be a glob.`;
    return isProse(target) ? { kind: 'glob', problem, fix: 'Import each file by name.' } : undefined;
  }
  // The path may stop short: at a space in the name of a file or folder, or before the extension, as in `@README`.
  const siblings = tree.children(folderOf(target));
  const spaced = siblings.filter((other) => other.startsWith(`${target} `));
  const spelledOut = [...spaced, ...spaced.flatMap((other) => tree.filesUnder(other))].find(
    (file) => tree.isFile(file) && lineText.includes(`@${written}${file.slice(target.length)}`),
  );
  const guessed = [...spaced, ...siblings.filter((file) => isProse(file) && file.startsWith(`${target}.`))];
  const isPathLike = written.includes('/') || /^[A-Z]{4}/.test(written);
  const longer = spelledOut ?? guessed.find((file) => isPathLike && tree.isFile(file));
  if (longer !== undefined) {
    return missing(`Write ${code(`@${asImport(longer)}`)}, with its extension and with a backslash before each space.`);
  }
  if (!isFileLike(target) || isExample(written)) return undefined;
  const fromRoot = resolveFrom('.', withoutPunctuation);
  const isAtRoot = fromRoot !== undefined && tree.isFile(fromRoot);
  // "See @src/types.py" says where to look, and an agent finds it there. Importing the code would only cost tokens.
  // So it does in a page that was written for people too, and is only imported.
  const isPointer = isAtRoot && isAmongWords;
  if (isPointer && (!isProseOrData(withoutPunctuation) || instructions.files.get(path)?.role === 'import'))
    return undefined;
  const meant = tree.inAnyCase(target.replaceAll('%20', ' ')) ?? (isAtRoot ? fromRoot : undefined);
  if (meant !== undefined) return isPointer ? { ...shouldBe(meant), severity: 'warning' } : shouldBe(meant);
  const isPathShaped =
    isProse(target) ||
    /^\.{1,2}\//.test(written) ||
    (DATA_FILE.test(target) && !written.includes('/')) ||
    tree.isFolder(childOf(folder, written.split('/')[0] ?? ''));
  return isPathShaped ? neverExisted : undefined;
}

const isProseOrData = (path: string): boolean => isProse(path) || DATA_FILE.test(path);

function isExample(written: string): boolean {
  return /[<>{}$…]|\.\.\.|(^|\/)(path\/to|foo|filename|file)\b/.test(written);
}
