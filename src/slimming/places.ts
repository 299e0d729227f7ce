// Where each cut goes. A place must work for every agent that loads the text now.
import { groupBy, sum, unique } from '../core/collections.js';
import { childOf, folderOf, foldersDownTo, nameOf, relativeTo } from '../core/paths.js';
import { readIgnoreRules } from '../core/snapshot/ignore-rules.js';
import type { Snapshot } from '../core/snapshot/snapshot.js';
import { slugOf } from '../core/text/slug.js';
import type { Tree } from '../core/snapshot/tree.js';
import type { Document } from '../core/text/document.js';
import { capitalise } from '../core/text/format.js';
import type { InstructionFile } from '../instructions/instruction-files.js';
import type { Cut } from './cuts.js';
import type { Choice } from './choose.js';
import { isBinding } from './loss.js';
import type { Section, Size } from './outline.js';
import { whenToRead } from './pointer.js';
import { headOf, isNumbered, unnumbered } from './topics.js';

export interface Place {
  kind: 'page' | 'rule' | 'nested' | 'skill' | 'records';
  path: string;
  /** The lines that a new file starts with. */
  opening: string[];
  /** A page that an earlier run wrote, to which the text is added. */
  existing?: Document;
  /** Entry files to create beside it, which import it for agents that would not find it. */
  importers?: string[];
}

export interface Move {
  choice: Choice;
  place: Place;
}

const PAGE_TITLE = '# Agent guide: ';
/** A folder that the team keeps for such pages is used if there is one. */
const PAGE_FOLDERS = [
  'docs/agents',
  '.agents/docs',
  '.claude/docs',
  'agent_docs',
  'agent-docs',
  'docs/agent',
  'docs/ai',
  'docs/claude',
];
/** With one of these, `docs/` is a web site, which would publish the pages and trip on their links to code. */
const SITE_FILES =
  `mkdocs.yml mkdocs.yaml zensical.toml book.toml .readthedocs.yaml .readthedocs.yml docs/mkdocs.yml docs/book.toml
  docs/conf.py docs/source/conf.py docs/package.json docs/.vitepress docs/_config.yml docs/docs.json docs/mint.json docs/hugo.toml
  docs/docfx.json docs/SUMMARY.md docs/CNAME docs/index.html docs/index.md docs/index.mdx docs/index.rst`.split(/\s+/);
/** Less than this is not worth a file of its own. */
const SMALL = { lines: 20, characters: 2_000 };
/** Less than this shares a page with others of its kind. */
const WORTH_A_PAGE = { lines: 40, characters: 3_500 };
/** Well within the budgets of a rule and of a skill. */
const MAX_LOADED = { lines: 150, tokens: 3_500 };
const MAX_NAME_WORDS = 5;

/** `pagesOnly` leaves out the places that agents load, and the records. */
export async function placeCuts(choices: Choice[], snapshot: Snapshot, pagesOnly: boolean): Promise<Move[]> {
  const { tree } = snapshot;
  const homes = choices.flatMap(([{ file, subject }]) => [
    file.guidedFolder,
    'folder' in subject ? subject.folder : '.',
  ]);
  const isIgnored = await readIgnoreRules(
    snapshot,
    homes.flatMap((home) => ['docs', '.claude', '.agents'].map((name) => childOf(home, `${name}/file`))),
  );
  const taken = new Set<string>();
  const isFree = (path: string): boolean =>
    !taken.has(path) &&
    tree.inAnyCase(path) === undefined &&
    !isIgnored(path) &&
    !foldersDownTo(folderOf(path)).some((folder) => tree.isFile(folder));

  const moves: Move[] = [];
  const forPages: Choice[] = [];
  for (const choice of choices) {
    const places = pagesOnly || choice.length > 1 ? [] : loadedPlaces(choice[0], tree);
    const place = places.find(({ path, importers = [] }) => [path, ...importers].every(isFree));
    if (place) moves.push({ choice, place });
    else forPages.push(choice);
    if (place) taken.add(place.path);
  }
  // The largest file gets the plainest names.
  const bySource = [...groupBy(forPages, ([cut]) => cut.file)].sort(([a], [b]) => b.document.size - a.document.size);
  for (const [file, own] of bySource) {
    const folder = pageFolderFor(file, tree, isFree);
    for (const [name, together] of pagesOf(own)) {
      const place = await pageNamed(name, folder, file, snapshot, isFree, taken);
      if (place) taken.add(place.path);
      if (place) moves.push(...together.map((choice) => ({ choice, place })));
    }
  }
  return moves.sort(
    ({ choice: [a] }, { choice: [b] }) =>
      Number(a.file.path > b.file.path) - Number(a.file.path < b.file.path) || a.section.line - b.section.line,
  );
}

