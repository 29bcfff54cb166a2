// How a combined translator chooses. Each path shares its votes among its translations, by their scores and by how well
// they read to the target language, and the translation that agrees most with all the votes wins.
import { Vocabulary } from "../../nets/vocabulary.ts";
import type { SentenceFluency } from "../../languages/learned/generation/fluency.ts";
import type { Scanner } from "../../languages/plain/tokens.ts";
import { chancesOf, consensus } from "../plain/search/consensus.ts";
import type { Voting } from "./weights.ts";

/** The ways in which a sentence is translated. */
const PATHS = ["plain", "trees", "reworded"] as const;

/** A translation by one path, with its weighted score. */
export interface Ballot {
  text: string;
  path: typeof PATHS[number];
  score: number;
}

/** A ballot, with its share of all the votes and how far it agrees with them. Both go from 0 to 1. */
export type Counted<Own extends Ballot> = Own & { votes: number; agreement: number };

/** The ballots, the winner first. `fluencyOf` is the target language's, if that is a learned one. */
export function vote<Own extends Ballot>(
  ballots: readonly Own[],
  weights: Voting,
  scanner: Scanner,
  fluencyOf?: (text: string) => SentenceFluency,
): Counted<Own>[] {
  const fluencies = new Map([...new Set(ballots.map(({ text }) => text))].map((text) => {
    const own = fluencyOf?.(text);
    return [text, own ? own.logProbability + weights.word * own.words : 0];
  }));
  const paths = PATHS.map((path) => ballots.filter((ballot) => ballot.path === path)).filter(({ length }) =>
    length
  );
  const total = paths.reduce((sum, [{ path }]) => sum + weights[path], 0);
  const votes = paths.flatMap((own) => {
    const [{ path }] = own;
    const weight = path === "trees" ? 0 : weights.fluency;
    return chancesOf(own.map(({ text, score }) => score + weight * fluencies.get(text)!))
      .map((chance) => chance * weights[path] / total);
  });
  const [all, words] = [paths.flat(), new Vocabulary()];
  const keys = all.map(({ text }) => scanner.scan(text).map(({ key }) => key));
  const agreements = consensus(
    keys.map((own) => ({ letters: own.join(""), words: own.map((key) => words.add(key)) })),
    votes,
  );
  const merit = ({ text, agreement }: Counted<Own>) =>
    agreement + weights.finalFluency * fluencies.get(text)!;
  // Between equals the plain path goes first, since its capitals and spaces are those of the pairs.
  return all.map((ballot, at) => ({ ...ballot, votes: votes[at], agreement: agreements[at] }))
    .sort((a, b) => merit(b) - merit(a));
}
