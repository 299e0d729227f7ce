// The steps of a BERT encoder with a linear head, as scripts/model/encoder.py trains it. The kernel does the arithmetic.
// To compare two texts, it adds a small correction to each linear layer (LoRA), which scripts/model/pairs.py trains.
import type { Tensors } from './tensors.js';

/** The functions of kernel/index.ts, which describes their parameters: addresses and sizes. */
export type Kernel = Record<Step, (...args: number[]) => void>;
type Step = 'round' | 'linear' | 'attend' | 'add' | 'addAndNormalise' | 'gelu';

const LAYERS = 6;
const HEADS = 12;
const WIDTH = 384;
const INNER_WIDTH = 1_536;
/** The longest input. It is even, since the kernel works on two rows at a time. */
export const MAX_LENGTH = 92;

type Matrix =
  'states' | 'queries' | 'keys' | 'values' | 'mixed' | 'update' | 'inner' | 'correction' | 'rounded' | 'perRow';

export class Network {
  /** The address of each matrix that the steps hand to one another. */
  private readonly at: Record<Matrix, number>;

  constructor(
    private readonly tensors: Tensors,
    private readonly kernel: Kernel,
    private readonly task: 'sentence' | 'pair',
  ) {
    const room = (width: number): number => tensors.reserve(MAX_LENGTH * width);
    this.at = {
      states: room(WIDTH),
      queries: room(WIDTH),
      keys: room(WIDTH),
      values: room(WIDTH),
      mixed: room(WIDTH),
      update: room(WIDTH),
      inner: room(INNER_WIDTH),
      correction: room(INNER_WIDTH),
      rounded: room(INNER_WIDTH),
      perRow: room(1),
    };
  }

  /** The head's scores for a sentence and its context, each given as the ids of its word pieces. */
  scores(sentence: number[], context: number[]): number[] {
    const length = sentence.length + context.length;
    this.embed(sentence, context);
    for (let layer = 0; layer < LAYERS; layer += 1) {
      // The head reads only the first position, so the last layer computes no other.
      this.transform(`bert.encoder.layer.${layer}`, layer === LAYERS - 1 ? 1 : length, length);
    }
    const { tensors, at } = this;
    const head = this.task === 'pair' ? 'pair_head' : 'head';
    const { address, rows } = tensors.get(`${head}.weight`);
    const [weights, states] = [tensors.floats(address, rows * WIDTH), tensors.floats(at.states, WIDTH)];
    return Array.from(tensors.floats(tensors.get(`${head}.bias`).address, rows), (bias, row) =>
      states.reduce((sum, state, index) => sum + state * (weights[row * WIDTH + index] ?? 0), bias),
    );
  }

  private embed(sentence: number[], context: number[]): void {
    const { tensors, kernel, at } = this;
    const ids = [...sentence, ...context];
    const words = tensors.floats(at.states, MAX_LENGTH * WIDTH);
    ids.forEach((id, position) => words.set(tensors.row('words', id), position * WIDTH));
    if (this.task === 'pair') {
      // A network this small is slow to learn which words the two texts share, so it is told.
      const roles = [
        ...sentence.map((id) => Number(context.includes(id))),
        ...context.map((id) => 2 + Number(sentence.includes(id))),
      ];
      const marks = tensors.floats(at.update, MAX_LENGTH * WIDTH);
      roles.forEach((role, position) => marks.set(tensors.row('roles', role), position * WIDTH));
      kernel.add(at.states, at.update, ids.length * WIDTH);
    }
    // To each word is added a vector for its place, which differs between the sentence and its context.
    const places = tensors.floats(at.update, MAX_LENGTH * WIDTH);
    places.set(tensors.floats(tensors.get('context_places').address, ids.length * WIDTH));
    places.set(tensors.floats(tensors.get('sentence_places').address, sentence.length * WIDTH));
    this.applyUpdate('bert.embeddings', ids.length);
  }

  /** One layer, for the first `rows` of `length` positions. */
  private transform(layer: string, rows: number, length: number): void {
    const { kernel, at } = this;
    this.linear(`${layer}.attention.self.query`, at.states, rows, at.queries);
    this.linear(`${layer}.attention.self.key`, at.states, length, at.keys);
    this.linear(`${layer}.attention.self.value`, at.states, length, at.values);
    kernel.attend(at.queries, at.keys, at.values, rows, length, WIDTH, HEADS, at.perRow, at.mixed);
    this.linear(`${layer}.attention.output.dense`, at.mixed, rows, at.update);
    this.applyUpdate(`${layer}.attention.output`, rows);
    this.linear(`${layer}.intermediate.dense`, at.states, rows, at.inner);
    kernel.gelu(at.inner, rows * INNER_WIDTH);
    this.linear(`${layer}.output.dense`, at.inner, rows, at.update);
    this.applyUpdate(`${layer}.output`, rows);
  }

  private linear(name: string, input: number, rows: number, result: number): void {
    const { tensors, kernel, at } = this;
    this.multiply(name, input, rows, result);
    if (this.task !== 'pair') return;
    this.multiply(`${name}.down`, input, rows, at.correction);
    this.multiply(`${name}.up`, at.correction, rows, at.correction);
    kernel.add(result, at.correction, rows * tensors.get(`${name}.weight`).rows);
  }

  /** `result` may be `input`, which is copied first. */
  private multiply(name: string, input: number, rows: number, result: number): void {
    const { tensors, kernel, at } = this;
    const { address: weights, rows: outputs, width } = tensors.get(`${name}.weight`);
    const [scales, biases] = [tensors.get(`${name}.scale`).address, tensors.get(`${name}.bias`).address];
    kernel.round(input, rows, width, at.rounded, at.perRow);
    kernel.linear(at.rounded, at.perRow, rows, width, weights, scales, biases, outputs, result);
  }

  private applyUpdate(name: string, rows: number): void {
    const { tensors, kernel, at } = this;
    const [gains, biases] = [tensors.get(`${name}.LayerNorm.weight`), tensors.get(`${name}.LayerNorm.bias`)];
    kernel.addAndNormalise(at.states, at.update, rows, WIDTH, gains.address, biases.address);
  }
}
