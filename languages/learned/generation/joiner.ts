// Writes forms as a sentence: with or without a space between two, or contracted, and with a capital at the start.
import type { Classifier } from "../../../nets/classifier.ts";
import { argmax } from "../../../nets/layers/softmax.ts";
import type { Contractions } from "../contractions.ts";
import { shapeOf } from "../letters.ts";
import { type Lexicon, openingWord } from "../lexicon.ts";
import type { Parts, Question, Treebank } from "../parts.ts";
import { isPunctuation, textOf, type WrittenToken } from "../../formats/parsed_sentence.ts";
import { type Node, nodesOfSentence } from "./nodes.ts";

const JOINTS = [0, 1, 2];
const [SPACED, TOUCHING, CONTRACTED] = JOINTS;

/** Turns words into text. */
export class Joiner {
  readonly #classifier: Classifier;

  constructor(parts: Parts, private readonly lexicon: Lexicon, private readonly contractions: Contractions) {
    const size = { hidden: 16, classes: JOINTS.length, passes: 3 };
    this.#classifier = parts.classifier("joiner", size, (sample) => this.#questions(sample));
  }

  /** The text of some words in order. */
  write(nodes: readonly Node[], forms: readonly string[]): string {
    const tokens: WrittenToken[] = [];
    let first = 0;
    forms.forEach((_, at) => {
      const joint = at + 1 < forms.length ? this.#joint(nodes, forms, at) : SPACED;
      if (joint === CONTRACTED) return;
      const words = forms.slice(first, first = at + 1);
      const form = words.length > 1 ? this.contractions.contract(words) : words[0];
      tokens.push({ form, words: words.length, spaceAfter: joint === SPACED });
    });
    const opening = tokens[openingWord(tokens.map(({ form }) => form))];
    if (opening && this.lexicon.opensWithCapital) {
      opening.form = this.lexicon.letters.capitalise(opening.form);
    }
    return textOf({ tokens });
  }

  #joint(nodes: readonly Node[], forms: readonly string[], at: number): number {
    if (!this.lexicon.hasPunctuation && isPunctuation(forms[at + 1])) return TOUCHING;
    return argmax(this.#classifier.probabilities(this.#features(nodes, forms, at), JOINTS));
  }

  /** Those of the joint after word `at`. */
  #features(nodes: readonly Node[], forms: readonly string[], at: number): string[] {
    const [left, right] = [at, at + 1].map((place) => {
      const { upos, relation, parent } = nodes[place];
      const key = this.lexicon.letters.key(forms[place]);
      // A quotation mark that opens stands before its head.
      const side = parent && nodes.indexOf(parent) > place ? "before" : "after";
      return {
        key,
        upos,
        features: [key, `${key} ${side}`, `${key} ${upos}`, `${upos} ${relation}`, shapeOf(key)],
      };
    });
    return [
      ...left.features.map((feature) => `left ${feature}`),
      ...right.features.map((feature) => `right ${feature}`),
      `left ends ${left.key.at(-1)}`,
      `right starts ${right.key[0]}`,
      `both ${left.key} ${right.key}`,
      `both ${left.key} ${right.key} ${right.upos}`,
      `both ${left.upos} ${right.upos}`,
    ];
  }

  *#questions(sample: Treebank): Generator<Question> {
    for (const sentence of sample) {
      const nodes = nodesOfSentence(sentence, this.lexicon.letters);
      const forms = sentence.words.map(({ form }) => form);
      const joints = sentence.tokens.flatMap(({ words, spaceAfter }) => [
        ...Array<number>(words - 1).fill(CONTRACTED),
        spaceAfter ? SPACED : TOUCHING,
      ]);
      for (const [at, answer] of joints.slice(0, -1).entries()) {
        yield { features: this.#features(nodes, forms, at), options: JOINTS, answer };
      }
    }
  }
}
