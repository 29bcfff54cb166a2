// How a combined translator chooses. Each path shares its votes among its translations, by their scores and by how well
// they read to the target language, and the translation that agrees most with all the votes wins.
import { Vocabulary } from "../../nets/vocabulary.ts";
import type { SentenceFluency } from "../learned/generation/fluency.ts";
import { scan } from "../plain/language/tokens.ts";
import { chancesOf, consensus } from "../plain/search/consensus.ts";

/** The weights of a new model, the same for every pair of languages. They were chosen on the Atis development set. */
export const VOTING = {
  /** The share of the votes that go through trees. */
  trees: 0.4,
  /** What each log probability counts: the plain translator's, the mapper's and the generator's. */
  plain: 1.5,
  mapper: 0.5,
  generator: 0.5,
  /** What fluency counts on each path. */
  plainFluency: 0.3,
  treeFluency: 0.2,
  /** What is added to fluency for each word, and for each that the treebank does not have. */
  word: 2,
  unknown: -1,
};

/** A number for each weight. */
export type Voting = typeof VOTING;

/** A translation by one path, with its weighted score. */
export interface Ballot {
  text: string;
  path: "plain" | "trees";
  score: number;
}

/** A ballot, with its share of all the votes and how far it agrees with them. Both go from 0 to 1. */
export type Counted<Own extends Ballot> = Own & { votes: number; agreement: number };

/** The ballots, the winner first. `fluencyOf` is the target language's, if that is a learned one. */
export function vote<Own extends Ballot>(
  ballots: readonly Own[],
  weights: Voting,
  fluencyOf?: (text: string) => SentenceFluency | undefined,
): Counted<Own>[] {
  const fluency = (text: string) => {
    const own = fluencyOf?.(text);
    return own ? own.logProbability + weights.word * own.words + weights.unknown * own.unknown : 0;
  };
  const paths = (["plain", "trees"] as const).map((path) => ballots.filter((ballot) => ballot.path === path));
  const trees = paths[1].length > 0 ? weights.trees : 0;
  const votes = paths.flatMap((own, isTrees) => {
    const weight = isTrees ? weights.treeFluency : weights.plainFluency;
    return chancesOf(own.map(({ text, score }) => score + weight * fluency(text)))
      .map((chance) => chance * (isTrees ? trees : 1 - trees));
  });
  const [all, words] = [paths.flat(), new Vocabulary()];
  const keys = all.map(({ text }) => scan(text).map(({ key }) => key));
  const agreements = consensus(
    keys.map((own) => ({ letters: own.join(""), words: own.map((key) => words.add(key)) })),
    votes,
  );
  // Between equals the plain path goes first, since its capitals and spaces are those of the pairs.
  return all.map((ballot, at) => ({ ...ballot, votes: votes[at], agreement: agreements[at] }))
    .sort((a, b) => b.agreement - a.agreement);
}
