// Training a plain translator: the counting is done at once, and the network learns epoch by epoch.
import { sha256 } from "npm:@noble/hashes@2.5.1/sha2.js";
import { bytesToHex, utf8ToBytes } from "npm:@noble/hashes@2.5.1/utils.js";
import { Adam } from "../../nets/adam.ts";
import { batchesOf, descend } from "../../nets/descent.ts";
import { Parameters } from "../../nets/parameters.ts";
import { Random } from "../../nets/random.ts";
import { checkTrainable, damagedModel, type StoredModel } from "../../nets/stored_model.ts";
import { Tape } from "../../nets/tape.ts";
import type { Learner } from "../../nets/training.ts";
import { packLines } from "../kept_pairs.ts";
import {
  analysePairs,
  analysisOf,
  bothSides,
  checkPairCount,
  countCorpus,
  type LinkedPair,
  linkPairs,
  type PairProblem,
  type PlainPair,
} from "./corpus.ts";
import type { PlainToken } from "../../languages/plain/tokens.ts";
import { TrainingError } from "../../nets/errors.ts";
import { shielded } from "../translator/bare.ts";
import {
  type Knowledge,
  type KnowledgeSettings,
  learnKnowledge,
  lessonsOf,
  newKnowledge,
} from "../translator/knowledge.ts";
import { CONFIDENCE } from "./confidence.ts";
import { fitter } from "./fitter.ts";
import { fitHeldOut, type Fitted, heldOutOf } from "./fitting.ts";
import { analyseText, keptText, linkedPairs } from "./material.ts";
import { planFor } from "./plan.ts";
import { Choices } from "./network/choices.ts";
import { Inputs, learnInputs } from "./network/inputs.ts";
import { type Example, lossOf } from "./network/loss.ts";
import { Network } from "./network/network.ts";
import { WEIGHTS } from "./search/weights.ts";
import { type Parts, plainDetails, storedNetwork, storeParts } from "./stored.ts";
import type { Sides } from "./words.ts";

/** How to train a plain translator. */
export interface PlainSettings extends KnowledgeSettings {
  /** Seed of the random numbers; 1 if left out. */
  seed?: number;
  /** Units in the network's recurrent layers. */
  hidden?: number;
  /** The learning rate at the start. */
  rate?: number;
  /** Sentences in the target language alone, from which it learns what reads well. */
  targetText?: readonly string[];
  /** Hears of each pair that is left out. */
  onProblem?: (problem: PairProblem) => void;
}

const DEFAULTS = { seed: 1, hidden: 96 };
const BATCH_PAIRS = 16;
/** Over this last share of the planned epochs the rate falls to this share of its start, and stays there. */
const FALLING = 2 / 3;
const LAST_RATE = 0.03;
/** New pairs are aligned together with so many of the latest known ones. */
const MOST_REALIGNED = 10_000;

/**
 * The weights are fitted after this share of the planned epochs, and so many of them if more are to come. The pairs for that are held out of the tables alone: the
 * network has yet to learn them by heart, and keeping them from it costs a small corpus more than fitting gains.
 */
const FITTED_AFTER = { share: 0.4, epochs: 4 };
const MOST_TARGET_CHARACTERS = 20_000_000;

/** What a learner learns from, as text and as tokens. */
interface Material {
  pairs: LinkedPair[];
  tokens: Sides<PlainToken[]>[];
}

/** A plain translator in training. */
export class PlainLearner implements Learner {
  readonly #parts: Parts;
  readonly #examples: Example[];
  /** Whether the epoch is still to come after which the weights are fitted. */
  #awaitsFitting: boolean;
  /** The model as it was after that epoch, until they are. No later epoch needs them. */
  #unfitted?: StoredModel;
  #delegated?: Promise<void>;
  readonly #rows: Sides<number[][]>;
  readonly #adam: Adam;
  readonly #tape = new Tape();

