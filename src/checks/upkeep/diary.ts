import { sum } from '../../core/collections.js';
import { startsWithDate } from '../../core/text/dates.js';
import { count } from '../../core/text/format.js';
import { headingsOf, isText, type Block } from '../../core/text/markdown.js';
import { isInLogSection } from '../../decisions/records/log.js';
import { guidanceFiles, loadsAtRootStart, type InstructionFile } from '../../instructions/instruction-files.js';
import type { Check, Observation } from '../common/check.js';

/** A heading such as "Session log", "Current status" or "Recent changes (March)". */
const WORK_STATE_TITLE =
  /^\W*((session|work|progress|activity|dev|daily) (log|notes|history|journal|summary)|current (status|work|task|sprint|progress|focus)|recent (changes|work|updates|progress)|(work )?in progress|progress|completed (work|tasks)|what (i|we) did|last session|session \d+)\W*(\(.*\)|\d.*)?$/i;
const STARTS_LIKE_A_RULE = /^(always|never|do not|keep|use|write|read|update|record)\b/i;
const REPORTS_PROGRESS = /\b(working on|in progress|half[- ]done|so far|yesterday|today)\b/i;
/** A list item that starts with a page's name points to where the state is kept. */
const POINTS_TO_A_PAGE = /^\W*[\w./-]+\.md\b|^\[[^\]]*\]\([^)]*\)/;
/** Spec Kit keeps its own short list of features, such as "004-search: Added …", and writes it again if it is removed. */
const SPEC_KIT_ENTRY = /^\d{3}-[\w-]+: /;
const MIN_DATED_ENTRIES = 2;

export const diary: Check = {
  id: 'diary',
  severity: 'warning',
  summary: 'Dated logs or work state in a file that always loads',
  checkCommit: ({ instructions, stateFiles, records }) =>
    guidanceFiles(instructions)
      // An imported state file or decision log is meant to hold such entries.
      .filter(
        (file) =>
          loadsAtRootStart(file) &&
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
    if (!titles.some((title) => WORK_STATE_TITLE.test(title))) return false;
    // Not all text under such a heading is work state: a plain paragraph usually says where that state is kept.
    const isListed =
      block.listDepth > 0 &&
      ![STARTS_LIKE_A_RULE, POINTS_TO_A_PAGE, SPEC_KIT_ENTRY].some((kind) => kind.test(block.text));
    return dated.has(block) || isListed || (block.kind !== 'heading' && REPORTS_PROGRESS.test(block.text));
  });
  const [first] = entries;
  if (!first) return [];
  const lines = sum(entries, (block) => block.endLine - block.line + 1);
  const problem = `This file loads in every session, and holds ${count(lines, 'line')} of ${isLog ? 'dated log' : 'work state'}.`;
  const why = 'That goes stale, and crowds out the rules.';
  const fix =
    'Keep any lasting rule as one undated line. Move decisions to records, and work state to the pull request or a state file.';
  // A new dated entry shows that the log is still being kept. Other lines in an old section may well be lasting facts.
  const measure = entries.filter((block) => dated.has(block)).length;
  return [{ kind: 'diary', path, line: first.line, measure, problem, why, fix }];
}
