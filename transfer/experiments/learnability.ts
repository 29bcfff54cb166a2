// Section 5, Learnability: clusters of the feature layer's patterns for words, scored against German gender
// and against transitivity.
import { clusterVectors, cutDendrogram, type Dendrogram } from "../../nets/clustering.ts";
import { percent } from "../../nets/statistics.ts";
import { commonest } from "../../text/counting.ts";
import type { FStructure, StructurePair } from "../../languages/fstructure.ts";
import type { Mapper } from "../mapper.ts";
import { translationsOf } from "./translations.ts";

/** A source word, its usual translation, and the class that this puts it in. */
export interface LabelledWord {
  word: string;
  translation: string;
  /** Whether that is really the translation of a word that it governs, as in "want to cancel". */
  isBorrowed: boolean;
  label: string;
}

/** Words clustered by Ward's method, and cut into as many clusters as there are labels. */
export interface Clustering {
  dendrogram: Dendrogram;
  /** Each word's cluster, from 0. */
  clusters: number[];
  /** The words that have their cluster's commonest label, in percent. */
  purity: number;
  /** The adjusted Rand index of clusters and labels: 0 by chance, 1 if they are the same. */
  agreement: number;
}

/** The nouns whose translation has a determiner somewhere in the pairs, labelled with its gender. */
export function nounsByGender(pairs: readonly StructurePair[]): LabelledWord[] {
  return labelled(pairs, ({ category, features, children }) => {
    const isDetermined = category === "NP" && children.some((child) => child.category === "DP");
    return isDetermined ? features.get("gender") : undefined;
  });
}

/**
 * The verbs, labelled by whether their translation mostly has an accusative object. A reflexive pronoun counts as one,
 * as it does for "anmelden" in the paper. A dative or prepositional object does not.
 */
export function verbsByTransitivity(pairs: readonly StructurePair[]): LabelledWord[] {
  return labelled(pairs, ({ category, features, children }) => {
    if (category !== "VP" || features.get("voice") === "passive") return undefined;
    return features.has("reflexive") || children.some(isAccusativeObject) ? "transitive" : "intransitive";
  });
}

/** An object with a governed preposition (`pform`) has its case from that, and not from the verb. */
function isAccusativeObject({ role, features }: FStructure): boolean {
  return role === "obj" && features.get("case") === "acc" && !features.has("pform");
}

function governsVerb({ children }: FStructure): boolean {
  return children.some(({ role, category }) => role === "xcomp" && category === "VP");
}

/** Gives each word the commonest label of its commonest translation within its own category. */
function labelled(
  pairs: readonly StructurePair[],
  labelOf: (target: FStructure) => string | undefined,
): LabelledWord[] {
  return [...translationsOf(pairs)].flatMap(([word, uses]) => {
    const targets = uses.filter(({ source, target }) => source.category === target.category)
      .map(({ target }) => target);
    const translation = commonest(targets.map(({ head }) => head));
    const usual = targets.filter(({ head }) => head === translation);
    const label = commonest(usual.flatMap((target) => labelOf(target) ?? []));
    const isBorrowed = uses.filter(({ target }) => target.head === translation).every(({ source, target }) =>
      governsVerb(source) && !governsVerb(target) && target.children.length > 0
    );
    return translation === undefined || label === undefined ? [] : [{ word, translation, isBorrowed, label }];
  });
}

/** Clusters the patterns that the network of `category` has for the words. */
export function clusterWords(mapper: Mapper, category: string, words: readonly LabelledWord[]): Clustering {
  const dendrogram = clusterVectors(words.map(({ word }) => mapper.wordVector(word, category)!));
  const labels = words.map(({ label }) => label);
  const groups = cutDendrogram(dendrogram, new Set(labels).size);
  const clusters = words.map((_, word) => groups.findIndex((group) => group.includes(word)));
  const usual = groups.map((group) => commonest(group.map((word) => labels[word])));
  return {
    dendrogram,
    clusters,
    purity: percent(labels.filter((label, word) => label === usual[clusters[word]]).length, words.length),
    agreement: adjustedRandIndex(clusters, labels),
  };
}

/** Hubert and Arabie's index: the pairs of items that two partitions both join, corrected for chance. */
export function adjustedRandIndex(first: readonly unknown[], second: readonly unknown[]): number {
  let [pairs, inFirst, inSecond, inBoth] = [0, 0, 0, 0];
  for (let i = 0; i < first.length; i++) {
    for (let j = 0; j < i; j++, pairs++) {
      inFirst += Number(first[i] === first[j]);
      inSecond += Number(second[i] === second[j]);
      inBoth += Number(first[i] === first[j] && second[i] === second[j]);
    }
  }
  const expected = inFirst * inSecond / pairs;
  return (inBoth - expected) / ((inFirst + inSecond) / 2 - expected) || 0;
}
