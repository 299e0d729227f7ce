import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { describe, expect, test } from '@jest/globals';
import { runAction } from './helpers/action.js';
import { saying } from './helpers/cases.js';
import { checkRepository, CLI, repositoryFor } from './helpers/cli.js';
import { send } from './helpers/github/faults.js';
import { listen, stop } from './helpers/github/stand-in.js';
import { runProgram } from './helpers/process.js';
import { openPullRequest } from './helpers/pull-request.js';
import { scratchFolder } from './helpers/repository.js';
import { guide } from './helpers/samples.js';

const KEY = 'judge-secret-key';
const BODY = `Tidies the kiosk.\n\nReservations stay on the device itself.\n\nWe chose Vite over webpack.\n\n\`\`\`\nprivate log\n\`\`\`\n\nDecision: gates are red`;
const repository = repositoryFor({ head: guide('- The device holds all reservations.') });

const PROTOCOLS = {
  anthropic: {
    base: '',
    expected: {
      url: '/v1/messages',
      headers: { 'x-api-key': KEY, 'anthropic-version': '2023-06-01' },
      body: {
        model: 'small',
        max_tokens: 4096,
        output_config: { format: { type: 'json_schema', schema: { additionalProperties: false } } },
      },
    },
    reply: (answer: string, end = 'done') => ({
      content: [
        { type: 'thinking', thinking: '' },
        { type: 'text', text: answer },
      ],
      stop_reason: { done: 'end_turn', cut: 'max_tokens', refused: 'refusal' }[end],
      usage: { input_tokens: 100, output_tokens: 10 },
    }),
  },
  openai: {
    base: '/v1/',
    expected: {
      url: '/v1/chat/completions',
      headers: { authorization: `Bearer ${KEY}` },
      body: {
        model: 'small',
        max_completion_tokens: 4096,
        response_format: { type: 'json_schema', json_schema: { strict: true } },
      },
    },
    reply: (answer: string, end = 'done') => ({
      choices: [
        {
          message: end === 'refused' ? { content: null, refusal: 'No.' } : { content: answer },
          finish_reason: end === 'cut' ? 'length' : 'stop',
        },
      ],
      usage: { prompt_tokens: 100, completion_tokens: 10 },
    }),
  },
};

type Provider = keyof typeof PROTOCOLS;
/** An object is the model's answer, and a function answers the request itself. */
type Step = object | ((response: http.ServerResponse) => void);

async function withServer<Result>(provider: Provider, steps: Step[], use: (url: string) => Promise<Result>) {
  const requests: any[] = [];
  const server = http.createServer(async (request, response) => {
    const step =
      steps[requests.push({ url: request.url, headers: request.headers, body: JSON.parse(await text(request)) }) - 1];
    if (typeof step === 'function') step(response);
    else send(response, 200, PROTOCOLS[provider].reply(JSON.stringify(step)));
  });
  const result = await use((await listen(server)) + PROTOCOLS[provider].base);
  stop(server);
  return { ...result, requests };
}

const judged = (provider: Provider, steps: Step[], key = KEY) =>
  withServer(provider, steps, (url) =>
    checkRepository(repository, {
      body: BODY,
      args: ['--judge-provider', provider, '--judge-model', 'small', '--judge-url', url],
      env: { COLD_START_JUDGE_KEY: key },
    }),
  );

const FOUND = { decisions: [{ line: 3, endLine: 3 }] };
const HOME = { homes: [{ decision: 1, passage: '1.1' }] };

