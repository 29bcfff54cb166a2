// What the parts of a language are built from. One declaration either learns a part from a treebank or loads it.
import * as v from "npm:valibot@1.6.0";
import { Classifier, type Example } from "../../nets/classifier.ts";
import { Parameters } from "../../nets/parameters.ts";
import type { Random } from "../../nets/random.ts";
import { storedDetails, type StoredModel } from "../../nets/stored_model.ts";
import type { Tape } from "../../nets/tape.ts";
import { Vocabulary } from "../../nets/vocabulary.ts";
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
  /** The examples of a batch, on average. */
  batch: number;
  /** The time steps of an example, if the network is recurrent. Those of a batch are then of like length. */
  lengthOf?(example: Example): number;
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
/** A small network learns from about so many words in all, in at least six passes and at most ten. */
const WORDS_IN_ALL = 300_000;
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

  /** How often a small network goes through its examples, unless it has a number of its own. */
  get usualPasses(): number {
    const words = "treebank" in this.source ? wordCount(this.source.treebank) : 0;
    return Math.max(6, Math.min(10, Math.round(WORDS_IN_ALL / words)));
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

  /**
   * Declares a network's input features: those that come at least twice in its examples, which it gives too. A list that
   * `rowsFor` returns to `draw` has the features' rows once that is done.
   */
  inputs<Example>(
    name: string,
    draw: (treebank: Treebank, rowsFor: (features: readonly string[]) => readonly number[]) => Example[],
  ): [inputs: Vocabulary, examples: Example[]] {
    let examples: Example[] = [];
    const names = this.table(`${name}.inputs`, Texts, (treebank) => {
      const [seen, counts, lists] = [new Vocabulary(), [] as number[], [] as number[][]];
      examples = draw(treebank, (features) => {
        const list = features.map((feature) => seen.add(feature));
        for (const feature of list) counts[feature] = (counts[feature] ?? 0) + 1;
        return lists[lists.length] = list;
      });
      const kept = [...counts.keys()].filter((feature) => counts[feature] > 1)
        .sort((a, b) => counts[b] - counts[a]).slice(0, MOST_INPUTS);
      const rows = new Int32Array(seen.size).fill(-1);
      kept.forEach((feature, row) => rows[feature] = row);
      for (const list of lists) {
        let length = 0;
        for (const feature of list) if (rows[feature] >= 0) list[length++] = rows[feature];
        list.length = length;
      }
      return kept.map((feature) => keptName(seen.items[feature]));
    });
    return [new InputFeatures(names, this.sealing?.salt), examples];
  }

  /** Declares what a network learns. */
  lesson<Example>(lesson: Lesson<Example>): void {
    if ("treebank" in this.source) this.lessons.push(lesson as Lesson);
  }

  /** Declares a classifier, and the questions that it learns from. */
  classifier(
    name: string,
    { hidden, classes, passes = this.usualPasses }: { hidden: number; classes: number; passes?: number },
    questions: (sample: Treebank) => Iterable<Question>,
  ): Classifier {
    const [inputs, examples] = this.inputs(name, (treebank, rowsFor) =>
      Array.from(
        questions(sampleOf(treebank)),
        ({ features, options, answer }): Example => ({ rows: rowsFor(features), options, answer }),
      ));
    const classifier = new Classifier(this.parameters, name, inputs, hidden, classes);
    this.lesson({
      name,
      passes,
      batch: 64,
      rate: 0.01,
      examples,
      loss: (tape, batch) => classifier.loss(tape, batch),
    });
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
