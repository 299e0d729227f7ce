// Applies the edits that findings are certain of. It knows no single check: it tries edits in memory, and checks again.
import type { Comparison } from '../change/change.js';
import { unique } from '../core/collections.js';
import { EditedSnapshot } from '../core/snapshot/edited-snapshot.js';
import { areInConflict, uniqueEdits, type Edit, type EditedFile } from '../core/text/edits.js';
import { code } from '../core/text/format.js';
import type { PullRequest } from '../decisions/description/pull-request.js';
import { isFixable, needsAction, type Finding } from '../report/findings.js';
import type { Report } from '../report/report.js';
import { checkPullRequest, type CheckOptions } from './check.js';

/** Most changes need two or three. This bounds the time that a contrived one can take. */
const MAX_CHECKS = 40;

export interface FixResult {
  edits: Edit[];
  /** The same change, as whole files. */
  files: EditedFile[];
  fixed: Finding[];
  /** Why the edits of a finding were not made, by its id. */
  refusals: Map<string, string>;
  /** The report on the branch with all edits made. */
  report: Report;
}

interface Fix {
  finding: Finding;
  edits: Edit[];
}

/** `checked` is the report on the branch as it is, if the caller has it already. */
export async function planFix(
  comparison: Comparison,
  pullRequest: PullRequest,
  options: CheckOptions = {},
  checked?: Report,
): Promise<FixResult> {
  let checks = 0;
  // What a judge finds is never certain, so none is asked.
  const check = ({ snapshot: head }: EditedSnapshot): Promise<Report> => {
    checks += 1;
    return checkPullRequest({ ...comparison, head }, pullRequest, { ...options, judge: undefined });
  };
  let branch = new EditedSnapshot(comparison.head);
  let report = checked ?? (await check(branch));
  const fixed: Finding[] = [];
  const [tried, refusals] = [new Set<string>(), new Map<string, string>()];

  // Each round may bring findings of its own, as a first record asks for a line that leads to it.
  let batchSize = Infinity;
  while (checks < MAX_CHECKS) {
    const batch = (await fixesToTry(report, branch, tried)).slice(0, batchSize);
    const [first] = batch;
    if (!first) break;
    const edited = await branch.with(uniqueEdits(batch.flatMap(({ edits }) => edits)));
    const after = await check(edited);
    const isHarmful = bringsError(report, after);
    if (!isHarmful && batch.every(({ finding }) => isSettled(finding, after))) {
      // What it mends in a file of its own making, such as a new record's number, is no news to the author.
      const own = branch
        .files()
        .flatMap(({ path, before, movedTo }) => (before === undefined ? (movedTo ?? path) : []));
      fixed.push(...batch.map(({ finding }) => finding).filter(({ path }) => path === null || !own.includes(path)));
      [branch, report, batchSize] = [edited, after, Infinity];
    } else if (batch.length > 1) {
      // Halving the batch finds the fix that is at fault.
      batchSize = Math.ceil(batch.length / 2);
    } else {
      tried.add(first.finding.id);
      if (isHarmful) refusals.set(first.finding.id, 'it would bring a new error');
      batchSize = Infinity;
    }
  }
  for (const { id, edits = [] } of report.findings.filter(isFixable)) {
    if (!(await branch.resolve(edits))) refusals.set(id, await obstacleTo(edits, branch));
  }
  return { edits: branch.edits(), files: branch.files(), fixed, refusals, report };
}

async function obstacleTo(edits: Edit[], { snapshot }: EditedSnapshot): Promise<string> {
  const files = await snapshot.openAll(edits.map(({ path }) => path));
  const unreadable = files.find(({ document }) => document.problem);
  if (!unreadable) return 'a path that it needs is taken, a link, or ignored by git';
  return `${code(unreadable.path)} is ${unreadable.document.problem === 'too-large' ? 'too large' : 'not saved as UTF-8'}`;
}

/** The fixes that can be made together. One that is in another's way waits for the next round. */
async function fixesToTry({ findings }: Report, branch: EditedSnapshot, tried: ReadonlySet<string>): Promise<Fix[]> {
  const open = findings.filter((finding) => isFixable(finding) && !tried.has(finding.id));
  const resolved = await Promise.all(open.map((finding) => branch.resolve(finding.edits ?? [])));
  const fixes: Fix[] = [];
  const chosen: Edit[] = [];
  for (const [index, finding] of open.entries()) {
    const edits = resolved[index];
    if (!edits || edits.some((edit) => chosen.some((other) => areInConflict(edit, other)))) continue;
    fixes.push({ finding, edits });
    chosen.push(...edits);
  }
  return fixes;
}

/** An edit that leaves its finding as it was would be made again by every run. */
function isSettled({ id }: Finding, { findings }: Report): boolean {
  return !findings.some((finding) => finding.id === id && isFixable(finding));
}

/** Whether there is now an error that was not there before, and that no further round can mend. */
function bringsError(before: Report, after: Report): boolean {
  // Not by id, which changes when a new file moves.
  const errorsIn = ({ findings }: Report): Finding[] =>
    findings.filter((finding) => needsAction(finding) && finding.severity === 'error');
  const keyOf = ({ check, kind, subject }: Finding): string => JSON.stringify([check, kind, subject]);
  const [known, left] = [errorsIn(before), errorsIn(after).filter((finding) => !isFixable(finding))];
  const countOf = (errors: Finding[], key: string): number => errors.filter((error) => keyOf(error) === key).length;
  return unique(left.map(keyOf)).some((key) => countOf(left, key) > countOf(known, key));
}
