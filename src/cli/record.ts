import { writeEdits } from '../adapters/files.js';
import { GitRepository } from '../adapters/git/repository.js';
import { compareRevisions, compareWithItself } from '../adapters/git/snapshots.js';
import { InputError } from '../core/errors.js';
import { code, oneLine } from '../core/text/format.js';
import { saysSomething } from '../decisions/description/markers.js';
import { recordDecisions } from '../operations/record.js';
import { parseOptions, readBody } from './options.js';
import { renderRecord } from './render/edits.js';
import { colorsFor, print, type Terminal } from './terminal.js';

export async function run(args: string[], terminal: Terminal): Promise<number> {
  const { values, positionals } = parseOptions('record', {
    args,
    allowPositionals: true,
    options: {
      repo: { type: 'string', default: '.' },
      base: { type: 'string' },
      'body-file': { type: 'string' },
      url: { type: 'string' },
      'dry-run': { type: 'boolean', default: false },
    },
  });
  const { base, url, 'body-file': bodyFile, 'dry-run': dryRun } = values;
  const text = oneLine(positionals.join(' ')).replace(/^decision: */i, '');
  if (saysSomething(text) === (bodyFile !== undefined)) {
    throw new InputError('Give either one decision, as in `cold-start record "use X, because Y"`, or --body-file.');
  }
  if (url !== undefined && !/^https?:\/\/[^\s<>]+$/.test(url))
    throw new InputError(`--url cannot be ${code(url)}. Give the pull request's address.`);
  const source = bodyFile === undefined ? { decision: text } : { description: await readBody(bodyFile, terminal) };

  await GitRepository.use(values.repo, async (repository) => {
    repository.requireWorkingTree();
    // A new repository has no default branch to compare with.
    const hasBase = base !== undefined || (await repository.findDefaultBranch()) !== undefined;
    const comparison = await (hasBase ? compareRevisions(repository, { base }) : compareWithItself(repository));
    const result = await recordDecisions(comparison, source, url);
    const files = writeEdits(repository.root, result.edits, { dryRun });
    print(terminal, renderRecord(result, files, { colors: colorsFor(terminal), dryRun }));
  });
  return 0;
}
