// What the network is told about each word: which word it is, how it is spelled, and the phrases that it is in.
import type { Random } from "../../nets/random.ts";
import { Vocabulary } from "../../nets/vocabulary.ts";
import { wordKey } from "../words.ts";
import type { Inventory } from "./inventory.ts";
import type { Filler } from "./layout.ts";
import { phraseCue, Phrases, PLACES_IN_PHRASE } from "./phrases.ts";
import { T } from "./tune.ts";

/** The input that stands for every word without one of its own. */
const UNKNOWN_WORD = 0;

/** How training hides what the network would not know about a new sentence. */
export interface Masking {
  random: Random;
  /** How often each word occurs in the corpus, by its index. */
  wordCounts: Int32Array;
  /** The sentence's own fillers, which the memory of phrases must not give away. */
  fillers: readonly Filler[];
}

/** The names of the features that a word has by its spelling. */
export function spelling(word: string): string[] {
  const key = wordKey(word);
  const shape = key.slice(0, 30).replace(/\p{L}[\p{L}\p{M}]*/gu, "a").replace(/\p{N}/gu, "0");
  const features = [`shape ${shape}`, `length ${Math.min(key.length, 10)}`];
  for (const length of [2, 3, 4]) if (key.length > length) features.push(`end ${key.slice(-length)}`);
  if (key.length > 3) features.push(`start ${key.slice(0, 3)}`);
  if (/^\p{Lu}/u.test(word)) features.push("capital");
  if (/.\p{Lu}/u.test(word)) features.push("inner capital");
  return features;
}

/** Numbers the inputs: the unknown word, the known words, spelling features, kinds of entry, then cues. */
export class Inputs {
  readonly words: Vocabulary;
  readonly size: number;
  readonly #spellings: Vocabulary;
  readonly #entries = new Map<string, number>();
  readonly #roles: Vocabulary;
  readonly #phrases: Phrases;
  readonly #firstCue: number;
  /** Only words of the training corpus are kept, so that a stream of new ones cannot fill the memory. */
  readonly #described = new Map<string, { key: string; index: number; features: number[] }>();

  constructor({ words, spellings, entries, roles, phrases }: Inventory) {
    this.words = new Vocabulary(words);
    this.#spellings = new Vocabulary(spellings);
    this.#roles = new Vocabulary(roles);
    this.#phrases = new Phrases(phrases);
    const firstKind = 1 + words.length + spellings.length;
    const kinds = new Vocabulary();
    for (const [word, kind] of entries) this.#entries.set(wordKey(word), firstKind + kinds.add(kind));
    this.#firstCue = firstKind + kinds.size;
    this.size = this.#firstCue + roles.length * PLACES_IN_PHRASE;
  }

  /** The active inputs of each word. */
  encode(words: readonly string[], masking?: Masking): number[][] {
    const described = words.map((word) => this.#describe(word));
    const inputs = described.map(({ index, features }) => {
      const count = masking?.wordCounts[index] ?? 0;
      const hidden = masking && masking.random.uniform() < T.baseDrop + T.wordDrop / (T.wordDrop + count);
      return [
        hidden || index < 0 ? UNKNOWN_WORD : 1 + index,
        ...masking && T.affixDrop
          ? features.filter((_, i) => i < 2 || masking.random.uniform() > T.affixDrop)
          : features,
      ];
    });
    if (T.cues) {
      this.#phrases.find(described.map(({ key }) => key), (start, end, counts) => {
        if (masking && masking.random.uniform() < T.cueDrop) return;
        const own = masking?.fillers.find((filler) => filler.start === start && filler.end === end);
        const ownRole = own && this.#roles.indexOf(own.formerRole ?? own.role);
        for (const [role, count] of counts) {
          if (role === ownRole && count === 1) continue;
          for (let at = start; at < end; at++) {
            const cue = this.#firstCue + phraseCue(role, at, start, end);
            if (!inputs[at].includes(cue)) inputs[at].push(cue);
          }
        }
      });
    }
    return inputs;
  }

  #describe(word: string): { key: string; index: number; features: number[] } {
    let description = this.#described.get(word);
    if (description) return description;
    const key = wordKey(word);
    const features = spelling(word).map((name) => this.#spellings.indexOf(name)).filter((index) => index >= 0)
      .map((index) => 1 + this.words.size + index);
    if (this.#entries.has(key)) features.push(this.#entries.get(key)!);
    description = { key, index: this.words.indexOf(key), features };
    if (description.index >= 0) this.#described.set(word, description);
    return description;
  }
}
