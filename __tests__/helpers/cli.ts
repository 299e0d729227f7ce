import path from 'node:path';
import { runProgram } from './process.js';
import { Repository, type Files } from './repository.js';
import { PLAIN_BODY, PROJECT } from './samples.js';

export const CLI = path.resolve('dist/cli/index.js');

export function cli(args: string[], options?: Parameters<typeof runProgram>[2]) {
  return runProgram(process.execPath, [CLI, ...args], options);
}

export interface Scenario {
  /** Added to a small healthy project. */
  base?: Files;
  head?: Files;
  /** What lands on main after the branch was made. */
  tip?: Files;
  body?: string | null;
  args?: string[];
  env?: Record<string, string>;
}

export function repositoryFor({ base, head, tip }: Scenario) {
  const repository = new Repository({ ...PROJECT, ...base });
  repository.branch({ 'src/note.js': 'export {};\n', ...head });
  if (tip) repository.advanceMain(tip);
  return repository;
}

export function checkOutput(
  repository: Repository,
  format: string,
  { body = PLAIN_BODY, args = [], env }: Scenario = {},
) {
  const bodyArgs = body === null ? [] : ['--body-file', '-'];
  return cli(['check', '--repo', repository.root, '--head', 'HEAD', '--format', format, ...bodyArgs, ...args], {
    input: body ?? '',
    env,
  });
}

export async function checkRepository(repository: Repository, scenario?: Scenario) {
  const { status, stdout, stderr } = await checkOutput(repository, 'json', scenario);
  if (status !== 0 && status !== 1) throw new Error(`exit ${status}: ${stderr}`);
  const report = JSON.parse(stdout);
  const fresh = report.findings.filter((finding: any) => finding.introduced);
  return { ...report, status, fresh, of: (id: string) => fresh.filter((finding: any) => finding.check === id) };
}

export function check(scenario: Scenario) {
  return checkRepository(repositoryFor(scenario), scenario);
}

export async function context(files: Files, agent = 'claude', cwd = '.') {
  const { stdout, stderr } = await cli([
    'context',
    '--repo',
    new Repository(files).root,
    '--head',
    'HEAD',
    '--agent',
    agent,
    '--cwd',
    cwd,
    '--format',
    'json',
  ]);
  if (stderr) throw new Error(stderr);
  const loaded: any[] = JSON.parse(stdout).files;
  return {
    files: loaded,
    paths: (when = 'start') => loaded.filter((file) => file.when === when).map((file) => file.path),
  };
}
