// The information-theoretic network that Wang and Waibel take from Gorin et al. (1991). It has one layer, whose
// weights are not found by gradient descent but counted in one pass.

/** How many observations the classes' overall frequencies are worth in the estimate of P(c|v). */
export const SMOOTHING = 0.1;

/** How often a class was seen with an input unit on. */
export type Cooccurrence = [input: string, outcome: string, count: number];

/** The bias unit, which is on in every example. */
const ALWAYS = "";

/** Picks a class from named 0-1 inputs. The weight from v to c is log P(c|v)/P(c), and c's bias is log P(c). */
export class InformationNetwork {
  readonly #counts = new Map<string, Map<string, number>>();

  /** Starts with what `store` gave. */
  constructor(counts: Iterable<Cooccurrence> = []) {
    for (const [input, outcome, count] of counts) this.#add(input, outcome, count);
  }

  /** Counts one example. */
  learn(inputs: readonly string[], outcome: string): void {
    for (const input of [ALWAYS, ...inputs]) this.#add(input, outcome, 1);
  }

  /** The probability of each class: the softmax of its bias and its weights from the inputs that are on. */
  classify(inputs: readonly string[]): Map<string, number> {
    const frequencies = this.#counts.get(ALWAYS) ?? new Map<string, number>();
    const examples = [...frequencies.values()].reduce((sum, count) => sum + count, 0);
    const net = new Map([...frequencies].map(([outcome, count]) => [outcome, Math.log(count / examples)]));
    // With P(c|v) = (n(v,c) + s·P(c)) / (n(v) + s), the weight is log(1 + n(v,c) / (s·P(c))) plus a term that
    // is the same for every class. The softmax cancels that term, so only classes seen with v are visited.
    for (const input of inputs) {
      for (const [outcome, count] of this.#counts.get(input) ?? []) {
        const frequency = frequencies.get(outcome);
        if (frequency) {
          net.set(outcome, net.get(outcome)! + Math.log1p(count * examples / (SMOOTHING * frequency)));
        }
      }
    }
    const highest = [...net.values()].reduce((a, b) => Math.max(a, b), -Infinity);
    const total = [...net.values()].reduce((sum, value) => sum + Math.exp(value - highest), 0);
    return new Map([...net].map(([outcome, value]) => [outcome, Math.exp(value - highest) / total]));
  }

  /** The counts, as plain data. */
  store(): Cooccurrence[] {
    return [...this.#counts].flatMap(([input, outcomes]) =>
      [...outcomes].map(([outcome, count]): Cooccurrence => [input, outcome, count])
    );
  }

  #add(input: string, outcome: string, count: number): void {
    const outcomes = this.#counts.get(input) ?? this.#counts.set(input, new Map()).get(input)!;
    outcomes.set(outcome, (outcomes.get(outcome) ?? 0) + count);
  }
}
