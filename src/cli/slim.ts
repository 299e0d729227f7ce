import { realpathSync } from 'node:fs';
import { relative, resolve, sep } from 'node:path';
import { editWorkingTree } from '../adapters/files.js';
import { GitRepository } from '../adapters/git/repository.js';
import { compareWithItself } from '../adapters/git/snapshots.js';
import { sourceReader } from '../adapters/sources.js';
import type { Comparison } from '../change/change.js';
import { patchOf } from '../core/text/patch.js';
import { planSlim, rateWithJudge, type SlimResult } from '../operations/slim.js';
import { JUDGE_OPTIONS, judgeFrom } from './judge-flags.js';
import { parseOptions } from './options.js';
import { renderSlim } from './render/slim.js';
import { colorsFor, print, type Terminal } from './terminal.js';

export async function run(args: string[], terminal: Terminal): Promise<number> {
  const { values, positionals } = parseOptions('slim', {
    args,
    allowPositionals: true,
    options: {
      repo: { type: 'string', default: '.' },
      'dry-run': { type: 'boolean', default: false },
      ...JUDGE_OPTIONS,
    },
  });
  const dryRun = values['dry-run'];
  const judge = await judgeFrom(values, terminal);
  return GitRepository.use(values.repo, async (repository) => {
    // As with `git -C`, a file is named from the folder that --repo gives.
    const fromRoot = (file: string): string =>
      relative(repository.root, resolve(realpathSync(values.repo), file)).replaceAll(sep, '/');
    const paths = positionals.map(fromRoot);
    const compare = async (): Promise<Comparison> => ({
      ...(await compareWithItself(repository)),
      readSource: sourceReader(values.repo, terminal.env),
    });
    // The files are read again afterwards, since they may be edited while the judge thinks.
    const rate = judge && (await rateWithJudge(await compare(), paths, judge));
    const makePlan = async (): Promise<SlimResult> => planSlim(await compare(), paths, rate);
    const { plan, files } = await editWorkingTree(repository, makePlan, { dryRun });
    if (dryRun) terminal.stdout.write(patchOf(files));
    else print(terminal, renderSlim(plan, colorsFor(terminal)));
    return plan.left.some(({ finding }) => finding.severity === 'error') ? 1 : 0;
  });
}
