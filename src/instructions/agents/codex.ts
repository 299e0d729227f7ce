import { childOf, folderOf, foldersDownTo, nameOf } from '../../core/paths.js';
import type { OpenFile } from '../../core/snapshot/snapshot.js';
import { number } from '../../core/text/format.js';
import { readToml } from '../../core/text/settings.js';
import { describedFile, foldersWith, loadedFile, skillFiles } from '../loading/find-files.js';
import type { Agent, LoadedFile, LoadLimit } from '../loading/types.js';

const ENTRIES = ['AGENTS.override.md', 'AGENTS.md'];
const CHAIN_BYTES = 32_768;

export const codex: Agent = {
  id: 'codex',
  name: 'Codex',
  observedVersion: '0.177.3',
  signsOfUse: (tree) => tree.named(...ENTRIES),
  startFolders: (snapshot) => foldersWith(snapshot, ...ENTRIES),
  async load({ snapshot, cwd, includeLater }) {
    const [chain, config, skills] = await Promise.all([
      Promise.all(foldersDownTo(cwd).map((folder) => snapshot.openAll(ENTRIES.map((name) => childOf(folder, name))))),
      snapshot.open('.codex/config.toml'),
      skillFiles(snapshot, includeLater ? ['.agents/skills', '.codex/skills'] : []),
    ]);
    const settings = readToml(config?.document);
    // An override hides AGENTS.md even when it is empty.
    const entries = chain.flatMap(([first]) => first ?? []).filter(hasText);
    return {
      files: [
        ...spendBudget(entries, Number(settings?.project_doc_max_bytes ?? 0)),
        ...skills.map((file) => describedFile(file, 'skill', `${nameOf(folderOf(file.via))} ${file.via}`)),
      ],
      invalidSettings: config && !settings ? [config.path] : [],
    };
  },
};

function hasText({ document }: OpenFile): boolean {
  return document.fault === 'too-large' || document.text().trim() !== '';
}

/** The whole chain shares one budget, spent from the root down, so the most specific file loses. */
function spendBudget(entries: OpenFile[], trustedBytes: number): LoadedFile[] {
  let spent = 0;
  return entries.map((file) => {
    const left = Math.max(CHAIN_BYTES - spent, 0);
    spent += file.document.size;
    const entry =
      left === 0
        ? loadedFile(file, 'entry', 'never', 'past the 32 KiB budget')
        : loadedFile(file, 'entry', 'start', 'entry file');
    const keptCharacters =
      spent <= CHAIN_BYTES
        ? entry.sent.characters
        : file.document.bytes.toString('utf8', 0, left).replaceAll('\r\n', '\n').length;
    const limit: LoadLimit = {
      keptCharacters,
      description: `${number(CHAIN_BYTES)} bytes for all AGENTS.md files on the way to a folder`,
      usedShare: spent / CHAIN_BYTES,
      isShared: true,
    };
    if (spent <= trustedBytes)
      limit.caveat = '`.codex/config.toml` raises the limit, but only once a person has trusted the project.';
    return { ...entry, limit };
  });
}
