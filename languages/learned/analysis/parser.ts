// From the forms of a sentence's words to their tags, lemmas and tree.
import * as v from "npm:valibot@1.6.0";
import type { Matrix } from "../../../blas/matrix.ts";
import { rowsOf } from "../../../nets/classifier.ts";
import { batchesOf } from "../../../nets/descent.ts";
import { rowRange } from "../../../nets/layers/rows.ts";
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
/** About so many words are read in one pass. */
const BATCH_WORDS = 700;

/** A form's input rows, and its lemma under each tag that it has had so far. */
interface Form extends WordRows {
  lemmas: Map<number, string>;
}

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

/** A parsed sentence, with what the network made of it. Its numbers last until the parser reads again. */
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
  readonly #tagsOfUpos: number[][];
  /** The first is the root's, and no other word has it. */
  readonly #relations: Vocabulary;
  readonly #vectors?: VectorTable;
  readonly #network: ParserNetwork;
  readonly #remembered = new Memo<Form>(MOST_REMEMBERED);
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
    this.#vectors = parts.vectors;
    const [inputs, examples] = parts.inputs("parser", (treebank, rowsFor) => {
      const tags = new Vocabulary(lexicon.tags.map((tag) => tag.join(" ")));
      const described = remembering((word) => this.#wordInputs.featuresOf(word.form, word));
      return treebank.map((sentence) => ({
        sentence,
        words: sentence.words.map((word, at): TrainingWord => {
          const { spelling, usage } = described(word);
          return {
            spelling: rowsFor(spelling),
            usage: rowsFor(usage),
            vector: this.#vectors?.rowOf(word.form),
            upos: this.#upos.indexOf(word.upos),
            tag: tags.indexOf(`${word.upos} ${word.features}`),
            parent: word.head === 0 ? at : word.head - 1,
            relation: word.head === 0 ? 0 : this.#relations.indexOf(word.relation),
          };
        }),
      }));
    });
    this.#inputs = inputs;
    this.#tagsOfUpos = this.#upos.items.map((upos) =>
      [...lexicon.tags.keys()].filter((tag) => lexicon.tags[tag][0] === upos)
    );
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
    parts.lesson({
      name: "parser",
      batch: 12,
      lengthOf: ({ words }) => words.length,
      rate,
      examples,
      loss: (tape, batch) =>
        this.#network.loss(
          tape,
          batch.map(({ words }) => words),
          sideLoss && ((states) => sideLoss(tape, states, batch.map(({ sentence }) => sentence))),
        ),
    });
  }

  /** The words of sentences with these forms, of which each must have one at least. */
  parse(sentences: readonly (readonly string[])[]): ParsedWord[][] {
    const batches = [...batchesOf(sentences, BATCH_WORDS, ({ length }) => length)];
    if (this.lexicon.hasPunctuation) {
      return batches.flatMap((batch) => this.read(batch).map(({ words }) => words));
    }
    // Where the treebank has no punctuation the network sees none, unless there is nothing else.
    const shown = (forms: readonly string[]) =>
      forms.every(isPunctuation) ? forms : forms.filter((form) => !isPunctuation(form));
    return batches.flatMap((batch) =>
      this.read(batch.map(shown)).map(({ words }, at) => withMarks(words, batch[at]))
    );
  }

  /** Parses all the forms of some sentences, of which each must have one at least. */
  read(sentences: readonly (readonly string[])[]): Reading[] {
    const tape = this.#tape.startPredicting();
    const { states, upos, tags, arcs } = this.#network.forward(
      tape,
      sentences.map((forms) => forms.map((form) => this.#rowsFor(form))),
    );
    const parents: number[] = [];
    for (const { value } of arcs) {
      const first = parents.length;
      for (let row = 0; row < value.rows; row++) logSoftmax(value.row(row));
      bestTree(value).forEach((parent, at) => parents.push(first + (parent < 0 ? at : parent)));
    }
    const relations = this.#network.relations.forward(tape, states, [...parents.keys()], parents).value;
    let end = 0;
    return sentences.map((forms, nth) => {
      const [first, ownArcs] = [(end += forms.length) - forms.length, arcs[nth].value];
      const words = forms.map((form, at) => {
        const [row, parent] = [first + at, parents[first + at] - first];
        const tag = this.#bestTag(upos.value, tags.value, row);
        const chances = logSoftmax(relations.row(row));
        const relation = parent === at ? 0 : 1 + argmax(chances.subarray(1));
        return {
          form,
          lemma: this.#lemmaOf(form, tag),
          upos: this.lexicon.tags[tag][0],
          features: this.lexicon.tags[tag][1],
          head: parent === at ? 0 : parent + 1,
          relation: this.#relations.items[relation],
          confidence: Math.exp(ownArcs.data[at * forms.length + parent] + chances[relation]),
        };
      });
      return { words, tape, states: rowRange(states, first, forms.length), arcs: ownArcs };
    });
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

  /** The likeliest tag of a row's likeliest part of speech. */
  #bestTag(upos: Matrix, { data, columns }: Matrix, row: number): number {
    const [tags, start] = [this.#tagsOfUpos[argmax(upos.row(row))], row * columns];
    return tags.reduce((best, tag) => data[start + tag] > data[start + best] ? tag : best);
  }

  #lemmaOf(form: string, tag: number): string {
    if (!this.lexicon.hasLemmas) return "";
    const { lemmas } = this.#rowsFor(form);
    if (!lemmas.has(tag)) {
      const [upos, features] = this.lexicon.tags[tag];
      lemmas.set(tag, this.#lemmatiser.respell({ from: form, upos, features })[0].text);
    }
    return lemmas.get(tag)!;
  }

  #rowsFor(form: string): Form {
    return this.#remembered.get(form, () => {
      const { spelling, usage } = this.#wordInputs.featuresOf(form);
      return {
        spelling: rowsOf(this.#inputs, spelling),
        usage: rowsOf(this.#inputs, usage),
        vector: this.#vectors?.rowOf(form),
        lemmas: new Map(),
      };
    });
  }
}

/** All the `forms` as words, where some that are punctuation were not `parsed`. Those hang on the root. */
function withMarks(parsed: ParsedWord[], forms: readonly string[]): ParsedWord[] {
  if (parsed.length === forms.length) return parsed;
  const places = [...forms.keys()].filter((at) => !isPunctuation(forms[at]));
  const head = places[parsed.findIndex(({ head }) => head === 0)] + 1;
  let next = 0;
  return forms.map((form) => {
    if (isPunctuation(form)) {
      return { form, lemma: form, upos: "PUNCT", features: "", head, relation: "punct", confidence: 1 };
    }
    const word = parsed[next++];
    return { ...word, head: word.head && places[word.head - 1] + 1 };
  });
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
