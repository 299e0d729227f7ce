import { saysSomething } from '../body/markers.js';
import { isHome, placeOf } from '../decisions/locator.js';
import { findVerbatim } from '../decisions/match.js';
import { recordWriterFor } from '../decisions/proposals.js';
import type { Decision } from '../decisions/types.js';
import { InputError } from '../errors.js';
import { GitRepository } from '../git/repository.js';
import type { Context } from '../model/context.js';
import { readContext } from '../model/read-context.js';
import { draftOf } from '../records/draft.js';
import { applyProposal, type Proposal } from '../records/propose.js';
import { code, oneLine, place } from '../text/phrases.js';
import { groupBy } from '../util/collections.js';
import { applyChanges, readText, requireWorkingTree, type FileChange } from './files.js';
import { parseOptions, readBody } from './options.js';
import { print } from './output.js';
import { NO_PULL_REQUEST, readSubject, readWorkingSubject } from './subject.js';

type Wanted = Pick<Decision, 'text' | 'context' | 'status' | 'where'>;

export async function run(args: string[]): Promise<number> {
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
  const { base, url, 'body-file': bodyFile } = values;
  const text = oneLine(positionals.join(' ')).replace(/^decision: */i, '');
  if ((bodyFile === undefined) !== saysSomething(text)) {
    throw new InputError('Give either one decision, as in `cold-start record "use X, because Y"`, or --body-file.');
  }
  if (url !== undefined && !/^https?:\/\/[^\s<>]+$/.test(url))
    throw new InputError(`--url cannot be ${code(url)}. Give the pull request's address.`);
  const pullRequest = { ...NO_PULL_REQUEST, body: bodyFile === undefined ? undefined : await readBody(bodyFile) };

  await GitRepository.use(values.repo, async (repository) => {
    requireWorkingTree(repository);
    const canCompare = base !== undefined || (await repository.findDefaultBranch()) !== undefined;
    const context = await readContext(
      await (canCompare ? readSubject(repository, { base }, pullRequest) : readWorkingSubject(repository, pullRequest)),
    );
    const decisions = bodyFile === undefined ? [typed(text, context)] : context.decisions;
    if (decisions.length === 0) print('Found no decision in the description. Mark one with a `Decision:` line.\n');
    for (const {
      text: recorded,
      where: [at],
    } of decisions.filter(({ status }) => status === 'recorded')) {
      print(`Already recorded${at ? ` in ${oneLine(place(at.path, at.line))}` : ''}: ${oneLine(recorded)}\n`);
    }
    const write = recordWriterFor(context);
    const proposals = decisions
      .filter(({ status }) => status !== 'recorded')
      .map((decision) => write(draftOf(decision, context.date, url)));
    applyChanges(repository.root, changesFor(proposals, repository.root), values['dry-run']);
  });
  return 0;
}

/** Someone who types a decision wants it written, so only the very same words count as having it already. */
function typed(text: string, { locator }: Context): Wanted {
  const copy = findVerbatim(locator.index().units.filter(isHome), text);
  return { text, context: '', status: copy ? 'recorded' : 'missing', where: copy ? [placeOf(copy)] : [] };
}

function changesFor(proposals: Proposal[], root: string): FileChange[] {
  return [...groupBy(proposals, (proposal) => proposal.path)].map(([path, own]) => {
    const before = readText(root, path);
    if (before !== undefined && own[0].after === undefined) {
      throw new InputError(`${code(path)} exists, though git ignores it. Move it away, or take it out of .gitignore.`);
    }
    // Entries for one log share a line number, so the last goes in first.
    return { path, before, text: own.reduceRight(applyProposal, before ?? '') };
  });
}
