// What a study network's file holds besides its weights.
import * as v from "npm:valibot@1.6.0";
import { damagedModel, storedDetails, type StoredModel } from "../../nets/stored_model.ts";
import { TokeniserSchema, type TokeniserSettings } from "../../text/tokeniser.ts";
import { roleKindOf } from "../role_model.ts";
import { type SampleAnswer, SampleAnswersSchema } from "../samples.ts";
import type { StudyDesign, StudyNet } from "./designs.ts";
import { type RoleFiller, Units } from "./units.ts";

/** A study network apart from its weights. */
export interface StudyDetails {
  settings: StudyDesign & { seed: number };
  /** The word of each input unit. */
  words: readonly string[];
  /** The role and filler of each output unit. */
  pairs: readonly RoleFiller[];
  /** For each output unit, the phrases that expressed it in training. They place a filler in its sentence. */
  phrases: string[][];
  /** The RMS error of each epoch. */
  history: number[];
  samples: string[];
  sampleAnswers: SampleAnswer[];
  tokeniser: TokeniserSettings;
  /** That of an export's seal, under which it holds `words` and `phrases`. */
  salt?: string;
}

const between = (least: number, most: number) => v.pipe(v.number(), v.minValue(least), v.maxValue(most));

/** The designs that can be built. Momentum near 1 would need an endless table of its powers. */
export const Settings = v.object({
  seed: v.pipe(v.number(), v.integer()),
  timeVarying: v.boolean(),
  direct: v.boolean(),
  splitState: v.boolean(),
  hidden: v.pipe(v.number(), v.integer(), v.minValue(1)),
  decay: between(0, 1),
  rate: between(0, Number.MAX_VALUE),
  momentum: between(0, 0.999),
});

const Details = v.object({
  settings: Settings,
  words: v.array(v.string()),
  pairs: v.array(v.strictTuple([v.string(), v.string()])),
  phrases: v.array(v.array(v.string())),
  history: v.array(v.number()),
  samples: v.array(v.string()),
  sampleAnswers: SampleAnswersSchema,
  tokeniser: TokeniserSchema,
  salt: v.optional(v.string()),
});

/** Checks a stored study network's details. Throws a `ModelError` if they make no sense. */
export function readDetails(stored: StoredModel): { net: StudyNet; details: StudyDetails } {
  const net = (["srn", "modified"] as const).find((net) => roleKindOf(net) === stored.kind);
  if (!net) throw damagedModel(stored, `"${stored.kind}" is not a network of the thematic-role study`);
  const details = storedDetails(stored, Details);
  const units = new Units(details.words, details.pairs);
  if (units.words.size !== details.words.length || units.pairs.length !== details.phrases.length) {
    throw damagedModel(stored, "its lists of units do not match");
  }
  return { net, details };
}
