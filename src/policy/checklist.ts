import { startTokens } from '../agents/session.js';
import { CHECKS } from '../checks/index.js';
import type { ItemId } from '../checks/types.js';
import type { Context } from '../model/context.js';
import { guidanceOf } from '../model/instructions.js';
import { isRoutine } from '../model/pull-request.js';
import { codeList, count, list, number, tokenCount } from '../text/phrases.js';
import { maxBy } from '../util/collections.js';
import { isActive, type Finding } from './findings.js';

export type ItemState = 'ok' | 'attention' | 'failed' | 'not-applicable' | 'not-checked';

export interface ChecklistItem {
  id: ItemId;
  title: string;
  state: ItemState;
  /** What was looked at, or why nothing was. */
  evidence: string;
  findings: string[];
}

type Basis = Pick<ChecklistItem, 'state' | 'evidence'> & { restsOnInstructions?: boolean };

const ok = (evidence: string): Basis => ({ state: 'ok', evidence });
const notApplicable = (evidence: string): Basis => ({ state: 'not-applicable', evidence });
const NO_BODY: Basis = { state: 'not-checked', evidence: 'no description was given' };

/** For the items that are about instruction files. */
function withInstructions(basisOf: (context: Context, files: number) => Basis): (context: Context) => Basis {
  return (context) => {
    const files = guidanceOf(context.head.instructions).length;
    if (files === 0) return notApplicable('there are no instructions');
    return { ...basisOf(context, files), restsOnInstructions: true };
  };
}

const ITEMS: Record<ItemId, { title: string; basisOf: (context: Context) => Basis }> = {
  instructions: {
    title: 'Instructions load',
    basisOf: withInstructions(({ head }, files) =>
      ok(
        `${count(files, 'file')}, for ${list(
          head.instructions.agents.map((agent) => agent.name),
          6,
        )}`,
      ),
    ),
  },
  budget: {
    title: 'Within budget',
    basisOf: withInstructions(({ head, config }) =>
      ok(
        `at most ${tokenCount(startTokens(maxBy(head.instructions.sessions, startTokens)))} at start, of ${number(config.size['max-startup-tokens'])}`,
      ),
    ),
  },
  decisions: {
    title: 'Decisions recorded',
    basisOf({ body, decisions }) {
      if (!body) return NO_BODY;
      if (decisions.length === 0) return notApplicable('no decision detected; a `Decision:` line is never missed');
      const recorded = decisions.filter((decision) => decision.status === 'recorded');
      const homes = [...new Set(recorded.flatMap(({ where }) => where.map(({ path, line }) => `${path}:${line}`)))];
      return ok(
        `${recorded.length} of ${decisions.length} recorded${homes.length > 0 ? `, in ${codeList(homes)}` : ''}`,
      );
    },
  },
  commands: {
    title: 'Commands work',
    basisOf: withInstructions(({ head }) => {
      const found = head.commands.filter(({ lookup }) => lookup.result === 'near' || lookup.result === 'far').length;
      if (found > 0) return ok(`${count(found, 'command')} found in the build files; none was run`);
      const isOpaque = head.commands.some(({ lookup }) => lookup.result === 'unknown');
      return isOpaque
        ? { state: 'not-checked', evidence: 'the build files cannot be understood without running them' }
        : notApplicable('no script, target or recipe is named');
    }),
  },
  references: {
    title: 'References resolve',
    basisOf: withInstructions(({ head }) => {
      const found = head.references.filter(({ target }) => target).length;
      return found > 0 ? ok(`${count(found, 'path')} found`) : notApplicable('no path in the repository is named');
    }),
  },
  shared: {
    title: 'Nothing lives on one machine',
    basisOf: withInstructions((_context, files) =>
      ok(`${count(files, 'file')} searched for home folders and ignored files`),
    ),
  },
  rationale: {
    title: 'The why is written down',
    basisOf({ body, isSubstantial, pullRequest }) {
      if (!body) return NO_BODY;
      if (isRoutine(pullRequest)) return notApplicable('this is a dependency update or a release');
      return isSubstantial ? ok('the description was read') : notApplicable('the change is small');
    },
  },
  handoff: {
    title: 'Unfinished work is handed off',
    basisOf({ body, pullRequest, head }) {
      if (!body && (pullRequest.draft || head.stateFiles.length === 0)) return NO_BODY;
      const read = [
        ...(pullRequest.draft ? ["the draft's description"] : []),
        ...(head.stateFiles.length > 0 ? [codeList(head.stateFiles.map((file) => file.path))] : []),
      ];
      return read.length > 0 ? ok(`read ${list(read)}`) : notApplicable('not a draft, and there is no state file');
    },
  },
  upkeep: {
    title: 'Instructions stay instructions',
    basisOf: withInstructions((_context, files) => ok(`${count(files, 'file')} searched for logs and lost rules`)),
  },
};

export function checklistOf(context: Context, findings: readonly Finding[]): ChecklistItem[] {
  return (Object.keys(ITEMS) as ItemId[]).map((id) => {
    const own = findings.filter((finding) => finding.item === id);
    const isOff = CHECKS.every((check) => check.item !== id || context.config.checks[check.id] === 'off');
    const basis = isOff
      ? { state: 'not-checked' as const, evidence: 'turned off in the configuration' }
      : ITEMS[id].basisOf(context);
    return {
      id,
      title: ITEMS[id].title,
      ...withFindings(basis, own, findings),
      findings: own.map((finding) => finding.id),
    };
  });
}

function withFindings(basis: Basis, own: Finding[], all: readonly Finding[]): Basis {
  const active = own.filter(isActive);
  const counts = [
    [active.length, 'new finding'],
    [own.filter((finding) => finding.waived !== null).length, 'waived finding'],
    [own.filter((finding) => !finding.introduced).length, 'older finding'],
  ] as const;
  const tally = counts.flatMap(([total, noun]) => (total > 0 ? count(total, noun) : [])).join(', ');
  const evidence = basis.state === 'ok' && tally ? `${tally}; ${basis.evidence}` : tally || basis.evidence;
  if (active.some((finding) => finding.severity === 'error')) return { state: 'failed', evidence };
  const unread = own.find((finding) => finding.check === 'unreadable');
  if (unread)
    return {
      state: 'not-checked',
      evidence: `could not read ${unread.path === null ? 'it all' : codeList([unread.path])}`,
    };
  // Old debt never fails, but it gets no tick either.
  if (active.length > 0 || own.some((finding) => finding.severity !== 'notice'))
    return { state: 'attention', evidence };
  const isHalfRead = all.some(
    (finding) =>
      finding.check === 'unreadable' &&
      ['too-large', 'utf-16'].includes(finding.kind) &&
      finding.item === 'instructions',
  );
  return isHalfRead && basis.restsOnInstructions
    ? { state: 'not-checked', evidence: 'an instruction file could not be read' }
    : { state: basis.state, evidence };
}
