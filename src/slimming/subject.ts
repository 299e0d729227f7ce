// What a section is about. That decides where it can go, and when it is to be read.
import { groupBy, unique } from '../core/collections.js';
import { memo } from '../core/memo.js';
import { extensionOf } from '../core/paths.js';
import type { Tree } from '../core/snapshot/tree.js';
import type { Document } from '../core/text/document.js';
import { LOG_HEADING } from '../decisions/records/log-headings.js';
import type { InstructionFile } from '../instructions/instruction-files.js';
import { folderAbout } from './folder.js';
import { blocksIn, NUMBERED_ITEM, type Section } from './sections/outline.js';
import { FILLER, headOf } from './sections/titles.js';
import { TOPICS, type Topic } from './sections/topics.js';

export type Subject =
  | { kind: 'folder'; folder: string }
  /** `isMain`: most of the code is in that language, so nearly every task is on such files. */
  | { kind: 'files'; language: string; globs: string[]; isMain: boolean }
  | { kind: 'procedure' | 'decisions'; topic: Topic | undefined }
  | { kind: 'topic'; topic: Topic }
  | { kind: 'other' };

const TASK_TITLE =
  /^(how to (?!think)|\w{2,}ing (an?|the|new|with|to) |(add|creat|releas|publish|deploy|migrat|upgrad|updat|cutt|regenerat|implement|bump|port)ing\b|(add|create|cut) an? )|^(release|deploy(ment)?) (process|steps)$/i;
/** Under such a title, any list is one of steps. */
const NAMES_STEPS = /^checklist for \w+ing\b|\b(procedure|runbook)$/i;
const STEP_TITLE = /^\W*(\w+ )?(step|phase|stage) \d/i;
const EXTENSIONS_BY_LANGUAGE = new Map(
  `python:py typescript:ts,tsx javascript:js,jsx rust:rs go:go java:java kotlin:kt swift:swift ruby:rb php:php c#:cs dart:dart
  vue:vue vue.js:vue svelte:svelte react:tsx,jsx css:css,scss sql:sql shell:sh bash:sh terraform:tf markdown:md`
    .split(/\s+/)
    .map((entry) => entry.split(/[:,]/))
    .map(([language, ...extensions]) => [language, extensions]),
);
const ON_WRITING = /^(code|writing|style|discipline|frontend|backend)$/;
const SOURCE =
  /\.([cm]?[jt]sx?|vue|svelte|astro|s?css|py|rb|php|go|rs|java|kt|scala|swift|dart|cs|fs|c|cc|cpp|h|hpp|m|exs?|erl|hs|ml|clj|lua|zig|sol|sh|sql|tf|r|jl)$/;
const MIN_SHARE_OF_A_LANGUAGE = 0.02;
const DECISIONS = TOPICS.find(({ name }) => name === 'design-choices');
const MIN_STEPS = 3;
const RECORD_TITLE = /^\W*ADR[- ]?\d/i;
const RECORD_PATH = /\b(adrs?|decisions)(\/|\.md)/i;

export function subjectOf(section: Section, file: InstructionFile, tree: Tree, topic: Topic | undefined): Subject {
  const common: Subject = topic ? { kind: 'topic', topic } : { kind: 'other' };
  // All of a skill is about one task.
  if (file.role === 'skill') return common;
  if (isLog(section)) return { kind: 'decisions', topic: DECISIONS };
  if (isProcedure(section, file.document)) return { kind: 'procedure', topic };
  const folder = folderAbout(section, file, tree, topic);
  return folder === undefined ? (filesAbout(section, tree) ?? common) : { kind: 'folder', folder };
}

/** For a title such as "Vue and TypeScript standards", which says only how to write some languages. */
function filesAbout({ title }: Section, tree: Tree): Subject | undefined {
  const words = headOf(title).split(/[\s/&,]+/);
  const extensionsOf = (word: string): string[] => EXTENSIONS_BY_LANGUAGE.get(word.toLowerCase()) ?? [];
  const languages = words.filter((word) => extensionsOf(word).length > 0);
  const others = words.filter((word) => !languages.includes(word)).map((word) => word.toLowerCase());
  if (languages.length === 0 || !others.every((word) => FILLER.test(word) || ON_WRITING.test(word))) return undefined;
  const globs = unique(languages.flatMap(extensionsOf)).map((extension) => `**/*.${extension}`);
  return { kind: 'files', language: languages.join(' or '), globs, isMain: globs.includes(sourceGlobs(tree)[0] ?? '') };
}

function isProcedure(section: Section, document: Document): boolean {
  if (section.children.filter(({ title }) => /^\W*step \d/i.test(title)).length >= MIN_STEPS) return true;
  const namesSteps = NAMES_STEPS.test(headOf(section.title));
  if (!namesSteps && !TASK_TITLE.test(headOf(section.title))) return false;
  const items = blocksIn(section).filter(
    ({ line, listDepth }) => listDepth === 1 && (namesSteps || NUMBERED_ITEM.test(document.lines()[line - 1] ?? '')),
  );
  const headed = section.children.filter(({ title }) => STEP_TITLE.test(title) || /^\d+\. /.test(title));
  return items.length >= MIN_STEPS || headed.length >= MIN_STEPS;
}

/** Its entries count as records, and on a plain page would not. One that names their folder only tells how they are kept. */
function isLog(section: Section): boolean {
  if (section.children.length > 1 && section.children.every(({ title }) => RECORD_TITLE.test(title))) return true;
  return LOG_HEADING.test(headOf(section.title)) && !blocksIn(section).some(({ text }) => RECORD_PATH.test(text));
}

/** A glob for each language of the repository's code, the most used first. */
export const sourceGlobs = memo((tree: Tree): string[] => {
  const files = tree.entries.filter(({ path }) => SOURCE.test(path));
  return [...groupBy(files, ({ path }) => extensionOf(path))]
    .filter(([, same]) => same.length >= files.length * MIN_SHARE_OF_A_LANGUAGE)
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([extension]) => `**/*.${extension}`);
});
