import { flatMapAsync, unique } from '../../../core/collections.js';
import { getOrSet, memo } from '../../../core/memo.js';
import { childOf, folderOf, foldersDownTo, isInside } from '../../../core/paths.js';
import type { Snapshot } from '../../../core/snapshot/snapshot.js';
import { foldersBelow, foldersWith } from '../../loading/find-files.js';
import { readImportsAhead } from '../../loading/imports.js';
import type { Agent, LoadRequest } from '../../loading/types.js';
import { importsOf, isImportable } from './import-syntax.js';
import { loadListing } from './listing.js';
import { IMPORT_HOPS, importTarget, MemoryLoader } from './memory-loader.js';
import { scopeOf } from './rule-scope.js';
import { readSettings } from './settings.js';

const OWN_ENTRIES = ['CLAUDE.md', '.claude/CLAUDE.md'];
const LOCAL_ENTRY = 'CLAUDE.local.md';
const FALLBACK_ENTRIES = ['AGENTS.md', '.claude/AGENTS.md'];

export const claude: Agent = {
  id: 'claude',
  name: 'Claude Code',
  observedVersion: '2.1.358',
  signsOfUse: (tree) => tree.named('CLAUDE.md', LOCAL_ENTRY, '.claude', 'AGENTS.md'),
  startFolders,
  async load(request) {
    const { snapshot, cwd, includeLater } = request;
    const chain = foldersDownTo(cwd);
    const nested = foldersBelow(request, () => startFolders(snapshot));
    const [settings, listing] = await Promise.all([
      readSettings(snapshot, cwd),
      flatMapAsync(includeLater ? [...chain, ...nested] : [], (folder) =>
        loadListing(snapshot, folder, !chain.includes(folder)),
      ),
      readAhead(request, [...chain, ...nested]),
    ]);

    const walk = new MemoryLoader(snapshot, cwd, settings);
    const addOwnFiles = async (folder: string, nestedIn?: string): Promise<boolean> => {
      const sends: boolean[] = [];
      for (const name of OWN_ENTRIES) sends.push(await walk.addEntry(childOf(folder, name), nestedIn));
      for (const rule of await rulesIn(request, folder)) await walk.addRule(rule, nestedIn);
      sends.push(await walk.addEntry(childOf(folder, LOCAL_ENTRY), nestedIn));
      return sends.includes(true);
    };
    const addFallback = async (folder: string, nestedIn?: string): Promise<void> => {
      for (const name of FALLBACK_ENTRIES) await walk.addEntry(childOf(folder, name), nestedIn);
    };

    // One CLAUDE.md with any text, at or above the working folder, turns AGENTS.md off everywhere.
    let hasOwnEntry = false;
    for (const folder of chain) hasOwnEntry = (await addOwnFiles(folder)) || hasOwnEntry;
    if (!hasOwnEntry) for (const folder of chain) await addFallback(folder);
    for (const folder of nested) {
      if (!(await addOwnFiles(folder, folder)) && !hasOwnEntry) await addFallback(folder, folder);
    }

    const { files, importFaults, scopeFaults, overflowAt } = walk;
    return { files: [...files, ...listing], importFaults, scopeFaults, overflowAt, invalidSettings: settings.invalid };
  },
};

function startFolders(snapshot: Snapshot): string[] {
  const holders = foldersWith(snapshot, 'CLAUDE.md', LOCAL_ENTRY, 'AGENTS.md', '.claude');
  return unique(holders.map((folder) => (/(^|\/)\.claude$/.test(folder) ? folderOf(folder) : folder)));
}

const rulesByFolder = memo((_snapshot: Snapshot) => new Map<string, Promise<string[]>>());

/** Every folder's session goes through the root's rules, so those that add nothing at start are left out early. */
function rulesIn({ snapshot, includeLater }: LoadRequest, folder: string): Promise<string[]> {
  return getOrSet(rulesByFolder(snapshot), `${String(includeLater)} ${folder}`, async () => {
    const paths = (await snapshot.walk(childOf(folder, '.claude/rules'))).filter((path) => path.endsWith('.md'));
    if (includeLater) return paths;
    const rules = await snapshot.openAll(paths);
    return rules.filter(({ document }) => !scopeOf(document) || importsOf(document).length > 0).map((rule) => rule.via);
  });
}

async function readAhead(request: LoadRequest, places: string[]): Promise<void> {
  const { snapshot, cwd } = request;
  const names = [...OWN_ENTRIES, LOCAL_ENTRY, ...FALLBACK_ENTRIES];
  const roots = await flatMapAsync(places, async (folder) => [
    ...names.map((name) => childOf(folder, name)),
    ...(await rulesIn(request, folder)),
  ]);
  await readImportsAhead(snapshot, roots, IMPORT_HOPS, (file) =>
    importsOf(file.document)
      .flatMap((item) => importTarget(file, item) ?? [])
      .filter((target) => isImportable(target) && isInside(target, cwd)),
  );
}
