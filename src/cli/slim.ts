import { realpathSync } from 'node:fs';
import { relative, resolve, sep } from 'node:path';
import { editWorkingTree } from '../adapters/files.js';
import { GitRepository } from '../adapters/git/repository.js';
import { compareWithItself } from '../adapters/git/snapshots.js';
import { sourceReader } from '../adapters/sources.js';
import { patchOf } from '../core/text/patch.js';
import { planSlim, type SlimResult } from '../operations/slim.js';
import { parseOptions } from './options.js';
import { renderSlim } from './render/slim.js';
import { colorsFor, print, type Terminal } from './terminal.js';

export async function run(args: string[], terminal: Terminal): Promise<number> {
  const { values, positionals } = parseOptions('slim', {
    args,
    allowPositionals: true,
    options: {
      repo: { type: 'string', default: '.' },
      keep: { type: 'string', multiple: true, default: [] },
      'dry-run': { type: 'boolean', default: false },
    },
  });
  const dryRun = values['dry-run'];
  return GitRepository.use(values.repo, async (repository) => {
    // As with `git -C`, a file is named from the folder that --repo gives.
    const fromRoot = (file: string): string =>
      relative(repository.root, resolve(realpathSync(values.repo), file)).replaceAll(sep, '/');
    const makePlan = async (): Promise<SlimResult> =>
      planSlim(
        { ...(await compareWithItself(repository)), readSource: sourceReader(values.repo, terminal.env) },
        positionals.map(fromRoot),
        values.keep,
      );
    const { plan, files } = await editWorkingTree(repository, makePlan, { dryRun });
    if (dryRun) terminal.stdout.write(patchOf(files));
    else print(terminal, renderSlim(plan, colorsFor(terminal)));
    return plan.left.some(({ finding }) => finding.severity === 'error') ? 1 : 0;
  });
}
