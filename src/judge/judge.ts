// The model only points: at lines of the body, and at passages that we retrieved. All that we show is the author's.
import type { Body } from '../body/body.js';
import { candidatesOf, type Candidate } from '../decisions/candidates.js';
import type { Judge } from '../decisions/find.js';
import type { Unit } from '../decisions/homes.js';
import { isAddedProse, isHome, nearestOf, placeOf, type Locator } from '../decisions/locator.js';
import { findVerbatim } from '../decisions/match.js';
import { queryOf } from '../decisions/query.js';
import type { Passage } from '../decisions/search.js';
import type { Decision, Statement, Whereabouts } from '../decisions/types.js';
import { code, count, number, oneLine, shorten } from '../text/phrases.js';
import { uniqueBy } from '../util/collections.js';
import { JudgeClient, JudgeFault } from './client.js';
import { findQuestion, foundDecisions, foundHomes, MOST_DECISIONS, placeQuestion } from './questions.js';
import type { Fetch, JudgeSettings } from './settings.js';

const MOST_CHARACTERS = { title: 300, body: 24_000, decision: 600, passage: 700 };
const MOST_LINES = 9;
const PASSAGE_TERMS = 50;

export function createJudge(settings: JudgeSettings, fetch: Fetch): Judge {
  return async ({ title, body, locator }) => {
    const candidates = candidatesOf(body);
    if (candidates.length === 0) return { decisions: [] };
    const client = new JudgeClient(settings, fetch);
    try {
      if (settings.key === '') throw new JudgeFault('there is no key, as on a pull request from a fork');
      const { text, lastLine, isCut } = numberedLines(body);
      const { decisions: ranges } = await client.ask(
        findQuestion(shorten(oneLine(title), MOST_CHARACTERS.title), text),
        foundDecisions,
      );
      const statements = statementsAt(
        ranges.filter(({ line }) => line <= lastLine),
        candidates,
      );
      const decisions = await placeAll(statements, locator, client);
      const { requests, inputTokens, outputTokens } = client.usage;
      const usage = `${count(requests, 'request')}, ${number(inputTokens)} tokens in and ${number(outputTokens)} out`;
      return {
        decisions,
        note: `Unmarked decisions were judged by ${code(settings.model)} (${usage}).${isCut ? ` It read the description up to line ${lastLine}.` : ''}`,
      };
    } catch (error) {
      if (!(error instanceof JudgeFault)) throw error;
      return {
        decisions: undefined,
        note: `The judge was not used: ${error.message}. Unmarked decisions were inferred offline instead.`,
      };
    }
  };
}

/** The author's own headings and prose. Code, quotes, comments, checklists and markers stay on the runner. */
function numberedLines({ blocks, prose }: Body): { text: string; lastLine: number; isCut: boolean } {
  const shown = [...blocks.filter((block) => block.kind === 'heading'), ...prose].sort((a, b) => a.line - b.line);
  const lines = shown.flatMap(({ kind, line, text, listDepth }) =>
    text.split('\n').flatMap((source, index) => {
      const mark = kind === 'heading' ? '## ' : index === 0 && listDepth > 0 ? `${'  '.repeat(listDepth - 1)}- ` : '';
      return source.trim() === '' ? [] : { number: line + index, text: `${line + index}: ${mark}${source.trim()}` };
    }),
  );
  let length = 0;
  const kept = lines.filter(({ text }, index) => (length += text.length + 1) <= MOST_CHARACTERS.body || index === 0);
  return {
    text: kept
      .map(({ text }) => text)
      .join('\n')
      .slice(0, MOST_CHARACTERS.body),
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
      if (!first || !last || endLine < line || endLine - line >= MOST_LINES || own.some((one) => taken.has(one)))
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
    .slice(0, MOST_DECISIONS);
}

async function placeAll(statements: Statement[], locator: Locator, client: JudgeClient): Promise<Decision[]> {
  const cases = statements.map((statement, index) => {
    const copy = findVerbatim(locator.addedUnits().filter(isHome), statement.text);
    return { statement, decision: index + 1, copy, passages: copy ? [] : retrieve(statement, locator) };
  });
  const open = cases.filter(({ passages }) => passages.length > 0);
  const idOf = (decision: number, index: number): string => `${decision}.${index + 1}`;
  const question = placeQuestion(
    open.map(({ statement, decision, passages }) => ({
      decision,
      text: shorten(statement.text, MOST_CHARACTERS.decision),
      passages: passages.map((passage, index) => ({
        id: idOf(decision, index),
        path: passage.best.source.path,
        text: excerptOf(passage),
      })),
    })),
  );
  const { homes } = open.length > 0 ? await client.ask(question, foundHomes) : { homes: [] };
  return cases.map(({ statement, decision, copy, passages }) => {
    const id = homes.find((home) => home.decision === decision)?.passage;
    const unit = copy ?? passages.find((_passage, index) => idOf(decision, index) === id)?.best;
    const whereabouts: Whereabouts = unit
      ? { status: isHome(unit) ? 'recorded' : 'elsewhere', where: [placeOf(unit)] }
      : { status: 'missing', where: [], nearest: nearestOf(passages.find((passage) => isHome(passage.best))) };
    return { ...statement, ...whereabouts };
  });
}

/** Homes come first, since the model is asked for the first passage that records the decision. */
function retrieve({ text }: Statement, locator: Locator): Passage[] {
  const query = queryOf(text);
  const best = (most: number, allows: (unit: Unit) => boolean): Passage[] => {
    const shown = new Set<Unit>();
    const distinct = locator
      .index()
      .search(query, PASSAGE_TERMS, allows)
      .filter((passage) => {
        if (shown.has(passage.best)) return false;
        for (const unit of passage.units) shown.add(unit);
        return true;
      });
    return distinct.slice(0, most);
  };
  return uniqueBy(
    [...best(3, (unit) => isHome(unit) && unit.added), ...best(2, isHome), ...best(2, isAddedProse)],
    (passage) => passage.best,
  );
}

function excerptOf({ units, best }: Passage): string {
  const text = units.map((unit) => unit.text).join(' ');
  const start = Math.max(0, Math.min(text.indexOf(best.text), text.length - MOST_CHARACTERS.passage));
  return shorten(oneLine(text.slice(start)), MOST_CHARACTERS.passage);
}
