// The fused steps of the networks on a tape, in WebAssembly SIMD. This is AssemblyScript: after a change, run
// `deno task kernels`. A `usize` is an address, or a size in bytes. tests/blas/plain_layers.ts has each in plain terms.
//
// They take four numbers at a time. At a vector's end they read beyond it, and write only what belongs to it.

const FLOAT: usize = 4;
const QUAD: usize = 16;
/** Added to the forget gate, so that an untrained cell remembers. */
const FORGET_BIAS: f32 = 1;
/** Beyond this the logistic function is taken as level, which keeps activations clear of slow subnormal numbers. */
const LEVEL: f32 = 32;
/** Keeps Adam's running means out of that range too. */
const FLOOR: f32 = 1e-20;
/** A velocity that has faded to this is 0, for the same reason. */
const FADED: f32 = 1e-24;
/** No score of a CRF counts as further below its row's best, which keeps every product clear of underflow. */
const WIDEST_GAP: f32 = 20;
/** Among the tags that have the same successors as tag 0, one with less than this share of the paths so far is dropped. */
const LEAST_SHARE: f32 = 1e-5;
/** Any other tag may have successors that nothing else leads to, and is dropped only below this share of all paths. */
const LEAST_OF_ALL: f32 = 1e-7;

@inline function all(value: f32): v128 { return f32x4.splat(value); }
@inline function plus(a: v128, b: v128): v128 { return f32x4.add(a, b); }
@inline function minus(a: v128, b: v128): v128 { return f32x4.sub(a, b); }
@inline function times(a: v128, b: v128): v128 { return f32x4.mul(a, b); }

// Stores as many of the numbers as fit in the bytes that are `left`.
@inline function put(at: usize, values: v128, left: usize): void {
  if (left >= QUAD) v128.store(at, values);
  else {
    v128.store32_lane(at, values, 0);
    if (left > FLOAT) v128.store32_lane(at, values, 1, 4);
    if (left > 2 * FLOAT) v128.store32_lane(at, values, 2, 8);
  }
}

@inline function addTo(at: usize, values: v128, left: usize): void {
  put(at, plus(v128.load(at), values), left);
}

// The numbers that fit in the bytes that are `left`, and `others` in place of the rest.
@inline function within(values: v128, left: usize, others: v128): v128 {
  return left >= QUAD ? values : v128.bitselect(values, others, i32x4.lt_s(i32x4(0, 4, 8, 12), i32x4.splat(<i32>left)));
}

@inline function sumOfLanes(v: v128): f32 {
  const halves = plus(v, f32x4.shuffle(v, v, 2, 3, 0, 1));
  return f32x4.extract_lane(halves, 0) + f32x4.extract_lane(halves, 1);
}

// V8 builds a constant quad anew at each use, in four instructions, but reads a variable one in one. Being exported keeps
// these variable.
export let ONE = all(1), LOG2_E = all(1.44269504), LN_2 = all(0.69314718), ROUNDER = all(12582912);
export let TERM_2 = all(0.5), TERM_3 = all(0.16666667), TERM_4 = all(0.04183), TERM_5 = all(0.008357);
export let LOWEST = all(-LEVEL), HIGHEST = all(LEVEL);

// e^x for x within ±87, as 2^n e^r with a series for the small rest r. Adding 1.5 · 2^23 rounds to n, in the low bits.
@inline function exponential(x: v128): v128 {
  const one = ONE, rounder = ROUNDER, shifted = plus(times(x, LOG2_E), rounder);
  const r = minus(x, times(minus(shifted, rounder), LN_2));
  const square = times(r, r);
  const high = plus(plus(TERM_2, times(r, TERM_3)), times(square, plus(TERM_4, times(r, TERM_5))));
  return times(plus(plus(one, r), times(square, high)), i32x4.add(i32x4.shl(shifted, 23), one));
}

// What is not finite gives NaN, so that an overflow shows in the loss.
@inline function logistic(x: v128): v128 {
  const zero = minus(x, x), bounded = f32x4.pmin(f32x4.pmax(minus(zero, x), LOWEST), HIGHEST);
  return f32x4.div(ONE, plus(ONE, exponential(bounded)));
}

@inline function tanh(x: v128): v128 {
  const half = logistic(plus(x, x));
  return minus(plus(half, half), ONE);
}

