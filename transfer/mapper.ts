// What the paper's mapper and the factored one have in common, so that all else can take either.
import type { StoredModel } from "../nets/stored_model.ts";
import type { Learner } from "../nets/training.ts";
import type { FStructure, StructurePair } from "../languages/fstructure.ts";

/** The two mappers: Wang and Waibel's, and the one that shares its weights across roles. */
export type MapperKind = "paper" | "factored";

/** One answer to a question that the mapper asked itself. */
export interface Alternative {
  /** The answer, as text. */
  choice: string;
  /** A probability, or an output unit's activation: from 0 to 1. */
  score: number;
}

/** One choice that the mapper made. */
export interface Decision extends Alternative {
  /** What was being decided: `head`, `feature CASE`, `sub subj`, `parent`. */
  question: string;
  /** The next best answers, best first. */
  runnersUp: Alternative[];
}

/** The decisions behind one target node. Nodes are numbered as `nodesOf` lists them. */
export interface Step {
  /** The network or stage that ran, such as `VP network`. */
  network: string;
  /** The source node that it read, unless it had none. */
  source?: number;
  /** The node of the result that it built or added to, if any is left of it. */
  target?: number;
  /** What it was shown, by name: `context`, `role`, `p-head`, and `source` if only part of that. */
  inputs: [name: string, value: string][];
  /** What it chose, in order. */
  decisions: Decision[];
  /** The sub-structure that stood when this step and those it started were done. */
  assembled?: FStructure;
}

/** A transfer, step by step. */
export interface Trace {
  /** The structure that was given. */
  source: FStructure;
  /** The result. */
  target: FStructure;
  /** The steps, in the order in which they started. */
  steps: Step[];
}

/** A reason to distrust a target structure. */
export interface Doubt {
  /** How likely the structure is to be right in spite of it, from 0 to 1. */
  trust: number;
  /** The reason, for people. */
  reason: string;
  /** If a word's sense is in doubt: its uses and translations in training, and the node that translates it here. */
  sense?: { word: string; uses: number; taught: readonly string[]; translation: FStructure };
}

/** A target structure, and what its mapper knows against it. */
export interface Proposal {
  /** The structure. */
  structure: FStructure;
  /** The product of their `trust` is the mapper's confidence in it. */
  doubts(): Doubt[];
}

/** A target structure, and how likely its mapper finds it. */
export interface ScoredCandidate {
  /** The structure. */
  structure: FStructure;
  /** The natural logarithm of the product of its decisions' probabilities. */
  logProbability: number;
}

/** Carries structures from one language into another. It never changes the structure that it is given. */
export interface Mapper {
  /** Which mapper it is. */
  readonly kind: MapperKind;
  /** The best target structure. It always ends, with a well-formed tree. */
  map(source: FStructure): FStructure;
  /** Distinct target structures, worked out lazily and finite in number. The first is what `map` gives. */
  candidates(source: FStructure): Iterable<FStructure>;
  /** The `candidates`, in the same order, each with its log probability. */
  scoredCandidates?(source: FStructure): Iterable<ScoredCandidate>;
  /**
   * Like `candidates`, for translating. Those that leave out no word and add none come first, and none differs from
   * an earlier one only in the features that are `free` for a grammar to choose.
   */
  proposals?(source: FStructure, free: readonly string[]): Iterable<Proposal>;
  /** What `map` gives, with the decisions that led to it. */
  trace(source: FStructure): Trace;
  /** The heads in `source` that training never showed, each once. */
  unknownWords(source: FStructure): string[];
  /** What it has learned to represent a source word by, when it builds a phrase of `category`. */
  wordVector(word: string, category: string): Float32Array | undefined;
}

/** A mapper in training. */
export interface MapperLearner extends Learner {
  /** The mapper as it stands. Ask again after further epochs. */
  mapper(): Mapper;
}

/** How to train. What is left out is chosen to suit the corpus. */
export interface MapperSettings {
  /** Seed of the random numbers; 1 if left out. */
  seed?: number;
  /** Units in a hidden layer. */
  hidden?: number;
  /** The learning rate. */
  rate?: number;
  /** The share of each update that is carried into the next. */
  momentum?: number;
  /** How the paper's mapper learns its heads. */
  heads?: "backprop" | "information";
  /** How the paper's mapper codes a source word: by a row and a column, or by a unit of its own. */
  wordCode?: "grid" | "local";
}

/** The ways to get a mapper of one kind. None changes the stored model that it is given. */
export interface MapperFamily {
  /** Aligns the pairs and sets up untrained networks. */
  create(pairs: readonly StructurePair[], settings: MapperSettings): MapperLearner;
  /** Goes on where `stored` stopped, with the pairs that it was trained on, in the same order. */
  resume(stored: StoredModel, pairs: readonly StructurePair[]): MapperLearner;
  /**
   * Adds the words of `added` without moving old ones. The learner's planned epochs first train only the input
   * weights on `added`, then all weights on `known` and `added`. It resumes with `[...known, ...added]`.
   */
  extend(
    stored: StoredModel,
    known: readonly StructurePair[],
    added: readonly StructurePair[],
    settings: Pick<MapperSettings, "seed">,
  ): MapperLearner;
  /** The trained mapper, for use. */
  load(stored: StoredModel): Mapper;
  /** The same model as it is exported, which `load` reads too: with nothing in the order of its training pairs. */
  pack(stored: StoredModel): StoredModel;
}
