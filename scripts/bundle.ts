// Builds dist/. With --check it builds elsewhere, and fails if dist/ differs.
import { execFile } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { toJsonSchema } from '@valibot/to-json-schema';
import { transform } from 'esbuild';
import { configSchema } from '../src/config/schema.js';
import { licenseNotices } from './licenses.js';

const SCHEMA_PATH = 'cold-start.schema.json';
/** ncc copies in any file whose path it can work out, this project's own CLAUDE.md included. */
const EXPECTED_FILE = /^(cli\/)?((\d+\.)?index\.js|package\.json|licenses\.txt)$/;
const LARGEST_BUNDLE_BYTES = 2_000_000;

const node = (...args: string[]): Promise<unknown> => promisify(execFile)(process.execPath, args);

async function build(folder: string): Promise<void> {
  rmSync('lib', { recursive: true, force: true });
  rmSync(folder, { recursive: true, force: true });
  await node('node_modules/typescript/bin/tsc', '--noCheck');
  const ncc = (entry: string, output: string): Promise<unknown> =>
    node('node_modules/@vercel/ncc/dist/ncc/cli.js', 'build', entry, '-o', output, '--no-cache', '--quiet');
  await Promise.all([ncc('lib/src/index.js', folder), ncc('lib/src/cli/index.js', join(folder, 'cli'))]);
  // ncc would minify only the entry files, and most of the code is in chunks that load on demand.
  for (const path of filesIn(folder).filter((name) => name.endsWith('.js'))) {
    const { code } = await transform(readFileSync(join(folder, path)), { minify: true, legalComments: 'none' });
    writeFileSync(join(folder, path), code);
  }
  writeFileSync(join(folder, 'licenses.txt'), licenseNotices());
}

function filesIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((path) => statSync(join(folder, path)).isFile())
    .map((path) => path.replaceAll('\\', '/'));
}

function faultsIn(folder: string): string[] {
  const files = filesIn(folder);
  const bytes = (isCli: boolean): number =>
    files
      .filter((path) => path.startsWith('cli/') === isCli)
      .reduce((total, path) => total + statSync(join(folder, path)).size, 0);
  return [
    ...files.filter((path) => !EXPECTED_FILE.test(path)).map((path) => `${path} does not belong in the bundle.`),
    ...(Math.max(bytes(true), bytes(false)) > LARGEST_BUNDLE_BYTES ? ['A bundle is over 2 MB.'] : []),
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
const schema = `${JSON.stringify({ title: 'Cold Start configuration', ...toJsonSchema(configSchema, { ignoreActions: ['check'] }) }, null, 2)}\n`;
const faults: string[] = [];
if (process.argv.includes('--check')) {
  const fresh = mkdtempSync(join(tmpdir(), 'cold-start-dist-'));
  await build(fresh);
  faults.push(...faultsIn('dist'), ...differences(fresh));
  if (readFileSync(SCHEMA_PATH, 'utf8') !== schema) faults.push(`${SCHEMA_PATH} differs from the validator.`);
  rmSync(fresh, { recursive: true });
} else {
  await build('dist');
  writeFileSync(SCHEMA_PATH, schema);
  faults.push(...faultsIn('dist'));
}
if (faults.length > 0) {
  console.error(`${faults.join('\n')}\nMend that, run \`npm run bundle\` and commit the result.`);
  process.exitCode = 1;
}
