// The plain pages that take the text which has no place that loads by itself: their folder, their names, and what shares one.
import { groupBy, sum } from '../core/collections.js';
import { getOrSet } from '../core/memo.js';
import { childOf, folderOf, nameOf, relativeTo } from '../core/paths.js';
import type { Snapshot } from '../core/snapshot/snapshot.js';
import type { Tree } from '../core/snapshot/tree.js';
import type { Document } from '../core/text/document.js';
import { capitalise } from '../core/text/format.js';
import { slugOf } from '../core/text/slug.js';
import type { InstructionFile } from '../instructions/instruction-files.js';
import type { Choice } from './choose.js';
import type { Cut } from './cuts.js';
import { isBinding } from './nature.js';
import type { Section, Size } from './sections/outline.js';
import { headOf, isNumbered } from './sections/titles.js';

export interface Page {
  path: string;
  /** The lines that a new file starts with. */
  opening: string[];
  /** A page that an earlier run wrote, to which the text is added. */
  existing?: Document;
}

export const PAGE_TITLE = '# Agent guide: ';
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
  `mkdocs.yml mkdocs.yaml zensical.toml book.toml docusaurus.config.js docusaurus.config.ts .readthedocs.yaml .readthedocs.yml docs/mkdocs.yml docs/book.toml
  docs/conf.py docs/source/conf.py docs/package.json docs/.vitepress docs/_config.yml docs/docs.json docs/mint.json docs/hugo.toml
  docs/docfx.json docs/SUMMARY.md docs/CNAME docs/index.html docs/index.md docs/index.mdx docs/index.rst`.split(/\s+/);
/** Less than this is not worth a file of its own. */
export const SMALL = { lines: 20, characters: 2_000 };
/** Less than this shares a page with others of its kind. */
const WORTH_A_PAGE = { lines: 60, characters: 5_000 };
const MAX_NAME_WORDS = 5;

