import { modelCommit } from '../change/commit-model.js';
import { KNOWN_IDS } from '../checks/index.js';
import { DEFAULT_CONFIG_PATH, invalidConfig, parseConfigAt } from '../config/file.js';
import { defaultConfig, type Config } from '../config/schema.js';
import type { ReadSource } from '../config/sources.js';
import { groupBy } from '../core/collections.js';
import { InputError } from '../core/errors.js';
import { folderOf } from '../core/paths.js';
import type { Snapshot } from '../core/snapshot/snapshot.js';
import { TreeDiff } from '../core/snapshot/tree-diff.js';
import { code } from '../core/text/format.js';
import { plainText } from '../core/text/markdown.js';
import { termsOf } from '../core/text/terms.js';
import type { RecordSet } from '../decisions/records/record-set.js';
import type { DecisionRecord } from '../decisions/records/types.js';
import { instructionsScopedTo, precedentsAbout, type PathMatch } from '../decisions/search/about-path.js';
import { gistOf } from '../decisions/search/gist.js';
import { leading, PrecedentIndex } from '../decisions/search/precedent-index.js';
import type { Precedent } from '../decisions/search/precedent.js';
import { weightsOfQuestion } from '../decisions/search/query.js';
import { readSearchedFiles, withShared } from '../decisions/search/searched-files.js';
import { shownPlace, type Place } from '../decisions/shared-places.js';
import { nameSameSources, withSources, type Settings } from './settings.js';

const MAX_ANSWERS = { question: 5, path: 10 };
const SHARE_OF_BEST = 0.5;
const CONFIG_FILE = { path: DEFAULT_CONFIG_PATH, knownIds: KNOWN_IDS };

/** A record or rule that is in force. */
export interface Answer extends Pick<Place, 'isShared' | 'url'> {
  kind: 'record' | 'rule';
  path: string;
  /** Where `text` starts. */
  line: number;
  /** For a rule, the heading that it is under. */
  title: string;
  status: 'accepted' | 'proposed';
  /** What it decides, in its own words. */
  text: string;
  /** The reason that it gives, if `text` has none. */
  reason?: string;
  /** The file or folder that it mentions, if a path was asked about. */
  names?: string;
  /** The superseded records that fit, and that led here. */
  replaces: { path: string; line: number; title: string }[];
}

export interface WhyResult {
  /** The best first. */
  records: Answer[];
  /** For a path, the instruction files that agents load for it, beside those that they load for all work. */
  instructions: string[];
  /** Remarks on the other repositories that were searched, if there are any to make. */
  notes?: string[];
}

export interface WhyOptions {
  /** The default branch, which alone names other repositories. */
  trunk?: Snapshot;
  readSource?: ReadSource;
  /** The answer is for the owner of the token alone, and goes in no log. */
  showsConfidential?: boolean;
}

/** The records and rules in force that bear on a path, a record's id or a question. */
export async function why(snapshot: Snapshot, query: string, options: WhyOptions = {}): Promise<WhyResult> {
  if (query.trim() === '') throw new InputError('There is nothing to look up. Give a path or a question.');
  const { config, shared, notes } = await settingsOf(snapshot, options);
  const own = await modelCommit(snapshot, config);
  const ownFiles = await readSearchedFiles(own, snapshot, new TreeDiff(snapshot, snapshot, () => false), config);
  const { files, commit } = withShared(ownFiles, own, shared);
  const index = new PrecedentIndex(files, commit);
  const path = pathIn(query, snapshot);
  const matches =
    path === undefined ? answersTo(query, index, commit.records) : precedentsAbout(path, files, index, commit);
  const inForce = matches.flatMap((match) =>
    inForceFor(match.precedent, index, commit.records).map((current) => ({ ...match, current })),
  );
  const records = [...groupBy(inForce, ({ current }) => current)]
    .slice(0, MAX_ANSWERS[path === undefined ? 'question' : 'path'])
    .map(([current, led]) => shownPlace(answerOf(current, led, query), shared));
  const instructions = path === undefined ? [] : instructionsScopedTo(path, commit).map((one) => one.path);
  return { records, instructions, ...(notes.length > 0 && { notes }) };
}

