import { execFile } from 'node:child_process';
import { InputError } from '../errors.js';

export class GitError extends Error {}

/** Runs git in `folder`. Throws a GitError with git's own words if it fails. */
export function runGit(folder: string, args: readonly string[], input?: string): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const options = { encoding: 'buffer', maxBuffer: Infinity } as const;
    const child = execFile('git', ['-C', folder, ...args], options, (error, stdout, stderr) => {
      if (!error) resolve(stdout);
      else if (error.code === 'ENOENT') reject(new InputError('Could not start git. Install it, or add it to PATH.'));
      else reject(new GitError(stderr.toString().replace(/^(fatal|error): /, '') || error.message));
    });
    // If git exits before it has read its input, the callback above reports why.
    child.stdin?.on('error', () => undefined).end(input);
  });
}

export async function gitText(folder: string, ...args: string[]): Promise<string> {
  return (await runGit(folder, args)).toString().replace(/\n$/, '');
}

/** The output of a command that ends each item with a NUL. */
export async function gitItems(folder: string, ...args: string[]): Promise<string[]> {
  return (await runGit(folder, args)).toString().split('\0').slice(0, -1);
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
