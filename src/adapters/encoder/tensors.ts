// The weights, in the safetensors format: the length of a JSON header, that header, and then each tensor's bytes.
import { closeSync, fstatSync, openSync, readSync } from 'node:fs';

const PAGE_BYTES = 65_536;
const LENGTH_BYTES = 8;

type Header = Record<string, { shape: number[]; data_offsets: [number, number] }>;

export interface Tensor {
  address: number;
  rows: number;
  width: number;
}

/** Each file is read straight into the kernel's memory, so that there is one copy of it. */
export class Tensors {
  /** The kernel's own constants lie in the first page. */
  readonly memory = new WebAssembly.Memory({ initial: 1 });
  private readonly byName = new Map<string, Tensor>();

  /** It blocks, since making room for anything else would move the memory that the file is being read into. */
  read(path: string): void {
    const file = openSync(path, 'r');
    try {
      const { size } = fstatSync(file);
      const start = this.reserve(size / Float32Array.BYTES_PER_ELEMENT);
      const bytesRead = readSync(file, new Uint8Array(this.memory.buffer, start, size));
      this.index(Buffer.from(this.memory.buffer, start, bytesRead));
    } finally {
      closeSync(file);
    }
  }

  private index(file: Buffer): void {
    const headerEnd = LENGTH_BYTES + file.readUInt32LE(0);
    const header = JSON.parse(file.toString('utf8', LENGTH_BYTES, headerEnd)) as Header;
    for (const [name, { shape, data_offsets: offsets }] of Object.entries(header)) {
      if (headerEnd + offsets[1] > file.length) throw new Error('The file of weights is cut short.');
      const [rows = 1, width = 1] = shape;
      this.byName.set(name, { address: file.byteOffset + headerEnd + offsets[0], rows, width });
    }
  }

  get(name: string): Tensor {
    const tensor = this.byName.get(name);
    if (!tensor) throw new Error(`The file of weights has no ${name}.`);
    return tensor;
  }

  /** The address of new room for this many floats. */
  reserve(floats: number): number {
    return this.memory.grow(Math.ceil((floats * Float32Array.BYTES_PER_ELEMENT) / PAGE_BYTES)) * PAGE_BYTES;
  }

  floats(address: number, count: number): Float32Array {
    return new Float32Array(this.memory.buffer, address, count);
  }

  /** One row of a matrix that is stored as 8-bit integers, with a scale for each row. */
  row(name: string, index: number): Float32Array {
    const { address, rows, width } = this.get(`${name}.weight`);
    const scale = this.floats(this.get(`${name}.scale`).address, rows)[index] ?? 0;
    return new Float32Array(new Int8Array(this.memory.buffer, address + index * width, width)).map((n) => n * scale);
  }
}
