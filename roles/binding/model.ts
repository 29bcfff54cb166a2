// A trained binding network: from words to a frame.
// @ts-types="npm:@types/d3-array@3.2.2"
import { rollup, sum } from "npm:d3-array@3.2.5";
import { batchesOf } from "../../nets/descent.ts";
import type { Tagging } from "../../nets/layers/crf.ts";
import { rowRange } from "../../nets/layers/rows.ts";
import { Parameters } from "../../nets/parameters.ts";
import { damagedModel, type StoredModel } from "../../nets/stored_model.ts";
import { Tape, type Tensor } from "../../nets/tape.ts";
import { VectorTable } from "../../nets/word_vectors.ts";
import { InputError } from "../../text/input_error.ts";
import { joinWords, segmentWords } from "../../text/segments.ts";
import { type Lexicon, Tokeniser } from "../../text/tokeniser.ts";
import { checkLength, MAX_WORDS, type Token, wordKey } from "../../text/words.ts";
import { ACTION, type Binding, type Frame, type TypedText } from "../frame.ts";
import { DirectPath } from "../intents/direct_path.ts";
import { findRequest, type Request } from "../intents/requests.ts";
import {
  activeOutputs,
  type Prediction,
  type RankedIntent,
  type RoleModel,
  type TraceStep,
} from "../role_model.ts";
import { type Seal, sealOf } from "../seal.ts";
import { asTyped, placeOf } from "../typed_text.ts";
import { splitAffixes } from "./affixes.ts";
import { boundRoles } from "./bound_roles.ts";
import { type Decoded, type Decoder, decoder } from "./decoding.ts";
import type { Details } from "./details.ts";
import { withMatches } from "./entities.ts";
import { Inputs } from "./inputs.ts";
import { blend, type Intents, intentsIn, messageOf, rankIntents, settledChances } from "./intents.ts";
import type { Inventory } from "./inventory.ts";
import { AND } from "./layout.ts";
import { Lemmas } from "./lemmas.ts";
import { Lists, type Match } from "./lists.ts";
import { BindingNetwork, type Reading } from "./network.ts";
import { Punctuation } from "./punctuation.ts";
import { bindingDetails, roundedLayers } from "./stored.ts";
import { tagName } from "./tags.ts";

/** Probabilities are single-precision, so a smaller one is taken for this. */
export const LEAST_CHANCE = 1e-30;
const SKIN_TONES = ["🏻", "🏼", "🏽", "🏾", "🏿"];

/** A sentence, with what the lists and the direct path find in it. */
interface Sentence {
  words: readonly string[];
  typed?: TypedText;
  matches: Match[];
  request?: Request;
}

/** What the network makes of a sentence. It lasts until the tape's next pass. */
type Read = Pick<Reading, "states"> & Decoded;

/** A prediction that needs the network to read a sentence first. */
interface Pending {
  sentence: Sentence;
  finish(read: Read): Prediction;
}

/** About so many words are read in one pass. */
const BATCH_WORDS = 400;

/** A binding network that predicts. */
export class BindingModel implements RoleModel {
  readonly kind = "roles/binding";
  readonly net = "binding";
  readonly samples: readonly string[];
  readonly threshold?: number;
  readonly intents?: readonly string[];
  readonly vectors?: VectorTable;
  readonly #stored: StoredModel;
  readonly seal: Seal;
  readonly #tokeniser: Tokeniser;
  readonly #lexicon: Lexicon;
  readonly #lists: Lists;
  readonly #punctuation: Punctuation;
  readonly #intents?: Intents;
  readonly #lookingBack: Details["lookingBack"];
  readonly #hidden: number;
  readonly inventory: Inventory;
  readonly #inputs: Inputs;
  readonly #network: BindingNetwork;
  readonly #tagWeights: Tensor;
  readonly #decode: Decoder;
  readonly #entries: Map<string, Inventory["entries"][number]>;
  readonly #lemmas: Lemmas;
  readonly #tape = new Tape();

