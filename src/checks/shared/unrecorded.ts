import type { Decision } from '../../decisions/types.js';
import { code, place } from '../../text/phrases.js';
import { skeletonOf } from '../../text/terms.js';
import type { Observation } from '../types.js';

/** The parts of a finding that marked and inferred decisions share. `opening` names the decision. */
export function unrecorded({ text, status, where, nearest, remark, proposal }: Decision, opening: string): Observation {
  const [prose] = where;
  const home =
    status === 'missing'
      ? 'only in the description'
      : prose
        ? `only in ${code(place(prose.path, prose.line))}`
        : 'only outside the repository';
  const target = code(proposal?.path ?? '');
  const isLine = proposal?.after !== undefined;
  return {
    kind: 'unrecorded',
    subject: skeletonOf(text),
    path: null,
    line: null,
    message: `${opening} is ${home}. The next session will not load it.`,
    quote: text,
    details: [
      ...(remark === undefined ? [] : [remark]),
      ...(nearest ? [`Nearest passage: ${code(place(nearest.path, nearest.line))} ${code(nearest.text)}`] : []),
    ],
    fix:
      isLine && prose
        ? `State the choice in ${target}, and point there for the detail.`
        : `${isLine ? 'Add it to' : 'Create'} ${target}.`,
    paste: proposal,
  };
}
