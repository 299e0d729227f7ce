import { LIMITS } from '../../../core/limits.js';
import { memo } from '../../../core/memo.js';
import { folderOf, isInside, resolveFrom } from '../../../core/paths.js';
import type { OpenFile } from '../../../core/snapshot/snapshot.js';
import { formatNumber } from '../../../core/text/format.js';
import { whyNotAFile } from '../../loading/imports.js';
import { loadedFile } from '../../loading/loaded-file.js';
import type { ReadableFiles } from '../../loading/readable-files.js';
import { withoutComments } from '../../loading/sent-text.js';
import type { ImportProblem, LoadedFile, LoadLimit, ScopeProblem } from '../../loading/types.js';
import { importsOf, isImportable, type ClaudeImport } from './import-syntax.js';
import { scopeProblemOf, scopeOf } from './rule-scope.js';
import type { ClaudeSettings } from './settings.js';

export const MAX_IMPORT_HOPS = 4;
const MAX_FILE_BYTES = 4 * 1024 * 1024;

/** How the loader reached a file. */
interface Route {
  role: 'entry' | 'rule' | 'import';
  /** If the entry file or rule that led here is below the working folder, its folder. Such files load on demand. */
  nestedIn: string | undefined;
  /** Whether this is a rule, or imported from one. Only then does `paths:` in its front matter count. */
  fromRule: boolean;
  hops: number;
  importedBy?: string;
}

/** Undefined for a path outside the repository. In a linked file, imports resolve from the real file's folder. */
export function importTarget(file: OpenFile, { relative }: ClaudeImport): string | undefined {
  return relative.startsWith('~') ? undefined : resolveFrom(folderOf(file.path), relative);
}

/** Cached to save memory: in a monorepo, the session of every folder holds all of the root's rules. */
const unscopedRule = memo((file: OpenFile) =>
  loadedFile(file, 'rule', 'start', 'rule without paths', withoutComments(file.document)),
);

/** Collects what Claude Code calls memory: entry files, rules and their imports, depth first and each file once. */
export class MemoryLoader {
  readonly files: LoadedFile[] = [];
  readonly importProblems: ImportProblem[] = [];
  readonly scopeProblems: ScopeProblem[] = [];
  stoppedImportsAt: string | undefined;
  private readonly visited = new Set<string>();

  constructor(
    private readonly snapshot: ReadableFiles,
    private readonly cwd: string,
    private readonly settings: ClaudeSettings,
  ) {}

  /** Returns whether the file exists and has any text to send. */
  async addEntry(path: string, nestedIn?: string): Promise<boolean> {
    const file = await this.snapshot.open(path);
    if (!file || this.settings.isExcluded(file)) return false;
    await this.visit(file, { role: 'entry', nestedIn, fromRule: false, hops: 0 });
    return file.document.size <= MAX_FILE_BYTES && !isEmpty(file);
  }

  async addRule(path: string, nestedIn?: string): Promise<void> {
    const file = await this.snapshot.open(path);
    // A link counts as a rule only if it leads to a `.md` file inside the working folder.
    if (!file?.path.endsWith('.md') || (file.path !== path && !isInside(file.path, this.cwd))) return;
    await this.visit(file, { role: 'rule', nestedIn, fromRule: true, hops: 0 });
  }

  private async visit(file: OpenFile, route: Route): Promise<void> {
    if (this.visited.has(file.path) || this.settings.isExcluded(file)) return;
    if (route.role === 'import' && this.visited.size >= LIMITS.filesPerSession) {
      this.stoppedImportsAt ??= route.importedBy;
      return;
    }
    this.visited.add(file.path);
    const sent = withoutComments(file.document);
    const usedShare = file.document.size / MAX_FILE_BYTES;
    if (usedShare > 1) {
      const limit = {
        size: MAX_FILE_BYTES,
        countsBytes: true,
        keptCharacters: 0,
        description: '4 MiB a file',
        usedShare,
      };
      this.files.push({ ...loadedFile(file, route.role, 'never', 'over 4 MiB, so skipped whole', sent), limit });
      return;
    }
    if (isEmpty(file)) return;
    this.files.push(this.load(file, route));
    for (const item of importsOf(file.document)) await this.follow(file, item, route);
  }

  private load(file: OpenFile, { role, nestedIn, fromRule, importedBy }: Route): LoadedFile {
    const sent = withoutComments(file.document);
    const scope = fromRule ? scopeOf(file.document) : undefined;
    const problem = role === 'rule' && !scope ? scopeProblemOf(file) : undefined;
    if (problem) this.scopeProblems.push(problem);
    if (!scope && nestedIn === undefined) {
      if (role === 'rule') return unscopedRule(file);
      return { ...loadedFile(file, role, 'start', role === 'entry' ? 'entry file' : 'imported', sent), importedBy };
    }
    const size = this.settings.onDemandLimit;
    const description = `${formatNumber(size)} characters a file`;
    const limit: LoadLimit = { size, keptCharacters: size, description, usedShare: sent.characters / size };
    if (role !== 'entry') limit.caveat = 'For this kind of file the cut is documented, but was not observed.';
    const reason = scope ? `for ${scope.globs.join(', ')}` : `for work in ${nestedIn ?? '.'}/`;
    return { ...loadedFile(file, role, 'on-demand', reason, sent), importedBy, scope, limit };
  }

  private async follow(file: OpenFile, item: ClaudeImport, route: Route): Promise<void> {
    const target = importTarget(file, item);
    // Claude Code asks a person before it imports anything from outside the working folder, so we count none of that.
    if (target === undefined || !isInside(target, this.cwd)) return;
    const report = (outcome: ImportProblem['outcome'] | undefined): void => {
      if (outcome)
        this.importProblems.push({ path: file.path, line: item.line, written: item.written, target, outcome });
    };
    const real = await this.snapshot.resolve(target);
    if ('problem' in real || !this.snapshot.tree.isFile(real.path))
      return void report(await whyNotAFile(this.snapshot, target));
    if (!isImportable(target)) return void report('extension');
    if (!isInside(real.path, this.cwd)) return;
    if (route.hops >= MAX_IMPORT_HOPS) return void report(this.visited.has(real.path) ? undefined : 'too-deep');
    const wasPunctuationTrimmed = /^[^#]*[.,:;!?)\]}]$/.test(item.written) && !item.written.endsWith(item.relative);
    if (wasPunctuationTrimmed) report('fragile');
    const imported = await this.snapshot.open(target);
    if (imported) await this.visit(imported, { ...route, role: 'import', hops: route.hops + 1, importedBy: file.path });
  }
}

/** A file that we did not read has no text either, but the agent loads it all the same. */
function isEmpty({ document }: OpenFile): boolean {
  return document.problem !== 'too-large' && withoutComments(document).isBlank();
}
