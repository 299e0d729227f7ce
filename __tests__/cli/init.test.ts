import { expect, test } from '@jest/globals';
import { checkRepository, cli, repositoryFor } from '../helpers/cli.js';
import { Repository } from '../helpers/repository.js';
import { FARES, GUIDE, guide, PLAIN_BODY, rules } from '../helpers/samples.js';

const init = (repository: Repository, ...args: string[]) =>
  cli(['init', '--repo', repository.root, '--action', 'harbour/cold-start@v1', ...args]);

test.each(
  Object.entries({
    'a small project': {},
    'no instructions': { 'CLAUDE.md': null },
    'a 600-line CLAUDE.md': guide(rules(600)),
    'a CLAUDE.md at its budget': { 'CLAUDE.md': GUIDE + rules(197) },
    'a link to AGENTS.md': { 'CLAUDE.md': { link: 'AGENTS.md' }, 'AGENTS.md': GUIDE },
  }),
)('with %s, its own pull request passes, and a second run changes nothing', async (_name, base) => {
  const repository = repositoryFor({ base });
  expect((await init(repository, '--hook')).stdout).toContain('`Decision:');
  repository.commit();
  const report = await checkRepository(repository, {
    body: `${PLAIN_BODY}\n\n${repository.read('.github/pull_request_template.md')}`,
  });
  expect([report.status, report.decisions]).toEqual([0, []]);
  expect(report.fresh.filter((finding: any) => !['file-size', 'missing-commands'].includes(finding.check))).toEqual([]);
  expect((await init(repository, '--hook')).stdout).toContain('Nothing to change');
  expect(repository.git('status', '--short')).toBe('');
});

test('it keeps what is there', async () => {
  const settings = { model: 'opus', hooks: { PreToolUse: [{ matcher: 'Edit', hooks: [] }] } };
  const repository = repositoryFor({
    base: {
      'PULL_REQUEST_TEMPLATE.md': '## Why\r\n',
      '.claude/settings.json': JSON.stringify(settings),
      '.github/workflows/cold-start.yml': '# Ours\n',
      'doc/adr/0001-a.md': FARES,
    },
  });
  await init(repository, '--hook');
  expect(repository.read('PULL_REQUEST_TEMPLATE.md')).toMatch(/^## Why\r\n\r\n## Decisions\r\n/);
  expect(repository.read('CLAUDE.md')).toEqual(expect.stringMatching(/^# Ferry[^]*`doc\/adr\/`/));
  expect(repository.read('.github/workflows/cold-start.yml')).toBe('# Ours\n');
  expect(JSON.parse(repository.read('.claude/settings.json'))).toMatchObject({
    model: 'opus',
    hooks: { PreToolUse: [{ matcher: 'Edit' }, { matcher: 'Bash' }] },
  });
});

test('--dry-run, or settings that do not parse, change nothing', async () => {
  const repository = repositoryFor({ base: { '.claude/settings.json': '{' } });
  expect((await init(repository, '--dry-run')).stdout).toContain('uses: harbour/cold-start@v1');
  expect((await init(repository, '--hook')).status).toBe(2);
  expect(repository.git('status', '--short')).toBe('');
});

test('without --action it says that the workflow has a placeholder, which a later run fills', async () => {
  const repository = repositoryFor({});
  expect((await cli(['init', '--repo', repository.root])).stdout).toContain('cannot run yet');
  await init(repository);
  expect(repository.read('.github/workflows/cold-start.yml')).toContain('uses: harbour/cold-start@v1');
});
