import { assert, assertAlmostEquals, assertEquals, assertThrows } from "@std/assert";
import { Slab } from "../../blas/simd/memory.ts";
import { Random } from "../../nets/random.ts";
import * as plain from "./plain_layers.ts";

const slab = new Slab();
const { routines } = slab;
const random = new Random(1);
const GUARD = 123;

/** Numbers in the slab, with a guard after them that no routine may change. */
function drawn(length: number, low = -3, high = 3) {
  const vector = slab.vector(length + 4).fill(GUARD);
  for (let at = 0; at < length; at++) vector[at] = low + (high - low) * random.uniform();
  const now = () => [...vector.subarray(0, length)];
  function is(expected: readonly number[]) {
    assertEquals([...vector.subarray(length)], Array(4).fill(GUARD));
    assertEquals(expected.length, length);
    expected.forEach((value, at) => assertAlmostEquals(vector[at], value, 2e-6 * (1 + Math.abs(value))));
  }
  return { at: vector.byteOffset, was: now(), now, is };
}

function forEachLength(name: string, check: (length: number, size: number) => void) {
  Deno.test(name, () => [1, 2, 3, 4, 7, 8, 37].forEach((length) => check(length, 4 * length)));
}

forEachLength("the activations and their gradients agree with their formulas", (length, size) => {
  const [x, y, dy] = [drawn(length, -50, 50), drawn(length), drawn(length)];
  let dx = drawn(length);
  routines.rectify(x.at, y.at, size);
  y.is(x.was.map((x) => Math.max(0, x)));
  routines.throughRectifier(y.at, dy.at, dx.at, size);
  dx.is(dx.was.map((sum, at) => sum + dy.was[at] * +(x.was[at] > 0)));
  routines.squash(x.at, y.at, size);
  y.is(x.was.map(Math.tanh));
  routines.squash(dy.at, y.at, size);
  dx = drawn(length);
  routines.throughSquash(y.at, dy.at, dx.at, size);
  dx.is(dx.was.map((sum, at) => sum + dy.was[at] * (1 - Math.tanh(dy.was[at]) ** 2)));
  routines.copy(x.at, y.at, size);
  routines.shift(2, y.at, size);
  y.is(x.was.map((x) => x + 2));
});

forEachLength("logistic units and slow ones agree with their formulas", (length, size) => {
  const [x, y, dy, dx] = [drawn(length, -8, 8), drawn(length), drawn(length), drawn(length)];
  const expected = x.was.map((x) => Math.min(0.99, Math.max(0.01, plain.logistic(x))));
  routines.excite(x.at, y.at, size, 0.01);
  y.is(expected);
  routines.throughExcitation(y.at, dy.at, dx.at, size);
  dx.is(expected.map((y, at) => dx.was[at] + dy.was[at] * y * (1 - y)));
  routines.blend(x.at, dy.at, 0.25, y.at, size);
  y.is(x.was.map((old, at) => 0.75 * old + 0.25 * dy.was[at]));
});

forEachLength("rows are copied by strides, and a clamp passes over NaN", (length, size) => {
  const [x, y, clamped] = [drawn(4 * length), drawn(2 * length), drawn(2 * length)];
  const picked = x.was.filter((_, at) => Math.floor(at / length) % 2 === 0);
  routines.copyStrided(x.at, 2 * size, y.at, size, 2, size);
  y.is(picked);
  slab.floats[x.at / 4 + length - 1] = NaN;
  routines.clampStrided(x.at, 2 * size, clamped.at, size, 2, size);
  clamped.is(picked.with(length - 1, clamped.was[length - 1]));
});

forEachLength("the parts of softmax agree with their formulas", (length, size) => {
  const [x, y] = [drawn(length, -30, -2), drawn(length)];
  const top = routines.highest(x.at, size);
  assertEquals(top, Math.max(...x.was));
  const expected = plain.exponentials(x.was, top, -18.5);
  assertAlmostEquals(
    routines.exponentials(x.at, top, -18.5, y.at, size),
    expected.reduce((a, b) => a + b),
    1e-5,
  );
  y.is(expected);
});

