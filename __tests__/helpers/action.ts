import fs from 'node:fs';
import path from 'node:path';
import type { StandIn } from './github/stand-in.js';
import { runProgram } from './process.js';
import { scratchFolder } from './repository.js';

export interface ActionRun {
  inputs?: Record<string, string>;
  eventName?: string;
  payload?: object;
  env?: Record<string, string>;
}

export function pullRequestEvent(github: StandIn, action = 'synchronize') {
  const pullRequest = {
    number: 7,
    body: 'As it was when the event fired.',
    labels: [],
    head: { sha: github.oid(github.headRef) },
    base: { sha: '0'.repeat(40) },
  };
  return { action, number: 7, pull_request: pullRequest };
}

/** Runs the bundle as the runner does: a process in an empty workspace, with inputs and files named in its environment. */
export async function runAction(github: StandIn, { inputs, eventName = 'pull_request', payload, env }: ActionRun = {}) {
  const folder = scratchFolder();
  const file = (name: string, content = '') => {
    fs.writeFileSync(path.join(folder, name), content);
    return path.join(folder, name);
  };
  const files = {
    GITHUB_EVENT_PATH: file('event.json', JSON.stringify(payload ?? pullRequestEvent(github))),
    GITHUB_OUTPUT: file('output'),
    GITHUB_STEP_SUMMARY: file('summary'),
  };
  const given = Object.entries({ 'github-token': 'default-token', ...inputs }).map(([name, value]) => [
    `INPUT_${name.toUpperCase()}`,
    value,
  ]);
  github.requests = [];
  const outcome = await runProgram(process.execPath, [path.resolve('dist/index.js')], {
    cwd: scratchFolder(),
    env: {
      ...files,
      ...Object.fromEntries(given),
      GITHUB_EVENT_NAME: eventName,
      GITHUB_REPOSITORY: 'harbour/ferry',
      GITHUB_API_URL: `${github.url}/api/v3`,
      GITHUB_GRAPHQL_URL: `${github.url}/api/graphql`,
      GITHUB_SERVER_URL: github.url,
      RUNNER_TEMP: folder,
      ...env,
    },
  });
  const pairs = fs.readFileSync(files.GITHUB_OUTPUT, 'utf8').matchAll(/^([\w-]+)<<(\S+)\n([^]*?)\n\2$/gm);
  const outputs = Object.fromEntries([...pairs].map(([, name, , value]) => [name, value]));
  return {
    ...outcome,
    outputs,
    summary: fs.readFileSync(files.GITHUB_STEP_SUMMARY, 'utf8'),
    annotations: outcome.stdout.split('\n').filter((line) => /^::(error|warning|notice)/.test(line)),
    report: outputs['report-path'] ? JSON.parse(fs.readFileSync(outputs['report-path'], 'utf8')) : undefined,
  };
}
