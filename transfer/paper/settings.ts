// The choices that the paper leaves open, and the options that go beyond it.
import * as v from "npm:valibot@1.6.0";

const count = v.pipe(v.number(), v.integer(), v.minValue(0));
const size = v.pipe(count, v.minValue(1));

/** The settings as a model stores them. */
export const PaperSettingsSchema = v.object({
  seed: count,
  featureUnits: size,
  hidden: size,
  rate: v.pipe(v.number(), v.minValue(0)),
  momentum: v.pipe(v.number(), v.minValue(0), v.maxValue(0.999)),
  heads: v.picklist(["backprop", "information"]),
  initialWeights: v.picklist(["even", "divided"]),
  thresholds: v.picklist(["half", "fitted"]),
  /**
   * Beyond the paper, `parallel` gives a word and its usual translation the same row and column, and `local` gives
   * each source word a unit of its own.
   */
  wordCode: v.picklist(["grid", "parallel", "local"]),
  /** Beyond the paper: the chance that a slot is left empty in training, unless the answer needs it. */
  slotDropout: v.pipe(v.number(), v.minValue(0), v.maxValue(1)),
});

/** The sizes of the layers that the corpus does not fix, how the networks learn, and how their output is read. */
export type PaperSettings = v.InferOutput<typeof PaperSettingsSchema>;

/** The paper gives none of these. */
const DEFAULTS = { rate: 0.01, momentum: 0.5 };
/** Wide layers keep rare words apart. On a large corpus they gain nothing, and would take four times the memory. */
const WIDE = { featureUnits: 48, hidden: 256, mostSamples: 10_000 };
const NARROW = { featureUnits: 32, hidden: 128 };

/** The settings of a new mapper that will learn from this many samples. */
export function withDefaults(choices: Partial<PaperSettings>, samples: number): PaperSettings {
  const sizes = samples <= WIDE.mostSamples ? WIDE : NARROW;
  return {
    seed: choices.seed ?? 1,
    featureUnits: choices.featureUnits ?? sizes.featureUnits,
    hidden: choices.hidden ?? sizes.hidden,
    rate: choices.rate ?? DEFAULTS.rate,
    momentum: choices.momentum ?? DEFAULTS.momentum,
    heads: choices.heads ?? "backprop",
    // Words that share no units need no help to be told apart, and generalize better without it.
    initialWeights: choices.initialWeights ?? (choices.wordCode === "local" ? "even" : "divided"),
    thresholds: choices.thresholds ?? "fitted",
    wordCode: choices.wordCode ?? "grid",
    slotDropout: choices.slotDropout ?? 0,
  };
}
