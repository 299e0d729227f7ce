// The encoder's arithmetic, in AssemblyScript. `npm run bundle` compiles it to model/kernel.wasm.
// Every `usize` is an address in the caller's memory. A matrix is stored row by row, as 32-bit floats unless its
// comment says otherwise, and its width is a multiple of 8.

const FLOAT = 4;
const LARGEST_I16: f32 = 32767;
const NORM_EPSILON: f32 = 1e-12;

function total(lanes: v128): f32 {
  const halves = f32x4.add(lanes, v128.shuffle<f32>(lanes, lanes, 2, 3, 0, 1));
  return f32x4.extract_lane(halves, 0) + f32x4.extract_lane(halves, 1);
}

/** Rounds each row of `input` to 16-bit integers in `rounded`. `steps` gets what one unit of each row stands for. */
export function round(input: usize, rows: i32, width: i32, rounded: usize, steps: usize): void {
  for (let row = 0; row < rows; row++) {
    const from = input + row * width * FLOAT;
    let peaks = f32x4.splat(1e-20);
    for (let at = 0; at < width; at += 4) peaks = f32x4.pmax(peaks, f32x4.abs(v128.load(from + at * FLOAT)));
    peaks = f32x4.pmax(peaks, v128.shuffle<f32>(peaks, peaks, 2, 3, 0, 1));
    const step = max(f32x4.extract_lane(peaks, 0), f32x4.extract_lane(peaks, 1)) / LARGEST_I16;
    store<f32>(steps + row * FLOAT, step);
    const factor = f32x4.splat(1 / step);
    for (let at = 0; at < width; at += 8) {
      const low = i32x4.trunc_sat_f32x4_s(f32x4.nearest(f32x4.mul(v128.load(from + at * FLOAT), factor)));
      const high = i32x4.trunc_sat_f32x4_s(f32x4.nearest(f32x4.mul(v128.load(from + at * FLOAT, 16), factor)));
      v128.store(rounded + (row * width + at) * 2, i16x8.narrow_i32x4_s(low, high));
    }
  }
}

/** The totals of four sums, one in each lane. A lane of a sum stays under 2^31 up to a width of 2,048; a total may not. */
function totals(a: v128, b: v128, c: v128, d: v128): v128 {
  const ab = pairTotals(f32x4.convert_i32x4_s(a), f32x4.convert_i32x4_s(b));
  return pairTotals(ab, pairTotals(f32x4.convert_i32x4_s(c), f32x4.convert_i32x4_s(d)));
}

function pairTotals(a: v128, b: v128): v128 {
  return f32x4.add(v128.shuffle<f32>(a, b, 0, 2, 4, 6), v128.shuffle<f32>(a, b, 1, 3, 5, 7));
}

/**
 * A linear layer, on what `round` wrote. `weights` has a row of 8-bit integers for each of the `outputs`, and `scales`
 * what one unit of each stands for. Nearly all the time is spent here, so it works on two rows by four outputs at
 * once, which stay in registers. After an odd number of rows, it writes one more, which means nothing.
 */
export function linear(
  rounded: usize,
  steps: usize,
  rows: i32,
  width: i32,
  weights: usize,
  scales: usize,
  biases: usize,
  outputs: i32,
  result: usize,
): void {
  const zero = i32x4.splat(0);
  for (let output = 0; output < outputs; output += 4) {
    const first = weights + output * width;
    const scale = v128.load(scales + output * FLOAT);
    const bias = v128.load(biases + output * FLOAT);
    for (let row = 0; row < rows; row += 2) {
      // prettier-ignore
      let a0 = zero, a1 = zero, a2 = zero, a3 = zero, b0 = zero, b1 = zero, b2 = zero, b3 = zero;
      let from = rounded + row * width * 2;
      for (let at = first; at < first + width; at += 8, from += 16) {
        const a = v128.load(from);
        const b = v128.load(from + width * 2);
        let weight = v128.load8x8_s(at);
        a0 = i32x4.add(a0, i32x4.dot_i16x8_s(a, weight));
        b0 = i32x4.add(b0, i32x4.dot_i16x8_s(b, weight));
        weight = v128.load8x8_s(at + width);
        a1 = i32x4.add(a1, i32x4.dot_i16x8_s(a, weight));
        b1 = i32x4.add(b1, i32x4.dot_i16x8_s(b, weight));
        weight = v128.load8x8_s(at + width * 2);
        a2 = i32x4.add(a2, i32x4.dot_i16x8_s(a, weight));
        b2 = i32x4.add(b2, i32x4.dot_i16x8_s(b, weight));
        weight = v128.load8x8_s(at + width * 3);
        a3 = i32x4.add(a3, i32x4.dot_i16x8_s(a, weight));
        b3 = i32x4.add(b3, i32x4.dot_i16x8_s(b, weight));
      }
      const to = result + (row * outputs + output) * FLOAT;
      const unitOfA = f32x4.mul(scale, v128.load32_splat(steps + row * FLOAT));
      const unitOfB = f32x4.mul(scale, v128.load32_splat(steps + (row + 1) * FLOAT));
      v128.store(to, f32x4.add(bias, f32x4.mul(unitOfA, totals(a0, a1, a2, a3))));
      v128.store(to + outputs * FLOAT, f32x4.add(bias, f32x4.mul(unitOfB, totals(b0, b1, b2, b3))));
    }
  }
}