@inline function logisticSlope(y: v128): v128 { return times(y, minus(ONE, y)); }
@inline function tanhSlope(y: v128): v128 { return minus(ONE, times(y, y)); }

// y = x
export function copy(x: usize, y: usize, size: usize): void {
  for (let at: usize = 0; at < size; at += QUAD) put(y + at, v128.load(x + at), size - at);
}

// y = max(0, x)
export function rectify(x: usize, y: usize, size: usize): void {
  for (let at: usize = 0; at < size; at += QUAD) put(y + at, f32x4.pmax(v128.load(x + at), all(0)), size - at);
}

// dx += dy where y > 0
export function throughRectifier(y: usize, dy: usize, dx: usize, size: usize): void {
  for (let at: usize = 0; at < size; at += QUAD) {
    addTo(dx + at, v128.and(v128.load(dy + at), f32x4.gt(v128.load(y + at), all(0))), size - at);
  }
}

// y = tanh x
export function squash(x: usize, y: usize, size: usize): void {
  for (let at: usize = 0; at < size; at += QUAD) put(y + at, tanh(v128.load(x + at)), size - at);
}

// dx += dy (1 - y²)
export function throughSquash(y: usize, dy: usize, dx: usize, size: usize): void {
  for (let at: usize = 0; at < size; at += QUAD) {
    addTo(dx + at, times(v128.load(dy + at), tanhSlope(v128.load(y + at))), size - at);
  }
}

// y = the logistic function of x, kept a `margin` away from 0 and 1.
export function excite(x: usize, y: usize, size: usize, margin: f32): void {
  const least = all(margin), most = all(1 - margin);
  for (let at: usize = 0; at < size; at += QUAD) {
    put(y + at, f32x4.pmin(f32x4.pmax(logistic(v128.load(x + at)), least), most), size - at);
  }
}

// dx += dy y (1 - y)
export function throughExcitation(y: usize, dy: usize, dx: usize, size: usize): void {
  for (let at: usize = 0; at < size; at += QUAD) {
    addTo(dx + at, times(v128.load(dy + at), logisticSlope(v128.load(y + at))), size - at);
  }
}

// y = (1 - step) old + step next
export function blend(old: usize, next: usize, step: f32, y: usize, size: usize): void {
  const kept = all(1 - step), taken = all(step);
  for (let at: usize = 0; at < size; at += QUAD) {
    put(y + at, plus(times(kept, v128.load(old + at)), times(taken, v128.load(next + at))), size - at);
  }
}

// y += x / (1 - share), but for a `share` of the places. A hash of `seed` and the place says which, so no mask is kept.
export function addKept(x: usize, y: usize, size: usize, share: f32, seed: i32): void {
  const least = i32x4.splat(<i32>(share * 16777216)), scale = all(<f32>1 / (<f32>1 - share));
  let counts = i32x4.add(i32x4.splat(seed), i32x4.mul(i32x4(0, 1, 2, 3), i32x4.splat(0x9e3779b1)));
  for (let at: usize = 0; at < size; at += QUAD, counts = i32x4.add(counts, i32x4.splat(0x78dde6c4))) {
    const once = i32x4.mul(v128.xor(counts, i32x4.shr_u(counts, 16)), i32x4.splat(0x85ebca6b));
    const twice = i32x4.mul(v128.xor(once, i32x4.shr_u(once, 13)), i32x4.splat(0xc2b2ae35));
    addTo(y + at, v128.and(times(v128.load(x + at), scale), i32x4.ge_s(i32x4.shr_u(twice, 8), least)), size - at);
  }
}

@inline function addScaled(factor: v128, x: usize, y: usize, size: usize): void {
  let at: usize = 0;
  for (; at + 2 * QUAD <= size; at += 2 * QUAD) {
    v128.store(y + at, plus(v128.load(y + at), times(factor, v128.load(x + at))));
    v128.store(y + at, plus(v128.load(y + at, 16), times(factor, v128.load(x + at, 16))), 16);
  }
  for (; at < size; at += QUAD) addTo(y + at, times(factor, v128.load(x + at)), size - at);
}

// Adds `rows` pieces of x to as many of y. With a stride of 0, one piece serves for all.
export function addStrided(x: usize, xStride: usize, y: usize, yStride: usize, rows: usize, width: usize): void {
  for (; rows > 0; rows--, x += xStride, y += yStride) addScaled(all(1), x, y, width);
}

