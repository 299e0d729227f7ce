import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { importOrder } from '../../scripts/lint/import-order.js';
import { scratchFolder } from '../helpers/repository.js';

const importing = (target: string) => `import type { A } from '${target}.js';\n`;

/** What the rule says of the first file. It gets only the parts of ESLint's context that it uses, since ESLint is slow to load. */
function messagesFor(files: Record<string, string>) {
  const root = scratchFolder();
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
    fs.writeFileSync(path.join(root, name), text);
  }
  const [name, text] = Object.entries(files)[0]!;
  const messages: string[] = [];
  const context = {
    filename: path.join(root, name),
    options: [{ root, layers: [['low'], ['left', 'right']] }],
    sourceCode: { text, getLocFromIndex: () => ({}) },
    report: ({ message }: any) => messages.push(message),
  };
  (importOrder.create(context as any) as any).Program();
  return messages;
}

test.each([
  ['a later layer', { 'low/a.ts': importing('../left/a') }, 'low/ may not import from left/'],
  ['a later layer, on demand', { 'low/a.ts': "await import('../left/a.js');" }, 'may not import'],
  ['the same row', { 'left/a.ts': importing('../right/a') }, 'left/ may not import from right/'],
  ['a folder in no layer', { 'other/a.ts': importing('../low/a') }, 'other is in no layer'],
  [
    'a cycle of files',
    { 'low/a.ts': importing('./b'), 'low/b.ts': importing('./c'), 'low/c.ts': importing('./a') },
    'low/a.ts → low/b.ts → low/c.ts → low/a.ts',
  ],
  [
    'a cycle of folders',
    { 'low/x/a.ts': importing('../y/a'), 'low/y/a.ts': '', 'low/y/b.ts': importing('../x/b') },
    'low/x → low/y → low/x',
  ],
])('an import is refused for %s', (_name, files, message) => {
  expect(messagesFor(files)).toEqual([expect.stringContaining(message)]);
});

test.each([
  ['an earlier layer', { 'left/a.ts': importing('../low/a'), 'low/a.ts': '' }],
  ['a file beside it', { 'low/a.ts': importing('./b') + importing('./c'), 'low/b.ts': importing('./c') }],
  ['a folder below it', { 'low/a.ts': importing('./x/a'), 'low/x/a.ts': importing('./b') }],
  ['a library', { 'low/a.ts': importing('left/a') }],
])('an import is allowed from %s', (_name, files) => {
  expect(messagesFor(files)).toEqual([]);
});
