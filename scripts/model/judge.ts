// Measures the judge's prompts without a provider. Usage: npm run bench:judge -- CLONES FOLDER
// A request with no answer yet is written to FOLDER/<hash>.request.json. Have a model that has not seen the labels
// write its reply to FOLDER/<hash>.answer.json, and run this again. Repeat until none is left, since one reply leads to the next request.
import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import type { Decision } from '../../src/decisions/drafting/decision.js';
import { cloneOf, readLabels, readMessage, type LabelledPullRequest } from './corpus.js';
import { figuresOf, type Reported } from './figures.js';

const [clones = '', folder = ''] = process.argv.slice(2);
if (folder === '') throw new Error('Usage: npm run bench:judge -- CLONES FOLDER');
mkdirSync(folder, { recursive: true });

let unanswered = 0;
const server = createServer((request, response) => {
  void text(request).then((body) => {
    const stem = join(folder, createHash('sha256').update(body).digest('hex').slice(0, 8));
    if (existsSync(`${stem}.answer.json`)) {
      response.end(JSON.stringify({ content: [{ type: 'text', text: readFileSync(`${stem}.answer.json`, 'utf8') }] }));
      return;
    }
    unanswered += 1;
    writeFileSync(`${stem}.request.json`, body);
    response.writeHead(503).end();
  });
});
await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
const judge = [
  '--judge-provider',
  'anthropic',
  '--judge-model',
  'exported',
  '--judge-url',
  `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
];

async function reportedFor({ repo, base, head }: LabelledPullRequest): Promise<Reported[]> {
  const clone = cloneOf(clones, repo);
  const { title, body } = await readMessage(clone, head);
  const args = [
    'dist/cli/index.js',
    'check',
    '--repo',
    clone,
    '--base',
    base,
    '--head',
    head,
    `--title=${title}`,
    '--body-file',
    '-',
    '--format',
    'json',
    ...judge,
  ];
  const output = await new Promise<string>((resolve) => {
    const options = { maxBuffer: Infinity, env: { ...process.env, COLD_START_JUDGE_KEY: 'none' } };
    execFile(process.execPath, args, options, (_failed, stdout) => resolve(stdout)).stdin?.end(body);
  });
  return (JSON.parse(output) as { decisions: Decision[] }).decisions.map(({ line, endLine, status }) => ({
    line,
    endLine,
    isRecorded: status === 'recorded',
  }));
}

const results = [];
const sampled = readLabels('tuning').filter(({ stratum }) => stratum !== 'picked');
for (const labelled of sampled.filter((_labelled, index) => index % 2 === 0)) {
  results.push({ labelled, reported: await reportedFor(labelled) });
}
server.close();
console.log(unanswered > 0 ? `${unanswered} requests in ${folder} wait for an answer.` : figuresOf(results));
