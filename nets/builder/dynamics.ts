// How the units of a dense group go from their net inputs to their activations, over time.
import { type Curve, CURVES } from "./activations.ts";
import type { Frame, Layout, Slots } from "./frames.ts";
import type { Activation, DenseGroup, Settling } from "./graph.ts";

/** The mathematics of one group, between its `net` slots and its own. */
export interface Dynamics {
  /** Sets the state before the first tick. */
  start(frame: Frame): void;
  forward(now: Frame, before: Frame): void;
  backward(now: Frame, before: Frame, exact: boolean): void;
}

/** Where a group keeps its numbers. If `isOverwritten`, a clamp or an experiment may change its activations. */
interface Place {
  layout: Layout;
  net: Slots;
  own: Slots;
  isOverwritten: boolean;
}

/** The dynamics that a group's settings ask for. */
export function dynamicsOf(
  group: DenseGroup,
  activation: Activation,
  place: Place,
  settling?: Settling,
): Dynamics {
  const step = 1 / (group.timeConstant ?? settling?.timeConstant ?? 1);
  if (activation === "interactive") return new Interactive(group, place, step);
  const atRest = activation === "logistic" ? 0.5 : activation === "softmax" ? 1 / place.own.size : 0;
  const initial = group.initial ?? (settling ? atRest : 0);
  const slow = group.integrates === "net-input" ? place.net : place.own;
  return new Integrating(CURVES[activation], place, initial, {
    slow,
    step,
    lagsErrors: !!settling?.lagsErrors,
  });
}

/** Units whose net input, or activation, moves a step of the way to its new value. A whole step leaves no memory. */
class Integrating implements Dynamics {
  /** What the curve gave, which its slope depends on. */
  readonly #instant: number;
  /** The errors of later ticks, if errors lag. */
  readonly #later?: number;

  constructor(
    readonly curve: Curve,
    readonly place: Place,
    readonly initial: number,
    readonly pace: { slow: Slots; step: number; lagsErrors: boolean },
  ) {
    const { layout, own, isOverwritten } = place;
    this.#instant = isOverwritten || pace.slow === own && pace.step < 1 ? layout.values(own.size) : own.value;
    if (pace.lagsErrors) this.#later = layout.gradients(own.size);
  }

  start({ data }: Frame): void {
    data[this.place.own.value].fill(this.initial);
    data[this.place.net.value].fill(0);
  }

  forward(now: Frame, { at: old }: Frame): void {
    const { place: { net, own }, pace: { slow, step } } = this;
    const { routines, at } = now;
    const x = at[net.value], instant = at[this.#instant], y = at[own.value], bytes = now.bytes(own.size);
    if (slow === net && step < 1) routines.blend(old[net.value], x, step, x, bytes);
    this.curve.forward(now, net.value, this.#instant, own.size);
    if (instant !== y) routines.blend(old[own.value], instant, slow === own ? step : 1, y, bytes);
  }

  backward(now: Frame, before: Frame, exact: boolean): void {
    const { place: { net, own }, pace: { slow } } = this;
    if (slow === own) this.#divide(now, before, exact);
    this.curve.backward(now, this.#instant, own.gradient, net.gradient, own.size);
    if (slow === net) this.#divide(now, before, exact);
  }

  /** Undoes `blend`: the tick before gets its share of a gradient, and the rest stays. */
  #divide(now: Frame, before: Frame, exact: boolean): void {
    const { slow, step } = this.pace;
    if (this.#later !== undefined && !exact) {
      const gradient = now.data[slow.gradient],
        later = now.data[this.#later],
        earlier = before.data[this.#later];
      for (let i = 0; i < now.rows * slow.size; i++) {
        earlier[i] = gradient[i] + (1 - step) * later[i];
        gradient[i] = step * later[i];
      }
    } else if (step < 1) {
      now.routines.axpy(1 - step, now.at[slow.gradient], before.at[slow.gradient], now.bytes(slow.size));
      now.routines.scale(step, now.at[slow.gradient], now.bytes(slow.size));
    }
  }
}

/**
 * Interactive activation. Excitation drives a unit's level towards 1, inhibition towards its floor, and decay towards
 * rest. Its activation, which is what others get, is the part of its level above 0.
 */
class Interactive implements Dynamics {
  readonly #level: number;
  readonly #levelGradient: number;
  readonly #rest: number;
  readonly #floor: number;
  readonly #decay: number;

  constructor(
    { rest = -0.1, floor = -0.2, decay = 1 }: DenseGroup,
    readonly place: Place,
    readonly step: number,
  ) {
    this.#level = place.layout.values(place.own.size);
    this.#levelGradient = place.layout.gradients(place.own.size);
    [this.#rest, this.#floor, this.#decay] = [rest, floor, decay];
  }

  start({ data }: Frame): void {
    data[this.#level].fill(this.#rest);
    data[this.place.own.value].fill(Math.max(0, this.#rest));
  }

  forward({ data, rows }: Frame, { data: old }: Frame): void {
    const { net, own } = this.place;
    const x = data[net.value], y = data[own.value], level = data[this.#level], last = old[this.#level];
    for (let i = 0; i < rows * own.size; i++) {
      const room = x[i] > 0 ? 1 - last[i] : last[i] - this.#floor;
      const next = last[i] + this.step * (room * x[i] - this.#decay * (last[i] - this.#rest));
      level[i] = Math.min(1, Math.max(this.#floor, next));
      y[i] = Math.max(0, level[i]);
    }
  }

  backward({ data, rows }: Frame, { data: old }: Frame): void {
    const { net, own } = this.place;
    const x = data[net.value], level = data[this.#level], last = old[this.#level];
    const floor = Math.fround(this.#floor);
    for (let i = 0; i < rows * own.size; i++) {
      if (level[i] >= 1 || level[i] <= floor) continue;
      const gradient = data[this.#levelGradient][i] + (level[i] > 0 ? data[own.gradient][i] : 0);
      data[net.gradient][i] += gradient * this.step * (x[i] > 0 ? 1 - last[i] : last[i] - floor);
      old[this.#levelGradient][i] += gradient * (1 - this.step * (Math.abs(x[i]) + this.#decay));
    }
  }
}