/** A branch's own configuration applies, unless it names other sources than the default branch's does. */
async function settingsOf(
  snapshot: Snapshot,
  { trunk = snapshot, readSource, showsConfidential }: WhyOptions,
): Promise<Settings> {
  const [own, parsed] = await Promise.all([configOf(snapshot), parseConfigAt(trunk, CONFIG_FILE)]);
  const ofTrunk = parsed && 'config' in parsed ? parsed.config : defaultConfig();
  const isOwnUsed = nameSameSources(own, ofTrunk);
  const { config, shared, notes } = await withSources(isOwnUsed ? own : ofTrunk, readSource);
  if (!isOwnUsed) notes.push("The default branch's configuration applied, since this branch's names other sources.");
  if (!shared.some(({ isConfidential }) => isConfidential)) return { config, shared, notes };
  if (!showsConfidential) {
    const note = 'The records of a private repository were left out, since this may be a public log.';
    return { config, shared: shared.filter(({ isConfidential }) => !isConfidential), notes: [...notes, note] };
  }
  const note = 'Shared records come from a private repository. Do not quote them in a public one.';
  return { config, shared: shared.map((source) => ({ ...source, isConfidential: false })), notes: [...notes, note] };
}

async function configOf(snapshot: Snapshot): Promise<Config> {
  const parsed = await parseConfigAt(snapshot, CONFIG_FILE);
  if (parsed && 'problem' in parsed) throw invalidConfig(code(DEFAULT_CONFIG_PATH), parsed);
  return parsed?.config ?? defaultConfig();
}

/** A file that is yet to be written counts too, if its folder is there. */
function pathIn(query: string, { tree }: Snapshot): string | undefined {
  const path = query
    .trim()
    .replaceAll('\\', '/')
    .replace(/^\.\/|\/$|:\d+$/g, '');
  if (tree.has(path)) return path;
  if (/\s/.test(path)) return undefined;
  const [only, other] = /[./]/.test(path) ? tree.endingWith(path) : [];
  if (only !== undefined && other === undefined) return only;
  return path.includes('/') && tree.isFolder(folderOf(path)) ? path : undefined;
}

/** The records that the question cites by id, and then those that share its words. */
function answersTo(question: string, index: PrecedentIndex, records: RecordSet): PathMatch[] {
  const cited = records.citedIn(question).flatMap((citation) => citation.records);
  return [
    ...cited.flatMap((record) => index.precedentFor(record) ?? []),
    ...leading(index.answers(weightsOfQuestion(question)), SHARE_OF_BEST),
  ].map((precedent) => ({ precedent }));
}

/** The precedent itself, or the records at the end of its chain of successors. */
function inForceFor(precedent: Precedent, index: PrecedentIndex, records: RecordSet): Precedent[] {
  if (!precedent.record) return [precedent];
  const chain = new Set<DecisionRecord>([precedent.record]);
  for (const record of chain) {
    if (records.isSuperseded(record)) for (const successor of records.successorsOf(record)) chain.add(successor);
  }
  return [...chain].filter((record) => records.isInForce(record)).flatMap((record) => index.precedentFor(record) ?? []);
}

function answerOf(current: Precedent, led: PathMatch[], query: string): Answer {
  const { file, record, title } = current;
  return {
    kind: record ? 'record' : 'rule',
    path: file.path,
    title: plainText(title),
    status: record?.status === 'proposed' ? 'proposed' : 'accepted',
    ...gistOf(current, new Set(termsOf(query))),
    names: led[0]?.names,
    replaces: led
      .map(({ precedent }) => precedent)
      .filter((old) => old !== current)
      .map((old) => ({ path: old.file.path, line: old.line, title: plainText(old.title) })),
  };
}
