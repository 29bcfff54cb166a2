// A plain translator as a stored model: its words and settings as details, its counts and weights as tensors.
import * as v from "npm:valibot@1.6.0";
import { Matrix } from "../../blas/matrix.ts";
import { rounded } from "../../nets/fixed_point.ts";
import { PairCounts } from "../../nets/pair_index.ts";
import { Parameters } from "../../nets/parameters.ts";
import {
  damagedModel,
  forUseAlone,
  storedDetails,
  type StoredModel,
  storedTensor,
  wrongKind,
} from "../../nets/stored_model.ts";
import { Vocabulary } from "../../nets/vocabulary.ts";
import type { Counted } from "./corpus.ts";
import { AnalysisSchema } from "../../languages/plain/analysis.ts";
import { WritingSchema } from "../../languages/plain/generation.ts";
import { Lexicon } from "./lexicon.ts";
import { Inputs } from "./network/inputs.ts";
import { Network } from "./network/network.ts";
import { WEIGHTS, type Weights } from "./search/weights.ts";
import { COUNTED, type Tables } from "./tables.ts";

/** The `kind` of a stored plain translator. */
export const PLAIN_KIND = "transfer/plain";

const WEIGHT_BITS = 8;

const Strings = v.array(v.string());
const Positive = v.pipe(v.number(), v.integer(), v.minValue(1));
const sides = <Schema extends v.GenericSchema>(schema: Schema) =>
  v.object({ source: schema, target: schema });

const DetailsSchema = v.object({
  settings: v.object({
    seed: v.number(),
    hidden: Positive,
    rate: v.number(),
    plannedEpochs: Positive,
    pairs: Positive,
  }),
  history: v.array(v.number()),
  analysis: sides(AnalysisSchema),
  writing: WritingSchema,
  words: sides(Strings),
  names: Strings,
  inputs: sides(Strings),
  weights: v.object(v.entriesFromList(Object.keys(WEIGHTS) as (keyof Weights)[], v.number())),
  /** See `corrections.ts`. */
  corrections: v.array(v.tuple([v.string(), v.string()])),
  /** The training pairs with their links, packed. An exported model has none. */
  pairs: v.optional(v.string()),
  /** Of the pairs that training was given, unless more have been added. */
  fingerprint: v.optional(v.string()),
});

/** What a stored plain translator says about itself. */
export type Details = v.InferOutput<typeof DetailsSchema>;

/** All that a plain translator consists of. */
export interface Parts
  extends
    Counted,
    Pick<Details, "settings" | "history" | "weights" | "corrections" | "pairs" | "fingerprint"> {
  network: Network;
}

/** The stored form of the parts. */
export function storeParts({ lexicon: { vocabularies, tables }, network, ...rest }: Parts): StoredModel {
  const row = (numbers: number[]) => new Matrix(1, numbers.length, Float32Array.from(numbers));
  const tensors = network.parameters.store().set("phrases.origins", row(tables.phraseOrigins));
  for (const name of COUNTED) {
    for (const column of ["firsts", "seconds", "counts"] as const) {
      tensors.set(`${name}.${column}`, row(tables[name][column]));
    }
  }
  const { settings, history, analysis, writing, names, weights, corrections, pairs, fingerprint } = rest;
  const details: Details = {
    settings,
    history: [...history],
    analysis,
    writing,
    words: { source: [...vocabularies.source.items], target: [...vocabularies.target.items] },
    names,
    inputs: { source: [...network.inputs.source.names], target: [...network.inputs.target.names] },
    weights,
    corrections,
    pairs,
    fingerprint,
  };
  return { kind: PLAIN_KIND, details, tensors };
}

/** The details of a stored model. Throws a `ModelError` if it is of another kind, or damaged. */
export function plainDetails(stored: StoredModel): Details {
  if (stored.kind !== PLAIN_KIND) throw wrongKind(stored, "a plain translator");
  return storedDetails(stored, DetailsSchema);
}

/** The network of a stored model. */
export function storedNetwork(stored: StoredModel, { inputs, settings }: Details): Network {
  const features = { source: new Inputs(inputs.source), target: new Inputs(inputs.target) };
  return new Network(new Parameters(stored), features, settings.hidden);
}

/** The parts of a stored model. Throws a `ModelError` if it is of another kind, or damaged. */
export function restoreParts(stored: StoredModel): Parts {
  const details = plainDetails(stored);
  const vocabularies = {
    source: new Vocabulary(details.words.source),
    target: new Vocabulary(details.words.target),
  };
  const lexicon = new Lexicon(
    vocabularies,
    storedTables(stored, vocabularies.source.size, vocabularies.target.size),
  );
  return { ...details, lexicon, network: storedNetwork(withRoundedWeights(stored), details) };
}

/** A plain translator for use alone: without its training pairs and optimiser, and with its weights rounded. */
export function exportPlainModel(stored: StoredModel): StoredModel {
  return withRoundedWeights(
    forUseAlone({
      ...stored,
      details: { ...plainDetails(stored), pairs: undefined, fingerprint: undefined },
    }),
  );
}

/** Translating rounds the weights too, so that an export gives the very same answers. Counts are a single row. */
function withRoundedWeights(stored: StoredModel): StoredModel {
  const tensors = [...stored.tensors].filter(([name]) => !name.startsWith("adam."))
    .map(([name, tensor]) => [name, tensor.rows > 1 ? rounded(tensor, WEIGHT_BITS) : tensor] as const);
  return { ...stored, tensors: new Map(tensors) };
}

function storedTables(stored: StoredModel, sources: number, targets: number): Tables {
  const sizeOf = (name: string) => stored.tensors.get(`${name}.counts`)?.columns ?? 0;
  /** Every number must point at something, and a trie's node at an earlier one, or a walk might never end. */
  const column = (name: string, part: string, least: number, limit: number | "earlier") => {
    const { data } = storedTensor(stored, `${name}.${part}`, 1, sizeOf(name));
    const fits = (number: number, at: number) =>
      Number.isInteger(number) && number >= least && number < (limit === "earlier" ? at : limit);
    if (!data.every(fits)) throw damagedModel(stored, `tensor "${name}.${part}" has a number out of range`);
    return new Int32Array(data);
  };
  const table = (name: string, firsts: number | "earlier", seconds: number, leastSecond = 0) =>
    new PairCounts(
      column(name, "firsts", firsts === "earlier" ? -1 : 0, firsts),
      column(name, "seconds", leastSecond, seconds),
      column(name, "counts", 0, 2 ** 31),
    );
  return {
    links: table("links", sources, targets),
    origins: table("origins", sources, targets),
    sourcePhrases: table("sourcePhrases", "earlier", sources),
    targetPhrases: table("targetPhrases", "earlier", targets),
    phrases: table("phrases", sizeOf("sourcePhrases"), sizeOf("targetPhrases")),
    phraseOrigins: [...column("phrases", "origins", 0, 2 ** 24)],
    targetGrams: table("targetGrams", "earlier", targets, -2),
  };
}
