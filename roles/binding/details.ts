// What a binding network's file holds besides its weights.
import * as v from "npm:valibot@1.6.0";
import { TokeniserSchema } from "../../text/tokeniser.ts";
import { IntentsSchema } from "../intents/direct_path.ts";
import { SampleAnswersSchema } from "../samples.ts";
import { AffixesSchema } from "./affixes.ts";
import { InventorySchema } from "./inventory.ts";
import { LemmaTablesSchema } from "./lemmas.ts";
import { ListsSchema } from "./lists.ts";
import { PunctuationSchema } from "./punctuation.ts";

const whole = (least: number, most: number) =>
  v.pipe(v.number(), v.integer(), v.minValue(least), v.maxValue(most));

/** The settings that a network can be built and trained with. */
export const SettingsSchema = v.object({
  seed: v.pipe(v.number(), v.safeInteger()),
  /** Units of each of the two recurrent layers. */
  hidden: whole(1, 2048),
  /** The learning rate at the start. */
  rate: v.pipe(v.number(), v.finite(), v.minValue(0)),
  momentum: v.pipe(v.number(), v.minValue(0), v.ltValue(1)),
  recombine: v.boolean(),
  /** The epochs over which the rate falls. */
  plannedEpochs: whole(1, 1000),
});

/** The `details` of a stored binding network. */
export const DetailsSchema = v.object({
  settings: SettingsSchema,
  inventory: InventorySchema,
  samples: v.array(v.string()),
  sampleAnswers: SampleAnswersSchema,
  history: v.array(v.number()),
  /** The bits to which weights are rounded for predicting, so that an export gives the very same answers. */
  precision: v.picklist([8, 16]),
  tokeniser: TokeniserSchema,
  affixes: AffixesSchema,
  lemmas: LemmaTablesSchema,
  lists: ListsSchema,
  punctuation: PunctuationSchema,
  /** Each label with a role whose examples are about the past. */
  lookingBack: v.array(v.strictTuple([v.string(), v.string()])),
  /** That of an export's seal. */
  salt: v.optional(v.string()),
  /** The direct path, where Actions are labels. */
  intents: v.optional(IntentsSchema),
});

/** A binding network apart from its weights. */
export type Details = v.InferOutput<typeof DetailsSchema>;
