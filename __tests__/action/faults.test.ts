import { beforeAll, describe, expect, test } from '@jest/globals';
import { runAction } from '../helpers/action.js';
import { saying } from '../helpers/cases.js';
import { repositoryFor } from '../helpers/cli.js';
import { FAULTS, primaryLimit } from '../helpers/github/faults.js';
import { openPullRequest } from '../helpers/pull-request.js';
import { config, guide } from '../helpers/samples.js';

// It needs every kind of request: configuration, an import, a blob too long for GraphQL, a comment and a review.
const repository = repositoryFor({
  base: {
    ...config('size: { max-lines: 300 }'),
    'DECISIONS.md': `${'x'.repeat(999)}\n`.repeat(520),
    'docs/style.md': 'Short names.\n',
  },
  head: guide('@docs/style.md\n\nSee `src/none.js`.'),
});
const inputs = { 'request-timeout': '1' };
const isRead = (request: string) => /^(GET|query (PullRequest|Blobs))/.test(request);

let requests: string[];
let findings: unknown;
beforeAll(async () => {
  const { github } = await openPullRequest({}, repository);
  findings = (await runAction(github)).report.findings;
  requests = github.requests;
});

async function runWithFault(name: string, target: string, times: number) {
  const { github } = await openPullRequest({}, repository);
  let left = times;
  github.faultFor = (request) => (request === target && (left -= 1) >= 0 ? FAULTS[name] : undefined);
  const run = await runAction(github, { inputs: name === 'a time-out' ? inputs : {} });
  expect(left).toBeLessThan(times);
  return { github, ...run };
}

/** A few runs at a time, since most of a run with a fault is waiting. */
async function forEachRequest(work: (request: string) => Promise<void>) {
  const queue = [...requests];
  await Promise.all(
    [1, 2, 3].map(async () => {
      for (let request = queue.shift(); request; request = queue.shift()) await work(request);
    }),
  );
}

test('the run has each kind of request', () => {
  expect(new Set(requests.map((request) => /^\w+ \/?[a-zA-Z]+(\/(trees|blobs))?/.exec(request)![0]))).toEqual(
    new Set([
      'query PullRequest',
      'GET /compare',
      'GET /git/trees',
      'query Blobs',
      'GET /git/blobs',
      'query Conversation',
      'POST /issues',
      'POST /pulls',
    ]),
  );
});

describe.each(Object.keys(FAULTS))('%s', (name) => {
  test('once, at any request, changes nothing', () =>
    forEachRequest(async (request) => {
      const { status, report, github } = await runWithFault(name, request, 1);
      expect([request, status, report?.findings, github.comments.length, github.reviews]).toEqual([
        request,
        0,
        findings,
        1,
        1,
      ]);
    }));

  test('every time: a read could not check, and a write leaves the verdict', () =>
    forEachRequest(async (request) => {
      const { status, outputs, annotations, github } = await runWithFault(name, request, 1000);
      if (isRead(request)) {
        expect([request, status, outputs.verdict, annotations, github.comments]).toEqual([
          request,
          1,
          'error',
          [saying('could not check')],
          [],
        ]);
      } else {
        expect([request, status, outputs.verdict]).toEqual([request, 0, 'pass']);
        expect(Math.max(github.comments.length, github.reviews)).toBeLessThanOrEqual(1);
      }
    }));
});

test('a rate limit that lasts an hour is not waited out', async () => {
  const { github } = await openPullRequest({}, repository);
  github.faultFor = () => primaryLimit(3600);
  expect([(await runAction(github)).annotations, github.requests.length]).toEqual([[saying('rate limit')], 1]);
});