  /** Throws a `ModelError` if the stored model is damaged. */
  constructor(stored: StoredModel) {
    const {
      settings,
      inventory,
      samples,
      tokeniser,
      affixes,
      lemmas,
      lists,
      punctuation,
      lookingBack,
      salt,
      precision,
      intents,
    } = bindingDetails(
      stored,
    );
    const seal = this.seal = sealOf(salt);
    const parameters = new Parameters(stored.exported ? stored : roundedLayers(stored, precision));
    this.samples = samples;
    this.#stored = stored;
    this.#lookingBack = lookingBack;
    this.#hidden = settings.hidden;
    this.inventory = inventory;
    const vectors = this.vectors = VectorTable.restore(stored);
    this.#inputs = new Inputs(inventory, seal, vectors);
    this.#network = new BindingNetwork(parameters, inventory, this.#inputs.size, settings.hidden, vectors);
    this.#tagWeights = this.#network.tagWeights(new Tape());
    this.#decode = decoder(this.#network.crf, inventory);
    this.#entries = new Map(inventory.entries.map((entry) => [entry[0], entry]));
    this.#lemmas = new Lemmas(lemmas, seal);
    this.#punctuation = new Punctuation(punctuation, seal);
    const knows = (word: string) => this.knows(this.#usualForm(word));
    this.#tokeniser = new Tokeniser(tokeniser);
    this.#lexicon = { knows, split: (token) => splitAffixes(token, affixes, seal, knows) };
    try {
      this.#lists = new Lists(lists, seal);
    } catch (error) {
      throw error instanceof InputError ? damagedModel(stored, error.reason) : error;
    }
    const path = intents && DirectPath.restore(stored, intents.classes.length, vectors);
    this.#intents = path && { details: intents, path: stored.exported ? path : path.rounded() };
    this.intents = intents && [...new Set(intents.classes.flatMap(intentsIn))];
    this.threshold = intents?.threshold;
  }

  split(sentence: string): Token[] {
    const tokens = this.#tokeniser.cut(sentence, this.#lexicon);
    for (const token of tokens) token.word = this.#usualForm(token.word);
    return tokens;
  }

  knows(word: string): boolean {
    return this.#inputs.knows(word);
  }

  predict(words: readonly string[], typed?: TypedText): Prediction {
    return this.predictAll([{ words, typed }])[0];
  }

  predictAll(sentences: readonly { words: readonly string[]; typed?: TypedText }[]): Prediction[] {
    const answers = sentences.map(({ words, typed }) => this.#begin(words, typed));
    const waiting = [...answers.keys()].filter((at) => "finish" in answers[at]);
    const pending = (at: number) => answers[at] as Pending;
    for (const batch of batchesOf(waiting, BATCH_WORDS, (at) => pending(at).sentence.words.length)) {
      this.#readAll(batch.map((at) => pending(at).sentence))
        .forEach((read, nth) => answers[batch[nth]] = pending(batch[nth]).finish(read));
    }
    return answers as Prediction[];
  }

  #begin(words: readonly string[], typed?: TypedText): Prediction | Pending {
    const unknown = words.filter((word) => !this.knows(word));
    const alone = words.length === 1 ? this.#entries.get(this.seal.key(wordKey(words[0]))) : undefined;
    if (alone) {
      const [entry, filler] = [alone[1], this.seal.unmask(alone[2], wordKey(words[0]))];
      return { frame: [{ role: ACTION, filler, span: { start: 0, end: 1 }, confidence: 1 }], unknown, entry };
    }
    const details = this.#intents?.details;
    const sentence = this.#sentence(words, typed);
    const { request } = sentence;
    if (details && this.inventory.roles.length === 0) {
      // With no roles to tag, the recurrent layers read only the request, and only if the direct path is unsure of it.
      const finish = ({ chances }: Pick<Read, "chances">) => {
        const { frame, ranking } = intentsAsFrame(rankIntents(details, request!, chances));
        return { frame: [...frame, ...this.#placed([], sentence)], ranking, unknown };
      };
      const chances = settledChances(details, request!);
      if (chances) return finish({ chances });
      return {
        sentence: { words: request!.words, matches: [], request: { ...request!, start: 0, end: MAX_WORDS } },
        finish,
      };
    }
    return { sentence, finish: (reading) => this.#finish(sentence, reading, unknown) };
  }

  #finish(sentence: Sentence, reading: Read, unknown: string[]): Prediction {
    const { words, request } = sentence;
    const details = this.#intents?.details;
    const tagged = boundRoles(words, reading, {
      inventory: this.inventory,
      nesting: this.#network.nesting,
      tape: this.#tape,
      fillerOf: (role, own) => this.#fillerOf(role, own),
    });
    const frame = this.#placed(tagged, sentence);
    const roles = this.#lookingBack.filter(([label]) => label === reading.label).map(([, role]) => role);
    const past = roles.length > 0 && { past: roles };
    // In a corpus where words express some Actions and labels the rest, a sentence has one or the other.
    if (frame.some(({ role }) => role === ACTION) && this.inventory.labels.includes("")) {
      return { frame, unknown, ...past };
    }
    const { label, confidence, chances } = reading;
    const intents = intentsAsFrame(
      details
        ? rankIntents(details, request!, chances)
        : { chosen: intentsIn(label).map((intent) => ({ intent, confidence })) },
    );
    return { ...intents, frame: [...intents.frame, ...frame], unknown, ...past };
  }

  trace(words: readonly string[]): TraceStep[] {
    const { states, probabilities } = this.#readAll([this.#sentence(words)])[0];
    const roles = this.inventory.roles.map((role) => role.replaceAll(AND, "+"));
    const outputs = (at: number) => {
      // BIO has one name for two of the network's tags, whose chances add up.
      const chances = probabilities.row(at);
      const byName = rollup(
        chances.keys(),
        (tags) => sum(tags, (tag) => chances[tag]),
        (tag) => tagName(tag, roles),
      );
      return activeOutputs([...byName.keys()], [...byName.values()]);
    };
    return words.map((word, at) => ({
      word,
      known: this.knows(word),
      hidden: [...states.value.row(at).subarray(0, 2 * this.#hidden)],
      outputs: outputs(at),
    }));
  }

  store(): StoredModel {
    const { kind, details, tensors, exported, file } = this.#stored;
    const copies = new Map([...tensors].map(([name, tensor]) => [name, tensor.clone()]));
    return {
      kind,
      details: structuredClone(details),
      tensors: copies,
      ...exported && { exported },
      ...file && { file },
    };
  }

  /** The tags that the words get if the network is shown these inputs for them. */
  tagging(words: readonly string[], inputs: number[][]): Tagging {
    return this.#readAll([this.#sentence(words)], [inputs])[0];
  }

  /** Each intent's score. Unlike a probability, it still varies where the network is sure. */
  intentScores(words: readonly string[]): Map<string, number> {
    const best = new Map<string, number>();
    if (!this.#intents) return best;
    const { classes, several } = this.#intents.details;
    const sentence = this.#sentence(words);
    const scores = several
      ? sentence.request!.scores
      : this.#readAll([sentence])[0].chances.map((chance) => Math.log(Math.max(LEAST_CHANCE, chance)));
    classes.forEach((label, at) => {
      for (const intent of intentsIn(label)) {
        best.set(intent, Math.max(scores[at], best.get(intent) ?? -Infinity));
      }
    });
    return best;
  }

  /** An emoji in the skin tone or style in which training had it, if any. Any other word stays as it is. */
  #usualForm(word: string): string {
    if (word < "©" || !/^\p{ExtPict}/u.test(word) || this.knows(word)) return word;
    const [first, ...rest] = word.replace(/\p{EMod}|(?<=^.)\uFE0F/gu, "");
    return ["", "\uFE0F", ...SKIN_TONES].map((style) => first + style + rest.join(""))
      .find((form) => this.knows(form)) ?? word;
  }

  #sentence(words: readonly string[], typed?: TypedText): Sentence {
    checkLength(words);
    const matches = this.#lists.matches(words, typed, (word) => this.knows(word));
    const request = this.#intents &&
      findRequest(this.#intents.path, this.#intents.details, messageOf(words, typed, matches));
    return { words, typed, matches, request };
  }

  #readAll(
    sentences: readonly Sentence[],
    inputs = sentences.map(({ words }) => this.#inputs.encode(words)),
  ): Read[] {
    const tape = this.#tape.startPredicting();
    const all = this.#network.read(tape, inputs, this.#tagWeights, sentences.map(({ request }) => request));
    let end = 0;
    return sentences.map(({ words: { length }, typed, matches, request }, nth) => {
      const first = (end += length) - length;
      const [states, tags] = [rowRange(all.states, first, length), rowRange(all.tags, first, length)];
      const labels = rowRange(all.labels, nth, 1);
      if (request && !this.#intents!.details.several) {
        blend(this.#intents!.details, request, labels.value.data);
      }
      const decoded = this.#decode(tape, { states, tags, labels }, (scores, usual) => {
        this.#lists.favour(matches, scores, usual);
        if (typed) this.#punctuation.breakAtCommas(typed, scores);
      });
      return { states, ...decoded };
    });
  }

  /** The network's fillers and the lists' own, each with the punctuation that belongs to it. */
  #placed(tagged: Frame, { words, typed: given, matches }: Sentence): Frame {
    if (!given && matches.length === 0) return tagged;
    const typed = given ?? asTyped(words);
    const wordsAt = ({ start, end }: { start: number; end: number }) => words.slice(start, end);
    const withMarks = (binding: Binding): Binding => {
      const extent = !binding.offsets && this.#punctuation.extent(binding, words, typed);
      if (!extent && !binding.frame) return binding;
      return {
        ...binding,
        ...extent && placeOf(extent, typed),
        ...binding.frame && { frame: binding.frame.map(withMarks) },
      };
    };
    if (matches.length === 0) return tagged.map(withMarks);
    return withMatches(tagged, matches, typed, {
      roles: this.inventory.roles,
      isExample: ({ role, span }) => this.#inputs.filled(wordsAt(span!), role),
      fillerOf: (role, { offsets, spelling = typed.text.slice(...offsets) }) => {
        const own = segmentWords(spelling.normalize("NFC"));
        const filler = this.#fillerOf(role, own);
        return filler === joinWords(own) ? spelling.normalize("NFC") : filler;
      },
    }).map(withMarks);
  }

  #fillerOf(role: string, words: readonly string[]): string {
    const text = words.join(" ");
    const filler = this.#lemmas.of(role, text);
    return filler === text && words.length > 1 ? joinWords(words) : filler;
  }
}

function intentsAsFrame(
  { chosen, ranking }: { chosen: RankedIntent[]; ranking?: RankedIntent[] },
): Omit<Prediction, "unknown"> {
  return {
    frame: chosen.map(({ intent, confidence }) => ({ role: ACTION, filler: intent, confidence })),
    ...ranking && { ranking },
  };
}
