// The logistic function from an interpolated table: Math.exp would take a third of a small network's time.
const LIMIT = 16;
const STEPS_PER_UNIT = 128;
const LAST = 2 * LIMIT * STEPS_PER_UNIT;
const TABLE = new Float32Array(LAST + 2).map((_, i) => 1 / (1 + Math.exp(LIMIT - i / STEPS_PER_UNIT)));

/** 1 / (1 + e^-x), to within 1e-6. NaN stays NaN. */
export function logistic(x: number): number {
  let position = (x + LIMIT) * STEPS_PER_UNIT;
  if (position < 0) position = 0;
  if (position > LAST) position = LAST;
  const index = position | 0;
  const below = TABLE[index];
  return below + (position - index) * (TABLE[index + 1] - below);
}

/** tanh x, to within 2e-6. */
export function hyperbolicTangent(x: number): number {
  return 2 * logistic(2 * x) - 1;
}
