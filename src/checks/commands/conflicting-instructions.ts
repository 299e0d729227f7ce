import { groupBy } from '../../core/collections.js';
import { memo } from '../../core/memo.js';
import type { Document } from '../../core/text/document.js';
import { code, location } from '../../core/text/format.js';
import { sentencesOf } from '../../core/text/sentences.js';
import { termsOf } from '../../core/text/terms.js';
import { stanceOf } from '../../decisions/search/stance.js';
import { guidanceFiles, type InstructionFile } from '../../instructions/instruction-files.js';
import { isWarnedAgainst } from '../../instructions/references/nearby-words.js';
import { snippetsOf } from '../../instructions/references/snippets.js';
import type { Check, Observation } from '../common/check.js';
import { packageManagerCommands } from './package-manager-commands.js';

const PACKAGES = 'JavaScript packages';
/** Tools of which a project uses one for the job. */
const RIVALS: Record<string, string[]> = {
  [PACKAGES]: ['npm', 'pnpm', 'yarn'],
  'Python packages': ['poetry', 'pipenv', 'uv', 'pdm'],
  'JavaScript tests': ['jest', 'vitest', 'mocha'],
  formatting: ['prettier', 'biome', 'dprint', 'oxfmt'],
  indentation: ['tabs', 'spaces'],
};
const PRESCRIPTION =
  /\b(?:use|uses|prefer|with) (?:only |always |\d |two |four )?`?(\w+)`?(?=[.,;]|$| (?:for|to|as|only|not|never|instead|rather|over|in all|everywhere)\b)/gi;
const COMMAND_FOR_JOB =
  /^(?:always )?(?:run (?:the |all )?)?(test|build|lint|format)(?:s|er)?(?: the (?:project|code)| everything)?(?: with| using| via|:) `/i;

interface Prescription {
  job: string;
  choice: string;
  line: number;
}

export const conflictingInstructions: Check = {
  id: 'conflicting-instructions',
  severity: 'warning',
  summary: 'Files that load together and prescribe different tools for one job',
  checkCommit({ instructions }) {
    // A nested or scoped file may differ on purpose, so only files that guide the same folder are compared.
    const files = guidanceFiles(instructions).filter(
      ({ loads, role }) =>
        loads.some(({ file }) => file.when === 'start') &&
        (role !== 'import' || !/readme|contributing/i.test(loads[0].file.path)),
    );
    return [...groupBy(files, (file) => (file.role === 'import' ? '.' : file.guidedFolder)).values()].flatMap(
      conflictsAmong,
    );
  },
};

const prescriptionsOf = memo((document: Document): Prescription[] => [
  ...packageManagerCommands(document).flatMap(({ words: [choice = ''], folder, snippet }) =>
    folder === undefined ? { job: PACKAGES, choice, line: snippet.line } : [],
  ),
  ...snippetsOf(document).flatMap((snippet) => {
    const [opening, job] =
      (snippet.kind === 'span' && COMMAND_FOR_JOB.exec(snippet.sentence.replaceAll('**', ''))) || [];
    const isTheCommand =
      opening !== undefined &&
      snippet.sentence.replaceAll('**', '').slice(opening.length).replace(/`\.?$/, '') === snippet.text;
    return job && isTheCommand && !isWarnedAgainst(snippet)
      ? { job: `the ${job.toLowerCase()} command`, choice: snippet.text.replace(' run ', ' '), line: snippet.line }
      : [];
  }),
  ...document
    .blocks()
    .filter(
      (block) =>
        block.kind === 'paragraph' &&
        /\b(npm|pnpm|yarn|poetry|pipenv|uv|pdm|jest|vitest|mocha|prettier|biome|dprint|oxfmt|tabs|spaces)\b/i.test(
          block.text,
        ),
    )
    .flatMap(sentencesOf)
    .flatMap(({ text, line }) =>
      [...text.matchAll(PRESCRIPTION)].flatMap(([, word = '']) => {
        const choice = word.toLowerCase();
        const job = Object.keys(RIVALS).find((name) => RIVALS[name]?.includes(choice));
        const isMeant = job !== 'indentation' || /indent|^use (tabs|\w* ?spaces)\b[^a-z]*(not|never|$)/i.test(text);
        return job && isMeant && termsOf(choice).every((term) => stanceOf(text).favoured.has(term))
          ? { job, choice, line }
          : [];
      }),
    ),
]);

function conflictsAmong(files: InstructionFile[]): Observation[] {
  if (files.length < 2) return [];
  const stated = files.flatMap((file) =>
    prescriptionsOf(file.document).map((prescription) => ({ ...prescription, file })),
  );
  const knows = ({ document }: InstructionFile, choice: string): boolean =>
    prescriptionsOf(document).some((own) => own.choice === choice);
  const loadTogether = (one: InstructionFile, other: InstructionFile): boolean =>
    one.loads.some(
      (load) =>
        load.file.when === 'start' &&
        other.loads.some(({ session, file }) => session === load.session && file.when === 'start'),
    );
  const conflicts = [...groupBy(stated, ({ job }) => job)].flatMap(([job, [first, ...rest]]) => {
    const rival = rest.find(
      ({ file, choice }) => !knows(first.file, choice) && !knows(file, first.choice) && loadTogether(first.file, file),
    );
    return rival ? { job, first, rival } : [];
  });
  // `npm test` against `yarn test` is one disagreement, not two.
  return [...groupBy(conflicts, ({ rival }) => location(rival.file.path, rival.line)).values()].map(
    ([{ job, first, rival }]) => ({
      kind: 'conflict',
      subject: job,
      path: rival.file.path,
      line: rival.line,
      problem: `This prescribes ${code(rival.choice)} for ${job}, and ${code(location(first.file.path, first.line))} prescribes ${code(first.choice)}.`,
      why: 'Both load in one session, so the agent picks one at random.',
      fix: 'Keep one, or say where each applies.',
    }),
  );
}
