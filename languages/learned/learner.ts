// Training a language. Its tables are counted at once, and its networks learn side by side, epoch by epoch.
import { Adam } from "../../nets/adam.ts";
import { batchesByLength, batchesOf, descend } from "../../nets/descent.ts";
import { TrainingError } from "../../nets/errors.ts";
import { rounded } from "../../nets/fixed_point.ts";
import { LookupTable, type Parameter } from "../../nets/parameters.ts";
import { Random } from "../../nets/random.ts";
import type { StoredModel } from "../../nets/stored_model.ts";
import { Tape } from "../../nets/tape.ts";
import type { Learner } from "../../nets/training.ts";
import type { WordVectors } from "../../nets/word_vectors.ts";
import { LANGUAGE_KIND, type LanguageDetails, Stages } from "./language.ts";
import { type Lesson, Parts, type Treebank, wordCount } from "./parts.ts";

/** How to train a language. */
export interface LanguageSettings {
  /** Seed of the random numbers; 1 if left out. */
  seed?: number;
  /** How often the parser goes through the treebank: 10 times for 50,000 words, more often for fewer, and at least 4. */
  epochs?: number;
  /** Units in each of the parser's LSTMs; 128 if left out. */
  hidden?: number;
  /** The parser's highest learning rate. */
  rate?: number;
  /** Word vectors that were learned elsewhere, for the parser. The language keeps them. */
  vectors?: WordVectors;
  /** Is told what the treebank does not have, and so what the language will not do. */
  onWarning?: (message: string) => void;
}

const DEFAULTS = { seed: 1, hidden: 128, rate: 0.004 };
/** The most words that a language is learned from. */
const MOST_WORDS = 4_000_000;
/** The rate rises over this share of training, and falls to 0 over the rest. */
const WARMING = 0.03;
/** With few examples, batches are made smaller so that a pass has about so many steps. */
const LEAST_STEPS = 30;

/** A sort of model that is made of `Parts`, one of which is a parser. */
export interface Design<Made> {
  kind: string;
  /** How often the parser goes through so many words, unless the settings say. */
  epochsFor(words: number): number;
  build(parts: Parts, settings: LanguageDetails["settings"]): Made;
}

/** Such a model in training. */
export class PartsLearner<Made> implements Learner {
  /** The parser's loss for each word, in every epoch so far. */
  readonly history: number[] = [];
  /** The model as it is at each moment of training. */
  readonly stages: Made;
  readonly #kind: string;
  readonly #settings: LanguageDetails["settings"];
  readonly #parts: Parts;
  readonly #courses: Course[];
  readonly #words: number;
  readonly #tape = new Tape();

  /** Throws a `TrainingError` if the treebank is empty or too large. */
  constructor(treebank: Treebank, asked: LanguageSettings, { kind, epochsFor, build }: Design<Made>) {
    this.#kind = kind;
    const words = this.#words = wordCount(treebank);
    if (words === 0) throw new TrainingError("there are no sentences to train on");
    if (words > MOST_WORDS) {
      throw new TrainingError(
        `${words} words are too many: a parser is learned from at most ${MOST_WORDS}`,
      );
    }
    const {
      seed = DEFAULTS.seed,
      hidden = DEFAULTS.hidden,
      rate = DEFAULTS.rate,
      epochs = epochsFor(words),
    } = asked;
    this.#settings = { seed, hidden, rate, plannedEpochs: epochs };
    const parts = this.#parts = new Parts({ treebank, random: new Random(seed), vectors: asked.vectors });
    this.stages = build(parts, this.#settings);
    this.#courses = parts.lessons.map((lesson, at) =>
      new Course(lesson, parts.parameters.all, new Random(seed, at))
    );
  }

  /** The total that training runs to. */
  get plannedEpochs(): number {
    return this.#settings.plannedEpochs;
  }

  /** Takes every network through this epoch's share of its examples. */
  trainEpoch(): number {
    const epoch = this.history.length + 1;
    for (const course of this.#courses) {
      const loss = course.advance(this.#tape, epoch, this.plannedEpochs);
      if (course.lesson.name === "parser") this.history.push(loss / this.#words);
    }
    return this.history.at(-1)!;
  }

  /** The model as it is now, for use alone: it is small, as its weights are rounded, and cannot be resumed. */
  store(): StoredModel {
    const { parameters, tables, vectors } = this.#parts;
    const tensors = new Map([...parameters.store()].map(([name, weights]) => [name, rounded(weights, 8)]));
    return {
      kind: this.#kind,
      details: { settings: this.#settings, history: [...this.history], tables },
      tensors: new Map([...tensors, ...vectors?.store() ?? []]),
      exported: true,
    };
  }
}

/** A language in training. */
export class LanguageLearner extends PartsLearner<Stages> {
  /** Throws a `TrainingError` if the treebank is empty or too large. */
  constructor(treebank: Treebank, asked: LanguageSettings = {}) {
    super(treebank, asked, {
      kind: LANGUAGE_KIND,
      epochsFor,
      build: (parts, settings) => new Stages(parts, settings),
    });
  }
}

/** One network's way through its examples, pass after pass. */
class Course {
  readonly #optimisers: Adam[];
  readonly #batchSize: number;
  #waiting: never[][] = [];
  #done = 0;

  constructor(readonly lesson: Lesson, all: readonly Parameter[], private readonly random: Random) {
    const own = all.filter(({ name }) => name.startsWith(`${lesson.name}.`));
    // Momentum would go stale in a row that is seldom used.
    this.#optimisers = [
      new Adam(own.filter((each) => each instanceof LookupTable), { momentum: 0 }),
      new Adam(own.filter((each) => !(each instanceof LookupTable))),
    ];
    this.#batchSize = Math.min(lesson.batch, Math.ceil(lesson.examples.length / LEAST_STEPS));
  }

  /** Learns up to the end of an epoch, and gives the summed loss. */
  advance(tape: Tape, epoch: number, epochs: number): number {
    const { examples, passes = epochs, rate } = this.lesson;
    const total = passes * examples.length;
    return descend(this.#batchesUpTo(total * Math.min(1, epoch / epochs)), {
      tape,
      noise: this.random,
      epoch,
      loss: (tape, batch) => this.lesson.loss(tape, batch),
      update: (_, batch) => {
        const progress = (this.#done - batch.length / 2) / total;
        for (const adam of this.#optimisers) {
          adam.step(rate * Math.min(progress / WARMING, (1 - progress) / (1 - WARMING)));
        }
      },
    });
  }

  /** A pass need not end with an epoch, so what is left of it waits for the next. */
  *#batchesUpTo(count: number): Generator<never[]> {
    while (this.#done < count) {
      if (this.#waiting.length === 0) this.#waiting = this.#pass();
      const batch = this.#waiting.pop()!;
      this.#done += batch.length;
      yield batch;
    }
  }

  /** The batches of one pass. */
  #pass(): never[][] {
    const { examples, lengthOf } = this.lesson;
    const shuffled = this.random.shuffle([...examples]);
    if (!lengthOf) return [...batchesOf(shuffled, this.#batchSize)];
    return this.random.shuffle(batchesByLength(shuffled, this.#batchSize, lengthOf));
  }
}

function epochsFor(words: number): number {
  return Math.max(4, Math.min(30, Math.round(10 * Math.sqrt(50_000 / words))));
}
