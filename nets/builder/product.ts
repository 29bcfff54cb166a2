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
    const { feed, weights: { value }, use: { transposed } } = this;
    feed.gather(now, before);
    const x = now.matrix(feed.value), y = now.matrix(this.net.value);
    if (now.rows > 1) gemm(transposed ? "NN" : "NT", 1, x, value, 1, y);
    else (now.calls[this.#calls.forward] ??= this.#prepare.gemv(transposed, value, x.data, 1, y.data))(1);
  }

  /** Passes the net inputs' gradients on to the senders. */
  backward(now: Frame, before: Frame, exact: boolean): void {
    const { feed, weights: { value }, use: { transposed } } = this;
    if (!feed.takesErrors && !exact) return;
    const dx = now.matrix(feed.gradient), dy = now.matrix(this.net.gradient);
    if (now.rows > 1) gemm(transposed ? "NT" : "NN", 1, dy, value, 1, dx);
    else (now.calls[this.#calls.backward] ??= this.#prepare.gemv(!transposed, value, dy.data, 1, dx.data))(1);
    feed.scatter(now, before, exact);
  }

  /** Adds each net input's gradient times each sender's activation to the gradient of the weight between them. */
  learn(now: Frame): void {
    const { weights: { gradient }, use: { transposed, learns } } = this;
    if (!learns) return;
    const ofRows = now.matrix(transposed ? this.feed.value : this.net.gradient);
    const ofColumns = now.matrix(transposed ? this.net.gradient : this.feed.value);
    if (now.rows > 1) gemm("TN", 1, ofRows, ofColumns, 1, gradient);
    else (now.calls[this.#calls.learn] ??= this.#prepare.ger(ofRows.data, ofColumns.data, gradient))(1);
  }
}