// Like `addStrided`, but it writes over y.
export function copyStrided(x: usize, xStride: usize, y: usize, yStride: usize, rows: usize, width: usize): void {
  for (; rows > 0; rows--, x += xStride, y += yStride) copy(x, y, width);
}

// Like `copyStrided`, but a NaN leaves its place in y alone.
export function clampStrided(x: usize, xStride: usize, y: usize, yStride: usize, rows: usize, width: usize): void {
  for (; rows > 0; rows--, x += xStride, y += yStride) {
    for (let at: usize = 0; at < width; at += QUAD) {
      const given = v128.load(x + at);
      put(y + at, v128.bitselect(given, v128.load(y + at), f32x4.eq(given, given)), width - at);
    }
  }
}

// For each of `count` links: row `yRows[i]` of y += `factors[i]` · row `xRows[i]` of x.
export function addLinked(
  x: usize, xRows: usize, y: usize, yRows: usize, factors: usize, count: usize, width: usize,
): void {
  for (let at: usize = 0; at < count * FLOAT; at += FLOAT) {
    const from = x + load<usize>(xRows + at) * width, to = y + load<usize>(yRows + at) * width;
    addScaled(v128.load32_splat(factors + at), from, to, width);
  }
}

// The highest number.
export function highest(x: usize, size: usize): f32 {
  let best = all(-Infinity);
  for (let at: usize = 0; at < size; at += QUAD) best = f32x4.pmax(best, within(v128.load(x + at), size - at, best));
  best = f32x4.pmax(best, f32x4.shuffle(best, best, 2, 3, 0, 1));
  return max(f32x4.extract_lane(best, 0), f32x4.extract_lane(best, 1));
}

// y = e^(x - shift), or 0 where that exponent is below `least`. Gives their sum.
export function exponentials(x: usize, shift: f32, least: f32, y: usize, size: usize): f32 {
  let sums = all(0);
  for (let at: usize = 0; at < size; at += QUAD) {
    const gap = f32x4.pmin(minus(v128.load(x + at), all(shift)), all(87));
    const values = v128.andnot(exponential(f32x4.pmax(gap, all(least))), f32x4.lt(gap, all(least)));
    put(y + at, values, size - at);
    sums = plus(sums, within(values, size - at, all(0)));
  }
  return sumOfLanes(sums);
}

// y += amount
export function shift(amount: f32, y: usize, size: usize): void {
  for (let at: usize = 0; at < size; at += QUAD) addTo(y + at, all(amount), size - at);
}

// One step of an LSTM for one sequence. `gates` has the input, forget and output gates and the candidate, each `width`
// wide. Their net inputs are what is there plus `inputs`, and their activations are left there.
export function advanceCells(gates: usize, inputs: usize, before: usize, cells: usize, outputs: usize, width: usize): void {
  // Short loops let the processor overlap one exponential with the next.
  for (let part: usize = 0; part < 3; part++) {
    const bias = all(part == 1 ? FORGET_BIAS : 0);
    for (let at = part * width, end = at + width; at < end; at += QUAD) {
      put(gates + at, logistic(plus(plus(v128.load(gates + at), v128.load(inputs + at)), bias)), end - at);
    }
  }
  for (let at = width * 3, end = width * 4; at < end; at += QUAD) {
    put(gates + at, tanh(plus(v128.load(gates + at), v128.load(inputs + at))), end - at);
  }
  for (let at: usize = 0; at < width; at += QUAD) {
    const gate = gates + at;
    const cell = plus(times(v128.load(gate + width), v128.load(before + at)), times(v128.load(gate), v128.load(gate + 3 * width)));
    put(cells + at, cell, width - at);
    put(outputs + at, times(v128.load(gate + 2 * width), tanh(cell)), width - at);
  }
}

// Undoes `advanceCells`: each gate's activation becomes the gradient of its net input. The outputs' gradient is the sum
// of `dOutputs` and `dCarried`. `dCells` has that of these cells from the step after, and gets that of those before.
export function retraceCells(
  gates: usize, before: usize, cells: usize, dOutputs: usize, dCarried: usize, dCells: usize, width: usize,
): void {
  for (let at: usize = 0; at < width; at += QUAD) {
    const gate = gates + at, left = width - at;
    const input = v128.load(gate), forget = v128.load(gate + width), output = v128.load(gate + 2 * width);
    const candidate = v128.load(gate + 3 * width), squashed = tanh(v128.load(cells + at));
    const dState = plus(v128.load(dOutputs + at), v128.load(dCarried + at));
    const dCell = plus(v128.load(dCells + at), times(times(dState, output), tanhSlope(squashed)));
    put(dCells + at, times(dCell, forget), left);
    put(gate, times(times(dCell, candidate), logisticSlope(input)), left);
    put(gate + width, times(times(dCell, v128.load(before + at)), logisticSlope(forget)), left);
    put(gate + 2 * width, times(times(dState, squashed), logisticSlope(output)), left);
    put(gate + 3 * width, times(times(dCell, input), tanhSlope(candidate)), left);
  }
}