export function pageFolderFor(
  { path, role, guidedFolder }: Pick<InstructionFile, 'path' | 'role' | 'guidedFolder'>,
  tree: Tree,
  isFree: (path: string) => boolean,
): string {
  if (role === 'skill')
    return childOf(folderOf(path), tree.isFolder(childOf(folderOf(path), 'reference')) ? 'reference' : 'references');
  const has = (name: string): boolean => tree.has(childOf(guidedFolder, name));
  const docs = has('doc') && !has('docs') ? 'doc/' : 'docs/';
  const agents = has('.agent') && !has('.agents') ? '.agent' : '.agents';
  const asSpelt = (name: string): string => name.replace(/^docs\//, docs).replace(/^\.agents/, agents);
  const usable = PAGE_FOLDERS.map((name) => childOf(guidedFolder, asSpelt(name))).filter((folder) =>
    isFree(`${folder}/new-page.md`),
  );
  if (usable.length === 0 && guidedFolder !== '.')
    return pageFolderFor({ path, role, guidedFolder: folderOf(guidedFolder) }, tree, isFree);
  // Below the root, `docs/` is that code's own manual.
  const prefersOwnFolder = (guidedFolder !== '.' || has(agents)) && !has('docs/agents');
  const avoidsDocs = prefersOwnFolder || SITE_FILES.map(asSpelt).some(has);
  const unpublished = usable.filter((folder) => !avoidsDocs || !relativeTo(guidedFolder, folder).startsWith(docs));
  return unpublished.find((folder) => tree.isFolder(folder)) ?? unpublished[0] ?? childOf(guidedFolder, 'agent-docs');
}

export function isBelow(size: Size, choices: Choice[]): boolean {
  return (
    sum(choices, ([{ copied }]) => copied.length) < size.lines &&
    sum(choices, ([{ saving }]) => saving.character) < size.characters
  );
}

/** By name, the pages that one file's text goes to. Each topic gets one, but small ones of a kind share one, and so do the tiny ones that are left. */
export function pagesOf(choices: Choice[]): Map<string, Choice[]> {
  const byTopic = groupBy(choices, ([cut]) => topicNameOf(cut));
  const byKind = joined(byTopic, (_, own) => (isBelow(WORTH_A_PAGE, own) && own[0] ? kindOf(own[0][0]) : undefined));
  return joined(byKind, (name, own) =>
    name === 'reference' || (isBelow(SMALL, own) && own.every(([cut]) => kindOf(cut) !== 'conventions'))
      ? 'reference'
      : undefined,
  );
}

/** Pages to which `sharedName` gives the same name become one. A page that is alone with such a name keeps its own. */
function joined(
  pages: ReadonlyMap<string, Choice[]>,
  sharedName: (name: string, own: Choice[]) => string | undefined,
): Map<string, Choice[]> {
  const result = new Map<string, Choice[]>();
  for (const [shared, same] of groupBy([...pages], ([name, own]) => sharedName(name, own))) {
    for (const [name, own] of same)
      getOrSet(result, shared !== undefined && same.length > 1 ? shared : name, () => []).push(...own);
  }
  return result;
}

function topicNameOf({ file, section, subject, nature, rating }: Cut): string {
  if (file.role === 'rule') return `${stemOf(file.path)}-reference`;
  const topic = 'topic' in subject ? subject.topic : undefined;
  if (topic && (rating.isTopicInTitle || subject.kind === 'decisions')) return topic.name;
  if (section.isTitle) return 'reference';
  return isBinding(nature) && !rating.isNarrow && file.role !== 'skill' ? 'conventions' : nameFor(section);
}

function kindOf({ file, nature, pointer, section, trigger }: Cut): string {
  if (file.role === 'skill') return isNumbered(section.title) ? 'steps' : 'reference';
  if (pointer.form === 'sample' || nature === 'reference') return 'reference';
  if (trigger.sureness === 'task') return 'workflows';
  return pointer.holdsRules ? 'conventions' : 'reference';
}

export async function pageNamed(
  name: string,
  folder: string,
  file: InstructionFile,
  snapshot: Snapshot,
  isFree: (path: string) => boolean,
  taken: ReadonlySet<string>,
): Promise<Page | undefined> {
  const title = capitalise(name.replaceAll('-', ' ')).replace(/\b(ci|api|cli|ui|mcp|pr)\b/gi, (word) =>
    word.toUpperCase(),
  );
  const note = `Part of [${nameOf(file.path)}](${encodeURI(relativeTo(folder, file.path))}).`;
  const opening = [
    PAGE_TITLE + title,
    '',
    file.role === 'skill' ? note : `${note} Read paths, commands and references to other sections as you would there.`,
  ];
  // Where the disk ignores case, an agent would take these for entry files.
  const names = [
    ...(/^(agents?|claude|gemini|skill|decisions|adrs?)$/.test(name) ? [] : [name]),
    ...(taken.has(`${folder}/${name}.md`) ? [] : [`${name}-notes`]),
    `${stemOf(file.path)}-${name}`,
    `${stemOf(file.path)}-${name}-notes`,
  ];
  for (const path of names.map((one) => `${folder}/${one}.md`)) {
    if (isFree(path)) return { path, opening };
    const existing =
      taken.has(path) || snapshot.tree.entry(path)?.kind !== 'file' ? undefined : await snapshot.read(path);
    if (existing && !existing.problem && existing.lines().some((line) => line.startsWith(note)))
      return { path, opening, existing };
  }
  return undefined;
}

const stemOf = (path: string): string => slugOf(nameOf(path).replace(/(?<=.)\..*|-instructions.*/, ''));

/** "Lessons learnt" for "2. Lessons learnt from the last release (draft)". */
export function nameFor({ title }: Section): string {
  const head = headOf(title).replace(/(?<=\S \S+) (from|for|with|via|against|is|are) .*/, '');
  return slugOf(head.replace(/\b(an?|the) /gi, ''), MAX_NAME_WORDS) || 'notes';
}
