// Section 5, Scalability: a trained mapper learns new words, by the paper's 2% of the lexicon or by more.
import type { Random } from "../../nets/random.ts";
import { percent } from "../../nets/statistics.ts";
import { commonest } from "../../text/counting.ts";
import type { StructurePair } from "../../languages/fstructure.ts";
import type { Mapper, MapperFamily } from "../mapper.ts";
import { scoreMapper } from "../scoring.ts";
import { type TimedTraining, trainTimed } from "./timed_training.ts";
import { headsOf, translationsOf } from "./translations.ts";

/** Where a new word lies, seen from an old word with the same translation. */
export interface SynonymRank {
  word: string;
  synonym: string;
  /** The synonym's place among the old words of its category, nearest first, once the word has been learned. */
  rank: number;
  /** The same before any training on the new pairs. */
  rankBefore: number;
  /** How many old words there are of that category. */
  of: number;
}

/** One extension. Accuracies are exact structures in percent. */
export interface Extension {
  newWords: number;
  /** The new source words in percent of the old ones. */
  growth: number;
  newPairs: number;
  oldPairs: number;
  newBefore: number;
  newAfter: number;
  oldBefore: number;
  oldAfter: number;
  seconds: number;
  /** The time that training from nothing took, on the old pairs alone. */
  secondsFromNothing: number;
  synonyms: SynonymRank[];
}

/** Extends `base`, which was trained on `known`, with `added`. */
export function testExtension(
  family: MapperFamily,
  base: TimedTraining,
  known: readonly StructurePair[],
  added: readonly StructurePair[],
): Extension {
  const stored = base.learner.store();
  const extended = trainTimed(() => family.extend(stored, known, added, {}));
  const [before, after] = [base, extended].map(({ learner }) => learner.mapper());
  const untaught = family.extend(stored, known, added, {}).mapper();
  const oldWords = headsOf(known, "source");
  const newWords = headsOf([...known, ...added], "source").size - oldWords.size;
  return {
    newWords,
    growth: percent(newWords, oldWords.size),
    newPairs: added.length,
    oldPairs: known.length,
    newBefore: scoreMapper(before, added).exact,
    newAfter: scoreMapper(after, added).exact,
    oldBefore: scoreMapper(before, known).exact,
    oldAfter: scoreMapper(after, known).exact,
    seconds: extended.seconds,
    secondsFromNothing: base.seconds,
    synonyms: rankSynonyms(untaught, after, oldWords, [...known, ...added]),
  };
}

/** The authors hoped that a new word would get a pattern like that of its synonyms. */
function rankSynonyms(
  before: Mapper,
  after: Mapper,
  oldWords: Set<string>,
  pairs: readonly StructurePair[],
): SynonymRank[] {
  const entries = [...translationsOf(pairs)].map(([word, uses]) => ({
    word,
    translation: commonest(uses.map(({ target }) => target.head))!,
    category: commonest(uses.map(({ target }) => target.category))!,
  }));
  const old = entries.filter(({ word }) => oldWords.has(word));
  return entries.filter(({ word }) => !oldWords.has(word)).flatMap(({ word, translation, category }) => {
    const peers = old.filter((entry) => entry.category === category);
    const synonym = peers.find((entry) => entry.translation === translation)?.word;
    if (synonym === undefined) return [];
    const rankIn = (mapper: Mapper) => {
      const own = mapper.wordVector(word, category)!;
      const nearness = (other: string) => cosine(own, mapper.wordVector(other, category)!);
      return 1 + peers.filter((peer) => nearness(peer.word) > nearness(synonym)).length;
    };
    return [{ word, synonym, rank: rankIn(after), rankBefore: rankIn(before), of: peers.length }];
  });
}

function cosine(a: Float32Array, b: Float32Array): number {
  return a.reduce((sum, value, i) => sum + value * b[i], 0) / (Math.hypot(...a) * Math.hypot(...b));
}

/** A word that more pairs than this have is not chosen for holding out, or too few pairs would be left. */
const RARE = 3;

/**
 * Divides pairs so that `added` brings at least `growth` percent more source words than `known` has. Rare
 * words are held out in a random order, each with all the pairs that have it.
 */
export function holdWordsOut<Pair extends StructurePair>(
  pairs: readonly Pair[],
  growth: number,
  random: Random,
): { known: Pair[]; added: Pair[] } {
  const words = new Map(pairs.map((pair) => [pair, headsOf([pair], "source")]));
  const lexicon = [...headsOf(pairs, "source")];
  let known = [...pairs];
  for (const word of random.shuffle([...lexicon])) {
    const others = known.filter((pair) => !words.get(pair)!.has(word));
    if (known.length - others.length > RARE) continue;
    known = others;
    const left = headsOf(known, "source").size;
    if (percent(lexicon.length - left, left) >= growth) break;
  }
  return { known, added: pairs.filter((pair) => !known.includes(pair)) };
}
