// Where each cut goes. A place must work for every agent that loads the text now.
import { groupBy, sum, unique } from '../core/collections.js';
import { childOf, folderOf, foldersDownTo, nameOf, relativeTo } from '../core/paths.js';
import { readIgnoreRules } from '../core/snapshot/ignore-rules.js';
import type { Snapshot } from '../core/snapshot/snapshot.js';
import type { Tree } from '../core/snapshot/tree.js';
import { slugOf } from '../core/text/slug.js';
import type { InstructionFile } from '../instructions/instruction-files.js';
import type { Choice } from './choose.js';
import type { Cut } from './cuts.js';
import { isBinding } from './nature.js';
import { isBelow, nameFor, PAGE_TITLE, pageFolderFor, pageNamed, pagesOf, SMALL, type Page } from './pages.js';
import { unnumbered } from './sections/titles.js';
import { ON_ALL_CODE } from './sections/topics.js';
import { sourceGlobs } from './subject.js';
import { phraseOf } from './triggers.js';

export interface Place extends Page {
  kind: 'page' | 'rule' | 'nested' | 'skill' | 'records';
  /** Entry files to create beside it, which import it for agents that would not find it. */
  importers?: string[];
}

export interface Move {
  choice: Choice;
  place: Place;
}

const OWN_FILE = { claude: 'CLAUDE.md', copilot: 'copilot-instructions.md', cursor: '.cursorrules' };
/** Within the budgets of a rule and of a skill. */
const MAX_LOADED = { lines: 170, tokens: 3_500 };

/** `pagesOnly` leaves out the places that agents load, and the records. */
export async function placeCuts(choices: Choice[], snapshot: Snapshot, pagesOnly: boolean): Promise<Move[]> {
  const { tree } = snapshot;
  const homes = choices.flatMap(([{ file, subject }]) => [
    file.guidedFolder,
    'folder' in subject ? subject.folder : '.',
  ]);
  const isIgnored = await readIgnoreRules(
    snapshot,
    homes.flatMap((home) =>
      ['docs', 'doc', '.claude', '.agents', '.agent'].map((name) => childOf(home, `${name}/file`)),
    ),
  );
  const taken = new Set<string>();
  const isFree = (path: string): boolean =>
    !taken.has(path) &&
    tree.inAnyCase(path) === undefined &&
    !isIgnored(path) &&
    !foldersDownTo(folderOf(path)).some((folder) => tree.isFile(folder));

  const moves: Move[] = [];
  const put = (some: Choice[], place: Place | undefined): void => {
    if (!place || some.length === 0) return;
    taken.add(place.path);
    moves.push(...some.map((choice) => ({ choice, place })));
  };
  const forPages: Choice[] = [];
  for (const choice of choices) {
    const places =
      pagesOnly || choice.length > 1 || choice[0].pointer.form === 'sample' ? [] : loadedPlaces(choice[0], tree);
    const place = places.find(({ path, importers = [] }) => [path, ...importers].every(isFree));
    if (place) put([choice], place);
    else forPages.push(choice);
  }
  // The largest file gets the plainest names.
  const bySource = [...groupBy(forPages, ([cut]) => cut.file)].sort(([a], [b]) => b.document.size - a.document.size);
  for (const [file, own] of bySource) {
    const folder = pageFolderFor(file, tree, isFree);
    const globs = pagesOnly ? [] : sourceGlobs(tree);
    const rules = globs.length > 0 ? rulesFor(file, globs, ['conventions', 'code-conventions'], ownersOf(file)) : [];
    const rule = rules.find(({ path }) => isFree(path));
    const onCode = rule ? conventionsAmong(own) : [];
    put(onCode, rule);
    for (const [name, together] of pagesOf(own.filter((choice) => !onCode.includes(choice)))) {
      const page = await pageNamed(name, folder, file, snapshot, isFree, taken);
      put(together, page && { kind: 'page', ...page });
    }
  }
  return moves.sort(
    ({ choice: [a] }, { choice: [b] }) =>
      Number(a.file.path > b.file.path) - Number(a.file.path < b.file.path) || a.section.line - b.section.line,
  );
}

const fits = (cuts: Cut[]): boolean =>
  sum(cuts, ({ copied }) => copied.length) <= MAX_LOADED.lines &&
  sum(cuts, ({ saving }) => saving.token) <= MAX_LOADED.tokens;