describe.each(Object.keys(PROTOCOLS) as Provider[])('%s', (provider) => {
  const { expected, reply } = PROTOCOLS[provider];

  test('judged decisions replace inferred ones, in two requests', async () => {
    const { decisions, notes, requests } = await judged(provider, [FOUND, HOME]);
    expect(requests).toMatchObject([expected, expected]);
    expect(JSON.stringify(requests)).not.toMatch(/private log|gates are red/);
    expect(decisions).toMatchObject([
      {
        text: 'Reservations stay on the device itself.',
        source: 'judged',
        status: 'recorded',
        where: [{ path: 'CLAUDE.md', line: 5 }],
      },
      { source: 'marked', status: 'missing' },
    ]);
    expect(notes).toEqual([saying('2 requests, 200 tokens in and 20 out')]);
  });

  const FAULTS: Record<string, Step> = {
    '401': (response) => send(response, 401, { error: { message: `Bad key ${KEY}` } }),
    '429': (response) => send(response, 429, {}, { 'retry-after': '600' }),
    '529': (response) => send(response, 529, {}),
    'could not be reached': (response) => response.destroy(),
    malformed: (response) => send(response, 200, reply('Sure! Here it is.')),
    'cut off': (response) => send(response, 200, reply('{"dec', 'cut')),
    refused: (response) => send(response, 200, reply('', 'refused')),
  };

  test.each(Object.entries(FAULTS))('it falls back, at either request, and says "%s"', async (cause, fault) => {
    for (const steps of [[fault], [FOUND, fault]]) {
      const { requests, ...report } = await judged(provider, steps);
      expect([requests.length, report.notes, report.decisions[0].source]).toEqual([
        steps.length,
        [saying(cause)],
        'inferred',
      ]);
      expect(JSON.stringify(report)).not.toContain(KEY);
    }
  });
});

test('a server that never answers is given up on', async () => {
  const reports = await Promise.all((['anthropic', 'openai'] as const).map((provider) => judged(provider, [() => {}])));
  expect(reports.map((report) => report.notes)).toEqual([[saying('timed out')], [saying('timed out')]]);
});

test('without a key nothing is sent', async () => {
  expect(await judged('openai', [], '')).toMatchObject({ requests: [], notes: [saying('no key')] });
});

test('a redirect is not followed', async () => {
  const { requests, notes } = await judged('anthropic', [
    (response) => send(response, 307, {}, { location: '/elsewhere' }),
  ]);
  expect([requests.length, notes]).toEqual([1, [saying('not used')]]);
});

test('an answer that points at nothing is dropped', async () => {
  const ranges = [
    [99, 99],
    [8, 8],
    [11, 11],
    [-5, 400],
    [5, 3],
    [3, 3],
    [3, 3],
  ].map(([line, endLine]) => ({ line, endLine, text: 'Invented.' }));
  const { decisions, status } = await judged('openai', [
    { decisions: ranges },
    {
      homes: [
        { decision: 1, passage: '9.9' },
        { decision: 2, passage: '1.1' },
      ],
    },
  ]);
  expect([status, decisions]).toMatchObject([
    1,
    [
      { line: 3, source: 'judged', status: 'missing' },
      { source: 'marked', status: 'missing' },
    ],
  ]);
});

test("the Action takes the judge's settings from its inputs", async () => {
  const { github } = await openPullRequest({ body: BODY }, repository);
  const run = await withServer('anthropic', [FOUND, HOME], (url) =>
    runAction(github, {
      inputs: { 'judge-provider': 'anthropic', 'judge-model': 'small', 'judge-url': url, 'judge-api-key': KEY },
    }),
  );
  expect(github.comments[0]!.body).toContain('judged by `small`');
  expect(run.stdout + run.summary).not.toContain(KEY);
});

test('a run without the judge works without its code', async () => {
  const copy = scratchFolder();
  fs.cpSync(path.dirname(CLI), copy, { recursive: true });
  const chunks = fs
    .readdirSync(copy)
    .filter((name) => fs.readFileSync(path.join(copy, name), 'utf8').includes('anthropic-version'));
  for (const name of chunks) fs.rmSync(path.join(copy, name));
  const { status } = await runProgram(
    process.execPath,
    [path.join(copy, 'index.js'), 'check', '--repo', repository.root, '--body-file', '-'],
    { input: BODY },
  );
  expect([chunks.length, status]).toEqual([1, 1]);
});
