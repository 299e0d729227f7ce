import * as v from 'valibot';
import { expect, test } from 'vitest';
import type { Judge } from '../../src/decisions/judge/judge.js';
import { GUIDE } from '../helpers/samples.js';
import { facts, section, slim } from '../helpers/slim.js';

/** By title, what it says of a section. `keep` is the words of a line. */
function judgeSaying(answers: Record<string, { need: string; when?: string; keep?: string }>) {
  const sent: string[] = [];
  const judge: Judge = {
    model: 'gull',
    usage: { requests: 0, inputTokens: 0, outputTokens: 0 },
    ask: ({ user }, shape) => {
      sent.push(user);
      const lineOf = (words: string) => parseInt(user.split('\n').find((line) => line.includes(words)) ?? '0');
      const sections = Object.entries(answers).map(([title, { need, when = 'before you moor', keep }]) => ({
        line: lineOf(`§ ## ${title}`),
        need,
        when,
        keep: keep ? [lineOf(keep)] : [],
      }));
      return Promise.resolve(v.parse(shape, { sections }));
    },
  };
  return { judge, sent };
}

const both = { 'CLAUDE.md': GUIDE + section('Tides', facts(20)) + section('Architecture', facts(18, 'Quay')) };

test.each([
  ['Tides', 'Architecture'],
  ['Architecture', 'Tides'],
])('"%s" moves and "%s" stays, if the judge says so', async (moving, staying) => {
  const { judge } = judgeSaying({ [moving]: { need: 'reference' }, [staying]: { need: 'essential' } });
  const { written, left } = await slim(both, [], judge);
  expect(written['CLAUDE.md']).toContain(`## ${staying}\n`);
  expect(written['CLAUDE.md']).toMatch(new RegExp(`- \\[${moving}\\].*: read before you moor\\.\n$`));
  expect(left).toEqual([]);
});

test('the line that it names is repeated, and no other', async () => {
  const text = `- Ropes are coiled\n  to the left.\n- Never whistle.\n${facts(45)}`;
  const { judge } = judgeSaying({ Tides: { need: 'task', keep: 'to the left' } });
  const { written } = await slim({ 'CLAUDE.md': GUIDE + section('Tides', text) }, [], judge);
  expect(written['CLAUDE.md']).toContain('- Ropes are coiled to the left.');
  expect(written['CLAUDE.md']).not.toContain('whistle');
  expect(written['docs/agents/tides.md']).toContain(text);
});

test.each([
  ['no occasion', 'ahoy there'],
  ['a second sentence', 'before you moor. Then drop the anchor'],
  ['an address', 'before you open https://example.com/ahoy'],
  ['a speech', `before you moor${', ahoy'.repeat(60)}`],
])('an answer with %s is not used', async (_name, when) => {
  const files = { 'CLAUDE.md': GUIDE + section('Tides') };
  const { judge } = judgeSaying({ Tides: { need: 'task', when } });
  expect((await slim(files, [], judge)).written).toEqual((await slim(files)).written);
});

test('an occasion cannot add a line, a link or an import', async () => {
  const { judge } = judgeSaying({ Tides: { need: 'task', when: 'before you\n# moor @ropes.md [here](a.md)' } });
  const { written } = await slim({ 'CLAUDE.md': GUIDE + section('Tides') }, [], judge);
  expect(written['CLAUDE.md']).toContain(': read before you # moor ropes.md here(a.md).\n');
});

test('a glob in an occasion keeps its stars', async () => {
  const { judge } = judgeSaying({ Tides: { need: 'task', when: 'before you edit tides/*.yaml or `**/*.csv`.' } });
  const { written } = await slim({ 'CLAUDE.md': GUIDE + section('Tides') }, [], judge);
  expect(written['CLAUDE.md']).toContain(': read before you edit `tides/*.yaml` or `**/*.csv`.\n');
});

test('copies of a file get the same change', async () => {
  const { judge } = judgeSaying({ Tides: { need: 'task' }, Architecture: { need: 'essential' } });
  const { written } = await slim({ ...both, 'AGENTS.md': both['CLAUDE.md'] }, ['AGENTS.md'], judge);
  expect(written['AGENTS.md']).toContain('before you moor');
  expect(written['CLAUDE.md']).toBe(written['AGENTS.md']);
});

test('only the files that are to be shortened are sent, with the start of each listing', async () => {
  const { judge, sent } = judgeSaying({});
  const listing = `\`\`\`\n${facts(45, 'Buoy')}\`\`\`\n`;
  await slim({ 'CLAUDE.md': GUIDE + section('Tides', listing), 'web/CLAUDE.md': 'Wipe the glass.\n' }, [], judge);
  expect(sent).toEqual([expect.stringMatching(/^File: CLAUDE\.md\n[^]*Buoy 7 /)]);
  expect(sent[0]).not.toContain('Buoy 8');

  await slim({ 'CLAUDE.md': GUIDE }, [], judge);
  expect(sent).toHaveLength(1);
});
