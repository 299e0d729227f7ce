// Skills, slash commands and subagents, of which a session starts with only a listing.
import { childOf } from '../../../core/paths.js';
import type { OpenFile, Snapshot } from '../../../core/snapshot/snapshot.js';
import { describedFile, filesIn, loadedFile, skillFiles, textField } from '../../loading/find-files.js';
import { withoutFrontMatter } from '../../loading/sent-text.js';
import type { LoadedFile } from '../../loading/types.js';

const DESCRIPTION_CHARACTERS = 1_536;

export async function loadListing(snapshot: Snapshot, folder: string, isNested: boolean): Promise<LoadedFile[]> {
  const [skills, commands, subagents] = await Promise.all([
    skillFiles(snapshot, [childOf(folder, '.claude/skills')]),
    filesIn(snapshot, childOf(folder, '.claude/commands'), '.md'),
    filesIn(snapshot, childOf(folder, '.claude/agents'), '.md'),
  ]);
  return [
    ...skills.map((file) => listed(file, 'skill', isNested)),
    ...[...commands, ...subagents].map((file) => listed(file, 'helper', isNested)),
  ];
}

function listed(file: OpenFile, role: 'skill' | 'helper', isNested: boolean): LoadedFile {
  const { document } = file;
  const body = withoutFrontMatter(document);
  if (textField(document, 'disable-model-invocation') === 'true') {
    return loadedFile(file, role, 'on-demand', 'only when a person invokes it', body);
  }
  if (isNested || textField(document, 'paths') !== undefined) {
    return loadedFile(file, role, 'on-demand', 'listed once a matching file is read', body);
  }
  const description =
    textField(document, 'description') ?? body.lines.find((line) => line.text.trim() !== '')?.text ?? '';
  return describedFile(
    file,
    role,
    `${description} ${textField(document, 'when_to_use') ?? ''}`.slice(0, DESCRIPTION_CHARACTERS),
  );
}
