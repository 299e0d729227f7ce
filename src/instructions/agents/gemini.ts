import { stringsIn, unique, uniqueBy } from '../../core/collections.js';
import { LIMITS } from '../../core/limits.js';
import { memo } from '../../core/memo.js';
import { folderOf, resolveFrom } from '../../core/paths.js';
import type { OpenFile, Snapshot } from '../../core/snapshot/snapshot.js';
import type { Document } from '../../core/text/document.js';
import { blank, lineFinder } from '../../core/text/markdown.js';
import { readCommentedJson, valueAt } from '../../core/text/settings.js';
import { describedFile, folderEntries, foldersWith, loadedFile, skillFiles, textField } from '../loading/find-files.js';
import { readImportsAhead, whyNoFile, type Import } from '../loading/imports.js';
import type { Agent, LoadedFile, Session } from '../loading/types.js';

const SETTINGS = '.gemini/settings.json';
const IMPORT_HOPS = 5;

export const gemini: Agent = {
  id: 'gemini',
  name: 'Gemini CLI',
  observedVersion: '0.72.0',
  signsOfUse: (tree) => [...tree.named('GEMINI.md'), ...[SETTINGS].filter((path) => tree.has(path))],
  startFolders: async (snapshot) => foldersWith(snapshot, ...(await entryNames(snapshot))),
  async load(request) {
    const { snapshot, includeLater } = request;
    const [named, skills, settings] = await Promise.all([
      entryNames(snapshot).then((names) => folderEntries(request, ...names)),
      skillFiles(snapshot, includeLater ? ['.gemini/skills', '.agents/skills'] : []),
      snapshot.read(SETTINGS),
    ]);
    const entries = uniqueBy(named, (file) => file.path);
    await readImportsAhead(
      snapshot,
      entries.map((file) => file.via),
      IMPORT_HOPS,
      (file) => importsOf(file.document).flatMap((item) => targetOf(file, item) ?? []),
    );
    const session = await inlineImports(snapshot, entries);
    session.files.push(
      ...skills.map((file) => describedFile(file, 'skill', textField(file.document, 'description') ?? '')),
    );
    return { ...session, invalidSettings: settings && !readCommentedJson(settings) ? [SETTINGS] : [] };
  },
};

/** `context.fileName` adds names; it does not replace GEMINI.md. */
async function entryNames(snapshot: Snapshot): Promise<string[]> {
  const settings = readCommentedJson(await snapshot.read(SETTINGS));
  return unique([...stringsIn(valueAt(settings, 'context', 'fileName')), 'GEMINI.md']);
}

/** Gemini does not parse Markdown. It passes over whatever stands between two equal runs of backticks. */
const importsOf = memo((document: Document): Import[] => {
  const text = document.text().replace(/(`{1,8})[\s\S]*?\1/g, (span) => blank(span).replaceAll(' ', '`'));
  const lineAt = lineFinder({ line: 1, text });
  return [...text.matchAll(/(?<=^|[ \t\n])@([A-Za-z./][^ \t\n]{0,1000})/g)].map(({ 1: written = '', index }) => ({
    line: lineAt(index),
    written,
    relative: written,
  }));
});

/** Imports resolve from the link's folder, not from its target's. */
function targetOf(file: OpenFile, { relative }: Import): string | undefined {
  return resolveFrom(folderOf(file.via), relative);
}

type Inlined = Pick<Session, 'files' | 'importFaults' | 'overflowAt'>;

/** A cycle stops, but a file that is imported twice is sent twice. */
async function inlineImports(snapshot: Snapshot, entries: LoadedFile[]): Promise<Inlined> {
  const result: Inlined = { files: [], importFaults: [] };
  let importsLeft: number = LIMITS.filesPerSession;
  const visit = async (file: LoadedFile, ancestors: string[]): Promise<void> => {
    result.files.push(file);
    for (const item of importsOf(file.document)) {
      const target = targetOf(file, item);
      if (target === undefined || target === file.via || ancestors.includes(target)) continue;
      if ((importsLeft -= 1) < 0) return void (result.overflowAt ??= file.path);
      const imported = await snapshot.open(target);
      if (imported && ancestors.length < IMPORT_HOPS) {
        await visit({ ...loadedFile(imported, 'import', file.when, 'imported'), importedBy: file.path }, [
          ...ancestors,
          file.via,
        ]);
        continue;
      }
      const outcome = imported ? 'too-deep' : await whyNoFile(snapshot, target);
      if (outcome)
        result.importFaults.push({ path: file.path, line: item.line, written: item.written, target, outcome });
    }
  };
  for (const entry of entries) await visit(entry, []);
  return result;
}
