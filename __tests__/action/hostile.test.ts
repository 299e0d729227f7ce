// Pull requests whose text and file names try to act as markup, commands or code.
import fs from 'node:fs';
import path from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import MarkdownIt from 'markdown-it';
import { runAction } from '../helpers/action.js';
import { checkOutput } from '../helpers/cli.js';
import { check } from '../helpers/memory.js';
import { openPullRequest } from '../helpers/pull-request.js';
import { repositoryFor, scratchFolder } from '../helpers/repository.js';
import { rules } from '../helpers/samples.js';

const markdown = new MarkdownIt({ html: true, linkify: true });
const NASTY =
  '@victim #12 GH-3 https://evil.example ![x](//evil.example/x) <img src=x> | ``` <!-- cold-start:report --> ##[error]x \u001b[31m';

describe("other people's text stays text", () => {
  const folder = 'a|b`@victim <img src=x>\n::error::x ##[error]\u001b[31m';
  const repository = repositoryFor({
    head: {
      [`${folder}/CLAUDE.md`]: `## ${NASTY}\n${rules(150)}\n## \`@victim\n${rules(150)}\nSee [x](<@victim<img>.md>) and [y](@victim|.md).`,
    },
  });
  const body = [
    `Decision: ${NASTY}, because so`,
    'Decision: ::error::x',
    `We decided to keep ${NASTY.replace('<!--', '')}`,
    'Decision: gates at @victim <b>#12 ![x](//evil.example) are red',
    `Cold-start-waive: file-size ${NASTY}`,
    'Cold-start-waive: <b>@victim x',
  ].join('\n\n');
  let log: string, comments: string;

  beforeAll(async () => {
    const { github } = await openPullRequest({ body }, repository);
    repository.git('branch', '-m', 'topic', 'x)@victim<b>#12');
    Object.assign(github, { title: `\`\`\`\n${NASTY}`, headRef: 'x)@victim<b>#12' });
    log = (await runAction(github)).stdout;
    // Each comment's first line is its own marker.
    comments = [...github.comments, ...github.reviewComments]
      .map(({ body }) => body.slice(body.indexOf('\n')))
      .join('\n\n');
  });

  test('in comments', () => {
    const html = markdown.render(comments);
    const outsideCode = html.replace(/<code[^]*?<\/code>/g, '');
    expect(comments).toContain('victim');
    expect(outsideCode).not.toMatch(/@victim|#12|GH-3|<img|<b>|href="[^"]*\/\/evil/);
    expect(comments).not.toContain('<!-- cold-start');
    expect(comments).not.toContain('\u001b');
    expect(html.match(/<tr>[^]*?<\/tr>/g)!.map((row) => row.match(/<t[dh][ >]/g)!.length)).toEqual([4, 4, 4]);
    expect(html).toMatch(/<sub>Checked/);
  });

  test('in the log', () => {
    expect(log).toContain('victim');
    expect(log).not.toContain('##[');
    expect(log).not.toContain('\u001b');
    expect(log).not.toContain('default-token');
    const commands = log.split(/[\r\n]/).filter((line) => /^\s*::/.test(line));
    expect(commands.filter((line) => !/^::\w+ title=Cold Start/.test(line))).toEqual([]);
  });

  test.each(['text', 'markdown', 'json', 'sarif'])('in %s on the command line', async (format) => {
    const { stdout } = await checkOutput(repository, format, { body: `Decision: ::error::x ${NASTY}, because so` });
    expect(stdout).toContain('victim');
    expect(stdout).not.toMatch(/##\[|^\s*::/m);
    expect(stdout).not.toContain('\u001b');
  });
});

test.each(['---js', '---javascript', '\uFEFF--- js'])(
  'front matter that opens with %j is never run',
  async (opening) => {
    const witness = path.join(scratchFolder(), 'ran');
    const script = `${opening}\n{ paths: require('fs').writeFileSync(${JSON.stringify(witness)}, '') }\n---\nText.\n`;
    const { verdict } = await check({
      head: { '.claude/rules/a.md': script, '.claude/skills/a/SKILL.md': script, 'docs/adr/0001-a.md': script },
    });
    expect([verdict, fs.existsSync(witness)]).toEqual(['pass', false]);
  },
);
