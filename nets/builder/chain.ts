// A chain of layers, and the groups and projections that it stands for.
import * as v from "npm:valibot@1.6.0";
import {
  type Activation,
  type GraphDesign,
  type Group,
  type Loss,
  Name,
  type Projection,
  type Settling,
  SHARED_SCHEMAS,
  type Units,
  UnitsSchema,
} from "./graph.ts";

/** A layer, as `dense`, `lstm` and their like describe it. A list of layers is a layer: each feeds the next. */
export type Layer =
  | { type: "dense"; name?: string; units: Units; activation: Activation; range?: number }
  | { type: "lstm"; name?: string; units: Units }
  | { type: "own"; name?: string; units?: Units; definition: string }
  | { type: "select"; name?: string; units: readonly (string | number)[] }
  | { type: "recurrent"; layer: Layer; decay: number; throughTime: boolean }
  | { type: "beside"; layers: readonly Layer[] }
  | readonly Layer[];

/** A network as a chain of layers. */
export interface ChainDesign {
  /** The input units. */
  inputs: Units;
  /** From the input to the output. A layer that stands in two places has the same weights in both. */
  layers: readonly Layer[];
  /** If left out, the cross-entropy for logistic or softmax outputs, and otherwise the squared error. */
  loss?: Loss;
  /** Makes it a network that settles. */
  settling?: Settling;
  /** Seed of the first weights and of the order of training; 1 if left out. */
  seed?: number;
}

const { activation, loss, range, share, picks, seed, settling } = SHARED_SCHEMAS;
const name = v.optional(Name);
const Layers = v.pipe(v.array(v.lazy(() => LayerSchema)), v.minLength(1, "there must be at least one layer"));
const OneLayer = v.variant("type", [
  v.strictObject({ type: v.literal("dense"), name, units: UnitsSchema, activation, range }),
  v.strictObject({ type: v.literal("lstm"), name, units: UnitsSchema }),
  v.strictObject({ type: v.literal("own"), name, units: v.optional(UnitsSchema), definition: v.string() }),
  v.strictObject({ type: v.literal("select"), name, units: picks }),
  v.strictObject({
    type: v.literal("recurrent"),
    layer: v.lazy(() => LayerSchema),
    decay: share,
    throughTime: v.boolean(),
  }),
  v.strictObject({ type: v.literal("beside"), layers: Layers }),
], ({ received }) => `a layer is what a call such as dense(4) gives, not ${received}`);
const LayerSchema: v.GenericSchema<Layer> = v.lazy((layer) => Array.isArray(layer) ? Layers : OneLayer);

/** Checks a chain's form. */
export const ChainSchema = v.strictObject({ inputs: UnitsSchema, layers: Layers, loss, settling, seed });

type LearningLayer = Extract<Layer, { type: "dense" | "lstm" | "own" }>;

/** The graph that a chain stands for. */
export function graphOfChain({ inputs, layers, loss, settling, seed }: ChainDesign): GraphDesign {
  const groups: Group[] = [{ name: "input", units: inputs, input: true }];
  const projections: Projection[] = [];
  const firstUses = new Map<Layer, string>();

  function freeName(stem: string): string {
    let name = stem;
    for (let number = 2; groups.some((group) => group.name === name); number++) name = `${stem}${number}`;
    return name;
  }

  /** Adds a layer that the groups `from` feed, and gives the groups whose units it passes on. */
  function add(layer: Layer, from: string[], isLast: boolean): string[] {
    if (!("type" in layer)) {
      return layer.reduce(
        (last: string[], next, at) => add(next, last, isLast && at === layer.length - 1),
        from,
      );
    }
    if (layer.type === "beside") return layer.layers.flatMap((one) => add(one, from, false));
    if (layer.type === "recurrent") {
      const { type: _, layer: inner, ...memory } = layer;
      const context: Group = { name: freeName("context"), type: "context", from: [], ...memory };
      groups.push(context);
      return context.from = add(inner, [...from, context.name], isLast);
    }
    const tied = firstUses.get(layer);
    const usual = isLast ? "output" : layer.type === "select" ? "selected" : "hidden";
    const name = layer.name !== undefined && tied === undefined ? layer.name : freeName(layer.name ?? usual);
    firstUses.set(layer, tied ?? name);
    if (layer.type === "select") groups.push({ name, type: "select", from, picks: layer.units });
    else addLearning(layer, name, from, tied);
    return [name];
  }

  function addLearning(layer: LearningLayer, name: string, from: string[], tied?: string): void {
    if (layer.type !== "dense") return void groups.push({ ...layer, name, from, tied });
    const { units, activation, range } = layer;
    const hasBias = activation !== "interactive";
    groups.push({ name, units, activation, ...tied && hasBias && { bias: { tied: `${tied}.bias` } } });
    projections.push({ from, to: name, ...tied ? { tied: `${tied}.weights` } : { range } });
  }

  const outputs = add(layers, ["input"], true);
  return {
    groups: groups.map((group) => outputs.includes(group.name) ? { ...group, output: true, loss } : group),
    projections,
    settling,
    seed,
  };
}
