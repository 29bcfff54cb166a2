// Which words of a tree are predicates, and in which sense. In training a word's own occurrence is left out of what the
// corpus says of its lemma, so that the network learns how far to trust that with rare words and with new ones.
import * as v from "npm:valibot@1.6.0";
import { append } from "../../grammar/collections.ts";
import type { Lexicon } from "../../languages/learned/lexicon.ts";
import type { Index, Parts, Question, Treebank } from "../../languages/learned/parts.ts";
import type { Classifier } from "../../nets/classifier.ts";
import { argmax } from "../../nets/layers/softmax.ts";
import { Vocabulary } from "../../nets/vocabulary.ts";
import { commonest, countEach } from "../../text/counting.ts";
import { labelledTrees } from "./proposition.ts";
import type { TreeView } from "./tree_view.ts";

/** How often a lemma, as a part of speech, had a sense. */
const Uses = v.array(v.tuple([v.string(), v.string(), v.string(), v.number()]));
const Count = v.pipe(v.number(), v.integer(), v.minValue(1));
const NO_OR_YES = [0, 1];
/** Words that start with the same so many letters may be of one family, as "decide" and "decision" are. */
const STEM_LETTERS = 4;

/** A sense without its number: `send` for `send.01`. */
export function rootOf(sense: string): string {
  return sense.replace(/\.[^.]*$/, "");
}

/** Finds predicates and their senses. */
export class Senses {
  /** How often a word was a predicate, and how often it came at all, under each of its `keysOf`. */
  readonly #counts: Index<[predicates: number, words: number]>;
  /** The senses of each lemma. Those of a lemma with several are classes of the chooser of senses. */
  readonly #senses: Index<{ names: string[]; classes: number[] }>;
  /** What follows the lemma in the sense of a new word. */
  readonly #usualEnding: string;
  readonly #isPredicate: Classifier;
  readonly #sense: Classifier;

