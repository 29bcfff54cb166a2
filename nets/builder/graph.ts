// A network as groups of units and projections between them: plain data, which is what a model file holds.
import * as v from "npm:valibot@1.6.0";

/** The units of a group: how many there are, or the name of each. */
export type Units = number | readonly string[];

/**
 * What turns a unit's net input into its activation. Bipolar is the logistic function stretched to run from -1 to 1.
 * Softmax units share an activation of 1 between them, and interactive ones follow McClelland (1981).
 */
export type Activation = "logistic" | "bipolar" | "tanh" | "relu" | "linear" | "softmax" | "interactive";

/** What training minimises: half the summed squares of the errors, or the cross-entropy of targets and outputs. */
export type Loss = "squared-error" | "cross-entropy";

/** How the weights of a projection, or the biases of a group, start and change. */
export interface Weighting {
  /** The first weights: one number for all, or an entry for each receiving unit, which is a number or a row. */
  weights?: number | readonly (number | readonly number[])[];
  /** The first weights are drawn evenly from ± this. If left out, it shrinks as the groups grow, and biases are 0. */
  range?: number;
  /** Whether training leaves them as they are. */
  fixed?: boolean;
  /** No weight falls below this. */
  min?: number;
  /** No weight rises above this. */
  max?: number;
  /** The name of another matrix, such as `hidden.weights`, which is used here too. */
  tied?: string;
  /** All connections with this label, in any projection, have one and the same weight. */
  shared?: string;
}

/** Connections from the units of one group, or of several side by side, to those of another or the same. */
export interface Projection extends Weighting {
  /** The sending group or groups. */
  from: string | readonly string[];
  /** The receiving group. */
  to: string;
  /** Its matrix is `TO.NAME`. If left out: `weights` for a group's only projection, and otherwise the sender's name. */
  name?: string;
  /** Which connections exist; all if left out. A pair is a sending and a receiving unit, by name or number from 0. */
  connect?: "all" | "one-to-one" | "others" | readonly (readonly [string | number, string | number])[];
  /** The share of those connections that is kept, picked at random. */
  density?: number;
  /** Whether each connection also runs the other way, with the same weight. */
  symmetric?: boolean;
  /** Whether the `tied` matrix is used with rows and columns swapped. */
  transposed?: boolean;
  /** Whether it carries the activations of the step before. One that closes a cycle always does. */
  delayed?: boolean;
  /** Whether errors go back along it to the step before; they do if left out. */
  throughTime?: boolean;
}

/** What every group has. */
export interface GroupBase {
  /** By which projections, patterns, experiments and the inspector know it. */
  name: string;
  /** Whether patterns give it targets. */
  output?: boolean;
  /** An output's loss. If left out, the cross-entropy for logistic or softmax units, and otherwise the squared error. */
  loss?: Loss;
}

/** Units that sum what projections bring them. An input group that none reaches just takes the pattern's input. */
export interface DenseGroup extends GroupBase {
  /** The usual type, which can be left out. */
  type?: "dense";
  /** Its units. */
  units: Units;
  /** Whether patterns clamp its activations or, if `soft`, add to its net inputs. */
  input?: boolean | "soft";
  /** The logistic function if left out. */
  activation?: Activation;
  /** Whether its units have biases, or what these are. All but interactive units do if it is left out. */
  bias?: boolean | Weighting;
  /** Its activations before the first step: 0, or in a network that settles what a net input of 0 gives. */
  initial?: number;
  /** In a tick it moves 1 / this of the way to where its net input would put it. If left out, the network's. */
  timeConstant?: number;
  /** Which of the two moves slowly; the activation if left out. */
  integrates?: "activation" | "net-input";
  /** The resting level of interactive units; -0.1 if left out. */
  rest?: number;
  /** Their lowest level; -0.2 if left out. */
  floor?: number;
  /** How strongly they are drawn to rest; 1 if left out. */
  decay?: number;
}

/** A group of units. Those with `from` take other groups' units side by side, as the layers of their type do. */
export type Group =
  | DenseGroup
  | GroupBase
    & { from: string | readonly string[] }
    & (
      | { type: "context"; decay?: number; throughTime?: boolean }
      | { type: "select"; picks: readonly (string | number)[] }
      | { type: "lstm"; units: Units; tied?: string }
      | { type: "own"; units?: Units; definition: string; tied?: string }
    );

/** How a network settles. At each tick, all its groups change at once. */
export interface Settling {
  /** How many ticks a pattern lasts, unless it says otherwise. */
  ticks: number;
  /** In a tick a group moves 1 / this of the way to where its net input would put it; 1 if left out. */
  timeConstant?: number;
  /** For so many of a pattern's first ticks its target does not count; 0 if left out. */
  grace?: number;
  /** Whether errors take a tick to pass through each group, as in LENS, which is not quite the gradient. */
  lagsErrors?: boolean;
}

/** A network as a graph. */
export interface GraphDesign {
  /** Unless the network settles, each step updates them in this order. */
  groups: readonly Group[];
  /** The connections between them. */
  projections: readonly Projection[];
  /** Makes it a network that settles. */
  settling?: Settling;
  /** Seed of the first weights and of the order of training; 1 if left out. */
  seed?: number;
}

const MOST_UNITS = 100_000;
const MOST_GROUPS = 1000;
/** The most ticks of one pattern. */
export const MOST_TICKS = 10_000;

