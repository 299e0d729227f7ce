// The part of `conflicting-decision` that holds a pull request to its `Supersedes:` lines.
import type { Change } from '../../change/change.js';
import { flatMapAsync } from '../../core/collections.js';
import { code } from '../../core/text/format.js';
import type { Decision } from '../../decisions/drafting/decision.js';
import { recordsIn } from '../../decisions/records/record-set.js';
import type { DecisionRecord } from '../../decisions/records/types.js';
import { labelOf, recordsNamed } from '../../decisions/replacing/named-records.js';
import { holds, recordAt, replacedBy } from '../../decisions/replacing/replaced-records.js';
import type { Observation } from '../common/check.js';

type Input = Pick<Change, 'description' | 'decisions' | 'base' | 'head' | 'diff' | 'shared'>;

const BY_HAND = 'Mark it as superseded in this pull request, or take out the `Supersedes:` line.';

/** `records` has all that the description names, so that nothing else reports them again. */
export async function leftInForce(change: Input): Promise<{ observations: Observation[]; records: DecisionRecord[] }> {
  const { description, decisions, base, head } = change;
  const records: DecisionRecord[] = [];
  const observations = await flatMapAsync(description?.supersedes ?? [], (value) =>
    flatMapAsync(recordsNamed(value, { ...head, shared: change.shared }), async (named): Promise<Observation[]> => {
      if ('record' in named) {
        records.push(named.record);
        const decision = decisions.find(({ supersedes }) => supersedes?.includes(value));
        return head.records.isInForce(named.record) ? [await aboutRecord(named.record, decision, change)] : [];
      }
      // Some teams delete a record that is superseded.
      if (recordsNamed(named.written, base).some((one) => 'record' in one)) return [];
      const problem = `A \`Supersedes:\` line cannot be followed. ${named.problem}`;
      return [
        {
          kind: 'unknown-record',
          subject: named.written,
          problem,
          fix: 'Give the path or id of a record in this repository.',
        },
      ];
    }),
  );
  return { observations, records };
}

async function aboutRecord(old: DecisionRecord, decision: Decision | undefined, change: Input): Promise<Observation> {
  const observation = {
    kind: 'left-in-force',
    subject: old.layout === 'file' ? old.path : old.title,
    problem: `The description supersedes ${labelOf(old)}, but that record stays in force.`,
    why: 'The next session will follow it.',
  };
  const byHand = (obstacle?: string): Observation => ({
    ...observation,
    details: obstacle === undefined ? [] : [obstacle],
    fix: BY_HAND,
  });
  // The edits are on the finding about the unrecorded decision, since they link to the record that it proposes.
  if (decision?.proposal) {
    const fix = `Record the decision in ${code(decision.proposal.path)}, and mark the old record as superseded by it. \`cold-start fix\` does both.`;
    return decision.obstacle === undefined ? { ...observation, fix } : byHand(decision.obstacle);
  }
  const successor = successorOf(old, decision, change);
  if (!successor) return byHand();
  // Each finding has the edits for all of the successor's records, which it names in one place.
  const all = replacedBy(decision ?? change.description ?? {}, change.head);
  const olds = all.filter((one) => change.head.records.isInForce(one) && !holds(one, successor));
  // Loaded only here, since few runs need it.
  const { supersede } = await import(/* webpackMode: "eager" */ '../../decisions/replacing/supersede.js');
  const { edits, backLink, obstacle } = await supersede(olds, successor, change.head);
  if (obstacle !== undefined) return byHand(obstacle);
  const fix = `Mark it as superseded by ${labelOf(successor)}.`;
  return { ...observation, fix, edits: backLink ? [...edits, backLink] : edits, isCertain: true };
}

/** The record that holds the decision, or else the one record that the pull request adds. */
function successorOf(
  old: DecisionRecord,
  decision: Decision | undefined,
  { base, head, diff }: Input,
): DecisionRecord | undefined {
  const inChangedFiles = head.records.files.filter(({ path }) => diff.paths.has(path)).flatMap(recordsIn);
  const added = inChangedFiles.filter(({ path, layout, title }) => {
    const before = base.records.byPath().get(diff.oldPath(path));
    return !before || (layout !== 'file' && !recordsIn(before).some((entry) => title.startsWith(entry.title)));
  });
  const [place] = decision?.where ?? [];
  const home = place && recordAt(place, head.records);
  const successor = home ?? (added.length === 1 ? added[0] : undefined);
  // Where the search found the decision in an older record, that is too little to rewrite two records by.
  const isSure = successor && (added.includes(successor) || decision?.recordedIn !== undefined);
  return isSure && !holds(old, successor) && head.records.isInForce(successor) ? successor : undefined;
}
