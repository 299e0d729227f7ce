// Runs `slim` on a project that is held in memory.
import { applyEdits } from '../../src/core/text/edits.js';
import { planSlim } from '../../src/operations/slim.js';
import { snapshotOf } from './memory.js';
import { config, PROJECT } from './samples.js';
import type { Files } from './scenario.js';

/** A budget of 40 lines keeps the samples short. */
export const SMALL_PROJECT: Files = { ...PROJECT, ...config('size: { max-lines: 40 }') };

export async function slim(changes: Files, paths: string[] = [], keptTitles: string[] = []) {
  const before = { ...SMALL_PROJECT, ...changes };
  const head = snapshotOf(before);
  const result = await planSlim({ base: head, head, tip: head, date: '2026-05-04' }, paths, keptTitles);
  const edited = applyEdits(result.edits, (path) => before[path]?.toString());
  const written: Record<string, string> = Object.fromEntries(edited.map(({ path, after }) => [path, after]));
  return { ...result, before, written, after: { ...before, ...written } };
}

/** Lines that only describe, each unlike any other. */
export const facts = (count: number, noun = 'Pier') =>
  Array.from({ length: count }, (_, n) => `- ${noun} ${n} was rebuilt in stone.\n`).join('');

export const section = (title: string, body = facts(45)) => `\n## ${title}\n\n${body}`;
