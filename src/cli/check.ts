import { GitRepository } from '../adapters/git/repository.js';
import { findCommits, listCommits } from '../adapters/git/revisions.js';
import { CHECK_OPTIONS } from './check-options.js';
import { parseOptions } from './options.js';
import type { Terminal } from './terminal.js';

export async function run(args: string[], terminal: Terminal): Promise<number> {
  const { values } = parseOptions('check', { args, options: CHECK_OPTIONS });
  return GitRepository.use(values.repo, async (repository) => {
    const commits = await findCommits(repository, values);
    // Most of the program loads while git is at work, which takes about as long.
    const [listing, { reportOn }] = await Promise.all([listCommits(repository, commits), import('./check-report.js')]);
    return reportOn(repository, listing, values, terminal);
  });
}
