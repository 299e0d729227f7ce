// Builds dist/, the schema and the encoder's kernel. With --check it builds elsewhere, and fails if one differs.
import { execFile } from 'node:child_process';
import { chmodSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { toJsonSchema } from '@valibot/to-json-schema';
import { transform } from 'esbuild';
import { build as rolldown } from 'rolldown';
import { KNOWN_IDS } from '../src/checks/index.js';
import { configSchemaFor } from '../src/config/schema.js';
import { licenseNotices } from './licenses.js';

const SCHEMA_PATH = 'cold-start.schema.json';
const KERNEL_PATH = 'model/kernel.wasm';
/** ncc copies in any file whose path it can work out, this project's own CLAUDE.md included. */
const EXPECTED_FILE = /^(index\.js|package\.json|licenses\.txt|cli\/([\w-]+\.js|package\.json))$/;
const MAX_BUNDLE_BYTES = 3_000_000;

const node = (...args: string[]): Promise<unknown> => promisify(execFile)(process.execPath, args);

async function buildAction(folder: string): Promise<void> {
  rmSync('lib', { recursive: true, force: true });
  await node('node_modules/typescript/bin/tsc', '--noCheck');
  const ncc = 'node_modules/@vercel/ncc/dist/ncc/cli.js';
  await node(ncc, 'build', 'lib/src/action/index.js', '-o', folder, '--no-cache', '--quiet');
  const path = join(folder, 'index.js');
  const { code } = await transform(readFileSync(path), { minify: true, legalComments: 'none' });
  writeFileSync(path, code);
}

/** People wait for the command line, and it starts soonest as flat CommonJS chunks. */
async function buildCommandLine(folder: string): Promise<void> {
  await rolldown({
    input: 'src/cli/index.ts',
    platform: 'node',
    transform: { target: 'node20' },
    output: { dir: folder, format: 'cjs', dynamicImportInCjs: false, minify: true, comments: false },
  });
  writeFileSync(join(folder, 'package.json'), '{ "type": "commonjs" }\n');
  // pre-commit runs it as a program.
  chmodSync(join(folder, 'index.js'), 0o755);
}

async function buildKernel(path: string): Promise<void> {
  const options = ['-O3', '--enable', 'simd', '--runtime', 'stub', '--importMemory', '--noExportMemory', '--noAssert'];
  await node('node_modules/assemblyscript/bin/asc.js', 'src/adapters/encoder/kernel/index.ts', ...options, '-o', path);
}

async function build(folder: string): Promise<void> {
  rmSync(folder, { recursive: true, force: true });
  await buildAction(folder);
  await buildCommandLine(join(folder, 'cli'));
  writeFileSync(join(folder, 'licenses.txt'), licenseNotices());
}

function filesIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((path) => statSync(join(folder, path)).isFile())
    .map((path) => path.replaceAll('\\', '/'));
}

function problemsIn(folder: string): string[] {
  const files = filesIn(folder);
  const bytes = (isCli: boolean): number =>
    files
      .filter((path) => path.startsWith('cli/') === isCli)
      .reduce((total, path) => total + statSync(join(folder, path)).size, 0);
  return [
    ...files.filter((path) => !EXPECTED_FILE.test(path)).map((path) => `${path} does not belong in the bundle.`),
    ...(Math.max(bytes(true), bytes(false)) > MAX_BUNDLE_BYTES ? ['A bundle is over 3 MB.'] : []),
  ];
}

function differences(fresh: string): string[] {
  const [committed, built] = [filesIn('dist'), filesIn(fresh)];
  const isSame = (path: string): boolean =>
    committed.includes(path) &&
    built.includes(path) &&
    readFileSync(join('dist', path)).equals(readFileSync(join(fresh, path)));
  return [...new Set([...committed, ...built])]
    .filter((path) => !isSame(path))
    .map((path) => `dist/${path} differs from a fresh bundle.`);
}

// The schema leaves out the one rule that it cannot express, on how many wildcards a glob may have.
const schema = `${JSON.stringify({ title: 'Cold Start configuration', ...toJsonSchema(configSchemaFor(KNOWN_IDS), { typeMode: 'output', ignoreActions: ['check'] }) }, null, 2)}\n`;
const problems: string[] = [];
if (process.argv.includes('--check')) {
  const fresh = mkdtempSync(join(tmpdir(), 'cold-start-dist-'));
  await build(fresh);
  problems.push(...problemsIn('dist'), ...differences(fresh));
  if (readFileSync(SCHEMA_PATH, 'utf8') !== schema) problems.push(`${SCHEMA_PATH} differs from the validator.`);
  const kernel = join(fresh, 'kernel.wasm');
  await buildKernel(kernel);
  if (!readFileSync(kernel).equals(readFileSync(KERNEL_PATH))) problems.push(`${KERNEL_PATH} differs from its source.`);
  rmSync(fresh, { recursive: true });
} else {
  await build('dist');
  await buildKernel(KERNEL_PATH);
  writeFileSync(SCHEMA_PATH, schema);
  problems.push(...problemsIn('dist'));
}
if (problems.length > 0) {
  console.error(`${problems.join('\n')}\nFix that, run \`npm run bundle\` and commit the result.`);
  process.exitCode = 1;
}
