// What a user's network is made of, as plain data, so that a model file can hold it.
import * as v from "npm:valibot@1.6.0";
import { ModelError } from "../errors.ts";

/** The units of a layer: how many there are, or the name of each. */
export type Units = number | readonly string[];

/** What turns a unit's net input into its activation. Softmax units share an activation of 1 between them. */
export type Activation = "logistic" | "tanh" | "relu" | "linear" | "softmax";

/** What training minimises: half the summed squares of the errors, or the cross-entropy of targets and outputs. */
export type Loss = "squared-error" | "cross-entropy";

/** A layer, as `dense`, `lstm` and their like describe it. A list of layers is a layer: each feeds the next. */
export type Layer =
  | { type: "dense"; name?: string; units: Units; activation: Activation; range?: number }
  | { type: "lstm"; name?: string; units: Units }
  | { type: "own"; name?: string; units?: Units; definition: string }
  | { type: "select"; name?: string; units: readonly (string | number)[] }
  | { type: "recurrent"; layer: Layer; decay: number; throughTime: boolean }
  | { type: "beside"; layers: readonly Layer[] }
  | readonly Layer[];

/** A network to build. */
export interface NetworkDesign {
  /** The input units. */
  inputs: Units;
  /** From the input to the output. */
  layers: readonly Layer[];
  /** If left out, the cross-entropy for logistic or softmax outputs, and otherwise the squared error. */
  loss?: Loss;
  /** Seed of the first weights and of the order of training; 1 if left out. */
  seed?: number;
}

const MOST_UNITS = 100_000;

/** The name of a layer, or of one of its matrices. Dots join the two, and the others name the optimisers' tensors. */
export const Name = v.pipe(
  v.string(),
  v.regex(/^[^.]+$/, ({ received }) => `a name must have letters and no dot, unlike ${received}`),
  v.notValues(
    ["adam", "velocity", "recurrent", "exponents"],
    ({ received }) => `the name ${received} is reserved`,
  ),
);

const UnitsSchema = v.pipe(
  v.custom<Units>(
    (units) =>
      Array.isArray(units)
        ? units.length > 0 && units.length <= MOST_UNITS && units.every((name) => typeof name === "string")
        : Number.isInteger(units) && Number(units) > 0 && Number(units) <= MOST_UNITS,
    ({ received }) => `units are a whole number from 1 to ${MOST_UNITS} or a list of names, not ${received}`,
  ),
  v.check(
    (units) => typeof units === "number" || new Set(units).size === units.length,
    ({ input }) => `two units are called "${repeated(input as string[])}"`,
  ),
);

const name = v.optional(Name);
const Layers = v.pipe(v.array(v.lazy(() => LayerSchema)), v.minLength(1, "there must be at least one layer"));
const OneLayer = v.variant("type", [
  v.strictObject({
    type: v.literal("dense"),
    name,
    units: UnitsSchema,
    activation: v.picklist(["logistic", "tanh", "relu", "linear", "softmax"]),
    range: v.optional(v.pipe(v.number(), v.minValue(0), v.finite())),
  }),
  v.strictObject({ type: v.literal("lstm"), name, units: UnitsSchema }),
  v.strictObject({ type: v.literal("own"), name, units: v.optional(UnitsSchema), definition: v.string() }),
  v.strictObject({
    type: v.literal("select"),
    name,
    units: v.pipe(v.array(v.union([v.string(), v.number()])), v.minLength(1)),
  }),
  v.strictObject({
    type: v.literal("recurrent"),
    layer: v.lazy(() => LayerSchema),
    decay: v.pipe(v.number(), v.minValue(0), v.maxValue(1)),
    throughTime: v.boolean(),
  }),
  v.strictObject({ type: v.literal("beside"), layers: Layers }),
], ({ received }) => `a layer is what a call such as dense(4) gives, not ${received}`);
const LayerSchema: v.GenericSchema<Layer> = v.lazy((layer) => Array.isArray(layer) ? Layers : OneLayer);

/** A design, as a user gives it and a file holds it. */
export const DesignSchema = v.strictObject({
  inputs: UnitsSchema,
  layers: Layers,
  loss: v.optional(v.picklist(["squared-error", "cross-entropy"])),
  seed: v.optional(v.pipe(v.number(), v.integer()), 1),
});

/** A design that has been checked. */
export type Design = v.InferOutput<typeof DesignSchema>;

/** Throws a `ModelError` that names the first thing wrong with a design. */
export function checkedDesign(design: NetworkDesign): Design {
  const result = v.safeParse(DesignSchema, design, { abortEarly: true });
  if (!result.success) throw new ModelError(describeIssue(result.issues[0]));
  return structuredClone(result.output);
}

/** What is wrong with a setting, after its path, as in `layers.0.units`. */
export function describeIssue(issue: v.BaseIssue<unknown>): string {
  const problem = issue.expected === "never" ? "there is no such setting" : issue.message;
  return `${v.getDotPath(issue) ?? "the settings"}: ${problem}`;
}

/** How many units there are. */
export function countOf(units: Units): number {
  return typeof units === "number" ? units : units.length;
}

function repeated(names: readonly string[]): string | undefined {
  const seen = new Set<string>();
  return names.find((name) => seen.has(name) || !seen.add(name));
}
