// What one of two copies, `AGENTS.md` and `CLAUDE.md`, says and the other does not.
import type { Document, TextFile } from '../../core/text/document.js';
import { code, count } from '../../core/text/format.js';
import { addedLines } from '../../core/text/line-diff.js';
import type { Instructions } from '../../instructions/instruction-files.js';
import type { Observation } from '../common/check.js';
import { isStatedIn, lineCountOf, missingFrom, withoutRewordings, type Statement } from './statements.js';

/** One of the copies, and what `agent` misses of it by loading the `other`. */
interface Gap {
  file: TextFile;
  other: TextFile;
  agent: string;
  unseen: Statement[];
  /** Those of them that the pull request writes. */
  written: Statement[];
}

/** `loadedByClaude` is `claudeFile` and what loads with it. */
export function driftBetween(
  agentsFile: TextFile,
  claudeFile: TextFile,
  loadedByClaude: readonly TextFile[],
  atBase: Instructions,
): Omit<Observation, 'fix'>[] {
  const earlier = ({ path }: TextFile): Document | undefined => atBase.files.get(path)?.document;
  const isEdited = (file: TextFile): boolean => earlier(file) !== file.document;
  // Whoever edits both copies, or makes one from the other, may word the same thing in two ways.
  const mayBeReworded = (isEdited(agentsFile) && isEdited(claudeFile)) || !earlier(agentsFile) || !earlier(claudeFile);
  const gapOf = (file: TextFile, other: TextFile, agent: string, loaded: readonly TextFile[]): Gap => {
    const missing = missingFrom(loaded, file.document);
    const unseen = mayBeReworded ? withoutRewordings(loaded, missing) : missing;
    const added = addedLines(earlier(file), file.document);
    return {
      file,
      other,
      agent,
      unseen,
      written: unseen.filter(({ line, endLine }) => added.has(line) || added.has(endLine)),
    };
  };
  const gaps = [
    gapOf(agentsFile, claudeFile, 'Claude Code', loadedByClaude),
    gapOf(claudeFile, agentsFile, 'Codex', [agentsFile]),
  ];
  const isOld = (gap: Gap): boolean => {
    // If only the other copy has new text, what it lacks of this one is the older wording of that.
    if (gaps.some(({ written }) => written.length > 0)) return gap.written.length === 0;
    const document = earlier(gap.other);
    return mayBeReworded && !!document && !gap.unseen.some((statement) => isStatedIn([{ document }], statement));
  };
  return gaps.flatMap((gap) => {
    const { file, other, agent, unseen, written } = gap;
    const first = written[0] ?? unseen[0];
    if (!first) return [];
    const lines = lineCountOf(unseen);
    const [are, them] = lines > 1 ? ['are', 'them'] : ['is', 'it'];
    const problem = `This file and ${code(other.path)} are copies, but ${count(lines, 'line')} here ${are} not there, so ${agent} never sees ${them}.`;
    const quote = file.document.lines()[first.line - 1];
    return { kind: 'drift', path: file.path, line: first.line, measure: lines, isOld: isOld(gap), problem, quote };
  });
}
