import { flatMapAsync } from '../../core/collections.js';
import type { TextEdit } from '../../core/text/edits.js';
import { code } from '../../core/text/format.js';
import { entryFor, Room } from '../../decisions/drafting/entry-line.js';
import { pointerEdits } from '../../decisions/drafting/pointer.js';
import { filesByHome, holdsDecision, homeFolderOf, scopeOf } from '../../decisions/records/homes.js';
import { isReachable } from '../../decisions/records/reach.js';
import { isForOtherProjects, type InstructionFile } from '../../instructions/instruction-files.js';
import type { Check } from '../common/check.js';

/** The notes of one task, plan, skill, subagent or demo are meant for whoever works on that, and not for every session. */
const FOR_ONE_TASK =
  /(^|\/)[._]?(specs?|plans?|planning|tasks?|changes|features|projects|issues|skills|agent-memory|tests?|evals?|(\w+-)?demos?)\//i;

export const unreachableRecords: Check = {
  id: 'unreachable-records',
  severity: 'warning',
  summary: 'Decision records that nothing loaded at start leads to',
  checkCommit: ({ snapshot, instructions, records }, { base, config, diff }) => {
    const commit = { snapshot, instructions, records };
    const room = new Room(config);
    return flatMapAsync(filesByHome(records), async ([home, files]) => {
      const entry = entryFor(instructions, scopeOf(home));
      if (!entry || isForOtherProjects({ guidedFolder: home }) || FOR_ONE_TASK.test(home)) return [];
      if ((await isReachable(home, commit, config)) || !files.some((file) => holdsDecision(file, records))) return [];
      const edits = await pointerEdits(home, commit, room);
      const oldPath = diff.oldPath(files[0].path);
      const isLog = files[0].format === 'log';
      // By its place at the base, so that moving the records does not make old debt new.
      const subject = isLog ? oldPath : (homeFolderOf(oldPath, records.declaredFolders) ?? home);
      // A further page of decisions, beside a project's records, mostly sums those up.
      const isStarted = isLog
        ? base.records.files.length === 0
        : !files.some(({ path }) => base.records.byPath().has(diff.oldPath(path)));
      return [
        {
          kind: 'unreachable',
          subject,
          // Nothing led there at the base either, though it may have had no instructions to report that of.
          isOld: !isStarted && !(await isReachable(subject, base, config)),
          problem: `Nothing that agents load at start leads to the decisions in ${code(home)}.`,
          why: 'The next session will not know of them, and may undo one.',
          fix: howToPoint(entry, edits[0]),
          edits,
          // Records deep in the tree may be those of a sample or a copied project, unless the author works on them.
          isCertain: scopeOf(home) === entry.guidedFolder || files.some(({ path }) => diff.paths.has(path)),
        },
      ];
    });
  },
};

function howToPoint({ path, generated }: InstructionFile, edit: TextEdit | undefined): string {
  if (generated) {
    const source = generated.source === null ? 'its source' : code(generated.source);
    return `${code(path)} is generated, so add a line that points there to ${source}, and generate it again.`;
  }
  if (edit?.kind === 'create')
    return `${code(path)} has no room, so create ${code(edit.path)} with a line that points there.`;
  if (edit) return `Add a line that points there to ${code(path)}.`;
  return `${code(path)} has no room. Shorten it and add a line that points there, or add that to a page that it links to.`;
}
