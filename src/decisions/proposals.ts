import { startTokens } from '../agents/session.js';
import { estimateTokens, verbatim } from '../agents/sent-text.js';
import { NEARLY_FULL } from '../checks/shared/ratchet.js';
import { fileBudget } from '../config/resolve.js';
import { mainEntry } from '../model/instructions.js';
import { draftOf, REASON_OPENING } from '../records/draft.js';
import { recordWriter, type Proposal } from '../records/propose.js';
import { code } from '../text/phrases.js';
import { folderOf, relativeTo } from '../util/paths.js';
import type { Groundwork } from './find.js';
import type { Decision } from './types.js';

const SHORT_RULE_CHARACTERS = 140;

/** Gives each unrecorded decision the text that would record it. */
export function withProposals(decisions: Decision[], context: Groundwork): Decision[] {
  if (decisions.every((decision) => decision.status === 'recorded')) return decisions;
  const entry = mainEntry(context.head.instructions);
  const room = new Room(context);
  const writeRecord = recordWriterFor(context);
  return decisions.map((decision) => {
    if (decision.status === 'recorded') return decision;
    const draft = draftOf(decision, context.date, context.pullRequest.url);
    const [prose] = decision.where;
    const isShortRule =
      decision.text.length <= SHORT_RULE_CHARACTERS && !REASON_OPENING.test(decision.text) && decision.context === '';
    // In an instruction file an `@` would import, and a path or command would be checked, so such text goes in a record.
    if (entry && (isShortRule || prose) && !/(^|[\s*])@/.test(decision.text)) {
      const pointer =
        prose && prose.path !== entry.path ? ` See ${code(relativeTo(folderOf(entry.path), prose.path))}.` : '';
      const lastBlock = entry.document.blocks().at(-1);
      const text = `${lastBlock?.listDepth === 1 ? '' : '\n'}- ${draft.statement}${pointer}\n`;
      if (lastBlock?.kind !== 'html' && lastBlock?.kind !== 'code' && room.take(entry.path, text)) {
        return {
          ...decision,
          proposal: { path: entry.path, text, after: entry.document.lines().length } satisfies Proposal,
        };
      }
    }
    return { ...decision, proposal: writeRecord(draft) };
  });
}

export function recordWriterFor(context: Groundwork): ReturnType<typeof recordWriter> {
  const LOG_ENTRY = '\n'.repeat(10) + 'word '.repeat(150);
  return recordWriter({
    records: context.head.records,
    trees: [context.head.snapshot.tree, context.tip.tree],
    changedPaths: [...context.changes.paths],
    hasRoom: (path) => new Room(context).take(path, LOG_ENTRY),
  });
}

/** What an instruction file can still take, so that recording a decision never trips a size check. */
class Room {
  private added = '';

  constructor(private readonly context: Groundwork) {}

  take(path: string, text: string): boolean {
    const { head, config } = this.context;
    const file = head.instructions.files.get(path);
    if (!file) return false;
    const added = this.added + text;
    const [budget, sent] = [fileBudget(config, path), verbatim(file.document)];
    const shares = [
      (sent.lines.length + added.split('\n').length) / budget.lines,
      (sent.characters + added.length) / budget.characters,
      ...file.loads.map(
        ({ session }) => (startTokens(session) + estimateTokens(added)) / config.size['max-startup-tokens'],
      ),
      ...file.loads.flatMap(({ session }) =>
        session.files.map(({ cut }) => (cut?.share ?? 0) * (1 + added.length / sent.characters)),
      ),
    ];
    if (shares.some((share) => share >= NEARLY_FULL)) return false;
    this.added = added;
    return true;
  }
}
