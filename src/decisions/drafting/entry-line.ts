// Adds one line to an entry file, such as CLAUDE.md, where it will load and keep its meaning.
import type { Config } from '../../config/schema.js';
import { maxBy } from '../../core/collections.js';
import { isInside } from '../../core/paths.js';
import type { Snapshot } from '../../core/snapshot/snapshot.js';
import type { TextFile } from '../../core/text/document.js';
import { insertAfter, type Replacement, type TextEdit } from '../../core/text/edits.js';
import { parseBlocks } from '../../core/text/markdown.js';
import { textShare } from '../../core/text/word-diff.js';
import { mainEntry, type InstructionFile, type Instructions } from '../../instructions/instruction-files.js';
import { bansItsItems, isUnderOpenMatters } from '../search/framing.js';
import { isUnderProposal } from '../search/set-aside.js';
import { fitsAtStart, fitsBudgets } from './fits-budgets.js';

/** Two copies may still differ in their titles, and in the name of their agent. */
const COPY_SHARE = 0.75;

/** The entry files of single packages, such as `web/AGENTS.md`. */
export function packageEntries({ files }: Instructions): InstructionFile[] {
  return [...files.values()].filter(
    ({ role, guidedFolder, path }) => role === 'entry' && guidedFolder !== '.' && !path.endsWith('.local.md'),
  );
}

/** The entry file nearest above `folder`. Of several in one folder, the one that most agents load, then the largest. */
export function entryFor(instructions: Instructions, folder: string): InstructionFile | undefined {
  const rank = ({ guidedFolder, loads, document }: InstructionFile): number =>
    guidedFolder.length * 1e10 + new Set(loads.map(({ session }) => session.agent)).size * 1e8 + document.size;
  const above = packageEntries(instructions).filter(({ guidedFolder }) => isInside(folder, guidedFolder));
  return maxBy(above, rank) ?? mainEntry(instructions);
}

/** A line in a generated file would be lost, so it goes to the source. Undefined unless that is one known file. */
export async function fileToEdit(entry: InstructionFile, snapshot: Snapshot): Promise<TextFile | undefined> {
  if (!entry.generated) return entry;
  return entry.generated.source === null ? undefined : snapshot.open(entry.generated.source);
}

/** Adds a last list item. Undefined if the end of the file would swallow it, or give it another meaning. */
export function lastItemOf({ path, document }: TextFile, text: string): Replacement | undefined {
  const last = document.blocks().at(-1);
  if (last && (bansItsItems(last) || isUnderOpenMatters(last))) return undefined;
  const isNumbered = last && /^\s*\d+[.)] /.test(document.lines()[last.line - 1] ?? '');
  const added = `${last?.listDepth === 1 && !isNumbered ? '' : '\n'}- ${text}\n`;
  const blocks = parseBlocks([...document.lines(), ...added.split('\n')]);
  const item = blocks.at(-1);
  if (item?.kind !== 'paragraph' || isUnderProposal(item, blocks)) return undefined;
  return insertAfter(path, document.lines().length, added);
}

/** The same insertion in each copy of the entry file that `edit` adds to, so that the copies do not drift apart. */
export function inCopies(edit: TextEdit, { files }: Instructions): Replacement[] {
  const entry = files.get(edit.path);
  if (entry?.role !== 'entry' || edit.kind !== 'replace') return [];
  const isCopy = ({ path, role, guidedFolder, generated, document }: InstructionFile): boolean =>
    path !== entry.path &&
    role === 'entry' &&
    guidedFolder === entry.guidedFolder &&
    !generated &&
    Math.min(textShare(document, entry.document), textShare(entry.document, document)) >= COPY_SHARE;
  const next = entry.document.lines()[edit.start.line - 1];
  return [...files.values()].filter(isCopy).flatMap(({ path, document }) => {
    const above = next === undefined ? document.lines().length : document.lines().indexOf(next);
    return above < 0 ? [] : insertAfter(path, above, edit.text);
  });
}

/** Counts the text that one pull request's proposals add to each entry file, since they must fit together. */
export class Room {
  private readonly added = new Map<InstructionFile, string>();
  private hasNewFile = false;

  constructor(private readonly config: Config) {}

  /** False, with nothing taken, if the text does not fit. */
  take(entry: InstructionFile, text: string): boolean {
    const all = (this.added.get(entry) ?? '') + text;
    if (!fitsBudgets(entry, all, this.config)) return false;
    this.added.set(entry, all);
    return true;
  }

  /** The same for text in a new file that loads beside the entry file. That file can be created only once. */
  takeBeside(entry: InstructionFile, text: string): boolean {
    if (this.hasNewFile) return false;
    this.hasNewFile = fitsAtStart(entry, (this.added.get(entry) ?? '') + text, this.config);
    return this.hasNewFile;
  }
}
