// What the parts of a language are built from. One declaration either learns a part from a treebank or loads it.
import * as v from "npm:valibot@1.6.0";
import { Classifier, type Example, rowsOf } from "../../nets/classifier.ts";
import { Parameters } from "../../nets/parameters.ts";
import type { Random } from "../../nets/random.ts";
import { storedDetails, type StoredModel } from "../../nets/stored_model.ts";
import type { Tape } from "../../nets/tape.ts";
import type { Vocabulary } from "../../nets/vocabulary.ts";
import { VectorTable, type WordVectors } from "../../nets/word_vectors.ts";
import { InputFeatures, keptName } from "./input_features.ts";
import type { ParsedSentence } from "../formats/parsed_sentence.ts";

/** The sentences that a language is learned from. */
export type Treebank = readonly ParsedSentence[];

/** What one network is to learn. */
export interface Lesson<Example = never> {
  /** The network's parameters are those whose names start with this and a full stop. */
  name: string;
  /** How often it goes through its examples. The parser has none, and does so once in each epoch. */
  passes?: number;
  batch: number;
  rate: number;
  examples: readonly Example[];
  /** The summed loss of a batch. It adds the gradients. */
  loss(tape: Tape, batch: readonly Example[]): number;
}

/** A choice for a classifier, with its right answer. */
export interface Question {
  features: readonly string[];
  options: ArrayLike<number>;
  answer: number;
}

/** A list of texts in a model file. */
export const Texts = v.array(v.string());

/** What is known of each word, or the like. It cannot be listed, since a sealed model has only hashes of its keys. */
export type Index<Value> = Pick<ReadonlyMap<string, Value>, "get">;

/** How the parts of a model that holds no word in clear find what they need. */
export interface Sealing {
  /** That of its `hiddenName`s. */
  salt: string;
  index(name: string): Index<unknown>;
}

/** The small networks learn from at most about so many words of a treebank, evenly spaced. */
const MOST_SAMPLED_WORDS = 200_000;
/** Past so many input features, a network keeps only the commonest. */
const MOST_INPUTS = 60_000;

/** Hands a part its weights and tables, and in training notes what it has to learn. */
export class Parts {
  readonly parameters: Parameters;
  /** What was counted, by name, for the model file. */
  readonly tables: Record<string, unknown> = {};
  /** Word vectors that were learned elsewhere, if the language was given any. */
  readonly vectors?: VectorTable;
  readonly lessons: Lesson[] = [];
  /** What the parts look up by words, for a model to seal. */
  readonly indexes = new Map<string, ReadonlyMap<string, unknown>>();

  /** Parts are learned from a treebank, or else read from a stored model. */
  constructor(
    private readonly source: StoredModel | { treebank: Treebank; random: Random; vectors?: WordVectors },
    readonly sealing?: Sealing,
  ) {
    this.vectors = "treebank" in source
      ? source.vectors && new VectorTable(source.vectors)
      : VectorTable.restore(source);
    this.parameters = new Parameters("treebank" in source ? source.random : source);
  }

  /** Declares a table that is counted in the treebank. */
  table<Schema extends v.GenericSchema>(
    name: string,
    schema: Schema,
    count: (treebank: Treebank) => v.InferOutput<Schema>,
  ): v.InferOutput<Schema> {
    if ("treebank" in this.source) return this.tables[name] = count(this.source.treebank);
    return storedDetails(this.source, v.object({ tables: v.object({ [name]: schema }) })).tables[name];
  }

  /** Declares an index of JSON values that is made from the tables. A sealed model has it in their place. */
  index<Value>(name: string, made: ReadonlyMap<string, Value>): Index<Value> {
    this.indexes.set(name, made);
    return this.sealing?.index(name) as Index<Value> ?? made;
  }

  /** Declares a network's input features: those that come at least twice in the lists. */
  inputs(name: string, lists: (treebank: Treebank) => Iterable<readonly string[]>): Vocabulary {
    const names = this.table(`${name}.inputs`, Texts, (treebank) => {
      const counts = new Map<string, number>();
      for (const list of lists(treebank)) {
        for (const feature of list) counts.set(feature, (counts.get(feature) ?? 0) + 1);
      }
      return [...counts].filter(([, count]) => count > 1).sort(([, a], [, b]) => b - a).slice(0, MOST_INPUTS)
        .map(([feature]) => keptName(feature));
    });
    return new InputFeatures(names, this.sealing?.salt);
  }

  /** Declares what a network learns. */
  lesson<Example>(lesson: (treebank: Treebank) => Lesson<Example>): void {
    if ("treebank" in this.source) this.lessons.push(lesson(this.source.treebank) as Lesson);
  }

  /** Declares a classifier, and the questions that it learns from. */
  classifier(
    name: string,
    { hidden, classes, passes }: { hidden: number; classes: number; passes: number },
    questions: (sample: Treebank) => Iterable<Question>,
  ): Classifier {
    const inputs = this.inputs(name, function* (treebank) {
      for (const { features } of questions(sampleOf(treebank))) yield features;
    });
    const classifier = new Classifier(this.parameters, name, inputs, hidden, classes);
    this.lesson<Example>((treebank) => ({
      name,
      passes,
      batch: 64,
      rate: 0.01,
      examples: Array.from(
        questions(sampleOf(treebank)),
        ({ features, options, answer }) => ({ rows: rowsOf(inputs, features), options, answer }),
      ),
      loss: (tape, batch) => classifier.loss(tape, batch),
    }));
    return classifier;
  }
}

/** How many words a treebank has. */
export function wordCount(treebank: Treebank): number {
  return treebank.reduce((sum, { words }) => sum + words.length, 0);
}

/** As much of a treebank as a small network needs. */
export function sampleOf(treebank: Treebank): Treebank {
  const step = Math.ceil(wordCount(treebank) / MOST_SAMPLED_WORDS);
  return treebank.filter((_, at) => at % step === 0);
}
