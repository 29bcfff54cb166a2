// A projection at work. A lone pattern goes through routines that are tied to its frame once, and a batch through gemm.
import type { PreparedKernels } from "../../blas/kernels.ts";
import { gemm, prepareGemv, prepareGer } from "../../blas/operations.ts";
import { simdKernels } from "../../blas/simd/kernels.ts";
import type { Parameter } from "../parameters.ts";
import type { Feed, Frame, Layout, Slots } from "./frames.ts";

/** With fewer weights than this, a call to OpenBLAS costs more than it saves on a lone pattern. */
const FEW_WEIGHTS = 1024;

/** Adds weighted activations to net inputs. */
export class Product {
  readonly #calls: { forward: number; backward: number; learn: number };
  readonly #prepare: Omit<PreparedKernels, "axpy">;

  constructor(
    layout: Layout,
    readonly feed: Feed,
    readonly net: Slots,
    readonly weights: Parameter,
    readonly use: { transposed: boolean; learns: boolean; isWayBack: boolean },
  ) {
    this.#calls = { forward: layout.call(), backward: layout.call(), learn: layout.call() };
    this.#prepare = weights.value.data.length < FEW_WEIGHTS
      ? simdKernels.prepared!
      : { gemv: prepareGemv, ger: prepareGer };
  }

  forward(now: Frame, before: Frame): void {
    this.feed.gather(now, before);
    this.#multiply(now, this.#calls.forward, this.use.transposed, this.feed.value, this.net.value);
  }

  /** Passes the net inputs' gradients on to the senders. */
  backward(now: Frame, before: Frame, exact: boolean): void {
    if (!this.feed.takesErrors && !exact) return;
    this.#multiply(now, this.#calls.backward, !this.use.transposed, this.net.gradient, this.feed.gradient);
    this.feed.scatter(now, before, exact);
  }

  /** Adds each net input's gradient times each sender's activation to the gradient of the weight between them. */
  learn(now: Frame): void {
    const { feed, net, weights: { gradient }, use: { transposed, learns } } = this;
    if (!learns) return;
    const ofRows = transposed ? feed.value : net.gradient, ofColumns = transposed ? net.gradient : feed.value;
    if (now.rows > 1) return gemm("TN", 1, now.matrix(ofRows), now.matrix(ofColumns), 1, gradient);
    (now.calls[this.#calls.learn] ??= this.#prepare.ger(
      now.matrix(ofRows).data,
      now.matrix(ofColumns).data,
      gradient,
    ))(1);
  }

  /** Adds the weights times each row of the slot `x` to that of `y`. */
  #multiply(now: Frame, call: number, transposed: boolean, x: number, y: number): void {
    const { value } = this.weights;
    if (now.rows > 1) return gemm(transposed ? "NN" : "NT", 1, now.matrix(x), value, 1, now.matrix(y));
    (now.calls[call] ??= this.#prepare.gemv(transposed, value, now.matrix(x).data, 1, now.matrix(y).data))(1);
  }
}
