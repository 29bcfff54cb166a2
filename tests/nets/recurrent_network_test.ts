import { assert, assertAlmostEquals, assertEquals, assertThrows } from "@std/assert";
import type { Matrix } from "../../blas/matrix.ts";
import { Random } from "../../nets/random.ts";
import { countWeights, RecurrentNetwork, type RecurrentSettings } from "../../nets/recurrent_network.ts";

const SIZES = { inputs: 6, hidden: 4, outputs: 5, decay: 0.6, rate: 0.2, momentum: 0.9 };
const SHAPES = [false, true].flatMap((direct) => [false, true].map((splitState) => ({ direct, splitState })));

/** The paper's equations in float64, with every weight updated after every word. */
class PlainNetwork {
  readonly tensors = new Map<string, number[][]>();
  hiddenState: number[] = [];
  outputState: number[] = [];

  constructor(readonly settings: RecurrentSettings, tensors: Map<string, Matrix>) {
    for (const [name, m] of tensors) {
      this.tensors.set(name, Array.from({ length: m.rows }, (_, i) => [...m.row(i)]));
    }
    this.reset();
  }

  reset() {
    this.hiddenState = Array(this.settings.hidden).fill(0);
    this.outputState = Array(this.settings.outputs).fill(0);
  }

  forward(word: number) {
    const { splitState } = this.settings;
    const layer = (dense: string, input: number[], sparse: string) =>
      this.tensors.get(`${dense}.weights`)!.map((row, unit) => {
        const fromWord = this.tensors.get(`${sparse}.weights`)?.[word]?.[unit] ?? 0;
        return 1 / (1 + Math.exp(-row.reduce((sum, weight, i) => sum + weight * input[i], fromWord)));
      });
    const toHidden = [...this.hiddenState, ...splitState ? [] : this.outputState, 1];
    const hidden = layer("stateToHidden", toHidden, "wordToHidden");
    const toOutput = [...hidden, ...splitState ? this.outputState : [], 1];
    return { hidden, output: layer("hiddenToOutput", toOutput, "wordToOutput") };
  }

  /** Learns from one word, with the gradient taken by finite differences. */
  learn(word: number, target: Float32Array) {
    const { rate, momentum, decay } = this.settings;
    const { hidden, output } = this.forward(word);
    const loss = () =>
      this.forward(word).output.reduce((sum, level, i) => sum + (target[i] - level) ** 2 / 2, 0);
    const moves: (() => void)[] = [];
    for (const [name, weights] of this.tensors) {
      if (!name.endsWith("weights")) continue;
      const velocity = this.tensors.get(name.replace("weights", "velocity"))!;
      weights.forEach((row, i) =>
        row.forEach((weight, j) => {
          const [above, below] = [1e-5, -1e-5].map((step) => (row[j] = weight + step, loss()));
          row[j] = weight;
          velocity[i][j] = momentum * velocity[i][j] - rate * (above - below) / 2e-5;
          moves.push(() => row[j] += velocity[i][j]);
        })
      );
    }
    for (const move of moves) move();
    this.hiddenState = this.hiddenState.map((state, i) => state * decay + hidden[i]);
    this.outputState = this.outputState.map((state, i) => state * decay + output[i]);
  }
}

function assertLearnsAlike(settings: RecurrentSettings, words: number) {
  const random = new Random(4);
  const network = new RecurrentNetwork(settings, random);
  const plain = new PlainNetwork(settings, network.store());
  for (let step = 0; step < words; step++) {
    if (step % 7 === 0) { for (const each of [network, plain]) each.reset(); }
    // The last word comes once only, so that its weights coast for long; -1 is an unknown word.
    const word = step === 2 ? settings.inputs - 1 : random.below(settings.inputs) - 1;
    const target = new Float32Array(settings.outputs).map((_, i) => Number((i + word) % 3 === 0));
    network.present(word);
    network.learn(target);
    plain.learn(word, target);
  }
  for (const [name, { data }] of network.store()) {
    if (settings.momentum === 0 && name.endsWith("velocity")) continue;
    plain.tensors.get(name)!.flat().forEach((value, i) => assertAlmostEquals(data[i], value, 2e-3, name));
  }
}

for (const shape of SHAPES) {
  Deno.test(`learning follows finite differences with momentum, for ${JSON.stringify(shape)}`, () => {
    assertLearnsAlike({ ...SIZES, ...shape }, 40);
  });
}

Deno.test("deferred momentum stays right over a long run, and when there is none", () => {
  assertLearnsAlike({ ...SIZES, ...SHAPES[3], hidden: 2, rate: 0.05 }, 600);
  assertLearnsAlike({ ...SIZES, ...SHAPES[0], momentum: 0 }, 20);
});

Deno.test("countWeights counts what a network has", () => {
  for (const shape of SHAPES) {
    const tensors = [...new RecurrentNetwork({ ...SIZES, ...shape }, new Random(1)).store().values()];
    assertEquals(
      2 * countWeights({ ...SIZES, ...shape }),
      tensors.reduce((sum, { data }) => sum + data.length, 0),
    );
  }
});

Deno.test("a target of the wrong width and a word without a unit are refused", () => {
  const network = new RecurrentNetwork({ ...SIZES, ...SHAPES[0] }, new Random(1));
  assertThrows(() => network.present(6), RangeError, "unit 6");
  assertThrows(() => network.learn(new Float32Array(3)), RangeError, "3 numbers does not fit 5");
  assert([...network.store().values()].every(({ data }) => data.every(Number.isFinite)));
});