forEachLength("rows are added by links and by strides", (length, size) => {
  const [x, y, sums] = [drawn(3 * length), drawn(2 * length), drawn(length)];
  const links: [number, number, number][] = [[2, 0, 1], [0, 1, 0.5], [2, 1, -2]];
  const [from, to, factors] = [slab.integers(3), slab.integers(3), slab.vector(3)];
  links.forEach((link, at) => [from[at], to[at], factors[at]] = link);
  routines.addLinked(x.at, from.byteOffset, y.at, to.byteOffset, factors.byteOffset, 3, size);
  y.is(plain.addLinked(x.was, y.was, links, length));
  routines.addStrided(x.at, 2 * size, sums.at, 0, 2, size);
  sums.is(plain.addLinked(x.was, sums.was, [[0, 0, 1], [2, 0, 1]], length));
});

forEachLength("a step of an LSTM, and undoing it, agree with their formulas", (length, size) => {
  const [gates, inputs] = [drawn(4 * length), drawn(4 * length)];
  const [before, cells, outputs, dOutputs, dCarried, dCells] = Array.from(
    { length: 6 },
    () => drawn(length, -1, 1),
  );
  routines.advanceCells(gates.at, inputs.at, before.at, cells.at, outputs.at, size);
  const after = plain.advanceCells(gates.was.map((x, at) => x + inputs.was[at]), before.was);
  gates.is(after.gates);
  cells.is(after.cells);
  outputs.is(after.outputs);
  routines.retraceCells(gates.at, before.at, cells.at, dOutputs.at, dCarried.at, dCells.at, size);
  const dStates = dOutputs.was.map((x, at) => x + dCarried.was[at]);
  const { dNet, dBefore } = plain.retraceCells(after.gates, before.was, after.cells, dStates, dCells.was);
  gates.is(dNet);
  dCells.is(dBefore);
});

forEachLength("the optimisers' updates agree with their formulas", (length, size) => {
  const [values, gradients, means, squares] = [
    drawn(length),
    drawn(length),
    drawn(length),
    drawn(length, 0.1, 1),
  ];
  const expected = plain.adam([values.was, gradients.was, means.was, squares.was], [0.1, 0.9, 0.99, 0.01]);
  routines.adam(values.at, gradients.at, means.at, squares.at, 0, 1, size, 0.1, 0.9, 0.99, 0.01);
  values.is(expected.values);
  means.is(expected.means);
  squares.is(expected.squares);
  gradients.is(Array(length).fill(0));
  const [slopes, velocities] = [drawn(length), drawn(length)];
  routines.coast(values.at, slopes.at, velocities.at, size, 0.1, 0.5);
  velocities.is(velocities.was.map((velocity, at) => 0.5 * velocity - 0.1 * slopes.was[at]));
  values.is(velocities.now().map((velocity, at) => expected.values[at] + velocity));
  slopes.is(Array(length).fill(0));
});

Deno.test("dropout's places depend on the seed alone, and not on their neighbours", () => {
  const length = 20_001;
  const ones = drawn(length, 1, 1);
  const [first, again, other] = [5, 5, 6].map((seed) => {
    const y = drawn(length, 0, 0);
    routines.addKept(ones.at, y.at, 4 * length, 0.5, seed);
    y.is(y.now().map((value) => value && 2));
    return y.now();
  });
  assertEquals(first, again);
  for (const compared of [other, first.slice(1), first.slice(4), first.slice(64)]) {
    assertAlmostEquals(compared.filter((value, at) => value === first[at]).length / length, 0.5, 0.02);
  }
});

Deno.test("what is not finite comes out of tanh and softmax as NaN", () => {
  const x = slab.vector(3);
  x.set([NaN, Infinity, 1]);
  assert(Number.isNaN(routines.exponentials(x.byteOffset, 1, -18, drawn(3).at, 12)));
  routines.squash(x.byteOffset, x.byteOffset, 12);
  assertEquals([...x].map(Number.isNaN), [true, true, false]);
});

Deno.test("a slab keeps its vectors as it grows, and refuses to outgrow its addresses", () => {
  const early = drawn(5);
  const late = slab.vector(4_000_000);
  routines.copy(early.at, late.byteOffset + late.byteLength - 20, 20);
  assertEquals([...late.subarray(-5)], early.now());
  assertThrows(() => slab.vector(2 ** 29), RangeError, "2 GB");
});
