import type { TreeDiff } from '../../core/snapshot/tree-diff.js';
import { insertAfter } from '../../core/text/edits.js';
import { code, list } from '../../core/text/format.js';
import type { Block } from '../../core/text/markdown.js';
import type { Description } from '../../decisions/description/description.js';
import { isHandoffFile } from '../../instructions/state-files.js';
import type { Check, Observation } from '../common/check.js';

/** The parts that a handoff needs, each with a pattern that detects it. */
const PARTS = {
  'the objective':
    /\b(objectives?|goals?|aims?|purpose|intent|mission|task|problem|context|summary|overview|why|accomplished|implement(s|ing)|trying to|working on|want(ed)? to|so that|in order to)\b|目的|目标/i,
  'the files changed': /\b(files?|touched|edited|modified|changed|changes)\b|[\w-]\/[\w./-]{1,200}\.\w|ファイル|文件/i,
  'the decisions that must hold':
    /\b(decisions?|decided|constraints?|invariants?|must|agreed|cho(se|ice|ices|sen)|settled|keep|do not|don't|never|rules?|assumptions?|ruled out|went with)\b|決定|决定/i,
  'the failing tests': /\b(fail(s|ing|ed|ures?)?|red|green|broken|pass(es|ing)?|tests?|specs?|ci)\b|テスト|测试/i,
  'the next action':
    /\b(next|remain(s|ing)?|to-?dos?|to do|left|still|outstanding|pending|resume|continue|pick (it )?up|start (with|by|here)|not yet|missing|open (items|work|tasks)|unfinished|blocked|waiting)\b|\[ \]|次|残|下一步/i,
};
type Part = keyof typeof PARTS;
const ALL_PARTS = Object.keys(PARTS) as Part[];

const MIN_OBJECTIVE_WORDS = 5;
const FILES_IN_SKELETON = 15;

export const handoff: Check = {
  id: 'handoff',
  severity: 'notice',
  summary: 'Unfinished work that a fresh session could not pick up',
  checkChange({ description, pullRequest, head, diff }) {
    const editsHandoffFile = head.stateFiles.some(({ path }) => isHandoffFile(path) && diff.paths.has(path));
    return description && pullRequest.draft && !editsHandoffFile ? incompleteDraft(description, diff) : [];
  },
  checkCommit: ({ stateFiles }, { diff }) =>
    stateFiles
      .filter(({ path }) => isHandoffFile(path))
      .flatMap(({ path, document }) => {
        const missing = ALL_PARTS.filter((part) => !coversPart(part, document.blocks()));
        if (missing.length === 0) return [];
        return {
          kind: 'incomplete',
          path,
          measure: missing.length,
          problem: `This handoff does not give ${list(missing, 5)}, so the next session has to work that out again.`,
          fix: 'Add what is missing.',
          edits: [insertAfter(path, document.lines().length, `\n${skeleton(missing, diff)}`)],
        };
      }),
};

/** Whether some text has the part's words, or is under a heading that has them. An empty section does not count. */
function coversPart(part: Part, blocks: readonly Block[]): boolean {
  return blocks.some(
    ({ kind, text, heading }) =>
      kind !== 'heading' && kind !== 'html' && (PARTS[part].test(text) || PARTS[part].test(heading?.title ?? '')),
  );
}

function incompleteDraft({ prose, blocks }: Description, diff: TreeDiff): Observation[] {
  // Any real sentence counts as the objective, unless it is about what remains.
  const describesWork = prose.some(
    ({ text, heading, leadIn }) =>
      text.split(/\s+/).length >= MIN_OBJECTIVE_WORDS &&
      !PARTS['the next action'].test([text.split(/[.;] /)[0], heading?.title, leadIn?.text].join(' ')),
  );
  const missing = [
    ...(describesWork || coversPart('the objective', blocks) ? [] : ['what it is for']),
    ...(coversPart('the next action', blocks) ? [] : ['what remains']),
  ];
  if (missing.length === 0) return [];
  const problem = `This draft does not say ${list(missing)}, so a fresh session could not carry it on.`;
  const fix = 'Fill in this skeleton in the description.';
  return [{ kind: 'draft', problem, fix, forDescription: skeleton(ALL_PARTS, diff) }];
}

function skeleton(parts: Part[], diff: TreeDiff): string {
  const files = [...diff.paths].slice(0, FILES_IN_SKELETON).map((path) => `- ${code(path)}\n`);
  const sections: Record<Part, string> = {
    'the objective': '## Objective\n',
    'the files changed': `## Files changed\n\n${files.join('')}`,
    'the decisions that must hold': '## Decisions that must hold\n',
    'the failing tests': '## Failing tests\n',
    'the next action': '## Next action\n',
  };
  return parts.map((part) => sections[part]).join('\n');
}
