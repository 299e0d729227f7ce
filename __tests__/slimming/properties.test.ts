// What holds for any instruction file, tried on files that are put together at random.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { splitLines } from '../../src/core/text/decode.js';
import { check } from '../helpers/memory.js';
import type { Files } from '../helpers/scenario.js';
import { facts, slim } from '../helpers/slim.js';

const TITLES = [
  'Architecture',
  'Testing',
  'Commands',
  'Critical rules',
  'Code style',
  'Kiosk (`web/`)',
  'Adding a route',
  '2. Tides',
  'Notes',
  'Decision log',
  '港の地図',
  '[Odd] <title> @here',
  '',
];
/** Each gets a number of its own in place of N, so that no line is found again by chance. */
const PASSAGES = [
  'Pier N is stone.\nIt was rebuilt in year N.',
  '- Quay N is long.\n- Quay N is wide.\n  - And quay N is wet.',
  '- Never sail route N.\n- Route N is slow.',
  'For route N:\n\n1. Cast off N.\n2. Steer N.\n3. Moor N.',
  '```sh\n## no heading N\n\nnpm test -- N\n```',
  '| Deck N | Cars |\n| --- | --- |\n| Upper N | none |',
  'See [code N](src/timetable.js), [the top](#ferry) and [plan N].\n\n[plan N]: web/a.js',
  '<!-- note N -->',
  '<details>\n\nFolded N.\n\n</details>',
  '> Quoted N.\n> ## Quoted heading N',
  '- 2026-02-03: ramp N is steel, because wood rots.',
  'Underlined N\n---',
  '---',
];

const body = fc.array(fc.constantFrom(...PASSAGES), { maxLength: 10, size: 'max' });
const headed = fc.tuple(fc.constantFrom('#', '##', '##', '##', '###', '###', '####'), fc.constantFrom(...TITLES), body);
const project = fc
  .record({
    sections: fc.array(headed, { minLength: 2, maxLength: 8, size: 'max' }),
    path: fc.constantFrom('CLAUDE.md', 'AGENTS.md', '.claude/rules/deck.md'),
    top: fc.constantFrom('# Ferry', '<a id="ferry"></a>', `\`\`\`\n${facts(30)}\`\`\``),
    opening: fc.array(fc.constantFrom(...PASSAGES), { maxLength: 25, size: 'max' }),
    lineEnd: fc.constantFrom('\n', '\r\n'),
    end: fc.constantFrom('', '\n'),
  })
  .map(({ top, opening, sections, path, lineEnd, end }) => {
    const parts = [...opening, ...sections.flatMap(([marks, title, passages]) => [`${marks} ${title}`, ...passages])];
    const text = [top, ...parts.map((part, index) => part.replace(/\bN\b/g, String(index)))].join('\n\n') + end;
    return { text, files: { 'web/a.js': '', 'CLAUDE.md': null, [path]: text.replaceAll('\n', lineEnd) } };
  });

const skill = fc.array(headed, { minLength: 4, maxLength: 8, size: 'max' }).map((sections) => {
  const parts = sections.flatMap(([marks, title, passages], step) => [
    `${marks} Step ${step}: ${title}`,
    facts(150, `Buoy ${step}`),
    ...passages,
  ]);
  const text = [
    '---\ndescription: Docking\n---\n# Ferry',
    ...parts.map((part, index) => part.replace(/\bN\b/g, String(index))),
  ].join('\n\n');
  return { text, files: { 'web/a.js': '', '.claude/skills/dock/SKILL.md': text } };
});

/** Only the target of a link may change. */
const linesOf = (text: string) =>
  splitLines(text).map((line) => line.replace(/\]\([^)]*\)/g, ']').replace(/\]: .*/, ']'));

test.each<[string, fc.Arbitrary<{ text: string; files: Files }>, number]>([
  ['instruction file', project, 60],
  ['skill', skill, 10],
])(
  'in any %s, every line still stands somewhere, each move leaves a pointer, no finding is new, and a second run changes nothing',
  async (_name, projects, numRuns) => {
    let runsWithMoves = 0;
    const property = fc.asyncProperty(projects, async ({ text, files }) => {
      const { before, written, after, moves } = await slim(files);
      if (moves.length === 0) return;
      runsWithMoves += 1;
      const now = new Set(Object.values(written).flatMap(linesOf));
      expect(linesOf(text).filter((line) => !now.has(line))).toEqual([]);

      for (const { choice, place } of moves)
        expect(written[choice[0].file.path]).toContain(place.path.split('/').at(-1));

      const { findings } = await check({ base: before, head: written });
      expect(findings.filter(({ introduced, severity }: any) => introduced && severity !== 'notice')).toEqual([]);
      expect((await slim(after)).edits).toEqual([]);
    });
    await fc.assert(property, { seed: 11, numRuns });
    expect(runsWithMoves).toBeGreaterThan(numRuns / 2);
  },
);
