import { spawn } from 'node:child_process';
import { InputError } from '../../core/errors.js';

export class GitError extends Error {}

/** Runs git in `folder`, and gives its output. Throws a GitError with git's own words if it fails. */
function gitOutput(folder: string, args: readonly string[]): Promise<string> {
  return new Promise((resolve, reject) => {
    const git = spawn('git', ['-C', folder, ...args], { stdio: ['ignore', 'pipe', 'pipe'] });
    const output: Buffer[] = [];
    const errors: Buffer[] = [];
    git.stdout.on('data', (piece: Buffer) => output.push(piece));
    git.stderr.on('data', (piece: Buffer) => errors.push(piece));
    git.on('error', (error: NodeJS.ErrnoException) => {
      reject(error.code === 'ENOENT' ? new InputError('Could not start git. Install it, or add it to PATH.') : error);
    });
    git.on('close', (status, signal) => {
      if (status === 0) return resolve(Buffer.concat(output).toString());
      const message = Buffer.concat(errors).toString();
      reject(new GitError(message.replace(/^(fatal|error): /, '') || `git ended with ${signal ?? status ?? ''}`));
    });
  });
}

export async function gitText(folder: string, ...args: string[]): Promise<string> {
  return (await gitOutput(folder, args)).replace(/\n$/, '');
}

/** The output of a command that ends each item with a NUL. */
export async function gitItems(folder: string, ...args: string[]): Promise<string[]> {
  return (await gitOutput(folder, args)).split('\0').slice(0, -1);
}

/** For questions that git answers with "no" by failing. */
export async function tryGit(folder: string, ...args: string[]): Promise<string | undefined> {
  try {
    return await gitText(folder, ...args);
  } catch (error) {
    if (error instanceof GitError) return undefined;
    throw error;
  }
}
