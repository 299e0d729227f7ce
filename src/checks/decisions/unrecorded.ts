import { code, location } from '../../core/text/format.js';
import { lettersAndDigitsOf } from '../../core/text/terms.js';
import type { Decision } from '../../decisions/drafting/decision.js';
import { placeText } from '../../decisions/shared-places.js';
import type { Observation } from '../common/check.js';

/** The parts of a finding that are the same for a marked decision and an inferred one. */
export function aboutUnrecorded({
  text,
  related = [],
  remark,
  proposal,
}: Decision): Omit<Observation, 'problem' | 'fix'> {
  return {
    kind: 'unrecorded',
    subject: lettersAndDigitsOf(text),
    why: 'The next session will not load it.',
    quote: text,
    details: [
      ...(remark === undefined ? [] : [remark]),
      // A record with no title of its own goes by its path.
      ...related.map((one) => `Related: ${placeText(one)}${one.text === one.path ? '' : ` ${code(one.text)}`}`),
    ],
    edits: proposal && [proposal],
  };
}

/** Completes "This decision is …". */
export function whereItIs({ status, where: [page], isUnsure, reverses = [] }: Decision): string {
  if (isUnsure && reverses.length === 0) return 'not clearly recorded';
  if (status === 'missing') return 'only in the description';
  return page ? `only in ${code(location(page.path, page.line))}` : 'only outside the repository';
}

/** Completes "To record it, …". */
export function howToRecord({ proposal, pointer, where }: Decision): string {
  const target = code(proposal?.path ?? '');
  const leadThere = pointer ? `, and add the line ${code(pointer.text, Infinity)} to ${code(pointer.path)}` : '';
  if (proposal?.kind !== 'replace') return `create ${target}${leadThere}`;
  return where.length > 0 ? `state the choice in ${target}, and point there for the detail` : `add it to ${target}`;
}
