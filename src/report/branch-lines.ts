// Checks look at the result of the merge, but the author edits the branch. Where the base branch has changed a file
// since, the same text is on other lines there, or not there at all.
import { LCS, type ILCSResult } from 'node-diff3';
import { LIMITS } from '../core/limits.js';
import { getOrSet } from '../core/memo.js';
import type { Snapshot } from '../core/snapshot/snapshot.js';
import type { Edit, Replacement } from '../core/text/edits.js';
import type { Decision } from '../decisions/drafting/decision.js';
import type { FileLine } from '../decisions/search/locator.js';
import type { Finding } from './findings.js';

const ONLY_ON_BASE = 'The line in question is on the base branch, and not yet on this one. Merge or rebase to see it.';

/** For a line of the merged file, the same line of the branch's. */
type LineMap = (line: number) => number | undefined;

/** Turns positions in the merged files into positions in the branch's files. */
export class BranchLines {
  private readonly maps = new Map<string, Promise<LineMap>>();

  constructor(
    private readonly merged: Snapshot,
    private readonly branch: Snapshot,
  ) {}

  async finding(finding: Finding): Promise<Finding> {
    const edits = finding.edits && (await this.edits(finding.edits));
    if (finding.path === null || finding.line === null) return { ...finding, edits };
    const line = (await this.mapOf(finding.path))(finding.line);
    if (line !== undefined) return { ...finding, line, edits };
    return { ...finding, line: null, edits, details: [...(finding.details ?? []), ONLY_ON_BASE] };
  }

  /** A record that only the base branch has keeps its line there. */
  async decision(decision: Decision): Promise<Decision> {
    const placed = <Place extends FileLine>(places: Place[] = []): Promise<Place[]> =>
      Promise.all(places.map(async (one) => ({ ...one, line: (await this.mapOf(one.path))(one.line) ?? one.line })));
    const { proposal } = decision;
    return {
      ...decision,
      where: await placed(decision.where),
      reverses: await placed(decision.reverses),
      related: await placed(decision.related),
      proposal: proposal?.kind === 'replace' ? await this.replacement(proposal) : proposal,
    };
  }

  /** All or none, since half of a fix is no fix. */
  private async edits(edits: Edit[]): Promise<Edit[]> {
    const placed = await Promise.all(
      edits.map(async (edit) => (edit.kind === 'replace' ? this.replacement(edit) : edit)),
    );
    return placed.every((edit) => edit !== undefined) ? placed : [];
  }

  private async replacement(edit: Replacement): Promise<Replacement | undefined> {
    const { start, end } = edit;
    const lineOf = await this.mapOf(edit.path);
    // A position at the start of a line is also just after the line above.
    const place = ({ line, column }: Replacement['start']): number | undefined => {
      const above = column === 1 ? lineOf(line - 1) : undefined;
      return lineOf(line) ?? (above === undefined ? undefined : above + 1);
    };
    const [startLine, endLine] = [place(start), place(end)];
    if (startLine === undefined || endLine !== startLine + end.line - start.line) return undefined;
    return { ...edit, start: { ...start, line: startLine }, end: { ...end, line: endLine } };
  }

  private mapOf(path: string): Promise<LineMap> {
    return getOrSet(this.maps, path, async (): Promise<LineMap> => {
      if (this.merged.tree.entry(path)?.oid === this.branch.tree.entry(path)?.oid) return (line) => line;
      const [merged, own] = await Promise.all([this.merged.read(path), this.branch.read(path)]);
      if (!merged || !own || merged.lines().length > LIMITS.mergedLines) return () => undefined;
      // The end of the file, where text is often added, is the line after the last.
      const lines = new Map([[merged.lines().length + 1, own.lines().length + 1]]);
      for (let same: ILCSResult | null = LCS(merged.lines(), own.lines()); same; same = same.chain) {
        lines.set(same.buffer1index + 1, same.buffer2index + 1);
      }
      return (line) => lines.get(line);
    });
  }
}
