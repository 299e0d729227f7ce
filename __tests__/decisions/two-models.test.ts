// How the encoder's scores are used. It is replaced here by one that gives a set score.
import { describe, expect, test } from 'vitest';
import { renderMarkdown } from '../../src/report/render/markdown.js';
import { renderSarif } from '../../src/report/render/sarif.js';
import { parseDescription } from '../../src/decisions/description/description.js';
import { describeCandidates } from '../../src/decisions/inference/infer.js';
import { scoresOf } from '../../src/decisions/inference/regression.js';
import { THRESHOLDS } from '../../src/decisions/inference/select.js';
import weights from '../../src/decisions/inference/weights.json' with { type: 'json' };
import { saying } from '../helpers/cases.js';
import { changeOf, madeUpWord } from '../helpers/decisions.js';
import { encoderGiving } from '../helpers/encoder.js';
import { check, reportOf } from '../helpers/memory.js';
import { config, guide } from '../helpers/samples.js';
import type { Scenario } from '../helpers/scenario.js';

const RULE = 'Every third-party action must be pinned to a commit hash, and floating tags are banned in all workflows.';

/** The pull request, with an encoder that brings the mean score of its one sentence to `mean`. */
async function scoredAt(mean: number, scenario: Scenario & { body: string }): Promise<Scenario> {
  const change = await changeOf(scenario);
  const { candidates, features } = describeCandidates({ ...change, description: parseDescription(scenario.body, []) });
  const [regression] = scoresOf(candidates, features, weights.split('|'));
  return { ...scenario, options: { loadEncoder: encoderGiving(2 * mean - regression!).loadEncoder } };
}

describe('the encoder', () => {
  test('reads a sentence with its heading and the title', async () => {
    const { encoder, loadEncoder } = encoderGiving(0);
    await check({ title: 'Pin actions', body: `## Policy\n\n**${RULE}**`, options: { loadEncoder } });
    expect(encoder.rate.mock.calls).toEqual([[{ sentence: RULE, heading: 'Policy', title: 'Pin actions' }]]);
  });

  test('reads at most ten sentences of a description', async () => {
    const { encoder, loadEncoder } = encoderGiving(0);
    const body = Array.from({ length: 30 }, (_, n) => RULE.replace('hash', madeUpWord(n))).join('\n\n');
    await check({ body, options: { loadEncoder } });
    expect(encoder.rate).toHaveBeenCalledTimes(10);
  });

  test.each<[string, Scenario]>([
    ['no sentence is likely', { body: 'The tests pass.' }],
    ['there are only markers', { body: `Decision: ${RULE}` }],
    ['the check is off', { body: RULE, base: config('checks: { possible-decision: off }') }],
    ['only errors are shown', { body: RULE, options: { showsOnlyErrors: true } }],
  ])('is not loaded if %s', async (_name, scenario) => {
    const { loadEncoder } = encoderGiving(9);
    await check({ ...scenario, options: { ...scenario.options, loadEncoder } });
    expect(loadEncoder).not.toHaveBeenCalled();
  });

  test.each(['conflicting-decision', 'outdated-instruction'])('is loaded for errors of %s', async (id) => {
    const options = { ...encoderGiving(0), showsOnlyErrors: true };
    await check({ base: config(`checks: { ${id}: error }`), body: RULE, options });
    expect(options.loadEncoder).toHaveBeenCalled();
  });

  test('is loaded if only errors are shown, where inferred decisions are errors', async () => {
    const base = config('checks: { possible-decision: error }');
    const verdictAt = async (score: number) =>
      (await check({ base, body: RULE, options: { ...encoderGiving(score), showsOnlyErrors: true } })).verdict;
    expect([await verdictAt(9), await verdictAt(-9)]).toEqual(['fail', 'pass']);
  });

  test('cannot overrule outright wording', async () => {
    const report = await check({ body: 'We decided to use steel ramps.', options: encoderGiving(-99) });
    expect(report.found).toEqual(['possible-decision']);
  });

  test('leaves the answer to the regression if it cannot load, and the report says so', async () => {
    const loadEncoder = () => Promise.reject(new Error('no such file'));
    const report = await check({ body: RULE, options: { loadEncoder } });
    expect(report).toMatchObject({ decisions: [{ text: RULE }], notes: [saying('could not load (`no such file`)')] });
  });
});

describe('a doubtful sentence', () => {
  const { doubtful, unrecorded } = THRESHOLDS.both;

  test('lies between one that warns and one that is not shown', async () => {
    const shownAt = async (mean: number) => {
      const { decisions, candidates } = await check(await scoredAt(mean, { body: RULE }));
      return [decisions.length, candidates.length];
    };
    const means = [unrecorded + 0.01, unrecorded - 0.01, doubtful + 0.01, doubtful - 0.01];
    expect((await Promise.all(means.map(shownAt))).map(String)).toEqual(['1,0', '0,1', '0,1', '0,0']);
  });

  test('is in `candidates`, and makes no finding or yellow mark', async () => {
    const scenario = await scoredAt(unrecorded - 0.01, { body: `\n${RULE.replace(', ', ',\n')}` });
    const { candidates, findings, checklist } = await check(scenario);
    expect([candidates, findings]).toEqual([[{ text: RULE, line: 2, endLine: 3 }], []]);
    expect(checklist.map((item: any) => item.state)).not.toContain('attention');
    expect(renderSarif(await reportOf(scenario))).not.toContain('floating tags');
  });

  test('is folded away in the comment, as plain text', async () => {
    const body = RULE.replace('workflows', 'workflows of @harbour');
    const markdown = renderMarkdown(await reportOf(await scoredAt(unrecorded - 0.01, { body })));
    expect(markdown).toContain('<summary>1 sentence that may state a decision</summary>\n\n- “Every third');
    expect(markdown).toMatch(/^### ✅/);
    expect(markdown).not.toContain('@harbour');
  });

  test('is not shown if it is recorded', async () => {
    const report = await check(await scoredAt(doubtful + 0.01, { body: RULE, head: guide(RULE) }));
    expect(report.candidates).toEqual([]);
  });
});
