// Turns a design into layers on the tape. Each layer learns the size of its input from the one before it.
import { ModelError } from "../errors.ts";
import { Linear } from "../layers/linear.ts";
import { Lstm } from "../layers/lstm.ts";
import { joinColumns } from "../layers/rows.ts";
import { Parameters, uniform } from "../parameters.ts";
import { Random } from "../random.ts";
import type { StoredModel } from "../stored_model.ts";
import { tapped } from "../tap.ts";
import { activate } from "./activations.ts";
import { countOf, type Design, type Layer, type Units } from "./design.ts";
import { buildOwnLayer } from "./own_layer.ts";
import type { Forward } from "./pass.ts";
import { recur } from "./recurrence.ts";

const MOST_WEIGHTS = 20_000_000;

type OneLayer = Exclude<Layer, readonly Layer[]>;
type Of<Type> = Extract<OneLayer, { type: Type }>;

/** A group of units in a built network. */
export interface Group {
  name: string;
  units: Units;
  /** What it was made from. A context's is the recurrent layer that it belongs to, and the input has none. */
  layer?: OneLayer;
  /** The groups that feed it, in the order of its weights' columns. */
  from: Group[];
}

/** Layers at work, and the groups whose units they give. */
interface Stage {
  forward: Forward;
  groups: Group[];
}

/** The layers of one network. */
export class Assembly {
  readonly parameters: Parameters;
  /** From the input on. */
  readonly groups: Group[] = [];
  /** The units of each layer that an experiment can record, by name. */
  readonly sizes = new Map<string, number>();
  readonly outputs: Group[];
  readonly forward: Forward;
  readonly #stored?: StoredModel;
  #weightCount = 0;
  #recurrentDepth = 0;

  /** Draws the weights from `source` if it is a generator, and otherwise reads them from it. */
  constructor({ inputs, layers }: Design, source: Random | StoredModel) {
    this.parameters = new Parameters(source);
    if (!(source instanceof Random)) this.#stored = source;
    const input = this.#tapped(this.#add({ name: "input", units: inputs, from: [] }), (_, given) => given);
    const { forward, groups } = this.#build(layers, input.groups, true);
    this.forward = (pass, given) => forward(pass, input.forward(pass, given));
    this.outputs = groups;
  }

