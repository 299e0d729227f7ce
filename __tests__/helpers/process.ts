import { spawn } from 'node:child_process';

export interface Outcome {
  status: number | null;
  stdout: string;
  stderr: string;
}

/** Runs a program with only the environment that it is given, so that the machine's own cannot leak in. */
export function runProgram(
  program: string,
  args: string[],
  { env = {}, input = '' as string | Buffer, cwd = '.' } = {},
) {
  return new Promise<Outcome>((resolve, reject) => {
    const child = spawn(program, args, { cwd, env: { PATH: process.env.PATH, ...env } });
    const output = { stdout: '', stderr: '' };
    child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text));
    child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text));
    child.stdin.on('error', () => {}).end(input);
    child.on('error', reject).on('close', (status) => resolve({ status, ...output }));
  });
}
