import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { cleanUpLater } from './clean-up.js';
import { baseFiles, changedFiles, type Files, type Scenario } from './scenario.js';

export function scratchFolder() {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'cold-start-test-')));
  cleanUpLater(() => fs.rmSync(folder, { recursive: true, force: true }));
  return folder;
}

const GIT_ENV = {
  ...process.env,
  GIT_CONFIG_GLOBAL: os.devNull,
  GIT_AUTHOR_NAME: 'Test',
  GIT_AUTHOR_EMAIL: 'test@example.com',
  GIT_COMMITTER_NAME: 'Test',
  GIT_COMMITTER_EMAIL: 'test@example.com',
  GIT_AUTHOR_DATE: '2026-05-04T12:00:00Z',
  GIT_COMMITTER_DATE: '2026-05-04T12:00:00Z',
};

export class Repository {
  root = scratchFolder();

  constructor(files?: Files) {
    this.git('init', '-q', '-b', 'main', '--template=');
    if (files) this.commit(files);
  }

  bytes(...args: string[]) {
    return execFileSync('git', ['-C', this.root, ...args], { env: GIT_ENV, maxBuffer: Infinity, stdio: 'pipe' });
  }

  git(...args: string[]) {
    return this.bytes(...args)
      .toString()
      .trim();
  }

  write(files: Files) {
    for (const [name, content] of Object.entries(files)) {
      const file = path.join(this.root, name);
      fs.rmSync(file, { force: true, recursive: true });
      if (content === null) continue;
      fs.mkdirSync(path.dirname(file), { recursive: true });
      if (typeof content === 'string' || Buffer.isBuffer(content)) fs.writeFileSync(file, content);
      else if ('link' in content) fs.symlinkSync(content.link, file);
      else fs.writeFileSync(file, content.executable, { mode: 0o755 });
    }
  }

  read(name: string) {
    return fs.readFileSync(path.join(this.root, name), 'utf8');
  }

  commit(files: Files = {}, message = 'Change') {
    this.write(files);
    this.git('add', '--all', '--force');
    this.git('commit', '-q', '--allow-empty', '--cleanup=verbatim', '-m', message);
    return this.git('rev-parse', 'HEAD');
  }

  /** Commits on the branch `topic`, which starts at main. */
  branch(files: Files = {}) {
    this.git('checkout', '-q', '-b', 'topic');
    return this.commit(files);
  }

  /** Commits on main, and comes back. */
  advanceMain(files: Files) {
    this.git('checkout', '-q', 'main');
    this.commit(files);
    this.git('checkout', '-q', '-');
  }
}

/** The scenario's commits in a real repository, with the branch `topic` checked out. */
export function repositoryFor(scenario: Scenario = {}) {
  const repository = new Repository(baseFiles(scenario));
  repository.branch(changedFiles(scenario));
  if (scenario.tip) repository.advanceMain(scenario.tip);
  return repository;
}
