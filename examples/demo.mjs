import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import * as shop from './shop.mjs';

const bundle = join(dirname(fileURLToPath(import.meta.url)), '../dist/cli/index.js');
const root = mkdtempSync(join(tmpdir(), 'cold-start-demo-'));

function git(...args) {
  const settings = ['user.name=Demo', 'user.email=demo@example.com', 'commit.gpgsign=false', 'core.hooksPath=none'];
  execFileSync('git', ['-C', root, ...settings.flatMap((setting) => ['-c', setting]), ...args], { stdio: 'pipe' });
}

function commit(files) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    if (text === null) rmSync(join(root, name));
    else writeFileSync(join(root, name), text);
  }
  git('add', '--all', '--force');
  git('commit', '--message', 'Change');
}

function coldStart(expectedStatus, ...args) {
  console.log(`$ cold-start ${args[0]} --body-file description.md\n`);
  const { status } = spawnSync(process.execPath, [bundle, ...args, '--repo', root, '--body-file', '-'], {
    input: shop.body,
    stdio: ['pipe', 'inherit', 'inherit'],
  });
  if (status !== expectedStatus) throw new Error(`cold-start ${args[0]} exited with ${status}`);
}

try {
  git('init', '--initial-branch=main');
  commit(shop.main);
  git('checkout', '-b', 'carts');
  commit(shop.change);
  console.log(
    `1. A pull request grows CLAUDE.md, renames a file that it names, and says:\n\n${shop.body.replace(/^(?=.)/gm, '   ')}`,
  );
  coldStart(1, 'check', '--title', shop.title);

  console.log('\n2. Its author records the decision, moves the API section to a scoped rule and corrects the path.\n');
  coldStart(0, 'record');
  commit(shop.fixes);
  coldStart(0, 'check', '--title', shop.title);
} finally {
  rmSync(root, { recursive: true, force: true });
}
