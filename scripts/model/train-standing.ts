// Teaches the encoder to compare a decision with an older record. Usage: npm run train:standing -- CLONES WORK
// WORK is a folder for the pairs of texts, from which scripts/model/pairs.py learns.
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { NO_PULL_REQUEST } from '../../src/decisions/description/pull-request.js';
import type { Pair } from '../../src/decisions/inference/encoder.js';
import type { Precedent } from '../../src/decisions/search/precedent.js';
import { queryOf } from '../../src/decisions/search/query.js';
import { pairOf } from '../../src/decisions/standing/reading.js';
import { modelPullRequest } from '../../src/operations/check.js';
import { readJsonLines } from './corpus.js';
import { visitItems, type Item } from './standing-items.js';

const ITEMS_PATH = 'data/standing-training.jsonl';
const MADE_UP_PATH = 'data/standing-made-up.jsonl';
/** One decision in this many is also set against another record, so that its wording alone cannot give its kind away. */
const WITH_OTHER_RECORD = 4;
/** A record's sentence of this many terms can stand in for a decision as people really write one. */
const SENTENCE_TERMS = 6;

type LabelledPair = Pair & { kind: Item['kind'] };

/** Two choices that exclude each other, each again in other words, and two decisions that go with both. */
interface MadeUpGroup {
  title: string;
  choices: [string, string];
  restated: [string, string];
  related: [string, string];
}

/** Each restatement agrees with one choice and reverses the other. `padded` puts a further sentence in the record. */
function pairsOfGroup({ title, choices, restated, related }: MadeUpGroup, padded: boolean): LabelledPair[] {
  return ([0, 1] as const).flatMap((own): LabelledPair[] => {
    const other = own === 0 ? 1 : 0;
    const sentences = padded ? [choices[own], related[own]] : [choices[own]];
    const choice = (own === 0 ? sentences : sentences.toReversed()).join(' ');
    return [
      { title, choice, decision: restated[own], kind: 'same' },
      { title, choice, decision: restated[other], kind: 'reverses' },
      { title, choice, decision: related[padded ? other : own], kind: 'related' },
    ];
  });
}

/** Each decision with its own record. `unrelated` has one sentence of each record, with the closest other record. */
async function pairsOfRecords(clones: string): Promise<Record<'decided' | 'unrelated', LabelledPair[]>> {
  const [decided, unrelated]: [LabelledPair[], LabelledPair[]] = [[], []];
  await visitItems(clones, ITEMS_PATH, async (items, head) => {
    const { change } = await modelPullRequest({ base: head, head, tip: head, date: '2026-01-01' }, NO_PULL_REQUEST, {});
    const index = change.locator.precedents();
    const rarity = (term: string): number => index.rarity(term);
    const rankedFor = (text: string): Precedent[] =>
      index.rank(queryOf(text).weights).map(({ precedent }) => precedent);
    const withOther = (text: string, record: string): LabelledPair[] => {
      const other = rankedFor(text).find((precedent) => precedent.record && precedent.file.path !== record);
      return other ? [{ ...pairOf(text, other, rarity), kind: 'related' }] : [];
    };
    const decisions = items.filter(({ kind }) => kind !== 'question');
    for (const [at, { record, kind, text }] of decisions.entries()) {
      const own = rankedFor(text).find(({ file }) => file.path === record);
      if (own) decided.push({ ...pairOf(text, own, rarity), kind });
      if (at % WITH_OTHER_RECORD === 0) decided.push(...withOther(text, record));
      const sentences = own?.choice().filter(({ terms }) => terms.length >= SENTENCE_TERMS) ?? [];
      const sentence = kind === 'same' ? sentences[at % sentences.length] : undefined;
      if (sentence) unrelated.push(...withOther(sentence.text, record));
    }
  });
  return { decided, unrelated };
}

const [clones, work] = process.argv.slice(2);
if (clones === undefined || work === undefined) throw new Error('Usage: npm run train:standing -- CLONES WORK');

const groups = readJsonLines<MadeUpGroup>(MADE_UP_PATH);
const madeUp = (padded: boolean): LabelledPair[] => groups.flatMap((group) => pairsOfGroup(group, padded));
const { decided, unrelated } = await pairsOfRecords(clones);
// From the short and clean to the real. A stage has one rise and fall of the learning rate, over all its rounds.
const stages = [
  [madeUp(false), [...madeUp(true), ...decided], decided],
  [
    [...decided, ...unrelated],
    [...decided, ...unrelated],
  ],
];
const path = join(work, 'pairs.json');
mkdirSync(work, { recursive: true });
writeFileSync(path, JSON.stringify(stages));
execFileSync('python3', ['scripts/model/pairs.py', path], { stdio: 'inherit' });
