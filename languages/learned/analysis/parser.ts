// From the forms of a sentence's words to their tags, lemmas and tree.
import * as v from "npm:valibot@1.6.0";
import type { Matrix } from "../../../blas/matrix.ts";
import { rowsOf } from "../../../nets/classifier.ts";
import { argmax, logSoftmax, softmax } from "../../../nets/layers/softmax.ts";
import { bestTree } from "../../../nets/spanning_tree.ts";
import { Tape, type Tensor } from "../../../nets/tape.ts";
import { Vocabulary } from "../../../nets/vocabulary.ts";
import type { VectorTable } from "../../../nets/word_vectors.ts";
import type { Lexicon } from "../lexicon.ts";
import { Memo } from "../memo.ts";
import { type Parts, Texts, type Treebank } from "../parts.ts";
import { Respeller } from "../respeller.ts";
import { isPunctuation, type ParsedSentence, type ParsedWord } from "../../formats/parsed_sentence.ts";
import { ParserNetwork, type TrainingWord, type WordRows } from "./network.ts";
import { WordInputs } from "./word_inputs.ts";

/** The input rows of so many forms are remembered. */
const MOST_REMEMBERED = 50_000;

/** How a parser is built. */
export interface ParserSettings {
  hidden: number;
  rate: number;
  /** The loss of other layers, which learn from its states and teach them. Their names start with `parser.`. */
  sideLoss?(tape: Tape, states: Tensor, sentences: readonly ParsedSentence[]): number;
}

/** A way in which a word may be attached. */
export interface Attachment {
  /** The place of its head, from 0. */
  parent: number;
  relation: string;
  probability: number;
}

/** A parsed sentence, with what the network made of it. Its numbers last until the parser reads another. */
export interface Reading {
  words: ParsedWord[];
  tape: Tape;
  states: Tensor;
  /** For each word, the log probability of each parent. */
  arcs: Matrix;
}

/** Tags, lemmatises and parses. */
export class Parser {
  readonly #lemmatiser: Respeller;
  readonly #wordInputs: WordInputs;
  readonly #inputs: Vocabulary;
  readonly #upos: Vocabulary;
  /** The first is the root's, and no other word has it. */
  readonly #relations: Vocabulary;
  readonly #vectors?: VectorTable;
  readonly #network: ParserNetwork;
  readonly #remembered = new Memo<WordRows>(MOST_REMEMBERED);
  readonly #tape = new Tape();

