import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Tokenizer } from '@huggingface/tokenizers';
import { getOrSet, lazy } from '../../core/memo.js';
import type { Encoder } from '../../decisions/inference/encoder.js';
import { MAX_LENGTH, Network, type Kernel } from './network.js';
import { Tensors } from './tensors.js';

/** The most word pieces that are read of each part, as in scripts/model/encoder.py. */
const MAX_PIECES = { sentence: 64, heading: 8, title: 16 };
/** Likewise for a pair, as in scripts/model/pairs.py. The record's choice gets the room that is left. */
const MAX_PAIR_PIECES = { decision: 32, title: 12 };
/** Text beyond this many characters for each piece is not even split, which bounds the work on a huge title. */
const CHARACTERS_PER_PIECE = 20;

/** What we use of the tokenizer. The package's own types do not resolve under Node's rules for modules. */
type TokenizerClass = new (
  settings: unknown,
  config: object,
) => { encode: (text: string) => { ids: number[] }; token_to_id: (piece: string) => number };

export async function readEncoder(folder: string): Promise<Encoder> {
  const tensors = new Tensors();
  tensors.read(join(folder, 'encoder.safetensors'));
  const code = await readFile(join(folder, 'kernel.wasm'));
  const { instance } = await WebAssembly.instantiate(code, { env: { memory: tensors.memory } });
  const kernel = instance.exports as unknown as Kernel;
  const sentenceScores = remembering(new Network(tensors, kernel, 'sentence'));
  // Most descriptions mark no decision, and need no comparison.
  const pairScores = lazy(() => {
    tensors.read(join(folder, 'pairs.safetensors'));
    return remembering(new Network(tensors, kernel, 'pair'));
  });

  const vocabulary = await readFile(join(folder, 'tokenizer.json'), 'utf8');
  const tokenizer = new (Tokenizer as TokenizerClass)(JSON.parse(vocabulary), {});
  const [start, end] = [tokenizer.token_to_id('[CLS]'), tokenizer.token_to_id('[SEP]')];
  const piecesOf = (text: string, most: number): number[] => [
    ...tokenizer.encode(text.slice(0, most * CHARACTERS_PER_PIECE)).ids.slice(0, most),
    end,
  ];
  return {
    rate({ sentence, heading, title }) {
      const context = [...piecesOf(heading, MAX_PIECES.heading), ...piecesOf(title, MAX_PIECES.title)];
      return sentenceScores([start, ...piecesOf(sentence, MAX_PIECES.sentence)], context)[0] ?? 0;
    },
    compare(pair) {
      const decision = [start, ...piecesOf(pair.decision, MAX_PAIR_PIECES.decision)];
      const title = piecesOf(pair.title, MAX_PAIR_PIECES.title);
      const choice = piecesOf(pair.choice, MAX_LENGTH - decision.length - title.length - 1);
      const [reverses = 0, restates = 0, neither = 0] = pairScores()(decision, [...title, ...choice]).map(Math.exp);
      return Math.log(reverses / (restates + neither));
    },
  };
}

/** `fix` checks one description many times over. */
function remembering(network: Network): Network['scores'] {
  const known = new Map<string, number[]>();
  return (sentence, context) => getOrSet(known, String([sentence, context]), () => network.scores(sentence, context));
}
