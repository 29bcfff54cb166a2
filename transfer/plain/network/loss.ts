// How badly the network foresees a batch of aligned pairs.
import { addressOf } from "../../../blas/simd/memory.ts";
import { add, dropout, tanh } from "../../../nets/layers/elementwise.ts";
import { dotRows } from "../../../nets/layers/linear.ts";
import { pickRows, poolRows, rowRange } from "../../../nets/layers/rows.ts";
import { softmaxLoss } from "../../../nets/layers/softmax.ts";
import { tapped } from "../../../nets/tap.ts";
import type { Tape, Tensor } from "../../../nets/tape.ts";
import type { Sides } from "../words.ts";
import type { Choices } from "./choices.ts";
import { EDGE, RARE } from "./inputs.ts";
import { addMoves, ASPECTS, describeMoves } from "./moves.ts";
import type { Network } from "./network.ts";

/** How often training hides a word behind its other features, so that unknown words can be read. */
const HIDDEN_WORDS = 0.08;

/** A pair as numbered words, with the source place that each target word comes from. */
export interface Example extends Sides<number[]> {
  origins: number[];
}

/**
 * The summed loss of a batch. `rows` has the features of each side's words, by their numbers. A tape with noise drops
 * the share `dropped` of each layer's units.
 */
export function lossOf(
  tape: Tape,
  network: Network,
  choices: Choices,
  rows: Sides<number[][]>,
  batch: readonly Example[],
  dropped = 0,
): number {
  const hide = (features: number[]) =>
    tape.noise && tape.noise.uniform() < HIDDEN_WORDS ? [RARE, ...features.slice(1)] : features;
  const read = network.read(
    tape,
    batch.map(({ source }) => [...source.map((word) => hide(rows.source[word])), [EDGE]]),
    dropped,
  );
  choices.choose(
    batch.flatMap(({ source }) => source),
    batch.flatMap(({ target }) => target),
  );

  // Each pair has a step for each target word, and one that points at the end.
  const steps = {
    words: [] as number[][],
    before: [] as number[],
    origins: [] as number[],
    columns: [] as number[],
  };
  const silent: number[] = [];
  for (const { source, target, origins } of batch) {
    const places = origins.map((origin) => silent.length + origin);
    steps.words.push([EDGE], ...target.map((word) => hide(rows.target[word])));
    steps.before.push(-1, ...places);
    steps.origins.push(...places, -1);
    steps.columns.push(...target.map((word) => choices.columnOf(word)), -1);
    silent.push(...source.map((_, place) => +!origins.includes(place)), -1);
  }
  const input = add(
    tape,
    dropout(tape, poolRows(tape, network.vectors.target, steps.words), dropped),
    pickRows(tape, network.told.forward(tape, read), steps.before),
  );
  const lengths = batch.map(({ target }) => target.length + 1);
  const written = network.writer.forward(tape, input, lengths, "forwards");
  const states = dropout(tape, tapped(tape, network.taps.writer, written), dropped);

  const offered = pickRows(tape, network.offered.forward(tape, read), steps.origins);
  const wanted = tanh(tape, add(tape, network.expected.forward(tape, states), offered));
  const scores = dotRows(
    tape,
    wanted,
    poolRows(tape, network.vectors.target, choices.words.map((word) => rows.target[word])),
  );
  const counts = tape.result(1, choices.words.length).value, size = counts.data.byteLength;
  let row = addressOf(scores.value);
  for (const { source, target, origins } of batch) {
    for (let at = 0; at < target.length; at++, row += size) {
      choices.writeCounts(counts.data, source[origins[at]], target[at]);
      tape.slab.routines.axpy(1, addressOf(counts), row, size);
    }
    row += size;
  }
  return softmaxLoss(tape, scores, steps.columns) + pointingLoss(tape, network, read, states, batch) +
    softmaxLoss(tape, network.silence.forward(tape, read), silent);
}

function pointingLoss(
  tape: Tape,
  network: Network,
  read: Tensor,
  states: Tensor,
  batch: readonly Example[],
): number {
  const [sought, moves] = [network.sought.forward(tape, states), network.moves.forward(tape, states)];
  let [loss, firstStep, firstPlace] = [0, 0, 0];
  for (const { source, origins } of batch) {
    const [steps, places] = [origins.length + 1, source.length + 1];
    const scores = dotRows(
      tape,
      rowRange(sought, firstStep, steps),
      rowRange(read, firstPlace, places),
    );
    const liking = rowRange(moves, firstStep, steps);
    const visited = new Uint8Array(places);
    const kinds = new Uint8Array(steps * places * ASPECTS);
    for (let step = 0; step < steps; step++) {
      if (step > 0) visited[origins[step - 1]] = 1;
      const own = kinds.subarray(step * places * ASPECTS);
      describeMoves(step > 0 ? origins[step - 1] : -1, visited, own);
      addMoves(scores.value.row(step), liking.value.row(step), own);
    }
    tape.record(() => {
      const { data, columns } = liking.gradient, blame = scores.gradient.data;
      for (let row = 0, cell = 0, at = 0; row < data.length; row += columns) {
        for (let place = 0; place < places; place++, cell++) {
          for (let aspect = 0; aspect < ASPECTS; aspect++) data[row + kinds[at++]] += blame[cell];
        }
      }
    });
    loss += softmaxLoss(tape, scores, [...origins, source.length]);
    firstStep += steps;
    firstPlace += places;
  }
  return loss;
}
