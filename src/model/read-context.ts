import { parseBody } from '../body/body.js';
import { readTemplates } from '../body/own-words.js';
import { whyMissing } from '../body/rationale.js';
import type { Lookup } from '../commands/build-files.js';
import type { CommandUse } from '../commands/uses.js';
import type { Config } from '../config/schema.js';
import { findDecisions, type Judge } from '../decisions/find.js';
import { changedProse, readSources } from '../decisions/homes.js';
import { Locator } from '../decisions/locator.js';
import { findTarget } from '../references/resolve.js';
import { addedLines, Changes } from '../snapshot/changes.js';
import type { Snapshot } from '../snapshot/snapshot.js';
import { sum } from '../util/collections.js';
import { memo } from '../util/memo.js';
import type { Context } from './context.js';
import { homeOf } from './instructions.js';
import type { PullRequest } from './pull-request.js';
import { readRepository, type RepositoryModel } from './repository.js';

const SUBSTANTIAL = { files: 10, lines: 50 };
const GENERATED =
  /(^|\/)(dist\/|__snapshots__\/|go\.sum$|[\w-]+[.-]lock(\.\w+)?$)|\.(snap|lockb?|svg|png|jpe?g|gif|ico|pdf)$/;

export interface Subject {
  base: Snapshot;
  head: Snapshot;
  tip: Snapshot;
  date: string;
  pullRequest: PullRequest;
  config: Config;
  configPath: string;
  judge?: Judge;
}

const modelsFor = memo((config: Config) => memo((snapshot: Snapshot) => readRepository(snapshot, config)));

/** A commit is modelled once for a configuration: in a replay, one pull request's head is the next one's base. */
export function modelOf(snapshot: Snapshot, config: Config): Promise<RepositoryModel> {
  return modelsFor(config)(snapshot);
}

export async function readContext(subject: Subject): Promise<Context> {
  const { pullRequest, config, configPath, date } = subject;
  const changes = new Changes(subject.base, subject.head);
  const prose = changedProse(changes);
  const [base, head, templates, configDocument] = await Promise.all([
    modelOf(subject.base, config),
    modelOf(subject.head, config),
    // The author was shown the base branch's template.
    pullRequest.body === undefined ? [] : readTemplates(subject.tip),
    subject.head.read(configPath),
    // Changed prose is searched for decisions later. Asking now puts it in the first batch.
    subject.head.openAll(prose),
    subject.base.openAll(prose),
  ]);
  const body = pullRequest.body === undefined ? undefined : parseBody(pullRequest.body, templates);
  const changedLogs = head.records.files.filter((file) => file.format === 'log' && changes.paths.has(file.path));
  const [logs, isSubstantial] = await Promise.all([
    subject.tip.openAll(changedLogs.map((file) => file.path)),
    body && whyMissing(body) ? measureChange(subject, changes) : true,
    changes.followEdited(pathsThatMatter(base, head)),
  ]);
  const [sources, commandsAtBase] = await Promise.all([
    readSources({ ...subject, changes }, head.instructions, head.records),
    lookUpAtBase(base, head, changes),
  ]);
  const context = {
    base,
    head,
    tip: { tree: subject.tip.tree, logs },
    changes,
    pullRequest,
    body,
    date,
    config,
    configChange: changes.paths.has(configPath) ? { path: configPath, document: configDocument } : undefined,
    locator: new Locator(sources, head),
    commandsAtBase,
    isSubstantial,
  };
  return { ...context, ...(await findDecisions(context, subject.judge)) };
}

/** The base's files whose renaming a finding would follow or name. */
function pathsThatMatter(base: RepositoryModel, head: RepositoryModel): string[] {
  return [
    ...base.instructions.files.keys(),
    ...[...base.records.files, ...base.stateFiles].map((file) => file.path),
    ...head.references.flatMap(({ mention, mentioner, target }) =>
      target ? [] : (findTarget(mention, mentioner, base.snapshot.tree)?.path ?? []),
    ),
  ];
}

async function lookUpAtBase(
  base: RepositoryModel,
  head: RepositoryModel,
  changes: Changes,
): Promise<Map<CommandUse, Lookup>> {
  const doubtful = head.commands.filter(({ lookup }) => lookup.result === 'missing' || lookup.result === 'far');
  return new Map(
    await Promise.all(
      doubtful.map(
        async (use) =>
          [use, await base.buildFiles.lookUp(use.tool, use.call, homeOf(changes.origin(use.file.path)))] as const,
      ),
    ),
  );
}

async function measureChange({ base, head }: Subject, changes: Changes): Promise<boolean> {
  const paths = [...changes.paths].filter((path) => !GENERATED.test(path) && changes.newName(path) === undefined);
  if (paths.length >= SUBSTANTIAL.files) return true;
  const pairs = await Promise.all(paths.map((path) => Promise.all([base.read(changes.origin(path)), head.read(path)])));
  const lines = sum(
    pairs,
    ([before, after]) => (after ? addedLines(before, after).size : 0) + (before ? addedLines(after, before).size : 0),
  );
  return lines >= SUBSTANTIAL.lines;
}
