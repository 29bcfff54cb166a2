// Training a plain translator: the counting is done at once, and the network learns epoch by epoch.
import { sha256 } from "npm:@noble/hashes@2.5.1/sha2.js";
import { bytesToHex, utf8ToBytes } from "npm:@noble/hashes@2.5.1/utils.js";
import * as v from "npm:valibot@1.6.0";
import { Adam } from "../../nets/adam.ts";
import { batchesOf, descend } from "../../nets/descent.ts";
import { Parameters } from "../../nets/parameters.ts";
import { Random } from "../../nets/random.ts";
import { checkTrainable, damagedModel, type StoredModel } from "../../nets/stored_model.ts";
import { Tape } from "../../nets/tape.ts";
import type { Learner } from "../../nets/training.ts";
import { packLines, unpackPairs } from "../kept_pairs.ts";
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
import { Scanner } from "../../languages/plain/tokens.ts";
import { sealCorrection } from "./corrections.ts";
import { Inputs, learnInputs } from "./network/inputs.ts";
import { type Example, lossOf } from "./network/loss.ts";
import { Network } from "./network/network.ts";
import { WEIGHTS } from "./search/weights.ts";
import { type Parts, plainDetails, storedNetwork, storeParts } from "./stored.ts";
import type { Sides } from "./words.ts";

/** How to train a plain translator. */
export interface PlainSettings {
  /** Seed of the random numbers; 1 if left out. */
  seed?: number;
  /** Units in the network's recurrent layers. */
  hidden?: number;
  /** The learning rate at the start. */
  rate?: number;
  /** Hears of each pair that is left out, or seems misaligned. */
  onProblem?: (problem: PairProblem) => void;
}

const DEFAULTS = { seed: 1, hidden: 96, rate: 0.006 };
const BATCH_PAIRS = 16;
/** Over this last share of the planned epochs the rate falls to this share of its start, and stays there. */
const FALLING = 2 / 3;
const LAST_RATE = 0.03;
/** New pairs are aligned together with so many of the latest known ones. */
const MOST_REALIGNED = 10_000;

const KeptPair = v.object({ source: v.string(), target: v.string(), links: v.array(v.number()) });

/** A plain translator in training. */
export class PlainLearner implements Learner {
  readonly #parts: Parts;
  readonly #examples: Example[];
  readonly #rows: Sides<number[][]>;
  readonly #adam: Adam;
  readonly #tape = new Tape();

  private constructor(parts: Parts, examples: Example[], resumed?: StoredModel) {
    const { lexicon, network } = this.#parts = parts;
    this.#examples = examples;
    this.#rows = bothSides(
      lexicon.vocabularies,
      ({ items }, side) => items.map((word) => network.inputs[side].rowsOf(word)),
    );
    this.#adam = new Adam(network.parameters.all, {}, resumed);
  }

  /** Aligns and counts the pairs, and sets up an untrained network. Throws a `TrainingError` if none can be used. */
  static create(given: readonly PlainPair[], { onProblem, ...asked }: PlainSettings = {}): PlainLearner {
    checkPairCount(given.length);
    const { seed = DEFAULTS.seed, hidden = DEFAULTS.hidden, rate = DEFAULTS.rate } = asked;
    const analysis = analysisOf(given);
    const { pairs, tokens } = linkPairs(given, analysePairs(given, analysis), [], onProblem);
    const { counted, examples } = countCorpus(analysis, pairs, tokens);
    const inputs = bothSides(
      counted.lexicon.vocabularies,
      ({ items }, side) =>
        new Inputs(learnInputs(examples.flatMap((example) => example[side].map((word) => items[word])))),
    );
    return new PlainLearner({
      ...counted,
      settings: { seed, hidden, rate, plannedEpochs: epochsFor(pairs.length), pairs: pairs.length },
      history: [],
      weights: WEIGHTS,
      corrections: [],
      fingerprint: fingerprintOf(given),
      pairs: packLines(pairs.map((pair) => JSON.stringify(pair))),
      network: new Network(new Parameters(new Random(seed)), inputs, hidden),
    }, examples);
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
    const known = keptPlainPairs(stored);
    if (known.length === 0) throw damagedModel(stored, "its training pairs are missing");
    checkPairCount(known.length + added.length);
    const { analysis } = details;
    const old = analysePairs(known, analysis);
    const fresh = added.length === 0
      ? { pairs: [], tokens: [] }
      : linkPairs(added, analysePairs(added, analysis), old.slice(-MOST_REALIGNED), onProblem);
    const pairs = [...known, ...fresh.pairs];
    const { counted, examples } = countCorpus(analysis, pairs, [...old, ...fresh.tokens]);
    const scanner = new Scanner(analysis.source.tokeniser);
    const corrections = fresh.pairs.map(({ source, target }) => sealCorrection(scanner.scan(source), target));
    const parts = {
      ...details,
      ...counted,
      settings: { ...details.settings, pairs: pairs.length },
      corrections: [...new Map([...details.corrections, ...corrections])],
      pairs: packLines(pairs.map((pair) => JSON.stringify(pair))),
      fingerprint: added.length > 0 ? undefined : details.fingerprint,
      network: storedNetwork(stored, details),
    };
    return new PlainLearner(parts, examples, stored);
  }

  /** The loss of every epoch so far, for each target word. */
  get history(): readonly number[] {
    return this.#parts.history;
  }

  /** The total that training runs to. */
  get plannedEpochs(): number {
    return this.#parts.settings.plannedEpochs;
  }

  /** Trains the network on all the pairs once. */
  trainEpoch(): number {
    const { history, settings: { seed, rate, plannedEpochs }, network, lexicon } = this.#parts;
    const random = new Random(seed, history.length + 1);
    const examples = random.shuffle([...this.#examples]);
    const loss = descend(batchesOf(examples, BATCH_PAIRS), {
      tape: this.#tape,
      noise: random,
      epoch: history.length + 1,
      loss: (tape, batch) => lossOf(tape, network, lexicon, this.#rows, batch),
      update: (done) => {
        const left = 1 - (history.length + done / examples.length) / plannedEpochs;
        this.#adam.step(rate * Math.max(LAST_RATE, Math.min(1, left / FALLING)));
      },
    });
    history.push(loss / examples.reduce((sum, { target }) => sum + target.length, 0));
    return history.at(-1)!;
  }

  /** A copy of the model as it is now. */
  store(): StoredModel {
    const stored = storeParts(this.#parts);
    return { ...stored, tensors: new Map([...stored.tensors, ...this.#adam.store()]) };
  }
}

/** The pairs that a stored plain translator keeps. An exported one has none. */
export function keptPlainPairs(stored: StoredModel): LinkedPair[] {
  const { pairs } = plainDetails(stored);
  return pairs === undefined ? [] : unpackPairs(pairs, stored, (line) => v.parse(KeptPair, JSON.parse(line)));
}

/** Whether a stored plain translator was trained on just these pairs. */
export function wasTrainedOn(stored: StoredModel, pairs: readonly PlainPair[]): boolean {
  return plainDetails(stored).fingerprint === fingerprintOf(pairs);
}

function fingerprintOf(pairs: readonly PlainPair[]): string {
  return bytesToHex(sha256(utf8ToBytes(JSON.stringify(pairs.map(({ source, target }) => [source, target])))));
}

/** Few pairs make few steps an epoch, so they need more epochs. */
function epochsFor(pairs: number): number {
  return Math.max(4, Math.min(16, Math.round(8 * (4000 / pairs) ** 0.3)));
}
