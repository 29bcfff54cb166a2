// The logistic function as straight pieces from a table: Math.exp would take a third of a small network's time.
const LIMIT = 16;
const PIECES_PER_UNIT = 64;
const PIECES = 2 * LIMIT * PIECES_PER_UNIT;
const SLOPES = new Float64Array(PIECES);
const INTERCEPTS = new Float64Array(PIECES);

for (let piece = 0; piece < PIECES; piece++) {
  const [from, to] = [piece, piece + 1].map((end) => end / PIECES_PER_UNIT - LIMIT);
  SLOPES[piece] = (exact(to) - exact(from)) * PIECES_PER_UNIT;
  INTERCEPTS[piece] = exact(from) - SLOPES[piece] * from;
}
const [LOWEST, HIGHEST] = [exact(-LIMIT), exact(LIMIT)];

/** 1 / (1 + e^-x), to within 4e-6. NaN stays NaN. */
export function logistic(x: number): number {
  if (!(Math.abs(x) < LIMIT - 1e-6)) return x < 0 ? LOWEST : x > 0 ? HIGHEST : NaN;
  const piece = (x * PIECES_PER_UNIT + PIECES / 2) & (PIECES - 1);
  return INTERCEPTS[piece] + SLOPES[piece] * x;
}

/** tanh x, to within 8e-6. */
export function hyperbolicTangent(x: number): number {
  return 2 * logistic(2 * x) - 1;
}

function exact(x: number): number {
  return 1 / (1 + Math.exp(-x));
}
