// The routines of layers.as as their definitions read, in double precision. Those of the CRF are checked against a sum
// over every path, in tests/nets/sequence_layers_test.ts.
type Numbers = readonly number[];

export const logistic = (x: number) => 1 / (1 + Math.exp(-x));

export function exponentials(x: Numbers, shift: number, least: number): number[] {
  return x.map((value) => value - shift < least ? 0 : Math.exp(value - shift));
}

export function addLinked(
  x: Numbers,
  y: Numbers,
  links: [from: number, to: number, factor: number][],
  width: number,
) {
  const sums = [...y];
  for (const [from, to, factor] of links) {
    for (let at = 0; at < width; at++) sums[to * width + at] += factor * x[from * width + at];
  }
  return sums;
}

export function advanceCells(net: Numbers, before: Numbers) {
  const units = before.length;
  const gates = net.map((x, at) =>
    at >= 3 * units ? Math.tanh(x) : logistic(x + +(Math.floor(at / units) === 1))
  );
  const cells = before.map((cell, at) => gates[units + at] * cell + gates[at] * gates[3 * units + at]);
  return { gates, cells, outputs: cells.map((cell, at) => gates[2 * units + at] * Math.tanh(cell)) };
}

export function retraceCells(
  gates: Numbers,
  before: Numbers,
  cells: Numbers,
  dStates: Numbers,
  dLater: Numbers,
) {
  const [input, forget, output, candidate] = [0, 1, 2, 3].map((part) => gates.slice(part * cells.length));
  const dCells = cells.map((cell, at) => dLater[at] + dStates[at] * output[at] * (1 - Math.tanh(cell) ** 2));
  return {
    dBefore: dCells.map((dCell, at) => dCell * forget[at]),
    dNet: [
      ...dCells.map((dCell, at) => dCell * candidate[at] * input[at] * (1 - input[at])),
      ...dCells.map((dCell, at) => dCell * before[at] * forget[at] * (1 - forget[at])),
      ...cells.map((cell, at) => dStates[at] * Math.tanh(cell) * output[at] * (1 - output[at])),
      ...dCells.map((dCell, at) => dCell * input[at] * (1 - candidate[at] ** 2)),
    ],
  };
}

export function adam(
  [values, gradients, oldMeans, oldSquares]: Numbers[],
  [rate, momentum, decay, epsilon]: Numbers,
) {
  const means = gradients.map((gradient, at) => momentum * oldMeans[at] + (1 - momentum) * gradient);
  const squares = gradients.map((gradient, at) => decay * oldSquares[at] + (1 - decay) * gradient ** 2);
  return {
    means,
    squares,
    values: values.map((x, at) => x - rate * means[at] / (Math.sqrt(squares[at]) + epsilon)),
  };
}
