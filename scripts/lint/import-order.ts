// An ESLint rule that keeps imports running one way. Unlike the usual plugins, it counts imports of types too.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import type { Rule } from 'eslint';
import ts from 'typescript';

interface Options {
  /** The folder that holds the source. */
  root: string;
  /** Its folders, in rows. A folder may import only from the rows before its own. */
  layers: string[][];
}

function importsOf(file: string, text: string): { target: string; offset: number }[] {
  return ts
    .preProcessFile(text)
    .importedFiles.filter(({ fileName }) => fileName.startsWith('.') && fileName.endsWith('.js'))
    .map(({ fileName, pos }) => ({ target: resolve(dirname(file), fileName.replace(/js$/, 'ts')), offset: pos }));
}

const importsOnDisk = new Map<string, string[]>();

function filesImportedBy(file: string): string[] {
  const known = importsOnDisk.get(file);
  const targets =
    known ?? importsOf(file, existsSync(file) ? readFileSync(file, 'utf8') : '').map(({ target }) => target);
  importsOnDisk.set(file, targets);
  return targets;
}

function foldersImportedBy(folder: string): string[] {
  const files = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith('.ts')) : [];
  return files.flatMap((name) => filesImportedBy(join(folder, name))).map(dirname);
}

/** The shortest chain of imports from one file or folder to another, if there is one. */
function chainOf(from: string, to: string, next: (node: string) => string[]): string[] | undefined {
  const chains = new Map([[from, [from]]]);
  for (const [node, chain] of chains) {
    for (const target of next(node)) if (!chains.has(target)) chains.set(target, [...chain, target]);
  }
  return chains.get(to);
}

function problemWith(file: string, target: string, { root, layers }: Options): string | undefined {
  const shown = (path: string): string => relative(root, path).replaceAll(sep, '/');
  const [own = '', other = ''] = [file, target].map((path) => shown(path).split('/')[0]);
  const rowOf = (layer: string): number => layers.findIndex((row) => row.includes(layer));
  if (rowOf(own) < 0)
    return `${own} is in no layer. Move this file, or add its folder to the list in eslint.config.js.`;
  if (own !== other && rowOf(other) >= rowOf(own))
    return `${own}/ may not import from ${other}/, which is not below it.`;
  const cycle =
    dirname(file) === dirname(target)
      ? chainOf(target, file, filesImportedBy)
      : chainOf(dirname(target), dirname(file), foldersImportedBy);
  return cycle && `This import closes a cycle: ${[...cycle.slice(-1), ...cycle].map(shown).join(' → ')}.`;
}

export const importOrder: Rule.RuleModule = {
  meta: { type: 'problem', schema: [{ type: 'object' }] },
  create: (context) => ({
    Program(): void {
      for (const { target, offset } of importsOf(context.filename, context.sourceCode.text)) {
        const message = problemWith(context.filename, target, context.options[0] as Options);
        if (message !== undefined) context.report({ loc: context.sourceCode.getLocFromIndex(offset), message });
      }
    },
  }),
};
