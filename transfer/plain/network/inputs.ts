// The input features of words: the word itself if it is common enough, and how it starts and ends.
import { Vocabulary } from "../../../nets/vocabulary.ts";
import { countEach } from "../../../text/counting.ts";
import { copyOf } from "../words.ts";

/** A feature that training shows less often than this has no weights. */
const LEAST_COUNT = 2;
/** Stands for every word without weights of its own. */
export const RARE = 0;
/** Stands for the end of the source sentence, and for the start of the target one. */
export const EDGE = 1;

function featuresOf(word: string): string[] {
  if (word === copyOf("word")) return [];
  const own = `=${word}`;
  if (/\d/.test(word)) return [own, `#${word.length}`];
  if (word.startsWith("<")) return [own];
  const features = [own, `${word.slice(0, 4)}-`];
  for (let letters = 3; letters > 0; letters--) {
    const ending = `-${word.slice(-letters)}`;
    if (!features.includes(ending, 1)) features.push(ending);
  }
  return features;
}

/** The features that have weights, given all the words of one side as they occur. */
export function learnInputs(words: readonly string[]): string[] {
  const counts = new Map<string, number>();
  for (const [word, count] of countEach(words)) {
    // A part counts once for each word that has it: one that only a single word has says nothing new.
    featuresOf(word).forEach((feature, at) =>
      counts.set(feature, (counts.get(feature) ?? 0) + (at === 0 ? count : 0.7))
    );
  }
  return [
    "rare",
    "edge",
    ...[...counts].filter(([, count]) => count >= LEAST_COUNT).map(([feature]) => feature).sort(),
  ];
}

/** Looks up the rows of a word's features. */
export class Inputs {
  readonly #features: Vocabulary;

  /** Takes what `learnInputs` gave. */
  constructor(readonly names: readonly string[]) {
    this.#features = new Vocabulary(names);
  }

  /** The rows of a word. The first is its own, or `RARE`. */
  rowsOf(word: string): number[] {
    const rows = [RARE];
    featuresOf(word).forEach((feature, at) => {
      const row = this.#features.indexOf(feature);
      if (row >= 0) rows[at > 0 ? rows.length : 0] = row;
    });
    return rows;
  }
}
