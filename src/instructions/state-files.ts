// Files in which agents leave notes for later sessions: state files, handoff files and memory indexes.
import type { Config } from '../config/schema.js';
import { unique } from '../core/collections.js';
import { nameOf } from '../core/paths.js';
import type { OpenFile, Snapshot } from '../core/snapshot/snapshot.js';
import { globMatcher, type PathMatcher } from '../core/text/globs.js';
import { readableFiles } from './instruction-files.js';
import { withoutExcluded } from './loading/readable-files.js';

const AGENT_FOLDERS = ['.', '.claude', '.agents', '.ai', '.planning', 'memory-bank'];
const STATE_NAME = /^(((current|project|session)[-_])?state|progress|activeContext)\.md$/i;
const HANDOFF_NAME = /^(session[-_])?hand-?(off|over)([-_.][\w.-]*)?\.md$/i;

export function isHandoffFile(path: string): boolean {
  return HANDOFF_NAME.test(nameOf(path)) && !/template|example/i.test(path);
}

/** The files that say where the work stands, such as STATE.md and HANDOFF.md. */
export function readStateFiles(snapshot: Snapshot, config: Config): Promise<OpenFile[]> {
  const { tree } = snapshot;
  const hasStateName = (path: string): boolean => STATE_NAME.test(nameOf(path)) || isHandoffFile(path);
  const inAgentFolders = AGENT_FOLDERS.flatMap((folder) => tree.children(folder)).filter(hasStateName);
  // In docs/, only a name in capitals counts: a state.md there is as likely to be about the application's state.
  const inDocs = tree.children('docs').filter((path) => hasStateName(path) && /^[A-Z]{5}/.test(nameOf(path)));
  const configured = config['state-files'].length > 0 ? tree.paths().filter(globMatcher(config['state-files'])) : [];
  return readableFiles(snapshot, config).openAll(unique([...inAgentFolders, ...inDocs, ...configured]));
}

/** Each MEMORY.md in an agent's or a memory folder. Elsewhere, even in the root, no agent takes it for its memory. */
export function readMemoryIndexes(snapshot: Snapshot, isExcluded: PathMatcher): Promise<OpenFile[]> {
  const isIndex = (path: string): boolean => /(^|\/)(\.claude|\.agents?|[\w.-]*memory)\//.test(path);
  return withoutExcluded(snapshot, isExcluded).openAll(snapshot.tree.named('MEMORY.md').filter(isIndex));
}