// Adam's update of `count` rows, whose numbers are listed at `rows`, or which are the first if that is 0. It clears their
// gradients. Without momentum, `means` is not used.
export function adam(
  values: usize, gradients: usize, means: usize, squares: usize, rows: usize, count: usize, width: usize,
  rate: f32, momentum: f32, decay: f32, epsilon: f32,
): void {
  const step = all(rate), kept = all(momentum), taken = all(1 - momentum), small = all(epsilon), floor = all(FLOOR);
  const squareKept = all(decay), squareTaken = all(1 - decay);
  for (let nth: usize = 0; nth < count; nth++) {
    for (let at = (rows ? load<usize>(rows + nth * FLOAT) : nth) * width, end = at + width; at < end; at += QUAD) {
      let direction = v128.load(gradients + at);
      const square = plus(plus(times(squareKept, v128.load(squares + at)), times(times(squareTaken, direction), direction)), floor);
      put(squares + at, square, end - at);
      if (momentum > 0) {
        direction = plus(plus(times(kept, v128.load(means + at)), times(taken, direction)), floor);
        put(means + at, direction, end - at);
      }
      const change = f32x4.div(times(step, direction), plus(f32x4.sqrt(square), small));
      put(values + at, minus(v128.load(values + at), change), end - at);
      put(gradients + at, all(0), end - at);
    }
  }
}

// velocity = momentum · velocity - rate · gradient, then values += velocity. It clears the gradients.
export function coast(values: usize, gradients: usize, velocities: usize, size: usize, rate: f32, momentum: f32): void {
  const kept = all(momentum), step = all(rate), faded = all(FADED);
  let at: usize = 0;
  for (; at + 2 * QUAD <= size; at += 2 * QUAD) {
    coastAt(values + at, gradients + at, velocities + at, QUAD, kept, step, faded);
    coastAt(values + at + QUAD, gradients + at + QUAD, velocities + at + QUAD, QUAD, kept, step, faded);
  }
  for (; at < size; at += QUAD) coastAt(values + at, gradients + at, velocities + at, size - at, kept, step, faded);
}

@inline function coastAt(value: usize, gradient: usize, velocity: usize, left: usize, kept: v128, step: v128, faded: v128): void {
  const exact = minus(times(kept, v128.load(velocity)), times(step, v128.load(gradient)));
  const change = v128.andnot(exact, f32x4.lt(f32x4.abs(exact), faded));
  put(value, plus(v128.load(value), change), left);
  put(velocity, change, left);
  put(gradient, all(0), left);
}

