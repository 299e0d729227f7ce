// Has the judge check where the search found a marked decision. The search compares words, and in long text a decision
// and its opposite have much the same ones.
import { code, location } from '../../core/text/format.js';
import { countsAsRecord, fileLineOf, type DecisionLocator, type LocatedDecision } from '../search/locator.js';
import { askForHomes, passagesFor } from './homes.js';
import { JudgeError, withUsage, type Judge } from './judge.js';
import { MAX_DECISIONS } from './questions.js';

/**
 * The judge can add or clear a warning, but never a block, so it is not asked about a decision that the search did not
 * find. If it fails, the search's results stand.
 */
export async function judgeMarked(
  judge: Judge,
  decisions: LocatedDecision[],
  locator: DecisionLocator,
): Promise<{ decisions: LocatedDecision[]; note?: string }> {
  const asked = decisions
    .flatMap((decision) => {
      const {
        text,
        source,
        foundBy,
        where: [found],
      } = decision;
      return source === 'marked' && foundBy && found ? { decision, text, found } : [];
    })
    .slice(0, MAX_DECISIONS)
    .map((one) => ({
      ...one,
      passages: passagesFor(one.text, locator, one.found).filter(({ bestSentence }) => countsAsRecord(bestSentence)),
    }));
  if (asked.length === 0) return { decisions };
  const before = { ...judge.usage };
  try {
    const homes = await askForHomes(judge, asked);
    const judged = new Map<LocatedDecision, LocatedDecision>();
    for (const [at, { decision, found }] of asked.entries()) {
      const home = homes[at];
      const remark = `The judge does not find it in ${code(location(found.path, found.line))}.`;
      if (home === 'none') judged.set(decision, { ...decision, isUnsure: true, remark });
      else if (home) judged.set(decision, { ...decision, isUnsure: false, where: [fileLineOf(home)] });
    }
    return {
      decisions: decisions.map((decision) => judged.get(decision) ?? decision),
      note: `Where marked decisions are recorded was judged by ${withUsage(judge, before)}.`,
    };
  } catch (error) {
    if (!(error instanceof JudgeError)) throw error;
    return { decisions, note: `The judge was not used for marked decisions: ${error.message}.` };
  }
}