  constructor(
    parts: Parts,
    private readonly lexicon: Lexicon,
    { hidden, rate, sideLoss }: ParserSettings,
  ) {
    const known = lexicon.entries.filter(({ lemma }) => lemma)
      .map(({ form, lemma, upos, features, count }) => ({ from: form, to: lemma, upos, features, count }));
    // Each word counts once, since new words are like the rare ones.
    const purpose = { name: "lemmatiser", known, examples: () => known, givesLemmas: true };
    this.#lemmatiser = new Respeller(parts, lexicon.letters, purpose);
    this.#wordInputs = new WordInputs(parts, lexicon, this.#lemmatiser);
    this.#upos = new Vocabulary(lexicon.tags.map(([upos]) => upos));
    this.#relations = new Vocabulary(
      parts.table("parser.relations", v.pipe(Texts, v.minLength(2)), relationsOf),
    );
    const described = remembering((word) => this.#wordInputs.featuresOf(word.form, word));
    this.#inputs = parts.inputs("parser", function* (treebank) {
      for (const { words } of treebank) {
        for (const { spelling, usage } of words.map(described)) yield* [spelling, usage];
      }
    });
    this.#vectors = parts.vectors;
    const outputs = new Vocabulary();
    this.#network = new ParserNetwork(parts.parameters, "parser", {
      inputs: this.#inputs.size,
      units: hidden,
      upos: this.#upos.size,
      relations: this.#relations.size,
      tags: lexicon.tags.map(([upos, features]) =>
        [`${upos} ${features}`, upos, ...features.split("|").filter(Boolean)].map((part) => outputs.add(part))
      ),
    }, this.#vectors);
    parts.lesson<{ sentence: ParsedSentence; words: TrainingWord[] }>((treebank) => {
      const tags = new Vocabulary(lexicon.tags.map((tag) => tag.join(" ")));
      const rows = remembering((word) => this.#rowsOf(word.form, described(word)));
      return {
        name: "parser",
        batch: 12,
        rate,
        examples: treebank.map((sentence) => ({
          sentence,
          words: sentence.words.map((word, at): TrainingWord => ({
            ...rows(word),
            upos: this.#upos.indexOf(word.upos),
            tag: tags.indexOf(`${word.upos} ${word.features}`),
            parent: word.head === 0 ? at : word.head - 1,
            relation: word.head === 0 ? 0 : this.#relations.indexOf(word.relation),
          })),
        })),
        loss: (tape, batch) =>
          this.#network.loss(
            tape,
            batch.map(({ words }) => words),
            sideLoss && ((states) => sideLoss(tape, states, batch.map(({ sentence }) => sentence))),
          ),
      };
    });
  }

  /** The words with these forms, of which there must be one at least. */
  parse(forms: readonly string[]): ParsedWord[] {
    const isMark = (form: string) => !this.lexicon.hasPunctuation && isPunctuation(form);
    const places = [...forms.keys()].filter((at) => !isMark(forms[at]));
    if (places.length === 0) return this.read(forms).words;
    // Where the treebank has no punctuation the network sees none, and any mark hangs on the root.
    const parsed = this.read(places.map((at) => forms[at])).words;
    const head = places[parsed.findIndex(({ head }) => head === 0)] + 1;
    let next = 0;
    return forms.map((form) => {
      if (isMark(form)) {
        return { form, lemma: form, upos: "PUNCT", features: "", head, relation: "punct", confidence: 1 };
      }
      const word = parsed[next++];
      return { ...word, head: word.head && places[word.head - 1] + 1 };
    });
  }

  /** Parses all of some forms, of which there must be one at least. */
  read(forms: readonly string[]): Reading {
    const tape = this.#tape.startPredicting();
    const { states, upos, tags, arcs: [arcs] } = this.#network.forward(tape, [
      forms.map((form) => this.#rowsFor(form)),
    ]);
    forms.forEach((_, at) => logSoftmax(arcs.value.row(at)));
    const parents = bestTree(arcs.value).map((parent, at) => parent < 0 ? at : parent);
    const relations = this.#network.relations.forward(tape, states, [...forms.keys()], parents).value;
    const words = forms.map((form, at) => {
      const [ownUpos, features] = this.#bestTag(upos.value.row(at), tags.value.row(at));
      const chances = logSoftmax(relations.row(at));
      const relation = parents[at] === at ? 0 : 1 + argmax(chances.subarray(1));
      return {
        form,
        lemma: this.lexicon.hasLemmas
          ? this.#lemmatiser.respell({ from: form, upos: ownUpos, features })[0].text
          : "",
        upos: ownUpos,
        features,
        head: parents[at] === at ? 0 : parents[at] + 1,
        relation: this.#relations.items[relation],
        confidence: Math.exp(arcs.value.row(at)[parents[at]] + chances[relation]),
      };
    });
    return { words, tape, states, arcs: arcs.value };
  }

  /**
   * For each word that was just read, every attachment with the `least` probability or more. Scores are multiplied by
   * `sharpness` first, since the network is too sure of itself on new text.
   */
  attachments({ words, tape, states, arcs }: Reading, least: number, sharpness: number): Attachment[][] {
    const chancesOf = (scores: Float32Array) => {
      for (let at = 0; at < scores.length; at++) scores[at] *= sharpness;
      softmax(scores, scores);
      return scores;
    };
    const [children, parents, chances]: number[][] = [[], [], []];
    words.forEach((_, child) =>
      chancesOf(arcs.row(child).slice()).forEach((chance, parent) => {
        if (chance < least || parent === child) return;
        children.push(child);
        parents.push(parent);
        chances.push(chance);
      })
    );
    const attachments = words.map((): Attachment[] => []);
    if (children.length === 0) return attachments;
    const relations = this.#network.relations.forward(tape, states, children, parents).value;
    children.forEach((child, arc) =>
      chancesOf(relations.row(arc).subarray(1)).forEach((chance, at) => {
        const probability = chances[arc] * chance;
        if (probability < least) return;
        attachments[child].push({
          parent: parents[arc],
          relation: this.#relations.items[1 + at],
          probability,
        });
      })
    );
    return attachments;
  }

  /** The likeliest part of speech, with the likeliest features that it may have. */
  #bestTag(uposScores: Float32Array, tagScores: Float32Array): readonly [upos: string, features: string] {
    const { tags } = this.lexicon;
    const upos = this.#upos.items[argmax(uposScores)];
    let best = -1;
    tags.forEach(([own], tag) => {
      if (own === upos && (best < 0 || tagScores[tag] > tagScores[best])) best = tag;
    });
    return tags[best];
  }

  #rowsFor(form: string): WordRows {
    return this.#remembered.get(form, () => this.#rowsOf(form, this.#wordInputs.featuresOf(form)));
  }

  #rowsOf(form: string, { spelling, usage }: { spelling: string[]; usage: string[] }): WordRows {
    return {
      spelling: rowsOf(this.#inputs, spelling),
      usage: rowsOf(this.#inputs, usage),
      vector: this.#vectors?.rowOf(form),
    };
  }
}

function relationsOf(treebank: Treebank): string[] {
  const others = new Set(
    treebank.flatMap(({ words }) => words.filter(({ head }) => head > 0).map(({ relation }) => relation)),
  );
  others.delete("root");
  return ["root", ...others.size > 0 ? others : ["dep"]];
}

/** Words with one form and analysis share one result. */
function remembering<Result>(compute: (word: ParsedWord) => Result): (word: ParsedWord) => Result {
  const results = new Memo<Result>();
  return (word) =>
    results.get([word.form, word.lemma, word.upos, word.features].join("\t"), () => compute(word));
}