// The forward-backward algorithm of a CRF, for `count` sequences of the listed `lengths`. Tag 0 stands before and after
// each. For each row of `scores` it writes the tags' `weights` and `chances`, and three `totals`: the highest score, what
// the paths' weight is multiplied by there, and on a sequence's last row what closing multiplies it by, else 1.
//
// Most steps from tag to tag may be ruled out, so their targets are put in an order in which each tag's are a short run.
// `layout` has three numbers for each tag: the offset of its place in that order, and the offset and size of its run, in
// whole quads. Then comes a row that is -1 for the tags with tag 0's successors, and else 0. Most tags are soon too unlikely
// to follow up. `steps` has the runs' weights one after another. Unless `expected` is 0, each
// step's probability over its weight is added there. `work` has room for two rows and two quads.
export function sumPaths(
  scores: usize, weights: usize, chances: usize, totals: usize, lengths: usize, count: usize, width: usize,
  layout: usize, steps: usize, expected: usize, work: usize,
): void {
  const other = work + width + QUAD, edge = work + load<usize>(layout), alike = layout + 3 * width;
  for (; count > 0; count--, lengths += FLOAT) {
    const length = load<usize>(lengths), size = length * width;
    if (length == 0) continue;
    memory.fill(other, 0, width);
    store<f32>(other, 1);
    stepForwards(other, work, width, layout, steps);
    for (let row: usize = 0; row < size; row += width, totals += 3 * FLOAT) {
      const top = highest(scores + row, width);
      for (let at: usize = 0; at < width; at += QUAD) {
        const gap = f32x4.pmax(minus(v128.load(scores + row + at), all(top)), all(-WIDEST_GAP));
        put(weights + row + at, exponential(gap), width - at);
      }
      for (let at: usize = 0; at < width; at += FLOAT) store<f32>(other + at, load<f32>(work + load<usize>(layout + 3 * at)));
      let sums = all(0), alikeSums = sums;
      for (let at: usize = 0; at < width; at += QUAD) {
        const reached = within(times(v128.load(other + at), v128.load(weights + row + at)), width - at, all(0));
        v128.store(other + at, reached);
        sums = plus(sums, reached);
        alikeSums = plus(alikeSums, v128.and(reached, v128.load(alike + at)));
      }
      const sum = sumOfLanes(sums), scale = all(<f32>1 / sum), least = all(LEAST_SHARE * sumOfLanes(alikeSums));
      const leastOfAll = all(LEAST_OF_ALL * sum);
      for (let at: usize = 0; at < width; at += QUAD) {
        const reached = v128.load(other + at);
        const dropped = f32x4.lt(reached, v128.bitselect(least, leastOfAll, v128.load(alike + at)));
        put(chances + row + at, v128.andnot(times(reached, scale), dropped), width - at);
      }
      store<f32>(totals, top);
      store<f32>(totals, sum, 4);
      store<f32>(totals, 1, 8);
      stepForwards(chances + row, work, width, layout, steps);
    }
    const closing = load<f32>(edge);
    store<f32>(totals - FLOAT, closing);
    memory.fill(work, 0, width + QUAD);
    store<f32>(edge, <f32>1 / closing);
    for (let row = size, total = totals; row > 0;) {
      row -= width;
      total -= 3 * FLOAT;
      stepBackwards(chances + row, work, other, width, layout, steps, expected);
      const scale = <f32>1 / load<f32>(total, 4);
      memory.fill(work, 0, width);
      for (let at: usize = 0; at < width; at += FLOAT) {
        const chance = load<f32>(chances + row + at);
        if (chance == 0) continue;
        const after = load<f32>(other + at);
        store<f32>(chances + row + at, chance * after);
        store<f32>(work + load<usize>(layout + 3 * at), after * load<f32>(weights + row + at) * scale);
      }
    }
    if (expected) addScaled(all(1), work + load<usize>(layout, 4), expected, load<usize>(layout, 8));
    scores += size;
    weights += size;
    chances += size;
  }
}

// reached = before · steps, in the targets' order.
function stepForwards(before: usize, reached: usize, width: usize, layout: usize, steps: usize): void {
  memory.fill(reached, 0, width + QUAD);
  for (let at: usize = 0; at < width; at += FLOAT, layout += 3 * FLOAT) {
    const size = load<usize>(layout, 8), from = steps;
    steps += size;
    if (load<i32>(before + at) == 0) continue;
    const share = v128.load32_splat(before + at), to = reached + load<usize>(layout, 4);
    for (let run: usize = 0; run < size; run += QUAD) {
      v128.store(to + run, plus(v128.load(to + run), times(share, v128.load(from + run))));
    }
  }
}

// after = steps · next, and expected += before nextᵀ. Tags that were dropped are passed over.
function stepBackwards(
  before: usize, next: usize, after: usize, width: usize, layout: usize, steps: usize, expected: usize,
): void {
  for (let at: usize = 0, run: usize = 0; at < width; at += FLOAT) {
    const entry = layout + 3 * at, share = v128.load32_splat(before + at);
    if (load<i32>(before + at) == 0) {
      run += load<usize>(entry, 8);
      continue;
    }
    let sums = all(0);
    for (let from = next + load<usize>(entry, 4), end = from + load<usize>(entry, 8); from < end; from += QUAD, run += QUAD) {
      const following = v128.load(from);
      sums = plus(sums, times(following, v128.load(steps + run)));
      if (expected) v128.store(expected + run, plus(v128.load(expected + run), times(share, following)));
    }
    store<f32>(after + at, sumOfLanes(sums));
  }
}
