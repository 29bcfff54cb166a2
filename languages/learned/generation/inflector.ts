// Gives words in order their forms. It goes from the last to the first, since a form often depends on the next one's
// sound, as "an" and "l'" do.
import { END } from "../../../nets/ngram_model.ts";
import type { Lexicon } from "../lexicon.ts";
import { Memo } from "../memo.ts";
import type { Parts, Treebank } from "../parts.ts";
import { type Respelled, Respeller, type Spelling } from "../respeller.ts";
import type { Fluency } from "./fluency.ts";
import { type Node, nodesOfSentence } from "./nodes.ts";
import type { Sequence } from "./orderer.ts";

/** Words with their forms. */
export interface Inflected extends Sequence {
  forms: string[];
}

/** How much the n-grams count beside the networks, and what each unknown form costs beyond them. */
const WEIGHT = { fluency: 0.3, unknown: -1 };
/** A word is tried in so many forms, if they are at least this likely. */
const FORMS = { most: 3, least: 0.002 };
/** The classifier learns from so many occurrences of one form with one analysis. */
const MOST_OCCURRENCES = 150;
/** A translator asks for many trees that are much alike, so the forms of so many words in context are remembered. */
const MOST_REMEMBERED = 10_000;

/** Inflects the words of a sentence. */
export class Inflector {
  readonly #respeller: Respeller;
  readonly #remembered = new Memo<Respelled[]>(MOST_REMEMBERED);

  constructor(parts: Parts, private readonly lexicon: Lexicon, private readonly fluency: Fluency) {
    this.#respeller = new Respeller(parts, lexicon.letters, {
      name: "inflector",
      known: lexicon.entries.map(({ form, lemma, ...rest }) => ({ ...rest, from: lemma || form, to: form })),
      examples: (sample) => this.#examples(sample),
    });
  }

  /** The best ways to inflect some orders of one tree, at most `width` of each. */
  inflect(orders: readonly Sequence[], width: number): Inflected[] {
    const { model } = this.fluency;
    const ownKeys = new Map(orders[0].nodes.map((node) => [node, JSON.stringify(this.#inContext(node))]));
    const formsOf = (node: Node, previous: Node | undefined, next = "") =>
      this.#remembered.get(
        `${previous?.key}\t${next}\t${ownKeys.get(node)}`,
        () =>
          this.#respeller.respell(this.#inContext(node, previous, next), FORMS.most)
            .filter(({ probability }, rank) => rank === 0 || probability >= FORMS.least),
      );
    return orders.flatMap(({ nodes, score }) => {
      let beam = [{ forms: [] as string[], score, context: model.start }];
      for (let at = nodes.length - 1; at >= 0; at--) {
        beam = beam.flatMap(({ forms, score, context }) =>
          formsOf(nodes[at], nodes[at - 1], forms[0]).map(({ text, probability }) => {
            const word = this.fluency.numberOf(text);
            const fluency = model.scoreAll(context, at === 0 ? [word, END] : [word]);
            const own = Math.log(probability) + WEIGHT.fluency * fluency + (word === 0 ? WEIGHT.unknown : 0);
            return { forms: [text, ...forms], score: score + own, context: model.after };
          })
        ).sort((a, b) => b.score - a.score).slice(0, width);
      }
      return beam.map(({ forms, score }) => ({ nodes, forms, score }));
    });
  }

  #inContext(node: Node, previous?: Node, nextForm = ""): Spelling {
    const { lemma, upos, features, relation, parent, children } = node;
    const next = this.lexicon.letters.key(nextForm);
    const context = [
      `relation ${relation}`,
      `previous ${previous?.key}`,
      `next ${next}`,
      `next starts ${next.slice(0, 1)}`,
      `next starts with ${next.slice(0, 2)}`,
      `parent ${parent?.key}`,
      // Words agree even where the treebank gives them no features.
      ...parent?.features.split("|").map((feature) => `parent has ${feature}`) ?? [],
      ...new Set(children.map(({ relation }) => `has ${relation}`)),
    ];
    return { from: lemma, upos, features, context };
  }

  *#examples(sample: Treebank): Generator<Spelling & { to: string }> {
    const counts = new Map<string, number>();
    for (const sentence of sample) {
      const nodes = nodesOfSentence(sentence, this.lexicon.letters);
      for (const [at, { form, lemma, upos, features }] of sentence.words.entries()) {
        const key = [form, lemma, upos, features].join("\t");
        const count = counts.set(key, (counts.get(key) ?? 0) + 1).get(key)!;
        if (count > MOST_OCCURRENCES) continue;
        yield { ...this.#inContext(nodes[at], nodes[at - 1], sentence.words[at + 1]?.form), to: form };
      }
    }
  }
}
