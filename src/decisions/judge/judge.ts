// The model only points: at lines of the body, and at passages that we retrieved. All that we show is the author's.
import type * as v from 'valibot';
import { uniqueBy } from '../../core/collections.js';
import { code, count, number, oneLine, shorten } from '../../core/text/format.js';
import type { Description } from '../description/description.js';
import type { Statement } from '../description/statement.js';
import { candidatesOf, type Candidate } from '../inference/candidates.js';
import {
  countsAsRecord,
  fileLineOf,
  isAddedProse,
  nearestOf,
  type DecisionLocation,
  type DecisionLocator,
  type LocatedDecision,
} from '../search/locator.js';
import { findVerbatim } from '../search/match.js';
import type { Passage } from '../search/passage-index.js';
import { queryOf } from '../search/query.js';
import type { FileSentence } from '../search/searched-files.js';
import { findQuestion, foundDecisions, foundHomes, MAX_DECISIONS, placeQuestion, type Question } from './questions.js';

const MAX_CHARACTERS = { title: 300, body: 24_000, decision: 600, passage: 700 };
const MAX_LINES = 9;
const PASSAGE_TERMS = 50;

/** A language model that can be asked questions. `adapters/judge` implements it for each provider. */
export interface Judge {
  model: string;
  usage: { requests: number; inputTokens: number; outputTokens: number };
  /** Throws a JudgeError unless the model gives an answer of this shape. */
  ask: <Answer>(question: Question, shape: v.GenericSchema<Answer>) => Promise<Answer>;
}

/** Its message is always our own. A server's words could hold the key, so they are never shown. */
export class JudgeError extends Error {}

export interface Judgement {
  /** Undefined if the judge failed. */
  decisions: LocatedDecision[] | undefined;
  /** What the report should say about it. */
  note?: string;
}

/** Asks at most two questions: which lines state decisions, and which passages record them. */
export async function askJudge(
  judge: Judge,
  title: string,
  description: Description,
  locator: DecisionLocator,
): Promise<Judgement> {
  const candidates = candidatesOf(description);
  if (candidates.length === 0) return { decisions: [] };
  try {
    const { text, lastLine, isCut } = numberedLines(description);
    const question = findQuestion(shorten(oneLine(title), MAX_CHARACTERS.title), text);
    const ranges = (await judge.ask(question, foundDecisions)).decisions.filter(({ line }) => line <= lastLine);
    const decisions = await placeAll(statementsAt(ranges, candidates), locator, judge);
    const { requests, inputTokens, outputTokens } = judge.usage;
    const usage = `${count(requests, 'request')}, ${number(inputTokens)} tokens in and ${number(outputTokens)} out`;
    const cut = isCut ? ` It read the description up to line ${lastLine}.` : '';
    return { decisions, note: `Unmarked decisions were judged by ${code(judge.model)} (${usage}).${cut}` };
  } catch (error) {
    if (!(error instanceof JudgeError)) throw error;
    const note = `The judge was not used: ${error.message}. Unmarked decisions were inferred offline instead.`;
    return { decisions: undefined, note };
  }
}

/** The author's own headings and prose. Code, quotes, comments, checklists and markers stay on the runner. */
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
  return {
    text: kept
      .map(({ text }) => text)
      .join('\n')
      .slice(0, MAX_CHARACTERS.body),
    lastLine: kept.at(-1)?.number ?? 0,
    isCut: kept.length < lines.length,
  };
}

/** The author's sentences in each range. A range that holds none, or overlaps an earlier one, is dropped. */
function statementsAt(ranges: { line: number; endLine: number }[], candidates: Candidate[]): Statement[] {
  const taken = new Set<Candidate>();
  return ranges
    .flatMap(({ line, endLine }): Statement[] => {
      const touched = candidates.filter((one) => one.line <= endLine && one.endLine >= line);
      const inside = touched.filter((one) => one.line >= line && one.endLine <= endLine);
      const own = inside.length > 0 ? inside : touched;
      const [first, last] = [own[0], own.at(-1)];
      if (!first || !last || endLine < line || endLine - line >= MAX_LINES || own.some((one) => taken.has(one)))
        return [];
      for (const one of own) taken.add(one);
      return [
        {
          text: own.map((one) => one.plain).join(' '),
          line: first.line,
          endLine: last.endLine,
          source: 'judged',
          context: '',
        },
      ];
    })
    .slice(0, MAX_DECISIONS);
}

async function placeAll(statements: Statement[], locator: DecisionLocator, judge: Judge): Promise<LocatedDecision[]> {
  const cases = statements.map((statement, index) => {
    const copy = findVerbatim(locator.addedSentences().filter(countsAsRecord), statement.text);
    return { statement, decision: index + 1, copy, passages: copy ? [] : retrieve(statement, locator) };
  });
  const open = cases.filter(({ passages }) => passages.length > 0);
  const idOf = (decision: number, index: number): string => `${decision}.${index + 1}`;
  const question = placeQuestion(
    open.map(({ statement, decision, passages }) => ({
      decision,
      text: shorten(statement.text, MAX_CHARACTERS.decision),
      passages: passages.map((passage, index) => ({
        id: idOf(decision, index),
        path: passage.main.file.path,
        text: excerptOf(passage),
      })),
    })),
  );
  const { homes } = open.length > 0 ? await judge.ask(question, foundHomes) : { homes: [] };
  return cases.map(({ statement, decision, copy, passages }) => {
    const id = homes.find((home) => home.decision === decision)?.passage;
    const unit = copy ?? passages.find((_passage, index) => idOf(decision, index) === id)?.main;
    const whereabouts: DecisionLocation = unit
      ? { status: countsAsRecord(unit) ? 'recorded' : 'elsewhere', where: [fileLineOf(unit)] }
      : { status: 'missing', where: [], nearest: nearestOf(passages.find((passage) => countsAsRecord(passage.main))) };
    return { ...statement, ...whereabouts };
  });
}

/** Homes come first, since the model is asked for the first passage that records the decision. */
function retrieve({ text }: Statement, locator: DecisionLocator): Passage[] {
  const query = queryOf(text);
  const best = (most: number, allows: (unit: FileSentence) => boolean): Passage[] => {
    const shown = new Set<FileSentence>();
    const distinct = locator
      .index()
      .search(query, PASSAGE_TERMS, allows)
      .filter((passage) => {
        if (shown.has(passage.main)) return false;
        for (const unit of passage.sentences) shown.add(unit);
        return true;
      });
    return distinct.slice(0, most);
  };
  return uniqueBy(
    [...best(3, (unit) => countsAsRecord(unit) && unit.isAdded), ...best(2, countsAsRecord), ...best(2, isAddedProse)],
    (passage) => passage.main,
  );
}

function excerptOf({ sentences, main }: Passage): string {
  const text = sentences.map((unit) => unit.text).join(' ');
  const start = Math.max(0, Math.min(text.indexOf(main.text), text.length - MAX_CHARACTERS.passage));
  return shorten(oneLine(text.slice(start)), MAX_CHARACTERS.passage);
}
