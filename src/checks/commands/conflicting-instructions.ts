import type { Change } from '../../change/change.js';
import { groupBy, uniqueBy } from '../../core/collections.js';
import { memo } from '../../core/memo.js';
import type { Document } from '../../core/text/document.js';
import { code, location } from '../../core/text/format.js';
import { sentencesOf } from '../../core/text/sentences.js';
import { termsOf } from '../../core/text/terms.js';
import { stanceOf } from '../../decisions/search/stance.js';
import { guidanceFiles, type InstructionFile } from '../../instructions/instruction-files.js';
import type { Session } from '../../instructions/loading/types.js';
import { mayBeElsewhere } from '../../instructions/references/elsewhere.js';
import { isWarnedAgainst } from '../../instructions/references/nearby-words.js';
import { snippetsOf } from '../../instructions/references/snippets.js';
import type { Check, Observation } from '../common/check.js';
import { packageManagerCommands } from './package-manager-commands.js';

const PACKAGES = 'JavaScript packages';
/** For each job, the tools of which a project would use only one. */
const RIVALS: Record<string, string[]> = {
  [PACKAGES]: ['npm', 'pnpm', 'yarn'],
  'Python packages': ['poetry', 'pipenv', 'uv', 'pdm'],
  'JavaScript tests': ['jest', 'vitest', 'mocha'],
  formatting: ['prettier', 'biome', 'dprint', 'oxfmt'],
  indentation: ['tabs', 'spaces'],
};
const NAMES_A_RIVAL = new RegExp(`\\b(${Object.values(RIVALS).flat().join('|')})\\b`, 'i');
/** "Use Jest for tests", "Indent with 2 spaces." Captures the tool. */
const PRESCRIPTION =
  /\b(?:use|uses|prefer|with) (?:only |always |\d |two |four )?`?(\w+)`?(?=[.,;]|$| (?:for|to|as|only|not|never|instead|rather|over|in all|everywhere)\b)/gi;
/** "Run the tests with `", up to where the command starts. Captures the job. */
const COMMAND_FOR_JOB =
  /^(?:always )?(?:run (?:the |all )?)?(test|build|lint|format)(?:s|er)?(?: the (?:project|code)| everything)?(?: with| using| via|:) `/i;

interface Prescription {
  job: string;
  choice: string;
  line: number;
  /** Set if the choice is shown by a command. */
  command?: string;
}

export const conflictingInstructions: Check = {
  id: 'conflicting-instructions',
  severity: 'warning',
  summary: 'Files that load together and prescribe different tools for one job',
  checkCommit({ instructions }, change) {
    // A nested or scoped file may differ on purpose, so only files that guide the same folder are compared.
    const files = guidanceFiles(instructions).filter(
      ({ loads, role }) =>
        loads.some(({ file }) => file.when === 'start') &&
        (role !== 'import' || !/readme|contributing/i.test(loads[0].file.path)),
    );
    const byFolder = groupBy(files, (file) => (file.role === 'import' ? '.' : file.guidedFolder));
    return [...byFolder.values()].flatMap((together) => conflictsAmong(together, change));
  },
};

const prescriptionsOf = memo((document: Document): Prescription[] => [
  ...packageManagerCommands(document).flatMap(({ words, folder, snippet }) =>
    folder === undefined ? { job: PACKAGES, choice: words[0] ?? '', line: snippet.line, command: words.join(' ') } : [],
  ),
  ...snippetsOf(document).flatMap((snippet) => {
    const { text, line } = snippet;
    const sentence = snippet.kind === 'span' ? snippet.sentence.replaceAll('**', '') : '';
    const [opening = '', job] = COMMAND_FOR_JOB.exec(sentence) ?? [];
    const endsWithTheCommand = sentence.slice(opening.length).replace(/`\.?$/, '') === text;
    return job && endsWithTheCommand && !isWarnedAgainst(snippet) && !mayBeElsewhere(snippet)
      ? { job: `the ${job.toLowerCase()} command`, choice: text.replace(' run ', ' '), line, command: text }
      : [];
  }),
  ...document
    .blocks()
    .filter((block) => block.kind === 'paragraph' && NAMES_A_RIVAL.test(block.text))
    .flatMap((block) =>
      sentencesOf(block).flatMap(({ text, line }, index, sentences) => {
        const previousSentence = sentences[index - 1]?.text ?? '';
        return mayBeElsewhere({ sentence: text, previousSentence, block }) ? [] : toolsPrescribedBy(text, line);
      }),
    ),
]);

function toolsPrescribedBy(sentence: string, line: number): Prescription[] {
  return [...sentence.matchAll(PRESCRIPTION)].flatMap(([, word = '']) => {
    const choice = word.toLowerCase();
    const job = Object.keys(RIVALS).find((name) => RIVALS[name]?.includes(choice));
    // "Tabs" and "spaces" are everyday words, so the sentence must be about indentation.
    if (job === 'indentation' && !/indent|^use (tabs|\w* ?spaces)\b[^a-z]*(not|never|$)/i.test(sentence)) return [];
    return job && termsOf(choice).every((term) => stanceOf(sentence).favoured.has(term)) ? { job, choice, line } : [];
  });
}

function loadTogether(first: InstructionFile, second: InstructionFile): boolean {
  const sessionsOf = ({ loads }: InstructionFile): Session[] =>
    loads.flatMap(({ session, file }) => (file.when === 'start' ? session : []));
  const sessions = new Set(sessionsOf(first));
  return sessionsOf(second).some((session) => sessions.has(session));
}

function conflictsAmong(files: InstructionFile[], change: Pick<Change, 'base' | 'diff'>): Observation[] {
  if (files.length < 2) return [];
  const stated = files.flatMap((file) =>
    prescriptionsOf(file.document).map((prescription) => ({ ...prescription, file })),
  );
  // A file that prescribes both tools uses each for something, so it contradicts neither.
  const names = ({ document }: InstructionFile, tool: string): boolean =>
    prescriptionsOf(document).some(({ choice }) => choice === tool);
  const conflicts = [...groupBy(stated, ({ job }) => job)].flatMap(([job, [first, ...rest]]) => {
    const rival = rest.find(
      ({ file, choice }) => !names(first.file, choice) && !names(file, first.choice) && loadTogether(first.file, file),
    );
    return rival ? { job, first, rival } : [];
  });
  const atBase = ({ path }: InstructionFile): InstructionFile | undefined =>
    change.base.instructions.files.get(change.diff.oldPath(path));
  const loadedTogether = (one?: InstructionFile, other?: InstructionFile): boolean =>
    !!one && !!other && loadTogether(one, other);
  // `npm test` against `yarn test` is one disagreement, not two.
  return uniqueBy(conflicts, ({ rival }) => location(rival.file.path, rival.line)).map(({ job, first, rival }) => ({
    kind: 'conflict',
    subject: job,
    path: rival.file.path,
    line: rival.line,
    restsOn: loadedTogether(atBase(first.file), atBase(rival.file))
      ? [first, rival].map(({ file, line, choice, command }) => ({ path: file.path, line, name: command ?? choice }))
      : undefined,
    problem: `This prescribes ${code(rival.choice)} for ${job}, and ${code(location(first.file.path, first.line))} prescribes ${code(first.choice)}.`,
    why: 'Both load in one session, so the agent picks one at random.',
    fix: 'Keep one, or say where each applies.',
  }));
}
