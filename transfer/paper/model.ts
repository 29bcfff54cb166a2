// What the paper's mapper consists of, and how it is stored.
import * as v from "npm:valibot@1.6.0";
import { InformationNetwork } from "../../nets/information_network.ts";
import { PhrasalNetwork } from "../../nets/phrasal_network.ts";
import type { PhrasalShape } from "../../nets/phrasal_weights.ts";
import { storedDetails, type StoredModel } from "../../nets/stored_model.ts";
import { isLexical, Layers, MOST_SLOTS, type WordCodes } from "./layers.ts";
import { CategoryNetwork } from "./network.ts";
import { LocalWordCode, WordCode } from "./representation.ts";
import { type PaperSettings, PaperSettingsSchema } from "./settings.ts";
import { CATEGORIES, type Category } from "./tasks.ts";

const count = v.pipe(v.number(), v.integer(), v.minValue(0));
const size = v.pipe(count, v.minValue(1));
const names = v.array(v.string());
const losses = v.array(v.number());
const category = v.picklist(CATEGORIES);

const OutputUnit = v.union([
  v.strictTuple([v.literal("feature"), v.string(), v.string()]),
  v.strictTuple([v.literal("specifier"), v.string(), size, v.nullable(v.string())]),
  v.strictTuple([v.literal("category"), v.string(), size, category]),
]);
const isOutputUnit = v.pipe(v.string(), v.parseJson(), OutputUnit);
const outputName = v.pipe(
  v.string(),
  v.check((name) => isLexical(name) || v.is(isOutputUnit, name), "not an output unit"),
);

const Plan = v.object({
  epochs: count,
  /** Up to this epoch only the input-feature connections learn, and only from the last `addedPairs` pairs. */
  frozenUntil: count,
  addedPairs: count,
});

/** What a model file holds beside its tensors. */
export const Details = v.object({
  settings: PaperSettingsSchema,
  plan: Plan,
  history: losses,
  lexicons: v.object({ source: names, target: names }),
  networks: v.pipe(
    v.array(v.object({
      category,
      history: losses,
      slots: v.pipe(names, v.maxLength(MOST_SLOTS)),
      slotUnits: names,
      directUnits: names,
      outputs: v.array(outputName),
      heads: names,
      headCounts: v.optional(v.array(v.strictTuple([v.string(), v.string(), size]))),
    })),
    v.maxLength(CATEGORIES.length),
    v.check((networks) => networks.some(({ category }) => category === "IP"), "the IP network is missing"),
  ),
});

/** The mapper's networks, with what training has done and will do. */
export interface PaperModel {
  settings: PaperSettings;
  plan: v.InferOutput<typeof Plan>;
  /** Each epoch's mean loss over all samples. */
  history: number[];
  /** The same for each network. */
  curves: Map<Category, number[]>;
  lexicons: WordCodes;
  networks: Map<Category, CategoryNetwork>;
}

/** The lexicons that have these words, in this order. */
export function lexiconsOf({ wordCode }: PaperSettings, source: string[], target: string[]): WordCodes {
  return {
    source: wordCode === "local" ? new LocalWordCode(source) : new WordCode(source),
    target: new WordCode(target),
  };
}

/** The shape of the phrasal network that has these input and output layers. */
export function shapeOf(layers: Layers, { featureUnits, hidden }: PaperSettings): PhrasalShape {
  const { slots, slotUnits, directUnits, outputs } = layers;
  return {
    slots: slots.size,
    slotUnits: slotUnits.size,
    directUnits: directUnits.size,
    featureUnits,
    hidden,
    outputs: outputs.size,
  };
}

/** A copy of the model as plain data and tensors. */
export function storeModel({ settings, plan, history, curves, lexicons, networks }: PaperModel): StoredModel {
  const details: v.InferOutput<typeof Details> = {
    settings: { ...settings },
    plan: { ...plan },
    history: [...history],
    lexicons: { source: [...lexicons.source.items], target: [...lexicons.target.items] },
    networks: [...networks].map(([category, { layers, information }]) => ({
      category,
      history: [...curves.get(category)!],
      ...layers.names,
      headCounts: information?.store(),
    })),
  };
  const tensors = new Map([...networks.values()].flatMap(({ phrasal }) => [...phrasal.store()]));
  return { kind: "transfer/paper", details, tensors };
}

/** Rebuilds a model. Throws a `ModelError` if its parts do not fit together. */
export function restoreModel(stored: StoredModel): PaperModel {
  const details = storedDetails(stored, Details);
  const { settings } = details;
  const lexicons = lexiconsOf(settings, details.lexicons.source, details.lexicons.target);
  const networks = new Map(details.networks.map(({ category, headCounts, ...names }) => {
    const layers = new Layers(lexicons, settings.heads === "backprop", names);
    const phrasal = new PhrasalNetwork(category, shapeOf(layers, settings), settings.momentum, stored);
    return [category, new CategoryNetwork(layers, phrasal, headCounts && new InformationNetwork(headCounts))];
  }));
  const curves = new Map(details.networks.map(({ category, history }) => [category, history]));
  return { settings, plan: details.plan, history: details.history, curves, lexicons, networks };
}