/** The places, best first, at which the text would load by itself when it is needed, or count as a record. */
function loadedPlaces(cut: Cut, tree: Tree): Place[] {
  const { file, section, subject } = cut;
  const inHome = (path: string): string => childOf(file.guidedFolder, path);
  if (subject.kind === 'decisions')
    return [{ kind: 'records', path: inHome('docs/decisions.md'), opening: ['# Decisions'] }];
  const fits = cut.copied.length <= MAX_LOADED.lines && cut.saving.token <= MAX_LOADED.tokens;
  if (!fits || file.role === 'skill' || file.loads.some((load) => load.file.scope)) return [];
  const readers = new Set(file.loads.map(({ session }) => session.agent.id));
  if (subject.kind === 'folder')
    return scopedPlaces(file, subject.folder, readers, tree).filter(
      ({ kind }) => kind === 'rule' || !isBelow(SMALL, [cut]),
    );
  // Copilot and Cursor each have a folder of their own, so one rule reaches only one agent.
  if (subject.kind === 'files')
    return readers.size === 1
      ? rulesFor(file, subject.glob, [slugOf(subject.language), nameFor(section)], readers)
      : [];
  if (subject.kind !== 'procedure' || isBelow(SMALL, [cut])) return [];

  const name = nameFor(section);
  const description = `${unnumbered(section.title).replace(/[<>]/g, '')}. Use ${whenToRead(cut).replace(/[<>]/g, '')}.`;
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

function scopedPlaces(file: InstructionFile, folder: string, readers: ReadonlySet<string>, tree: Tree): Place[] {
  const relative = relativeTo(file.guidedFolder, folder);
  // Codex and Gemini CLI have no scoped rules, only an entry file for each folder.
  if (readers.has('codex') || readers.has('gemini')) {
    // A folder with such a list is shipped as it is, and the new file would go with it.
    if (tree.children(folder).some((path) => /\/\.(?!git|prettier|eslint)\w+ignore$/.test(path))) return [];
    const name = readers.has('codex') ? 'AGENTS.md' : 'GEMINI.md';
    const namesUsed = file.loads.flatMap(({ file: load }) => nameOf(load.importedBy ?? load.requestedPath));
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
  return /[*?[\]{}(),!]/.test(relative) ? [] : rulesFor(file, `${relative}/**`, names, readers);
}

function rulesFor(file: InstructionFile, glob: string, names: string[], readers: ReadonlySet<string>): Place[] {
  const rules = (pathOf: (name: string) => string, ...fields: string[]): Place[] =>
    unique(names).map((name) => ({
      kind: 'rule',
      path: childOf(file.guidedFolder, pathOf(name)),
      opening: ['---', ...fields, '---'],
    }));
  const quoted = JSON.stringify(glob);
  if (readers.has('claude')) return rules((name) => `.claude/rules/${name}.md`, 'paths:', `  - ${quoted}`);
  if (readers.has('copilot'))
    return rules((name) => `.github/instructions/${name}.instructions.md`, `applyTo: ${quoted}`);
  return readers.has('cursor')
    ? rules((name) => `.cursor/rules/${name}.mdc`, `globs: ${glob}`, 'alwaysApply: false')
    : [];
}

function pageFolderFor(
  { path, role, guidedFolder }: InstructionFile,
  tree: Tree,
  isFree: (path: string) => boolean,
): string {
  if (role === 'skill')
    return childOf(folderOf(path), tree.isFolder(childOf(folderOf(path), 'reference')) ? 'reference' : 'references');
  const has = (name: string): boolean => tree.has(childOf(guidedFolder, name));
  const docs = has('doc') && !has('docs') ? 'doc/' : 'docs/';
  const inDocs = (name: string): string => name.replace(/^docs\//, docs);
  const usable = PAGE_FOLDERS.map((name) => childOf(guidedFolder, inDocs(name))).filter((folder) =>
    isFree(`${folder}/new-page.md`),
  );
  // A `docs/` in a folder of code would pass for that code's manual.
  const avoidsDocs = SITE_FILES.map(inDocs).some(has) || (guidedFolder !== '.' && !has(docs.slice(0, -1)));
  const unpublished = usable.filter((folder) => !avoidsDocs || !relativeTo(guidedFolder, folder).startsWith(docs));
  return unpublished.find((folder) => tree.isFolder(folder)) ?? unpublished[0] ?? childOf(guidedFolder, 'agent-docs');
}

function isBelow(size: Size, cuts: Cut[]): boolean {
  return (
    sum(cuts, ({ copied }) => copied.length) < size.lines &&
    sum(cuts, ({ saving }) => saving.character) < size.characters
  );
}

/** A page is named for its topic, or for the section that its text came from. Small ones of a kind become one. */
function pagesOf(choices: Choice[]): Map<string, Choice[]> {
  const ownNameOf = ([{ file, section, subject, nature }]: Choice): string => {
    if (file.role === 'rule') return `${stemOf(file.path)}-reference`;
    if ('topic' in subject) return subject.topic.name;
    if (section.isTitle) return 'reference';
    return isBinding(nature) && file.role !== 'skill' ? 'conventions' : nameFor(section);
  };
  const pages = new Map<string, Choice[]>(groupBy(choices, ownNameOf));
  const small = [...groupBy(choices, ownNameOf).values()].filter((own) =>
    isBelow(
      WORTH_A_PAGE,
      own.map(([cut]) => cut),
    ),
  );
  const kindOf = ([{ nature, file, form, section }]: Choice): string => {
    if (file.role === 'skill') return isNumbered(section.title) ? 'steps' : 'reference';
    if (isBinding(nature) || (nature === 'guidance' && form !== 'listings')) return 'conventions';
    return ['task', 'commands', 'scoped'].includes(nature) ? 'workflows' : 'reference';
  };
  const join = (names: string[], shared: string): void => {
    const together = unique([shared, ...names]).flatMap((name) => pages.get(name) ?? []);
    for (const name of names) pages.delete(name);
    pages.set(shared, together);
  };
  for (const [kind, same] of groupBy(small, ([first]) => kindOf(first))) {
    if (same.length > 1 || pages.has(kind))
      join(
        same.map(([first]) => ownNameOf(first)),
        kind,
      );
  }
  const tiny = [...pages.keys()].filter((name) => isBelow(SMALL, pages.get(name)?.map(([cut]) => cut) ?? []));
  if (tiny.length > 1 || pages.has('reference')) join(tiny, 'reference');
  return pages;
}

async function pageNamed(
  name: string,
  folder: string,
  file: InstructionFile,
  snapshot: Snapshot,
  isFree: (path: string) => boolean,
  taken: ReadonlySet<string>,
): Promise<Place | undefined> {
  const title = capitalise(name.replaceAll('-', ' ')).replace(/\b(ci|api|cli|ui|mcp)\b/gi, (word) =>
    word.toUpperCase(),
  );
  const note = `Part of [${nameOf(file.path)}](${encodeURI(relativeTo(folder, file.path))}).`;
  const opening = [PAGE_TITLE + title, '', file.role === 'skill' ? note : `${note} ${pathsNote(file)}`];
  // Where the disk ignores case, an agent would take these for entry files.
  const names = [
    ...(/^(agents?|claude|gemini|skill|decisions|adrs?)$/.test(name) ? [] : [name]),
    `${name}-notes`,
    `${stemOf(file.path)}-${name}`,
  ];
  for (const path of names.map((one) => `${folder}/${one}.md`)) {
    if (isFree(path)) return { kind: 'page', path, opening };
    const existing =
      taken.has(path) || snapshot.tree.entry(path)?.kind !== 'file' ? undefined : await snapshot.read(path);
    if (existing && !existing.problem && existing.lines().some((line) => line.startsWith(note)))
      return { kind: 'page', path, opening, existing };
  }
  return undefined;
}

function pathsNote({ guidedFolder }: InstructionFile): string {
  return `Paths and commands are relative to ${guidedFolder === '.' ? 'the repository root' : `\`${guidedFolder}/\``}.`;
}

const stemOf = (path: string): string => slugOf(nameOf(path).replace(/(?<=.)\..*|-instructions.*/, ''));

/** "Lessons learnt" for "2. Lessons learnt from the last release (draft)". */
function nameFor({ title }: Section): string {
  const head = headOf(title).replace(/(?<=\S \S+) (from|for|with|via|is|are) .*/, '');
  return slugOf(head.replace(/\b(an?|the) /gi, ''), MAX_NAME_WORDS) || 'notes';
}
