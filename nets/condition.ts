// The condition that an experiment has put a model in. Each change gives a new one, so undoing is going back.
import { Matrix } from "../blas/matrix.ts";
import type { StoredModel } from "./stored_model.ts";

/** A model's weights, with what is being done to its units and what training must leave alone. */
export interface Condition {
  readonly stored: StoredModel;
  /** By layer: the units that are switched off, and the standard deviation of the noise on the others. */
  readonly off: ReadonlyMap<string, readonly number[]>;
  readonly noise: ReadonlyMap<string, number>;
  /** By tensor: the values of the weights that are cut or frozen, and NaN for the others. */
  readonly held: ReadonlyMap<string, Matrix>;
  /** By tensor: 1 for each connection that is cut. */
  readonly cut: ReadonlyMap<string, Uint8Array>;
}

/** A model to which nothing has been done. */
export function intact(stored: StoredModel): Condition {
  return { stored, off: new Map(), noise: new Map(), held: new Map(), cut: new Map() };
}

/** With further units of a layer switched off. */
export function withUnitsOff(condition: Condition, layer: string, units: readonly number[]): Condition {
  const off = [...new Set([...condition.off.get(layer) ?? [], ...units])];
  const changed = { ...condition, off: withEntry(condition.off, layer, off) };
  const feedback = condition.stored.tensors.get(`${layer}.recurrent`);
  if (!feedback) return changed;
  const isOff = new Set(units);
  return withCuts(changed, `${layer}.recurrent`, (at) => isOff.has(at % feedback.columns));
}

/** With more noise on a layer. The variances of independent noises add up. */
export function withNoisyUnits(condition: Condition, layer: string, deviation: number): Condition {
  const sum = Math.hypot(condition.noise.get(layer) ?? 0, deviation);
  return { ...condition, noise: withEntry(condition.noise, layer, sum) };
}

/** With some of a tensor's weights set to 0 for good. They are chosen by their place in its data. */
export function withCuts(condition: Condition, name: string, isChosen: (at: number) => boolean): Condition {
  const before = condition.cut.get(name);
  const cut = Uint8Array.from(
    condition.stored.tensors.get(name)!.data,
    (_, at) => before?.[at] || +isChosen(at),
  );
  const marked = withFrozen(
    { ...condition, cut: withEntry(condition.cut, name, cut) },
    name,
    (at) => cut[at] === 1,
  );
  return withWeights(marked, name, (weight) => weight);
}

/** With some of a tensor's weights kept as they are by training. */
export function withFrozen(condition: Condition, name: string, isChosen: (at: number) => boolean): Condition {
  const before = condition.held.get(name)?.data;
  const held = mapped(
    condition.stored.tensors.get(name)!,
    (weight, at) => isChosen(at) ? weight : before?.[at] ?? NaN,
  );
  return { ...condition, held: withEntry(condition.held, name, held) };
}

/** With a tensor's weights changed. Cut ones stay 0, and frozen ones are frozen at their new values. */
export function withWeights(
  condition: Condition,
  name: string,
  change: (weight: number) => number,
): Condition {
  const { stored } = condition;
  const [cut, held] = [condition.cut.get(name), condition.held.get(name)];
  const weights = mapped(stored.tensors.get(name)!, (weight, at) => cut?.[at] ? 0 : change(weight));
  const changed = { ...condition, stored: { ...stored, tensors: withEntry(stored.tensors, name, weights) } };
  return held ? withFrozen(changed, name, (at) => !Number.isNaN(held.data[at])) : changed;
}

/** The name of a tensor in which a model differs from the weights that are held, if there is one. */
export function movedWeights({ held }: Condition, { tensors }: StoredModel): string | undefined {
  return [...held].find(([name, { shape, data }]) => {
    const trained = tensors.get(name);
    return trained?.shape !== shape ||
      data.some((value, at) => !Number.isNaN(value) && value !== trained.data[at]);
  })?.[0];
}

function mapped({ rows, columns, data }: Matrix, change: (value: number, at: number) => number): Matrix {
  return new Matrix(rows, columns, data.map(change));
}

function withEntry<Value>(map: ReadonlyMap<string, Value>, key: string, value: Value): Map<string, Value> {
  return new Map(map).set(key, value);
}
