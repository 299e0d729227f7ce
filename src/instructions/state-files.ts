import type { Config } from '../config/schema.js';
import { unique } from '../core/collections.js';
import { nameOf } from '../core/paths.js';
import type { OpenFile, Snapshot } from '../core/snapshot/snapshot.js';
import { globMatcher, type PathMatcher } from '../core/text/globs.js';

const AGENT_FOLDERS = ['.', '.claude', '.agents', '.ai', '.planning', 'memory-bank'];
const STATE_NAME = /^(((current|project|session)[-_])?state|progress|activeContext)\.md$/i;
const HANDOFF_NAME = /^(session[-_])?hand-?(off|over)([-_.][\w.-]*)?\.md$/i;

export function isHandoffFile(path: string): boolean {
  return HANDOFF_NAME.test(nameOf(path)) && !/template|example/i.test(path);
}

/** The files in which sessions keep where the work stands, handoff files among them. */
export function readStateFiles(snapshot: Snapshot, config: Config): Promise<OpenFile[]> {
  const { tree } = snapshot;
  const isNamed = (path: string): boolean => STATE_NAME.test(nameOf(path)) || isHandoffFile(path);
  return snapshot.openAll(
    unique([
      ...AGENT_FOLDERS.flatMap((folder) => tree.children(folder)).filter(isNamed),
      // Among documentation, a lower-case state.md is as likely to be about the application's state.
      ...tree.children('docs').filter((path) => isNamed(path) && /^[A-Z]{5}/.test(nameOf(path))),
      ...(config['state-files'].length > 0 ? tree.paths().filter(globMatcher(config['state-files'])) : []),
    ]),
  );
}

export function readMemoryIndexes(snapshot: Snapshot, isExcluded: PathMatcher): Promise<OpenFile[]> {
  const isAgents = (path: string): boolean => /^MEMORY\.md$|(^|\/)(\.claude|\.agents?|[\w.-]*memory)\//.test(path);
  return snapshot.openAll(snapshot.tree.named('MEMORY.md').filter((path) => isAgents(path) && !isExcluded(path)));
}
