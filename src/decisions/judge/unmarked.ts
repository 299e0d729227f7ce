// Has the judge find the decisions that a description does not mark.
import { oneLine, shorten } from '../../core/text/format.js';
import type { Description } from '../description/description.js';
import type { Statement } from '../description/statement.js';
import { candidatesOf, type Candidate } from '../inference/candidates.js';
import {
  countsAsRecord,
  fileLineOf,
  nearestOf,
  type DecisionLocation,
  type DecisionLocator,
  type LocatedDecision,
} from '../search/locator.js';
import { findVerbatim } from '../search/match.js';
import { askForHomes, passagesFor } from './homes.js';
import { JudgeError, withUsage, type Judge } from './judge.js';
import { findQuestion, findAnswer, MAX_DECISIONS } from './questions.js';

const MAX_CHARACTERS = { title: 300, body: 24_000 };
const MAX_LINES_PER_DECISION = 9;

/** Asks which lines state decisions, then which passages record them. If the judge fails, there is only a note. */
export async function judgeUnmarked(
  judge: Judge,
  title: string,
  description: Description,
  locator: DecisionLocator,
): Promise<{ decisions?: LocatedDecision[]; note?: string }> {
  const candidates = candidatesOf(description);
  if (candidates.length === 0) return { decisions: [] };
  try {
    const { text, lastLine, isCut } = numberedLines(description);
    const question = findQuestion(shorten(oneLine(title), MAX_CHARACTERS.title), text);
    const ranges = (await judge.ask(question, findAnswer)).decisions.filter(({ line }) => line <= lastLine);
    const decisions = await locateAll(statementsAt(ranges, candidates), locator, judge);
    const cut = isCut ? ` It read the description up to line ${lastLine}.` : '';
    return { decisions, note: `Unmarked decisions were judged by ${withUsage(judge)}.${cut}` };
  } catch (error) {
    if (!(error instanceof JudgeError)) throw error;
    return { note: `The judge was not used: ${error.message}. Unmarked decisions were inferred offline instead.` };
  }
}

/** What the judge is sent: the author's headings and prose, without code, quotes, comments, checklists or markers. */
function numberedLines({ blocks, prose }: Description): { text: string; lastLine: number; isCut: boolean } {
  const shown = [...blocks.filter((block) => block.kind === 'heading'), ...prose].sort((a, b) => a.line - b.line);
  const lines = shown.flatMap(({ kind, line, text, listDepth }) =>
    text.split('\n').flatMap((source, index) => {
      const mark = kind === 'heading' ? '## ' : index === 0 && listDepth > 0 ? `${'  '.repeat(listDepth - 1)}- ` : '';
      return source.trim() === '' ? [] : { number: line + index, text: `${line + index}: ${mark}${source.trim()}` };
    }),
  );
  let length = 0;
  const kept = lines.filter(({ text }, index) => (length += text.length + 1) <= MAX_CHARACTERS.body || index === 0);
  const text = kept.map((line) => line.text).join('\n');
  return {
    text: text.slice(0, MAX_CHARACTERS.body),
    lastLine: kept.at(-1)?.number ?? 0,
    isCut: kept.length < lines.length,
  };
}

/** The author's sentences in each range. A range that holds none, or overlaps an earlier sentence, is dropped. */
function statementsAt(ranges: { line: number; endLine: number }[], candidates: Candidate[]): Statement[] {
  const taken = new Set<Candidate>();
  return ranges
    .flatMap(({ line, endLine }): Statement[] => {
      const touched = candidates.filter((sentence) => sentence.line <= endLine && sentence.endLine >= line);
      const inside = touched.filter((sentence) => sentence.line >= line && sentence.endLine <= endLine);
      const sentences = inside.length > 0 ? inside : touched;
      const [first, last] = [sentences[0], sentences.at(-1)];
      const isValidRange = endLine >= line && endLine - line < MAX_LINES_PER_DECISION;
      if (!first || !last || !isValidRange || sentences.some((sentence) => taken.has(sentence))) return [];
      for (const sentence of sentences) taken.add(sentence);
      const text = sentences.map(({ plain }) => plain).join(' ');
      return [{ text, line: first.line, endLine: last.endLine, source: 'judged', context: '' }];
    })
    .slice(0, MAX_DECISIONS);
}

/** Asks where each decision is recorded, unless the pull request records it word for word. */
async function locateAll(statements: Statement[], locator: DecisionLocator, judge: Judge): Promise<LocatedDecision[]> {
  const cases = statements.map((statement) => {
    const { text } = statement;
    const copy = findVerbatim(locator.addedSentences().filter(countsAsRecord), text);
    return { statement, text, copy, passages: copy ? [] : passagesFor(text, locator) };
  });
  const homes = await askForHomes(judge, cases);
  return cases.map(({ statement, copy, passages }, at) => {
    const sentence = copy ?? (homes[at] === 'none' ? undefined : homes[at]);
    const location: DecisionLocation = sentence
      ? { status: countsAsRecord(sentence) ? 'recorded' : 'elsewhere', where: [fileLineOf(sentence)] }
      : {
          status: 'missing',
          where: [],
          nearest: nearestOf(passages.find((passage) => countsAsRecord(passage.bestSentence))),
        };
    return { ...statement, ...location };
  });
}
