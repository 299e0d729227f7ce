// Reading and writing in the working tree, never beyond it.
import { existsSync, lstatSync, mkdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { isUtf8 } from 'node:buffer';
import { InputError } from '../errors.js';
import type { GitRepository } from '../git/repository.js';
import { code, oneLine, printable } from '../text/phrases.js';
import { colors, print } from './output.js';

export interface FileChange {
  path: string;
  /** Undefined for a new file. */
  before: string | undefined;
  text: string;
}

export function requireWorkingTree({ isBare }: GitRepository): void {
  if (isBare) throw new InputError('This repository is bare, so there is nowhere to write. Run this in a checkout.');
}

function locate(root: string, path: string): string {
  const realRoot = realpathSync(root);
  const file = join(realRoot, path);
  let existing = file;
  while (!lstatSync(existing, { throwIfNoEntry: false })) existing = dirname(existing);
  if (!existsSync(existing) || !(realpathSync(existing) + sep).startsWith(realRoot + sep)) {
    throw new InputError(
      `${code(path)} lies behind a link that leads nowhere, or out of the repository. Replace the link.`,
    );
  }
  return file;
}

export function readText(root: string, path: string): string | undefined {
  const file = locate(root, path);
  if (!existsSync(file)) return undefined;
  const bytes = readFileSync(file);
  if (!isUtf8(bytes))
    throw new InputError(`${code(path)} is not UTF-8, and adding to it would damage it. Save it as UTF-8.`);
  return bytes.toString();
}

/** Shows the lines that each change adds, and writes it unless this is a dry run. */
export function applyChanges(root: string, changes: FileChange[], isDryRun: boolean): void {
  const files = changes.map((change) => ({ ...change, file: locate(root, change.path) }));
  for (const { path, before, text, file } of files) {
    if (!isDryRun) {
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, text, { flag: before === undefined ? 'wx' : 'w' });
    }
    const verb = before === undefined ? ['Created', 'Would create'] : ['Added to', 'Would add to'];
    const lines = linesAdded(before ?? '', text).map((line) => colors.green(`  + ${printable(line)}`.trimEnd()));
    print(`${[colors.bold(`${verb[Number(isDryRun)] ?? ''} ${oneLine(path)}`), ...lines].join('\n')}\n\n`);
  }
}

/** The lines between what the two texts start with and end with. */
function linesAdded(before: string, after: string): string[] {
  const [old, now] = [before.trimEnd().split(/\r?\n/), after.trimEnd().split(/\r?\n/)];
  const start = Math.max(
    now.findIndex((line, index) => line !== old[index]),
    0,
  );
  let end = now.length;
  for (let at = old.length; at > start && end > start && now[end - 1] === old[at - 1]; at -= 1) end -= 1;
  return now.slice(start, end);
}