/** Attention of the first `rows` positions to all `length` of them. `shares` is room for `length` floats. */
export function attend(
  queries: usize,
  keys: usize,
  values: usize,
  rows: i32,
  length: i32,
  width: i32,
  heads: i32,
  shares: usize,
  result: usize,
): void {
  const rowBytes = width * FLOAT;
  const headBytes = rowBytes / heads;
  const damping: f32 = 1 / sqrt(f32(width / heads));
  for (let head = 0; head < rowBytes; head += headBytes) {
    for (let row = 0; row < rows; row++) {
      let peak = -f32.MAX_VALUE;
      for (let other = 0; other < length; other++) {
        const share = damping * dot(queries + row * rowBytes + head, keys + other * rowBytes + head, headBytes);
        store<f32>(shares + other * FLOAT, share);
        peak = max(peak, share);
      }
      let sum: f32 = 0;
      for (let other = 0; other < length; other++) {
        const share = Mathf.exp(load<f32>(shares + other * FLOAT) - peak);
        store<f32>(shares + other * FLOAT, share);
        sum += share;
      }
      for (let at = head; at < head + headBytes; at += 16) {
        let mixed = f32x4.splat(0);
        for (let other = 0; other < length; other++) {
          const share = v128.load32_splat(shares + other * FLOAT);
          mixed = f32x4.add(mixed, f32x4.mul(share, v128.load(values + other * rowBytes + at)));
        }
        v128.store(result + row * rowBytes + at, f32x4.div(mixed, f32x4.splat(sum)));
      }
    }
  }
}

function dot(a: usize, b: usize, bytes: i32): f32 {
  let sum = f32x4.splat(0);
  for (let at = 0; at < bytes; at += 16) sum = f32x4.add(sum, f32x4.mul(v128.load(a + at), v128.load(b + at)));
  return total(sum);
}

export function add(values: usize, added: usize, count: i32): void {
  for (let at = 0; at < count * FLOAT; at += 16)
    v128.store(values + at, f32x4.add(v128.load(values + at), v128.load(added + at)));
}

/** Adds `added` to `states`, and gives each row the mean 0 and the variance 1 before `gains` and `biases` apply. */
export function addAndNormalise(states: usize, added: usize, rows: i32, width: i32, gains: usize, biases: usize): void {
  const bytes = width * FLOAT;
  for (let row = 0; row < rows; row++, states += bytes, added += bytes) {
    let sum = f32x4.splat(0);
    for (let at = 0; at < bytes; at += 16) {
      v128.store(states + at, f32x4.add(v128.load(states + at), v128.load(added + at)));
      sum = f32x4.add(sum, v128.load(states + at));
    }
    const mean = f32x4.splat(total(sum) / f32(width));
    for (let at = 0; at < bytes; at += 16) v128.store(states + at, f32x4.sub(v128.load(states + at), mean));
    const spread = f32x4.splat(sqrt(dot(states, states, bytes) / f32(width) + NORM_EPSILON));
    for (let at = 0; at < bytes; at += 16) {
      const normal = f32x4.div(v128.load(states + at), spread);
      v128.store(states + at, f32x4.add(f32x4.mul(normal, v128.load(gains + at)), v128.load(biases + at)));
    }
  }
}

/** GELU in place, as max(x, 0) - |x| * erfc(|x| / √2) / 2. erfc(z) is close to a polynomial in z to the power of -16. */
export function gelu(values: usize, count: i32): void {
  for (let at = values; at < values + count * FLOAT; at += 16) {
    const x = v128.load(at);
    const z = f32x4.mul(f32x4.abs(x), f32x4.splat(Mathf.SQRT1_2));
    let power = f32x4.splat(0.0000430638);
    power = f32x4.add(f32x4.mul(power, z), f32x4.splat(0.0002765672));
    power = f32x4.add(f32x4.mul(power, z), f32x4.splat(0.0001520143));
    power = f32x4.add(f32x4.mul(power, z), f32x4.splat(0.0092705272));
    power = f32x4.add(f32x4.mul(power, z), f32x4.splat(0.0422820123));
    power = f32x4.add(f32x4.mul(power, z), f32x4.splat(0.0705230784));
    power = f32x4.add(f32x4.mul(power, z), f32x4.splat(1));
    for (let squared = 0; squared < 4; squared++) power = f32x4.mul(power, power);
    const tail = f32x4.div(f32x4.abs(x), f32x4.add(power, power));
    v128.store(at, f32x4.sub(f32x4.pmax(x, f32x4.splat(0)), tail));
  }
}
