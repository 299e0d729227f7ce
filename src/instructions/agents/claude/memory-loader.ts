import { LIMITS } from '../../../core/limits.js';
import { memo } from '../../../core/memo.js';
import { folderOf, isInside, resolveFrom } from '../../../core/paths.js';
import type { OpenFile, Snapshot } from '../../../core/snapshot/snapshot.js';
import { number } from '../../../core/text/format.js';
import { loadedFile } from '../../loading/find-files.js';
import { whyNoFile, type Import } from '../../loading/imports.js';
import { withoutComments } from '../../loading/sent-text.js';
import type { ImportFault, ImportOutcome, LoadedFile, LoadLimit, ScopeFault } from '../../loading/types.js';
import { importsOf, isImportable } from './import-syntax.js';
import { scopeFaultOf, scopeOf } from './rule-scope.js';
import type { ClaudeSettings } from './settings.js';

export const IMPORT_HOPS = 4;
const MAX_FILE_BYTES = 4_194_304;

/** How the walk came to a file. */
interface Arrival {
  role: 'entry' | 'rule' | 'import';
  /** Set below the working folder: the folder whose files bring this one in. */
  nestedIn: string | undefined;
  /** Whether the chain began at a rule. Only then does `paths:` count. */
  fromRule: boolean;
  hops: number;
  importedBy?: string;
}

export function importTarget(file: OpenFile, { relative }: Import): string | undefined {
  return relative.startsWith('~') ? undefined : resolveFrom(folderOf(file.path), relative);
}

/** In a monorepo every folder's session has the root's rules, and they can share one object for each. */
const startRule = memo((file: OpenFile) =>
  loadedFile(file, 'rule', 'start', 'rule without paths', withoutComments(file.document)),
);

/** Follows Claude Code through its files: depth first, and each file once. */
export class MemoryLoader {
  readonly files: LoadedFile[] = [];
  readonly importFaults: ImportFault[] = [];
  readonly scopeFaults: ScopeFault[] = [];
  overflowAt: string | undefined;
  private readonly visited = new Set<string>();

  constructor(
    private readonly snapshot: Snapshot,
    private readonly cwd: string,
    private readonly settings: ClaudeSettings,
  ) {}

  /** Returns whether the file has anything to send. */
  async addEntry(path: string, nestedIn?: string): Promise<boolean> {
    const file = await this.snapshot.open(path);
    if (!file || this.isExcluded(file)) return false;
    await this.visit(file, { role: 'entry', nestedIn, fromRule: false, hops: 0 });
    return file.document.size <= MAX_FILE_BYTES && !withoutComments(file.document).isBlank();
  }

  async addRule(path: string, nestedIn?: string): Promise<void> {
    const file = await this.snapshot.open(path);
    if (!file?.path.endsWith('.md') || (file.path !== path && !isInside(file.path, this.cwd))) return;
    await this.visit(file, { role: 'rule', nestedIn, fromRule: true, hops: 0 });
  }

  private isExcluded(file: OpenFile): boolean {
    return this.settings.isExcluded(file.via) || this.settings.isExcluded(file.path);
  }

  private async visit(file: OpenFile, arrival: Arrival): Promise<void> {
    if (this.visited.has(file.path) || this.isExcluded(file)) return;
    if (arrival.role === 'import' && this.visited.size >= LIMITS.filesPerSession) {
      this.overflowAt ??= arrival.importedBy;
      return;
    }
    this.visited.add(file.path);
    const sent = withoutComments(file.document);
    if (file.document.size > MAX_FILE_BYTES) {
      const limit = {
        keptCharacters: 0,
        description: '4 MiB a file',
        usedShare: file.document.size / MAX_FILE_BYTES,
      };
      this.files.push({ ...loadedFile(file, arrival.role, 'never', 'over 4 MiB, so skipped whole', sent), limit });
      return;
    }
    if (sent.isBlank()) return;
    this.files.push(this.place(file, arrival));
    for (const item of importsOf(file.document)) await this.follow(file, item, arrival);
  }

  private place(file: OpenFile, { role, nestedIn, fromRule, importedBy }: Arrival): LoadedFile {
    const sent = withoutComments(file.document);
    const scope = fromRule ? scopeOf(file.document) : undefined;
    const fault = role === 'rule' && !scope ? scopeFaultOf(file) : undefined;
    if (fault) this.scopeFaults.push(fault);
    if (!scope && nestedIn === undefined) {
      return role === 'rule'
        ? startRule(file)
        : { ...loadedFile(file, role, 'start', role === 'entry' ? 'entry file' : 'imported', sent), importedBy };
    }
    const keptCharacters = this.settings.onDemandLimit;
    const description = `${number(keptCharacters)} characters a file`;
    const limit: LoadLimit = { keptCharacters, description, usedShare: sent.characters / keptCharacters };
    if (role !== 'entry') limit.caveat = 'For this kind of file the cut is documented, but was not observed.';
    const reason = scope ? `for ${scope.globs.join(', ')}` : `for work in ${nestedIn ?? '.'}/`;
    return { ...loadedFile(file, role, 'on-demand', reason, sent), importedBy, scope, limit };
  }

  private async follow(file: OpenFile, item: Import, arrival: Arrival): Promise<void> {
    const target = importTarget(file, item);
    // Anything outside the working folder waits for a person's approval.
    if (target === undefined || !isInside(target, this.cwd)) return;
    const obstacle = await this.obstacleTo(target, arrival);
    const hasPunctuation = /^[^#]*[.,:;!?)\]}]$/.test(item.written) && !item.written.endsWith(item.relative);
    const outcome = obstacle ?? (hasPunctuation ? 'fragile' : 'no-fault');
    if (outcome !== 'no-fault')
      this.importFaults.push({ path: file.path, line: item.line, written: item.written, target, outcome });
    if (obstacle) return;
    const imported = await this.snapshot.open(target);
    if (imported)
      await this.visit(imported, { ...arrival, role: 'import', hops: arrival.hops + 1, importedBy: file.path });
  }

  /** What keeps an import from loading, if anything does. */
  private async obstacleTo(target: string, { hops }: Arrival): Promise<ImportOutcome | 'no-fault' | undefined> {
    const resolution = await this.snapshot.resolve(target);
    if ('fault' in resolution || !this.snapshot.tree.isFile(resolution.path))
      return (await whyNoFile(this.snapshot, target)) ?? 'no-fault';
    if (!isImportable(target)) return 'extension';
    if (!isInside(resolution.path, this.cwd)) return 'no-fault';
    if (hops < IMPORT_HOPS) return undefined;
    return this.visited.has(resolution.path) ? 'no-fault' : 'too-deep';
  }
}