/** The name of a group, or of one of its matrices. Dots join the two, and the others name the optimisers' tensors. */
export const Name = v.pipe(
  v.string(),
  v.regex(/^[^.]+$/, ({ received }) => `a name must have letters and no dot, unlike ${received}`),
  v.notValues(
    ["adam", "velocity", "recurrent", "exponents"],
    ({ received }) => `the name ${received} is reserved`,
  ),
);

/** Checks `Units`. */
export const UnitsSchema = v.pipe(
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

const finite = v.pipe(v.number(), v.finite());
const flag = v.optional(v.boolean());
const unit = v.union([v.string(), v.number()]);
const from = v.union([v.string(), v.pipe(v.array(v.string()), v.minLength(1))]);
const timeConstant = v.optional(v.pipe(finite, v.minValue(1)));
const ticks = v.pipe(finite, v.integer(), v.minValue(0), v.maxValue(MOST_TICKS));

/** What a layer and a group have in common. */
export const SHARED_SCHEMAS = {
  activation: v.picklist(["logistic", "bipolar", "tanh", "relu", "linear", "softmax", "interactive"]),
  loss: v.optional(v.picklist(["squared-error", "cross-entropy"])),
  range: v.optional(v.pipe(finite, v.minValue(0))),
  share: v.pipe(v.number(), v.minValue(0), v.maxValue(1)),
  picks: v.pipe(v.array(unit), v.minLength(1)),
  seed: v.optional(v.pipe(v.number(), v.integer())),
  settling: v.optional(
    v.strictObject({
      ticks: v.pipe(ticks, v.minValue(1)),
      timeConstant,
      grace: v.optional(ticks),
      lagsErrors: flag,
    }),
  ),
};

const { activation, loss, range, share, picks, seed, settling } = SHARED_SCHEMAS;
const tied = v.optional(v.string());
const weighting = {
  weights: v.optional(v.union([finite, v.array(v.union([finite, v.array(finite)]))])),
  range,
  fixed: flag,
  min: v.optional(finite),
  max: v.optional(finite),
  tied,
  shared: v.optional(v.string()),
};
const base = { name: Name, output: flag, loss };
const Dense = v.strictObject({
  ...base,
  type: v.optional(v.literal("dense")),
  units: UnitsSchema,
  input: v.optional(v.union([v.boolean(), v.literal("soft")])),
  activation: v.optional(activation),
  bias: v.optional(v.lazy((bias) => typeof bias === "object" ? v.strictObject(weighting) : v.boolean())),
  initial: v.optional(finite),
  timeConstant,
  integrates: v.optional(v.picklist(["activation", "net-input"])),
  rest: v.optional(finite),
  floor: v.optional(finite),
  decay: v.optional(v.pipe(finite, v.minValue(0))),
});
const GroupSchema = v.variant("type", [
  Dense,
  v.strictObject({ ...base, type: v.literal("context"), from, decay: v.optional(share), throughTime: flag }),
  v.strictObject({ ...base, type: v.literal("select"), from, picks }),
  v.strictObject({ ...base, type: v.literal("lstm"), from, units: UnitsSchema, tied }),
  v.strictObject({
    ...base,
    type: v.literal("own"),
    from,
    units: v.optional(UnitsSchema),
    definition: v.string(),
    tied,
  }),
]);

/** Checks a graph's form, though not that its names and sizes fit together. */
export const GraphSchema: v.GenericSchema<GraphDesign> = v.strictObject({
  groups: v.pipe(v.array(GroupSchema), v.maxLength(MOST_GROUPS)),
  projections: v.array(v.strictObject({
    ...weighting,
    from,
    to: v.string(),
    name: v.optional(Name),
    connect: v.optional(
      v.union([v.picklist(["all", "one-to-one", "others"]), v.array(v.strictTuple([unit, unit]))]),
    ),
    density: v.optional(share),
    symmetric: flag,
    transposed: flag,
    delayed: flag,
    throughTime: flag,
  })),
  settling,
  seed,
});

/** What is wrong with a setting, after its path, as in `layers.0.units`. */
export function describeIssue(issue: v.BaseIssue<unknown>): string {
  const isKey = issue.type === "strict_object" && issue.path?.at(-1)?.origin === "key";
  const problem = issue.expected === "never"
    ? "there is no such setting"
    : isKey
    ? "is missing"
    : issue.message;
  return `${v.getDotPath(issue) ?? "the settings"}: ${problem}`;
}

/** How many units there are. */
export function countOf(units: Units): number {
  return typeof units === "number" ? units : units.length;
}

/** Whatever has a name and units. */
export interface Named {
  name: string;
  units: Units;
}

/** The units of groups that stand side by side. They have names if all the groups do. */
export function unitsIn(groups: readonly Named[]): Units {
  const isNumbered = groups.some(({ units }) => typeof units === "number");
  return isNumbered ? groups.reduce((sum, { units }) => sum + countOf(units), 0) : namesIn(groups);
}

/** A name for each unit of some groups: its own, or else one such as `hidden 3`, counting from 1. */
export function namesIn(groups: readonly Named[]): string[] {
  return groups.flatMap(({ name, units }) =>
    typeof units === "number" ? Array.from({ length: units }, (_, unit) => `${name} ${unit + 1}`) : units
  );
}

/** The first name that comes twice. */
export function repeated(names: readonly string[]): string | undefined {
  const seen = new Set<string>();
  return names.find((name) => seen.has(name) || !seen.add(name));
}