  constructor(parts: Parts, { entries, letters }: Lexicon, viewOf: (tree: Treebank[number]) => TreeView) {
    const uses = parts.table("senses.uses", Uses, (treebank) => countUses(treebank, viewOf));
    const counts = new Map<string, [number, number]>();
    const tally = (sort: 0 | 1, lemma: string, upos: string, count: number) => {
      for (const key of keysOf(lemma, upos)) {
        (counts.get(key) ?? counts.set(key, [0, 0]).get(key)!)[sort] += count;
      }
    };
    for (const { lemma, form, upos, count } of entries) tally(1, letters.key(lemma || form), upos, count);
    const names = new Map<string, string[]>();
    for (const [lemma, upos, sense, count] of uses) {
      tally(0, lemma, upos, count);
      if (!names.get(lemma)?.includes(sense)) append(names, lemma, sense);
    }
    const rivals = new Vocabulary([...names.values()].filter(({ length }) => length > 1).flat());
    const senses = [...names].map(([lemma, names]) =>
      [lemma, { names, classes: names.map((name) => rivals.indexOf(name)) }] as const
    );
    this.#counts = parts.index("senses.counts", counts);
    this.#senses = parts.index("senses.names", new Map(senses));
    this.#usualEnding = parts.table(
      "senses.ending",
      v.string(),
      () => commonest(uses.map(([, , sense]) => sense.slice(rootOf(sense).length))) ?? "",
    );
    const classes = parts.table("senses.classes", Count, () => Math.max(1, rivals.size));
    this.#isPredicate = parts.classifier(
      "predicates",
      { hidden: 32, classes: 2, passes: 4 },
      (sample) => this.#predicateQuestions(sample, viewOf),
    );
    this.#sense = parts.classifier(
      "senses",
      { hidden: 32, classes, passes: 10 },
      (sample) => this.#senseQuestions(sample, viewOf),
    );
  }

  /** The probability that a word is a predicate. */
  predicate(tree: TreeView, at: number): number {
    return this.#isPredicate.probabilities(this.#predicateFeatures(tree, at), NO_OR_YES)[1];
  }

  /** The likeliest sense of a predicate, among those that its lemma had. */
  sense(tree: TreeView, at: number): string {
    const { names, classes } = this.#senses.get(tree.lemmas[at]) ?? {};
    if (!names || !classes) return tree.lemmas[at].replaceAll(" ", "_") + this.#usualEnding;
    return names[names.length > 1 ? argmax(this.#sense.probabilities(featuresOf(tree, at), classes)) : 0];
  }

  /** `own` says whether it is a predicate, if this is one of the corpus's own words. */
  #predicateFeatures(tree: TreeView, at: number, own?: boolean): string[] {
    const { upos } = tree.words[at];
    const habits = keysOf(tree.lemmas[at], upos).map((key, sort) => {
      const [predicates, words] = this.#counts.get(key) ?? [0, 0];
      const yes = predicates - +(own === true);
      const no = words - +(own !== undefined) - yes;
      const [some, others] = [yes, no].map((count) =>
        Math.min(3, Math.ceil(Math.log2(1 + Math.max(0, count))))
      );
      return [
        `${sort} ${upos} was ${some} and was not ${others}`,
        `${sort} was ${some > 0} and was not ${others > 0}`,
      ];
    });
    return [...featuresOf(tree, at), ...habits.flat()];
  }

  *#predicateQuestions(sample: Treebank, viewOf: (tree: Treebank[number]) => TreeView): Generator<Question> {
    for (const tree of labelledTrees(sample)) {
      const predicates = new Set(tree.propositions.map(({ at }) => at));
      for (const at of tree.words.keys()) {
        const own = predicates.has(at);
        yield { features: this.#predicateFeatures(viewOf(tree), at, own), options: NO_OR_YES, answer: +own };
      }
    }
  }

  *#senseQuestions(sample: Treebank, viewOf: (tree: Treebank[number]) => TreeView): Generator<Question> {
    for (const tree of labelledTrees(sample)) {
      for (const { at, sense } of tree.propositions) {
        const { names, classes: options } = this.#senses.get(viewOf(tree).lemmas[at])!;
        if (options.length < 2) continue;
        yield { features: featuresOf(viewOf(tree), at), options, answer: options[names.indexOf(sense)] };
      }
    }
  }
}

function keysOf(lemma: string, upos: string): string[] {
  return [`${lemma}\t${upos}`, `${lemma}\t`, `${lemma.slice(0, STEM_LETTERS)}\t\t`];
}

function featuresOf({ words, forms, lemmas, dependents }: TreeView, at: number): string[] {
  const { upos, features, relation } = words[at];
  return [
    `lemma ${lemmas[at]}`,
    `lemma ${lemmas[at]} as ${relation}`,
    `is ${upos}`,
    `is ${upos} ${features}`,
    `is ${upos} as ${relation}`,
    ...[2, 3, 4].map((length) => `${upos} ends ${lemmas[at].slice(-length)}`),
    `before ${forms[at + 1]}`,
    ...dependents[at].flatMap((one) => [
      `${upos} has ${words[one].relation}`,
      `has ${words[one].relation} ${lemmas[one]}`,
      ...dependents[one][0] < one
        ? [`has ${words[one].relation} opened by ${lemmas[dependents[one][0]]}`]
        : [],
    ]),
  ];
}

/** Sorted, so that the table says nothing of the corpus's order. */
function countUses(
  treebank: Treebank,
  viewOf: (tree: Treebank[number]) => TreeView,
): v.InferOutput<typeof Uses> {
  const uses = labelledTrees(treebank).flatMap((tree) =>
    tree.propositions.map(({ at, sense }) => [viewOf(tree).lemmas[at], tree.words[at].upos, sense].join("\t"))
  );
  return [...countEach(uses.sort())].map((
    [use, count],
  ) => [...use.split("\t") as [string, string, string], count]);
}