  private constructor(parts: Parts, examples: Example[], pairs: LinkedPair[], resumed?: StoredModel) {
    const { lexicon, network } = this.#parts = parts;
    this.#examples = examples;
    this.#awaitsFitting = !this.#isPastFitting && heldOutOf(pairs).length > 0;
    this.#rows = bothSides(
      lexicon.vocabularies,
      ({ items }, side) => items.map((word) => network.inputs[side].rowsOf(word)),
    );
    this.#adam = new Adam(network.parameters.all, {}, resumed);
  }

  /** Aligns and counts the pairs, and sets up an untrained network. Throws a `TrainingError` if none can be used. */
  static create(
    given: readonly PlainPair[],
    { onProblem, ...asked }: PlainSettings = {},
    plan = planFor,
  ): PlainLearner {
    checkPairCount(given.length);
    const { seed = DEFAULTS.seed, hidden = DEFAULTS.hidden } = asked;
    const blank = newKnowledge(given, asked);
    const text = shieldedText(asked.targetText ?? []);
    const lessons = lessonsOf(given, blank);
    const analysis = analysisOf(lessons, text);
    const { pairs, tokens, knowledge } = taken(
      given,
      lessons,
      analysis,
      blank,
      { pairs: [], tokens: [] },
      onProblem,
    );
    const { counted, examples } = countCorpus(analysis, pairs, tokens, analyseText(text, analysis));
    const inputs = bothSides(
      counted.lexicon.vocabularies,
      ({ items }, side) =>
        new Inputs(learnInputs(examples.flatMap((example) => example[side].map((word) => items[word])))),
    );
    const { plannedEpochs, rate, dropout, breadth } = plan(pairs.length, targetTokensOf(examples));
    return new PlainLearner(
      {
        ...counted,
        settings: { seed, hidden, rate: asked.rate ?? rate, dropout, plannedEpochs, pairs: pairs.length },
        history: [],
        weights: WEIGHTS,
        breadth,
        confidence: CONFIDENCE,
        usualLikeness: 0,
        knowledge,
        targetText: text.length > 0 ? packLines(text.map((line) => JSON.stringify(line))) : undefined,
        fingerprint: fingerprintOf(given),
        pairs: packLines(pairs.map((pair) => JSON.stringify(pair))),
        network: new Network(new Parameters(new Random(seed)), inputs, hidden),
      },
      examples,
      pairs,
    );
  }

  /**
   * Goes on where a stored model stopped. Any `added` pairs are counted with its own, and their sentences will be
   * translated exactly so. That moves no weight of the network and no link of the old pairs.
   */
  static resume(
    stored: StoredModel,
    added: readonly PlainPair[] = [],
    onProblem?: PlainSettings["onProblem"],
  ): PlainLearner {
    const details = plainDetails(stored);
    checkTrainable(stored);
    const known = linkedPairs(stored);
    if (known.length === 0) throw damagedModel(stored, "its training pairs are missing");
    checkPairCount(known.length + added.length);
    const { analysis } = details;
    const old = analysePairs(known, analysis);
    const fresh = added.length === 0
      ? { pairs: [], tokens: [], knowledge: details.knowledge }
      : taken(added, lessonsOf(added, details.knowledge), analysis, details.knowledge, {
        pairs: known,
        tokens: old,
      }, onProblem);
    const pairs = [...known, ...fresh.pairs];
    const tokens = [...old, ...fresh.tokens];
    const { counted, examples } = countCorpus(analysis, pairs, tokens, keptText(stored, details));
    const parts = {
      ...details,
      ...counted,
      settings: { ...details.settings, pairs: pairs.length },
      knowledge: fresh.knowledge,
      pairs: packLines(pairs.map((pair) => JSON.stringify(pair))),
      fingerprint: added.length > 0 ? undefined : details.fingerprint,
      network: storedNetwork(stored, details),
    };
    return new PlainLearner(parts, examples, pairs, stored);
  }

  /** The loss of every epoch so far, for each target word. */
  get history(): readonly number[] {
    return this.#parts.history;
  }

  /** The total that training runs to. */
  get plannedEpochs(): number {
    return this.#parts.settings.plannedEpochs;
  }

  /** Trains the network for one epoch. */
  trainEpoch(): number {
    const { history, settings: { seed, rate, dropout, plannedEpochs }, network, lexicon } = this.#parts;
    const choices = new Choices(lexicon);
    const random = new Random(seed, history.length + 1);
    const examples = random.shuffle([...this.#examples]);
    const loss = descend(batchesOf(examples, BATCH_PAIRS), {
      tape: this.#tape,
      noise: random,
      epoch: history.length + 1,
      loss: (tape, batch) => lossOf(tape, network, choices, this.#rows, batch, dropout),
      update: (done) => {
        const left = 1 - (history.length + done / examples.length) / plannedEpochs;
        this.#adam.step(rate * Math.max(LAST_RATE, Math.min(1, left / FALLING)));
      },
    });
    history.push(loss / targetTokensOf(examples));
    if (this.#awaitsFitting && this.#isPastFitting) {
      this.#awaitsFitting = false;
      // Fitting counts tables of its own.
      this.#unfitted = storeParts({ ...this.#parts, tables: { ...this.#parts.tables, tensors: new Map() } });
    }
    return history.at(-1)!;
  }

  get #isPastFitting(): boolean {
    const { plannedEpochs } = this;
    return this.history.length >=
      Math.max(FITTED_AFTER.share * plannedEpochs, Math.min(FITTED_AFTER.epochs, plannedEpochs - 1));
  }

  /** Has the weights fitted in another thread, if they are due and one is on offer. If that fails, `store` fits them. */
  delegate(): Promise<void> | undefined {
    return this.#unfitted &&
      (this.#delegated ??= fitter?.(this.#unfitted).then((fitted) => this.#adopt(fitted), () => {}));
  }

  #adopt(fitted: Fitted): void {
    Object.assign(this.#parts, fitted);
    this.#unfitted = undefined;
  }

  /** A copy of the model as it is now. */
  store(): StoredModel {
    if (this.#unfitted) this.#adopt(fitHeldOut(this.#unfitted));
    const stored = storeParts(this.#parts);
    return { ...stored, tensors: new Map([...stored.tensors, ...this.#adam.store()]) };
  }
}

/** The pairs that a stored plain translator keeps. An exported one has none. */
export function keptPlainPairs(stored: StoredModel): PlainPair[] {
  return linkedPairs(stored).map(({ source, target, form, typed }) => ({
    source,
    target,
    ...typed,
    ...form !== undefined && { form },
  }));
}

/** The lessons that can be used, linked, and the knowledge that has their pairs too. */
function taken(
  given: readonly PlainPair[],
  lessons: ReturnType<typeof lessonsOf>,
  analysis: Parts["analysis"],
  knowledge: Knowledge,
  known: Material,
  onProblem: PlainSettings["onProblem"],
): Material & { knowledge: Knowledge } {
  const setAside = new Set<number>();
  const { places, links, tokens } = linkPairs(
    lessons,
    analysePairs(lessons, analysis),
    known.tokens.slice(-MOST_REALIGNED),
    (problem) => {
      const { index } = lessons[problem.index];
      if (problem.problem === "misaligned" && known.pairs.length === 0) setAside.add(index);
      onProblem?.({ ...problem, index });
    },
  );
  const pairs = places.map((place, at): LinkedPair => {
    const { source, target, form, index } = lessons[place];
    const typed = { source: given[index].source, target: given[index].target };
    return {
      source,
      target,
      links: links[at],
      form,
      ...(typed.source !== source || typed.target !== target) && { typed },
    };
  });
  const sound = given.filter((_, index) => !setAside.has(index));
  return {
    pairs,
    tokens,
    knowledge: learnKnowledge(
      knowledge,
      sound,
      lessons.filter(({ index }) => !setAside.has(index)),
      known.pairs,
    ),
  };
}

function targetTokensOf(examples: readonly Example[]): number {
  return examples.reduce((sum, { target }) => sum + target.length, 0);
}

function shieldedText(sentences: readonly string[]): string[] {
  const characters = sentences.reduce((sum, { length }) => sum + length, 0);
  if (characters > MOST_TARGET_CHARACTERS) {
    throw new TrainingError(
      `the target text has ${characters} characters; the limit is ${MOST_TARGET_CHARACTERS}`,
    );
  }
  return sentences.map((sentence) => shielded(sentence.trim()).text).filter(Boolean);
}

/** Whether a stored plain translator was trained on just these pairs. */
export function wasTrainedOn(stored: StoredModel, pairs: readonly PlainPair[]): boolean {
  return plainDetails(stored).fingerprint === fingerprintOf(pairs);
}

function fingerprintOf(pairs: readonly PlainPair[]): string {
  return bytesToHex(sha256(utf8ToBytes(JSON.stringify(pairs.map(({ source, target }) => [source, target])))));
}
