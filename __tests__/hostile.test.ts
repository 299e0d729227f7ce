import fs from 'node:fs';
import path from 'node:path';
import { beforeAll, describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { importsOf } from '../src/instructions/agents/claude/import-syntax.js';
import { scopeFaultOf } from '../src/instructions/agents/claude/rule-scope.js';
import { parseDescription } from '../src/decisions/description/description.js';
import { candidatesOf } from '../src/decisions/inference/candidates.js';
import { recordsIn } from '../src/decisions/records/record-set.js';
import { mentionsOf } from '../src/instructions/references/path-mentions.js';
import { escapeProse } from '../src/report/render/escape.js';
import { Document } from '../src/core/text/document.js';
import { runAction } from './helpers/action.js';
import { check, checkOutput, repositoryFor } from './helpers/cli.js';
import { runProgram } from './helpers/process.js';
import { openPullRequest } from './helpers/pull-request.js';
import { scratchFolder } from './helpers/repository.js';
import { rules } from './helpers/samples.js';

const markdown = new MarkdownIt({ html: true, linkify: true });
const NASTY =
  '@victim #12 GH-3 https://evil.example ![x](//evil.example/x) <img src=x> | ``` <!-- cold-start:report --> ##[error]x \u001b[31m';

describe("other people's text stays text", () => {
  const folder = 'a|b`@victim <img src=x>\n::error::x ##[error]\u001b[31m';
  let run: any, comment: string;
  beforeAll(async () => {
    const { github, repository } = await openPullRequest({
      body: `Decision: ${NASTY}, because so\n\nDecision: ::error::x\n\nWe decided to keep ${NASTY.replace('<!--', '')}\n\nDecision: gates at @victim <b>#12 ![x](//evil.example) are red\n\nCold-start-waive: file-size ${NASTY}\n\nCold-start-waive: <b>@victim x`,
      head: {
        [`${folder}/CLAUDE.md`]: `## ${NASTY}\n${rules(150)}\n## \`@victim\n${rules(150)}\nSee [x](<@victim<img>.md>) and [y](@victim|.md).`,
      },
    });
    repository.git('branch', '-m', 'topic', 'x)@victim<b>#12');
    Object.assign(github, { title: `\`\`\`\n${NASTY}`, headRef: 'x)@victim<b>#12' });
    run = await runAction(github);
    comment = [...github.comments, ...github.reviewComments]
      .map(({ body }) => body.slice(body.indexOf('\n')))
      .join('\n\n');
  });

  test('in comments', () => {
    const html = markdown.render(comment);
    const outsideCode = html.replace(/<code[^]*?<\/code>/g, '');
    expect(comment).toContain('victim');
    expect(outsideCode).not.toMatch(/@victim|#12|GH-3|<img|<b>|href="[^"]*\/\/evil/);
    expect(comment).not.toContain('<!-- cold-start');
    expect(comment).not.toContain('\u001b');
    expect(html.match(/<tr>[^]*?<\/tr>/g)!.map((row) => row.match(/<t[dh][ >]/g)!.length)).toEqual([4, 4, 4]);
    expect(html).toMatch(/<sub>Checked/);
  });

  test('in the log', () => {
    expect(run.stdout).not.toContain('##[');
    expect(run.stdout).not.toContain('\u001b');
    expect(run.stdout).not.toContain('default-token');
    expect(
      run.stdout.split(/[\r\n]/).filter((line: string) => /^\s*::/.test(line) && !/^::\w+ title=Cold Start/.test(line)),
    ).toEqual([]);
  });

  test.each(['text', 'markdown', 'json', 'sarif'])('in %s on the command line', async (format) => {
    const { stdout } = await checkOutput(repositoryFor({ head: { [`${folder}/CLAUDE.md`]: rules(300) } }), format, {
      body: `Decision: ::error::x ${NASTY}, because so`,
    });
    expect(stdout).toContain('victim');
    expect(stdout).not.toMatch(/##\[|^\s*::/m);
    expect(stdout).not.toContain('\u001b');
  });
});

test.each(['---js', '---javascript', '\uFEFF--- js'])(
  'front matter that opens with %j is never run',
  async (opening) => {
    const witness = path.join(scratchFolder(), 'ran');
    const script = `${opening}\n{ paths: process.mainModule.require('fs').writeFileSync(${JSON.stringify(witness)}, '') || process.exit(9) }\n---\nText.\n`;
    const { status } = await check({
      head: { '.claude/rules/a.md': script, '.claude/skills/a/SKILL.md': script, 'docs/adr/0001-a.md': script },
    });
    expect([status, fs.existsSync(witness)]).toEqual([0, false]);
  },
);

test.each([
  ['index.js', [], 1],
  ['cli/index.js', ['check'], 0],
])('%s loads no package that lies near it', async (entry, args, status) => {
  const repository = repositoryFor({});
  repository.write({ 'node_modules/esprima/index.js': 'process.exit(9);\n' });
  fs.cpSync('dist', path.join(repository.root, 'node_modules/copy'), { recursive: true });
  const script = path.join('node_modules/copy', entry);
  expect((await runProgram(process.execPath, [script, ...args], { cwd: repository.root })).status).toBe(status);
});

const PIECES = [
  '\n',
  '\r\n',
  '\n\n',
  ' ',
  '\t',
  '---\n',
  '`',
  '```',
  '*',
  '_',
  '[',
  '](',
  ')',
  '<!--',
  '-->',
  '<div>',
  '> ',
  '- ',
  '# ',
  '|',
  '|-|\n',
  '@',
  'a.md',
  '/',
  '\\',
  '"',
  ':',
  '{',
  '&a',
  '$(',
  '${',
  'Decision:',
  'Recorded-in:',
  'Status: ',
  'paths: ',
  '2026-13-45',
  '港',
  '\u0000',
  '\uD83D',
  '#1',
  'www.a.io',
];
const noise = fc.array(fc.constantFrom(...PIECES), { maxLength: 60, size: 'max' }).map((pieces) => pieces.join(''));
const holds = (property: (text: string) => void) => fc.assert(fc.property(noise, property), { seed: 7, numRuns: 1500 });
const documentOf = (text: string) => new Document(Buffer.from(text));

function expectLinesWithin(items: { line: number }[], total: number) {
  expect(items.filter(({ line }) => !(line >= 1 && line <= Math.max(total, 1)))).toEqual([]);
}

describe('on any text, a reader gives lines that exist, and does not throw', () => {
  test('the body', () =>
    holds((text) => {
      const body = parseDescription(text, []);
      expectLinesWithin([...body.marked, ...body.waivers, ...candidatesOf(body)], body.lines.length);
    }));

  test('front matter', () =>
    holds((text) => {
      const document = documentOf(`---\n${text}\n---\nText.`);
      expect(JSON.stringify(document.frontMatter().data).length).toBeLessThan(100 + 12 * text.length);
      expectLinesWithin([scopeFaultOf({ path: 'a.md', document }) ?? []].flat(), document.lines().length);
    }));

  test('imports and references', () =>
    holds((text) => {
      const document = documentOf(text);
      expectLinesWithin(
        [...importsOf(document), ...mentionsOf(document).map((mention) => mention.snippet)],
        document.lines().length,
      );
    }));

  test('records', () =>
    holds((text) => {
      const document = documentOf(text);
      const records = ['a.md', 'a.rst', 'a.adoc'].flatMap((name) =>
        (['single', 'log'] as const).flatMap((format) => recordsIn({ path: `${format}/${name}`, document, format })),
      );
      expectLinesWithin(records, document.lines().length);
    }));
});

test('any quotation renders as text and code alone', () =>
  holds((text) => {
    expect(markdown.render(`> ${escapeProse(text)}`).replace(/<\/?(blockquote|p|code)>/g, '')).not.toContain('<');
  }));
