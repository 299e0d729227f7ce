// Rounds that are each harmless can add up to a finding. Real files seldom show that, so the planner and the checks are bent here.
import { afterEach, expect, test, vi } from 'vitest';
import * as checking from '../../src/operations/check.js';
import * as planning from '../../src/slimming/plan.js';
import { GUIDE } from '../helpers/samples.js';
import { facts, section, slim } from '../helpers/slim.js';

afterEach(() => void vi.restoreAllMocks());

/** Makes each round one move, and adds a check against taking more than `lines` from CLAUDE.md at once. */
function allowAtOnce(lines: number): void {
  const [{ planMoves }, { checkPullRequest }] = [planning, checking];
  vi.spyOn(planning, 'planMoves').mockImplementation(async (...given) => (await planMoves(...given)).slice(0, 1));
  vi.spyOn(checking, 'checkPullRequest').mockImplementation(async (comparison, ...given) => {
    const report = await checkPullRequest(comparison, ...given);
    const [before, after] = await Promise.all([comparison.base, comparison.head].map((one) => one.read('CLAUDE.md')));
    const harm: any = { check: 'made-up', introduced: true, severity: 'warning', problem: 'Too much.', fix: '' };
    const isTooMuch = before!.lines().length - after!.lines().length > lines;
    return isTooMuch ? { ...report, findings: [...report.findings, harm] } : report;
  });
}

const FILES = {
  'CLAUDE.md': GUIDE + section('Architecture') + section('Testing', facts(45, 'Quay')),
  'web/CLAUDE.md': section('Releasing', facts(45, 'Dock')),
};

test('rounds go on while they add up to no finding', async () => {
  allowAtOnce(Infinity);
  const { moves, left } = await slim(FILES);
  expect(moves).toHaveLength(3);
  expect(left).toEqual([]);
});

test('a file stays whole if its rounds add up to a finding, and a second run leaves it too', async () => {
  allowAtOnce(60);
  const { written, left, after } = await slim(FILES);
  expect(written).not.toHaveProperty(['CLAUDE.md']);
  expect(left).toContainEqual({
    finding: expect.objectContaining({ path: 'CLAUDE.md' }),
    obstacle: expect.stringContaining('a new made-up finding'),
  });
  expect((await slim(after)).edits).toEqual([]);
});
