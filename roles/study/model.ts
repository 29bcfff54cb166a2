// A trained Model 1 or Model 2, as commands and scripts use it.
import type { Random } from "../../nets/random.ts";
import { RecurrentNetwork } from "../../nets/recurrent_network.ts";
import { forUseAlone, type StoredModel } from "../../nets/stored_model.ts";
import { Tokeniser } from "../../text/tokeniser.ts";
import { type Token, wordKey } from "../../text/words.ts";
import { type Binding, inSentenceOrder, type LabelledSentence, type Span } from "../frame.ts";
import { activeOutputs, type Prediction, roleKindOf, type RoleModel, type TraceStep } from "../role_model.ts";
import { byKey, type Seal, sealOf } from "../seal.ts";
import type { StudyNet } from "./designs.ts";
import { readDetails, type StudyDetails } from "./details.ts";
import { measure, type StudyMeasures } from "./measures.ts";
import { Units } from "./units.ts";

/** A role/filler pair is part of a prediction if its unit ends up nearer to on than to off. */
const THRESHOLD = 0.5;

/** One of the study's networks with the names of its units. An unknown word turns no input unit on. */
export class StudyModel implements RoleModel {
  readonly kind: RoleModel["kind"];
  readonly units: Units;
  readonly network: RecurrentNetwork;
  readonly #exported: boolean;
  readonly #tokeniser: Tokeniser;

  /** Draws the weights from `source` if it is a generator, and otherwise reads them from it. */
  constructor(readonly net: StudyNet, readonly details: StudyDetails, source: Random | StoredModel) {
    this.kind = roleKindOf(net);
    this.#exported = "exported" in source && source.exported === true;
    this.units = new Units(details.words, details.pairs, sealOf(details.salt));
    this.#tokeniser = new Tokeniser(details.tokeniser);
    const sizes = { inputs: this.units.words.size, outputs: this.units.pairs.length };
    this.network = new RecurrentNetwork({ ...details.settings, ...sizes }, source);
  }

  get samples(): readonly string[] {
    return this.details.samples;
  }

  knows(word: string): boolean {
    return this.units.inputOf(word) >= 0;
  }

  split(sentence: string): Token[] {
    return this.#tokeniser.cut(sentence, { knows: (word) => this.knows(word) });
  }

  predict(words: readonly string[]): Prediction {
    this.network.reset();
    for (const word of words) this.network.present(this.units.inputOf(word));
    const unclaimed = words.map(wordKey);
    const frame = this.units.pairs.flatMap(([role, filler], unit): Binding[] => {
      const confidence = this.network.output[unit];
      if (!(confidence > THRESHOLD)) return [];
      const span = claimPhrase(unclaimed, this.details.phrases[unit], this.units.seal);
      return [{ role, filler, confidence, ...span && { span } }];
    });
    return { frame: inSentenceOrder(frame), unknown: words.filter((word) => !this.knows(word)) };
  }

  trace(words: readonly string[]): TraceStep[] {
    const labels = this.units.pairs.map((pair) => pair.join("="));
    this.network.reset();
    return words.map((word) => {
      const outputs = activeOutputs(labels, this.network.present(this.units.inputOf(word)));
      return { word, known: this.knows(word), hidden: [...this.network.hidden], outputs };
    });
  }

  /** The paper's RMS error and instantiation errors on a corpus. */
  measure(sentences: readonly LabelledSentence[]): StudyMeasures {
    const patterns = sentences.map((sentence) => this.units.encode(sentence));
    return measure(this.network, patterns, this.details.settings.timeVarying);
  }

  store(): StoredModel {
    const stored = {
      kind: roleKindOf(this.net),
      details: structuredClone(this.details),
      tensors: this.network.store(),
    };
    if (!this.#exported) return stored;
    // In the order of `exportRoleModel`, so that an export is saved again as the same bytes.
    return forUseAlone({ ...stored, tensors: new Map([...stored.tensors].sort(byKey)) });
  }
}

/** Rebuilds Model 1 or Model 2. Throws a `ModelError` if the stored model is damaged. */
export function loadStudyModel(stored: StoredModel): StudyModel {
  const { net, details } = readDetails(stored);
  return new StudyModel(net, details, stored);
}

/** Finds the first of the phrases among the words, and blanks it so that no other filler takes it. */
function claimPhrase(words: string[], phrases: readonly string[], seal: Seal): Span | undefined {
  for (const phrase of phrases) {
    const { 0: first, length } = phrase.split(" ");
    const start = words.findIndex((word, at) =>
      seal.key(word) === first && at + length <= words.length &&
      seal.phrase(words.slice(at, at + length)) === phrase
    );
    if (start < 0) continue;
    words.fill("", start, start + length);
    return { start, end: start + length };
  }
}
