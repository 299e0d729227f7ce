import { stringsIn } from '../../../core/collections.js';
import { childOf } from '../../../core/paths.js';
import type { Snapshot } from '../../../core/snapshot/snapshot.js';
import { globMatcher, type PathMatcher } from '../../../core/text/globs.js';
import { readJson } from '../../../core/text/settings.js';

export const SETTINGS_FILES = ['.claude/settings.json', '.claude/settings.local.json'];

export interface ClaudeSettings {
  isExcluded: PathMatcher;
  /** Where a file that loads on demand is cut, in characters. It depends on the model's context window. */
  onDemandLimit: number;
  invalid: string[];
}

/** Only the working folder's settings apply, not those of the folders above it. */
export async function readSettings(snapshot: Snapshot, cwd: string): Promise<ClaudeSettings> {
  const files = await snapshot.openAll(SETTINGS_FILES.map((name) => childOf(cwd, name)));
  const settings = files.map((file) => readJson(file.document) ?? {});
  const matches = globMatcher(settings.flatMap((values) => stringsIn(values.claudeMdExcludes)));
  const model = settings.flatMap((values) => stringsIn(values.model)).at(-1) ?? '';
  return {
    // The globs are matched against absolute paths, so only those that hold in any checkout can match here.
    isExcluded: (path) => matches(`/checkout/${path}`),
    onDemandLimit: model.includes('haiku') ? 40_000 : 150_000,
    invalid: files
      .filter(({ document }) => !readJson(document) && document.text().trim() !== '')
      .map((file) => file.path),
  };
}
