// A plain translator as a stored model: its words and settings as details, its counts and weights as tensors.
import * as v from "npm:valibot@1.6.0";
import { Matrix } from "../../blas/matrix.ts";
import { rounded } from "../../nets/fixed_point.ts";
import { Parameters } from "../../nets/parameters.ts";
import { forUseAlone, storedDetails, type StoredModel, wrongKind } from "../../nets/stored_model.ts";
import { KnowledgeSchema } from "../translator/knowledge.ts";
import { CONFIDENCE, type Evidence } from "./confidence.ts";
import type { Counted } from "./corpus.ts";
import { AnalysisSchema } from "../../languages/plain/analysis.ts";
import { WritingSchema } from "../../languages/plain/generation.ts";
import { Inputs } from "./network/inputs.ts";
import { Network } from "./network/network.ts";
import { WEIGHTS, type Weights } from "./search/weights.ts";
import { type RestoredTables, restoreTables } from "./stored_tables.ts";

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
    dropout: v.pipe(v.number(), v.minValue(0), v.ltValue(1)),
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
  /** How widely it searches at first. */
  breadth: v.picklist(["narrow", "medium", "wide"]),
  confidence: v.object(v.entriesFromList(Object.keys(CONFIDENCE) as (keyof Evidence)[], v.number())),
  /** How like its nearest match a sentence was on average, where the confidence was fitted. */
  usualLikeness: v.number(),
  knowledge: KnowledgeSchema,
  /** The sentences in the target language alone, packed. An exported model has none. */
  targetText: v.optional(v.string()),
  /** The training pairs with their links, packed. An exported model has none. */
  pairs: v.optional(v.string()),
  /** Of the pairs that training was given, unless more have been added. */
  fingerprint: v.optional(v.string()),
});

/** What a stored plain translator says about itself. */
export type Details = v.InferOutput<typeof DetailsSchema>;

/** All that a plain translator consists of. */
export interface Parts extends
  Counted,
  Pick<
    Details,
    | "settings"
    | "history"
    | "weights"
    | "breadth"
    | "confidence"
    | "usualLikeness"
    | "knowledge"
    | "targetText"
    | "pairs"
    | "fingerprint"
  > {
  network: Network;
}

/** The stored form of the parts. */
export function storeParts({ tables, network, ...rest }: Parts): StoredModel {
  const tensors = network.parameters.store();
  for (const [name, tensor] of tables.tensors) tensors.set(name, tensor.clone());
  const {
    settings,
    history,
    analysis,
    writing,
    names,
    weights,
    breadth,
    confidence,
    usualLikeness,
    knowledge,
    targetText,
    pairs,
    fingerprint,
  } = rest;
  const details: Details = {
    settings,
    history: [...history],
    analysis,
    writing,
    words: structuredClone(tables.words),
    names,
    inputs: { source: [...network.inputs.source.names], target: [...network.inputs.target.names] },
    weights,
    breadth,
    confidence,
    usualLikeness,
    knowledge,
    targetText,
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

/** What translating needs of a stored model. Throws a `ModelError` if it is of another kind, or damaged. */
export function restoreParts(stored: StoredModel): Details & { tables: RestoredTables; network: Network } {
  const details = plainDetails(stored);
  const tables = restoreTables(stored, details.words);
  return { ...details, tables, network: storedNetwork(withRoundedWeights(stored), details) };
}

/**
 * A plain translator for use alone: without its pairs, near matches and optimiser, with its weights rounded and its lists
 * sorted.
 */
export function exportPlainModel(whole: StoredModel): StoredModel {
  const stored = withoutNearMatches(whole);
  const { analysis: { source, target }, writing, ...rest } = plainDetails(stored);
  const sorted = (side: typeof source) => ({ ...side, joins: side.joins.map((joins) => joins.toSorted()) });
  const details: Details = {
    ...rest,
    analysis: { source: sorted(source), target: sorted(target) },
    writing: {
      ...writing,
      capitals: writing.capitals.toSorted(),
      capitalAfter: writing.capitalAfter.toSorted(),
    },
    targetText: undefined,
    pairs: undefined,
    fingerprint: undefined,
  };
  return withRoundedWeights(forUseAlone({ ...stored, details }));
}

/** Whatever opens a pair to a sentence that is only like it also opens it to a program that tries a few words. */
function withoutNearMatches(stored: StoredModel): StoredModel {
  const { confidence, usualLikeness, ...rest } = plainDetails(stored);
  const bias = confidence.bias + confidence.likeness * usualLikeness;
  const tensors = [...stored.tensors].map(([name, tensor]) =>
    [name, name.startsWith("matches.") ? new Matrix(1, 0) : tensor] as const
  );
  return {
    ...stored,
    details: { ...rest, confidence: { ...confidence, bias }, usualLikeness: 0 },
    tensors: new Map(tensors),
  };
}

/** Translating rounds the weights too, so that they are just those of an export. Counts are a single row. */
function withRoundedWeights(stored: StoredModel): StoredModel {
  const tensors = [...stored.tensors].filter(([name]) => !name.startsWith("adam."))
    .map(([name, tensor]) => [name, tensor.rows > 1 ? rounded(tensor, WEIGHT_BITS) : tensor] as const);
  return { ...stored, tensors: new Map(tensors) };
}