  #build(layer: Layer, from: Group[], isLast: boolean): Stage {
    if (!("type" in layer)) return this.#chain(layer, from, isLast);
    if (layer.type === "beside") return this.#beside(layer.layers, from);
    if (layer.type === "recurrent") return this.#recurrent(layer, from, isLast);
    const name = layer.name ??
      this.#freeName(isLast ? "output" : layer.type === "select" ? "selected" : "hidden");
    if (layer.type === "select") return this.#select(layer, name, from);
    const group = this.#add({ name, units: layer.units ?? unitsIn(from), layer, from });
    return this.#tapped(group, this.#learning(layer, name, countOf(unitsIn(from)), countOf(group.units)));
  }

  #learning(layer: Of<"dense" | "lstm" | "own">, name: string, inputs: number, units: number): Forward {
    const { parameters } = this;
    if (layer.type === "own") {
      return buildOwnLayer(parameters, { definition: layer.definition, name, inputs, units }, this.#stored);
    }
    this.#weightCount += layer.type === "lstm" ? 4 * units * (inputs + units + 1) : units * (inputs + 1);
    if (this.#weightCount > MOST_WEIGHTS) {
      throw new ModelError(
        `with the layer "${name}" there are ${this.#weightCount} weights; the limit is ${MOST_WEIGHTS}`,
      );
    }
    if (layer.type === "lstm") {
      if (this.#recurrentDepth > 0) throw nested(`the LSTM "${name}"`);
      const cells = new Lstm(parameters, name, inputs, units);
      return ({ tape, lengths }, input) => cells.forward(tape, input, lengths, "forwards");
    }
    const { activation, range } = layer;
    if (activation === "softmax" && units === 1) {
      throw new ModelError(`the layer "${name}" has one softmax unit, which is always 1; make it logistic`);
    }
    const linear = new Linear(
      parameters,
      name,
      inputs,
      units,
      range === undefined ? undefined : uniform(range),
    );
    return ({ tape }, input) => activate(tape, linear.forward(tape, input), activation);
  }

  #chain(layers: readonly Layer[], from: Group[], isLast: boolean): Stage {
    const stages: Stage[] = [];
    for (const layer of layers) {
      stages.push(
        this.#build(layer, stages.at(-1)?.groups ?? from, isLast && stages.length === layers.length - 1),
      );
    }
    return {
      forward: (pass, input) => stages.reduce((tensor, { forward }) => forward(pass, tensor), input),
      groups: stages.at(-1)!.groups,
    };
  }

  #beside(layers: readonly Layer[], from: Group[]): Stage {
    const stages = layers.map((layer) => this.#build(layer, from, false));
    return {
      forward: (pass, input) => joinColumns(pass.tape, ...stages.map(({ forward }) => forward(pass, input))),
      groups: stages.flatMap(({ groups }) => groups),
    };
  }

  #recurrent(layer: Of<"recurrent">, from: Group[], isLast: boolean): Stage {
    if (this.#recurrentDepth > 0) throw nested("a recurrent layer");
    const units = sizeOf(layer.layer, NaN);
    if (Number.isNaN(units)) {
      throw new ModelError("a recurrent layer needs a layer that says how many units it has");
    }
    const context = this.#add({ name: this.#freeName("context"), units, layer, from: [] });
    this.#recurrentDepth++;
    const { forward, groups } = this.#build(layer.layer, [...from, context], isLast);
    this.#recurrentDepth--;
    context.from = groups;
    return { forward: recur(forward, units, layer), groups };
  }

  #select(layer: Of<"select">, name: string, from: Group[]): Stage {
    const names = namesIn(from);
    const numbers = new Map(names.map((name, unit) => [name, unit]));
    const picked = layer.units.map((unit) => {
      const number = typeof unit === "string" ? numbers.get(unit) : unit;
      if (number !== undefined && number in names) return number;
      throw new ModelError(
        `select: the layer before has no unit ${JSON.stringify(unit)} among its ${names.length}`,
      );
    });
    const forward: Forward = ({ tape }, input) => {
      const { rows, columns } = input.value;
      const output = tape.tensor(rows, picked.length);
      const source = (at: number) => Math.floor(at / picked.length) * columns + picked[at % picked.length];
      output.value.data.forEach((_, at, y) => y[at] = input.value.data[source(at)]);
      tape.record(() => output.gradient.data.forEach((dy, at) => input.gradient.data[source(at)] += dy));
      return output;
    };
    return { forward, groups: [this.#add({ name, units: picked.map((unit) => names[unit]), layer, from })] };
  }

  #tapped(group: Group, forward: Forward): Stage {
    const tap = this.parameters.tap(group.name, countOf(group.units));
    this.sizes.set(group.name, countOf(group.units));
    return { forward: (pass, input) => tapped(pass.tape, tap, forward(pass, input)), groups: [group] };
  }

  #add(group: Group): Group {
    if (this.#has(group.name)) throw new ModelError(`two layers are called "${group.name}"`);
    this.groups.push(group);
    return group;
  }

  #freeName(stem: string): string {
    let name = stem;
    for (let number = 2; this.#has(name); number++) name = `${stem}${number}`;
    return name;
  }

  #has(name: string): boolean {
    return this.groups.some((group) => group.name === name);
  }
}

/** The units of groups that stand side by side. They have names if all the groups do. */
export function unitsIn(groups: readonly Group[]): Units {
  const names = namesIn(groups);
  return groups.some(({ units }) => typeof units === "number") ? names.length : names;
}

/** A name for each unit of some groups: its own, or else one such as `hidden 3`, counting from 1. */
export function namesIn(groups: readonly Group[]): string[] {
  return groups.flatMap(({ name, units }) =>
    typeof units === "number" ? Array.from({ length: units }, (_, unit) => `${name} ${unit + 1}`) : units
  );
}

/** How many units a layer gives, if so many feed it. */
function sizeOf(layer: Layer, inputs: number): number {
  if (!("type" in layer)) return layer.reduce((size: number, next) => sizeOf(next, size), inputs);
  if (layer.type === "beside") return layer.layers.reduce((sum: number, one) => sum + sizeOf(one, inputs), 0);
  if (layer.type === "recurrent") return sizeOf(layer.layer, NaN);
  return typeof layer.units === "object" ? layer.units.length : layer.units ?? inputs;
}

function nested(what: string): ModelError {
  return new ModelError(`${what} cannot stand inside a recurrent layer; put one after the other`);
}
