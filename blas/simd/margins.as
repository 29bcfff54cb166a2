// The inner loop of nets/margin_classifier.ts, in WebAssembly SIMD. This is AssemblyScript: after a change, run
// `deno task kernels`. It trains four classes at once, one in each lane, so that they share the reading of an example.

const QUAD: usize = 16;
/** An example is three quads: where its entries start and end and the sum of their squares, its signs, its multipliers. */
const EXAMPLE: usize = 48;
/** An entry is the offset of a feature's quad among the weights, and the feature's value. */
const ENTRY: usize = 8;

@inline function term(entry: usize, weights: usize): v128 {
  return f32x4.mul(v128.load(weights + load<usize>(entry)), v128.load32_splat(entry, 4));
}

// One step of coordinate descent on the dual for each of `count` examples, whose numbers are listed at `order`. The
// weights are the sum of the examples, each times its sign and its multiplier. Gives the largest change of a multiplier.
export function improveMargins(
  examples: usize, order: usize, count: usize, weights: usize, noEvidence: f32, softness: f32,
): f32 {
  const soft = f32x4.splat(softness), zero = f32x4.splat(0);
  let largest = zero;
  for (; count > 0; count--, order += 4) {
    const example = examples + load<usize>(order) * EXAMPLE, start = load<usize>(example), end = load<usize>(example, 4);
    let one = f32x4.splat(noEvidence), other = zero, entry = start;
    for (; entry + 4 * ENTRY <= end; entry += 4 * ENTRY) {
      one = f32x4.add(one, f32x4.add(term(entry, weights), term(entry + ENTRY, weights)));
      other = f32x4.add(other, f32x4.add(term(entry + 2 * ENTRY, weights), term(entry + 3 * ENTRY, weights)));
    }
    for (; entry < end; entry += ENTRY) one = f32x4.add(one, term(entry, weights));
    const signs = v128.load(example + QUAD), multipliers = v128.load(example + 2 * QUAD);
    const shortfall = f32x4.sub(f32x4.splat(1), f32x4.mul(signs, f32x4.add(one, other)));
    const step = f32x4.div(f32x4.sub(shortfall, f32x4.mul(soft, multipliers)), f32x4.add(v128.load32_splat(example, 8), soft));
    const change = f32x4.pmax(f32x4.neg(multipliers), step);
    if (!v128.any_true(f32x4.ne(change, zero))) continue;
    v128.store(example + 2 * QUAD, f32x4.add(multipliers, change));
    largest = f32x4.pmax(largest, f32x4.abs(change));
    const signed = f32x4.mul(change, signs);
    for (entry = start; entry < end; entry += ENTRY) {
      const at = weights + load<usize>(entry);
      v128.store(at, f32x4.add(v128.load(at), f32x4.mul(signed, v128.load32_splat(entry, 4))));
    }
  }
  largest = f32x4.pmax(largest, f32x4.shuffle(largest, largest, 2, 3, 0, 1));
  return max(f32x4.extract_lane(largest, 0), f32x4.extract_lane(largest, 1));
}
