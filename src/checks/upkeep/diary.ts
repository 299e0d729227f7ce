import { sum } from '../../core/collections.js';
import { startsWithDate } from '../../core/text/dates.js';
import { count } from '../../core/text/format.js';
import { headingsOf, isText, type Block } from '../../core/text/markdown.js';
import { isInLogSection } from '../../decisions/records/log.js';
import { guidanceFiles, isAlwaysLoaded, type InstructionFile } from '../../instructions/instruction-files.js';
import type { Check, Observation } from '../common/check.js';

const WORK_STATE =
  /^\W*((session|work|progress|activity|dev|daily) (log|notes|history|journal|summary)|current (status|work|task|sprint|progress|focus)|recent (changes|work|updates|progress)|(work )?in progress|progress|completed (work|tasks)|what (i|we) did|last session|session \d+)\W*(\(.*\)|\d.*)?$/i;
const MIN_DATED_ENTRIES = 2;

export const diary: Check = {
  id: 'diary',
  severity: 'warning',
  summary: 'Dated logs or work state in a file that always loads',
  checkCommit: ({ instructions, stateFiles, records }) =>
    guidanceFiles(instructions)
      // A state file or decision log that is imported is doing its own job.
      .filter(
        (file) =>
          isAlwaysLoaded(file) &&
          !stateFiles.some(({ path }) => path === file.path) &&
          (records.byPath().get(file.path)?.format ?? 'section') === 'section',
      )
      .flatMap(diaryIn),
};

function isDated({ text }: Block): boolean {
  return startsWithDate(text.replace(/^(\| *|(session|update|day)\W{0,3})/i, ''));
}

function diaryIn({ path, document }: InstructionFile): Observation[] {
  const blocks = document.blocks().filter((block) => isText(block) && !isInLogSection(block));
  const dated = new Set(blocks.filter(isDated));
  const isLog = dated.size >= MIN_DATED_ENTRIES;
  const entries = blocks.filter((block) => {
    const titles = headingsOf(block).map((heading) => heading.title);
    if (isLog && (dated.has(block) || titles.some(startsWithDate))) return true;
    // One paragraph under such a heading is usually the rule for where that state is kept.
    return (
      titles.some((title) => WORK_STATE.test(title)) &&
      (dated.has(block) ||
        (block.listDepth > 0 && !/^(always|never|do not|keep|use|write|read|update|record)\b/i.test(block.text)) ||
        /\b(working on|in progress|half[- ]done|so far|yesterday|today)\b/i.test(
          block.kind === 'heading' ? '' : block.text,
        ))
    );
  });
  const [first] = entries;
  if (!first) return [];
  const lines = sum(entries, (block) => block.endLine - block.line + 1);
  return [
    {
      kind: 'diary',
      path,
      line: first.line,
      measure: entries.length,
      problem: `This file loads in every session, and holds ${count(lines, 'line')} of ${isLog ? 'dated log' : 'work state'}.`,
      why: 'That goes stale, and crowds out the rules.',
      fix: 'Keep any lasting rule as one undated line. Move decisions to records, and work state to the pull request or a state file.',
    },
  ];
}
