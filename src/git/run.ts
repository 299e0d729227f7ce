import { spawn } from 'node:child_process';
import { InputError } from '../errors.js';

export class GitError extends Error {}

/** Runs git in `folder`, and hands on its output as it comes. Throws a GitError with git's own words if it fails. */
function runGit(folder: string, args: readonly string[], take: (output: Buffer) => void): Promise<void> {
  return new Promise((resolve, reject) => {
    const git = spawn('git', ['-C', folder, ...args], { stdio: ['ignore', 'pipe', 'pipe'] });
    const complaints: Buffer[] = [];
    git.stdout.on('data', take);
    git.stderr.on('data', (output: Buffer) => complaints.push(output));
    git.on('error', (error: NodeJS.ErrnoException) => {
      reject(error.code === 'ENOENT' ? new InputError('Could not start git. Install it, or add it to PATH.') : error);
    });
    git.on('close', (status, signal) => {
      if (status === 0) return resolve();
      const complaint = Buffer.concat(complaints).toString();
      reject(new GitError(complaint.replace(/^(fatal|error): /, '') || `git ended with ${signal ?? status ?? ''}`));
    });
  });
}

async function gitOutput(folder: string, args: readonly string[]): Promise<string> {
  const pieces: Buffer[] = [];
  await runGit(folder, args, (output) => pieces.push(output));
  return Buffer.concat(pieces).toString();
}

export async function gitText(folder: string, ...args: string[]): Promise<string> {
  return (await gitOutput(folder, args)).replace(/\n$/, '');
}

/** The output of a command that ends each item with a NUL. */
export async function gitItems(folder: string, ...args: string[]): Promise<string[]> {
  return (await gitOutput(folder, args)).split('\0').slice(0, -1);
}

/** Hands on such a command's output while git still works, some whole items at a time. */
export function streamItems(folder: string, args: readonly string[], take: (items: string) => void): Promise<void> {
  let rest = Buffer.alloc(0);
  return runGit(folder, args, (output) => {
    const unread = Buffer.concat([rest, output]);
    const end = unread.lastIndexOf(0) + 1;
    rest = unread.subarray(end);
    take(unread.toString('utf8', 0, end));
  });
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
