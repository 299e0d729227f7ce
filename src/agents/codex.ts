import type { OpenFile } from '../snapshot/snapshot.js';
import { number } from '../text/phrases.js';
import { readToml } from '../text/settings.js';
import { chainTo, childOf, folderOf, nameOf } from '../util/paths.js';
import { described, foldersWith, loaded, skillFiles } from './discovery.js';
import type { Agent, Cut, LoadedFile } from './types.js';

const ENTRIES = ['AGENTS.override.md', 'AGENTS.md'];
const CHAIN_BYTES = 32_768;

export const codex: Agent = {
  id: 'codex',
  name: 'Codex',
  observed: '0.177.3',
  signs: (tree) => tree.named(...ENTRIES),
  folders: (snapshot) => foldersWith(snapshot, ...ENTRIES),
  async load({ snapshot, cwd, includeLater }) {
    const [chain, config, skills] = await Promise.all([
      Promise.all(chainTo(cwd).map((folder) => snapshot.openAll(ENTRIES.map((name) => childOf(folder, name))))),
      snapshot.open('.codex/config.toml'),
      skillFiles(snapshot, includeLater ? ['.agents/skills', '.codex/skills'] : []),
    ]);
    const settings = readToml(config?.document);
    // An override hides AGENTS.md even when it is empty.
    const entries = chain.flatMap(([first]) => first ?? []).filter(hasText);
    return {
      files: [
        ...spendBudget(entries, Number(settings?.project_doc_max_bytes ?? 0)),
        ...skills.map((file) => described(file, 'skill', `${nameOf(folderOf(file.via))} ${file.via}`)),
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
        ? loaded(file, 'entry', 'never', 'past the 32 KiB budget')
        : loaded(file, 'entry', 'start', 'entry file');
    const kept =
      spent <= CHAIN_BYTES
        ? entry.sent.characters
        : file.document.bytes.toString('utf8', 0, left).replaceAll('\r\n', '\n').length;
    const cut: Cut = {
      kept,
      limit: `${number(CHAIN_BYTES)} bytes for all AGENTS.md files on the way to a folder`,
      share: spent / CHAIN_BYTES,
    };
    if (spent <= trustedBytes)
      cut.doubt = '`.codex/config.toml` raises the limit, but only once a person has trusted the project.';
    return { ...entry, cut };
  });
}