/** The places, best first, at which the text would load by itself when it is needed, or count as a record. */
function loadedPlaces(cut: Cut, tree: Tree): Place[] {
  const { file, section, subject } = cut;
  const inHome = (path: string): string => childOf(file.guidedFolder, path);
  if (subject.kind === 'decisions')
    return logPaths(file, tree).map((path) => ({ kind: 'records', path, opening: ['# Decisions'] }));
  if (!fits([cut]) || file.role === 'skill' || file.loads.some((load) => load.file.scope)) return [];
  const readers = new Set(file.loads.map(({ session }) => session.agent.id));
  if (subject.kind === 'folder')
    return scopedPlaces(file, subject.folder, readers, tree).filter(
      ({ kind }) => kind === 'rule' || !isBelow(SMALL, [[cut]]),
    );
  if (subject.kind === 'files')
    return rulesFor(file, subject.globs, [slugOf(subject.language), nameFor(section)], ownersOf(file));
  if (subject.kind !== 'procedure') return [];

  const name = nameFor(section);
  const description = `${unnumbered(section.title).replace(/[<>]/g, '')}. Use ${(phraseOf(cut.trigger.occasions) ?? 'for this procedure').replace(/[<>]/g, '')}.`;
  const opening = ['---', `name: ${name}`, `description: ${JSON.stringify(description)}`, '---'];
  // No one folder of skills is read by all agents. The others get there by the pointer.
  const folders = [
    ...(readers.has('claude') ? ['.claude/skills'] : []),
    ...(readers.has('codex') || readers.has('gemini') ? ['.agents/skills'] : []),
    ...(readers.has('copilot') ? ['.github/skills'] : []),
  ].map(inHome);
  const inUse = (folder: string): number => Number(tree.isFolder(folder)) + Number(tree.isFolder(folderOf(folder)));
  return /^[a-z\d-]+$/.test(name)
    ? folders
        .sort((a, b) => inUse(b) - inUse(a))
        .map((folder) => ({ kind: 'skill', path: `${folder}/${name}/SKILL.md`, opening }))
    : [];
}

/** Each of these names makes a file a decision log. It stays out of `docs/` where the pages do. */
function logPaths(file: InstructionFile, tree: Tree): string[] {
  const pages = pageFolderFor(file, tree, () => true);
  const folder = /^docs?$/.test(folderOf(pages)) ? folderOf(pages) : pages;
  return ['decisions.md', 'decision-log.md'].map((name) => childOf(folder, name));
}

/** Conventions have no task to point from, so as many as fit go where an agent loads them as soon as it opens the code. */
function conventionsAmong(choices: Choice[]): Choice[] {
  const fitting: Choice[] = [];
  for (const choice of choices) {
    const [{ file, nature, pointer, trigger }, copy] = choice;
    const isForAllCode = isBinding(nature) && trigger.occasions[0] === ON_ALL_CODE;
    const isOnCode = pointer.form !== 'sample' && (nature === 'convention' || isForAllCode);
    const isInRoot = file.role === 'entry' && file.guidedFolder === '.';
    if (isOnCode && isInRoot && !copy && fits([...fitting, choice].flat())) fitting.push(choice);
  }
  return fitting;
}

/** The agents for which the team wrote the file, by the name under which it loads. Others follow the pointer to their rules. */
function ownersOf(file: InstructionFile): Set<string> {
  const names = namesLoading(file);
  return new Set(Object.entries(OWN_FILE).flatMap(([agent, name]) => (names.includes(name) ? agent : [])));
}

/** The names of the files through which this one loads: its own, a link's or an importer's. */
function namesLoading({ loads }: InstructionFile): string[] {
  return loads.map(({ file }) => nameOf(file.importedBy ?? file.requestedPath));
}

function scopedPlaces(file: InstructionFile, folder: string, readers: ReadonlySet<string>, tree: Tree): Place[] {
  const relative = relativeTo(file.guidedFolder, folder);
  // Codex and Gemini CLI have no scoped rules, only an entry file for each folder.
  if (readers.has('codex') || readers.has('gemini')) {
    // A folder with such a list is shipped as it is, and the new file would go with it.
    if (tree.children(folder).some((path) => /\/\.(?!git|prettier|eslint)\w+ignore$/.test(path))) return [];
    const name = readers.has('codex') ? 'AGENTS.md' : 'GEMINI.md';
    const namesUsed = namesLoading(file);
    const importers = ['CLAUDE.md', 'GEMINI.md'].filter((other) => other !== name && namesUsed.includes(other));
    const opening = [
      `${PAGE_TITLE}\`${folder}/\``,
      '',
      `This adds to \`${file.path}\`. Paths may be relative to that file.`,
    ];
    return [
      {
        kind: 'nested',
        path: childOf(folder, name),
        opening,
        importers: importers.map((other) => childOf(folder, other)),
      },
    ];
  }
  const names = [slugOf(nameOf(folder)), slugOf(relative)];
  return /[*?[\]{}(),!]/.test(relative) ? [] : rulesFor(file, [`${relative}/**`], names, readers);
}

function rulesFor(file: InstructionFile, globs: string[], names: string[], readers: ReadonlySet<string>): Place[] {
  const rules = (pathOf: (name: string) => string, ...fields: string[]): Place[] =>
    unique(names).map((name) => ({
      kind: 'rule',
      path: childOf(file.guidedFolder, pathOf(name)),
      opening: ['---', ...fields, '---'],
    }));
  const glob = globs.join(',');
  if (readers.has('claude'))
    return rules((name) => `.claude/rules/${name}.md`, 'paths:', ...globs.map((one) => `  - ${JSON.stringify(one)}`));
  if (readers.has('copilot'))
    return rules((name) => `.github/instructions/${name}.instructions.md`, `applyTo: ${JSON.stringify(glob)}`);
  return readers.has('cursor')
    ? rules((name) => `.cursor/rules/${name}.mdc`, `globs: ${glob}`, 'alwaysApply: false')
    : [];
}
