import { groupBy } from '../core/collections.js';
import type { Snapshot } from '../core/snapshot/snapshot.js';
import { applyReplacements, type Replacement } from '../core/text/edits.js';
import { location } from '../core/text/format.js';
import { needsAction, type Finding } from './findings.js';

/** The finding's edits that lie on its own line. */
function editsOnLine({ edits = [], path, line }: Finding): Replacement[] {
  return edits.flatMap((edit) =>
    edit.kind === 'replace' && edit.path === path && edit.start.line === line ? edit : [],
  );
}

/**
 * Gives each finding that edits its own line the whole line as it should become. On GitHub a suggestion replaces the
 * whole line, so it holds the edits of all open findings on that line. Otherwise two suggestions would undo each other.
 */
export function withSuggestions(findings: Finding[], head: Snapshot): Promise<Finding[]> {
  const openByLine = groupBy(findings.filter(needsAction), ({ path, line }) => location(path ?? '', line));
  return Promise.all(
    findings.map(async (finding) => {
      const [own] = editsOnLine(finding);
      if (!own) return finding;
      const others = openByLine.get(location(own.path, finding.line))?.filter((other) => other !== finding) ?? [];
      const onFirstLine = [finding, ...others]
        .flatMap(editsOnLine)
        .map((edit) => ({ ...edit, start: { ...edit.start, line: 1 }, end: { ...edit.end, line: 1 } }));
      const line = (await head.read(own.path))?.lines()[own.start.line - 1] ?? '';
      return { ...finding, suggestion: applyReplacements(line, onFirstLine) };
    }),
  );
}
