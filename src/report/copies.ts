import type { Observation } from '../checks/common/check.js';
import { groupBy } from '../core/collections.js';
import { code } from '../core/text/format.js';
import type { InstructionFile, Instructions } from '../instructions/instruction-files.js';

/**
 * A generator writes one text into a file for each agent. A problem in that text is reported once, with the advice to
 * mend the source, and is old debt if it was there in any of the copies.
 */
export function onceForEachSource(observations: Observation[], { files }: Instructions): Observation[] {
  const generatedFile = ({ path = '' }: Observation): InstructionFile | undefined =>
    files.get(path)?.generated ? files.get(path) : undefined;
  const copies = groupBy(observations, (found) => sameLineKey(found, generatedFile(found)));
  return [...copies.values()].map((same) => {
    const found = same.find(({ isOld }) => isOld) ?? same[0];
    const edits = found.edits?.filter(({ path }) => !files.get(path)?.generated);
    const source = generatedFile(found)?.generated?.source;
    if (source === undefined) return { ...found, edits };
    const fix = `${found.fix} This file is generated, so make the change in ${source === null ? 'its source' : code(source)}.`;
    // Its next step differs from that of others with the same cause.
    return { ...found, fix, edits, sharedCause: undefined };
  });
}

/**
 * One line that is copied into several files, as in a skill kept for three agents, is one cause. That holds even if its
 * relative path leads to another missing file from each copy.
 */
export function withOneCauseForCopies(observations: Observation[], { files }: Instructions): Observation[] {
  const copies = groupBy(observations, (found) => sameLineKey(found, files.get(found.path ?? '')));
  const haveSeveralCauses = (same: Observation[]): boolean =>
    same.some(({ sharedCause }) => sharedCause?.key !== same[0]?.sharedCause?.key);
  const toJoin = new Set([...copies.values()].filter(haveSeveralCauses).flat());
  return observations.map((found) => (toJoin.has(found) ? { ...found, sharedCause: undefined } : found));
}

/** The same for one problem on one line of text, in whichever file. With no such line, the observation stands alone. */
function sameLineKey(found: Observation, file: InstructionFile | undefined): unknown {
  const text = found.line === undefined ? undefined : file?.document.lines()[found.line - 1];
  return file && text ? JSON.stringify([found.kind, found.subject, file.guidedFolder, text]) : found;
}
