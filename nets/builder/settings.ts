// How a user's network learns.
import * as v from "npm:valibot@1.6.0";
import { TrainingError } from "../errors.ts";
import { describeIssue } from "./graph.ts";

/** How a network learns. What is left out stays as it was when the network last learned. */
export interface LearningSettings {
  /** At first back-propagation. The other two hold the outputs at their targets, and go by what is active together. */
  rule?: "back-propagation" | "hebbian" | "contrastive-hebbian";
  /** Gradient descent with momentum, which is the default, or Adam. */
  optimiser?: "sgd" | "adam";
  /** The learning rate: at first 0.1, and for Adam 0.01. */
  rate?: number;
  /** The share of each change that is carried into the next: at first 0.9. */
  momentum?: number;
  /** The patterns or sequences whose mean gradient makes one change: at first 1. */
  batch?: number;
  /** Each weight times this is added to its gradient, which draws it towards 0: at first 0. */
  weightDecay?: number;
  /** At first shuffled. If sampled, an epoch draws patterns by their frequencies, which otherwise multiply the errors. */
  order?: "shuffled" | "fixed" | "sampled";
  /** Whether the network is put to rest before each pattern or sequence, as at first, or only before an epoch or test. */
  reset?: boolean;
  /** An output that is nearer to its target than this has no error: at first 0. */
  zeroErrorRadius?: number;
}

/** When training has done enough. With both, it must meet both. */
export interface TrainingCriterion {
  /** The mean loss of the patterns is below this. */
  loss?: number;
  /** Every output is nearer to its target than this. */
  within?: number;
}

const finite = v.pipe(v.number(), v.finite());
const positive = v.pipe(finite, v.gtValue(0));

/** Checks the settings that are given. */
export const SettingsSchema = v.partial(v.strictObject({
  rule: v.picklist(["back-propagation", "hebbian", "contrastive-hebbian"]),
  optimiser: v.picklist(["sgd", "adam"]),
  rate: positive,
  momentum: v.pipe(finite, v.minValue(0), v.ltValue(1)),
  batch: v.pipe(finite, v.integer(), v.minValue(1)),
  weightDecay: v.pipe(finite, v.minValue(0)),
  order: v.picklist(["shuffled", "fixed", "sampled"]),
  reset: v.boolean(),
  zeroErrorRadius: v.pipe(finite, v.minValue(0)),
}));

const CriterionSchema = v.object({
  criterion: v.optional(v.pipe(
    v.strictObject(
      { loss: v.optional(positive), within: v.optional(positive) },
      "give { loss: 0.01 } or { within: 0.2 }, with numbers of your own",
    ),
    v.check(({ loss, within }) => (loss ?? within) !== undefined, 'give its "loss" or "within"'),
  )),
});

const USUAL_RATES = { sgd: 0.1, adam: 0.01 };
const USUAL = {
  rule: "back-propagation",
  momentum: 0.9,
  batch: 1,
  weightDecay: 0,
  order: "shuffled",
  reset: true,
  zeroErrorRadius: 0,
} as const;

/** Every setting: as it is asked for, or else as it was before. Throws a `TrainingError` for a wrong one. */
export function settingsOf(
  asked: LearningSettings,
  before: LearningSettings = {},
): Required<LearningSettings> {
  const given = Object.fromEntries(
    Object.entries(checked(SettingsSchema, asked)).filter(([, x]) => x !== undefined),
  );
  const optimiser = asked.optimiser ?? before.optimiser ?? "sgd";
  // One optimiser's rate does not suit the other.
  const rate = optimiser === before.optimiser && before.rate || USUAL_RATES[optimiser];
  return checked(SettingsSchema, { ...USUAL, ...before, optimiser, rate, ...given }) as Required<
    LearningSettings
  >;
}

/** Throws a `TrainingError` for a criterion that makes no sense. */
export function checkedCriterion(criterion?: TrainingCriterion): TrainingCriterion | undefined {
  return checked(CriterionSchema, { criterion }).criterion;
}

function checked<Schema extends v.GenericSchema>(schema: Schema, value: unknown): v.InferOutput<Schema> {
  const result = v.safeParse(schema, value, { abortEarly: true });
  if (!result.success) throw new TrainingError(describeIssue(result.issues[0]));
  return result.output;
}
