// What the network is told about each word: which word it is, how it is spelled, and the phrases that it is in.
import { Memo } from "../../languages/learned/memo.ts";
import type { Random } from "../../nets/random.ts";
import { Vocabulary } from "../../nets/vocabulary.ts";
import type { VectorTable } from "../../nets/word_vectors.ts";
import { wordKey } from "../../text/words.ts";
import { CLEAR, type Seal } from "../seal.ts";
import type { Inventory } from "./inventory.ts";
import type { Filler } from "./layout.ts";
import { Phrases } from "./phrases.ts";
import { ALWAYS_SHOWN, spelling } from "./spelling.ts";
import { countTags, describeTag, tagOf } from "./tags.ts";

/** The input that stands for every word without one of its own. */
const UNKNOWN_WORD = 0;

/** How often training hides an input, so that the network learns to do without it. */
const HIDDEN = { word: 0.05, spelling: 0.25, listed: 0.05, vector: 0.1 };
/** How often a whole filler is shown as if it were new: with neither its words nor any gazetteer feature. */
const SHOWN_AS_NEW = 0.08;
/** A word that occurs this often is hidden half the time on top of that, and a rarer one more. */
const RARE = 2;
/** Descriptions are remembered, but only so many, and only of short words. */
const REMEMBERED = { count: 50_000, length: 60 };

interface Description {
  key: string;
  /** Among the known words, or -1. */
  index: number;
  /** The input for its kind of entry, if it is one. */
  entry?: number;
  /** Its other inputs, once the network has had to read it. */
  features?: number[];
  /** Its row among the word vectors, or -1. */
  vector: number;
}

/** How training hides what the network would not know about a new sentence. */
export interface Masking {
  random: Random;
  /** How often each word occurs in the corpus, by its index. */
  wordCounts: Int32Array;
  /** The sentence's own fillers, which the memory of phrases must not give away. */
  fillers: readonly Filler[];
}

/** A name for each input, as `Inputs` numbers them. */
export function inputNames({ words, spellings, entries, roles }: Inventory): string[] {
  const kinds = [...new Set(entries.map(([, kind]) => `entry ${kind}`))];
  const listed = Array.from(
    { length: countTags(roles.length) },
    (_, tag) => `seen as ${describeTag(tag, roles)}`,
  );
  return ["unknown word", ...words, ...spellings, ...kinds, ...listed];
}

/**
 * Numbers the inputs: the unknown word, the known words, spelling features, kinds of entry, then a gazetteer feature
 * for each tag. A word's vector has no weights among these, and goes by a negative number: `~row`.
 */
export class Inputs {
  readonly words: Vocabulary;
  readonly size: number;
  readonly #spellings: Vocabulary;
  readonly #entries = new Map<string, number>();
  readonly #roles: Vocabulary;
  readonly #phrases: Phrases;
  readonly #firstListed: number;
  readonly #described = new Memo<Description>(REMEMBERED.count);

  constructor(
    { words, spellings, entries, roles, phrases }: Inventory,
    private readonly seal: Seal = CLEAR,
    private readonly vectors?: VectorTable,
  ) {
    this.words = new Vocabulary(words);
    this.#spellings = new Vocabulary(spellings);
    this.#roles = new Vocabulary(roles);
    this.#phrases = new Phrases(phrases, seal);
    const firstKind = 1 + words.length + spellings.length;
    const kinds = new Vocabulary();
    for (const [key, kind] of entries) this.#entries.set(key, firstKind + kinds.add(kind));
    this.#firstListed = firstKind + kinds.size;
    this.size = this.#firstListed + countTags(roles.length);
  }

  /** The active inputs of each word. */
  encode(words: readonly string[], masking?: Masking): number[][] {
    const described = words.map((word) => this.#describe(word));
    const random = masking?.random;
    const hides = (share: number) => random !== undefined && random.uniform() < share;
    const asNew = masking?.fillers.filter(() => hides(SHOWN_AS_NEW)) ?? [];
    const isNew = (from: number, to: number) =>
      asNew.length > 0 && asNew.some(({ start, end }) => start < to && from < end);
    const inputs = described.map((word, at) => {
      const { index, vector } = word;
      const isUnknown = index < 0 || isNew(at, at + 1) ||
        masking && hides(HIDDEN.word + RARE / (RARE + masking.wordCounts[index]));
      const shown = [isUnknown ? UNKNOWN_WORD : 1 + index];
      const features = word.features ??= this.#featuresOf(words[at], word.entry);
      for (let i = 0; i < features.length; i++) {
        if (i < ALWAYS_SHOWN || !hides(HIDDEN.spelling)) shown.push(features[i]);
      }
      if (vector >= 0 && !hides(HIDDEN.vector)) shown.push(~vector);
      return shown;
    });
    this.#phrases.find(described.map(({ key }) => key), (span, counts) => {
      if (isNew(span.start, span.end) || hides(HIDDEN.listed)) return;
      const own = masking?.fillers.find(({ start, end }) => start === span.start && end === span.end);
      const ownRole = own && this.#roles.indexOf(own.formerRole ?? own.role);
      for (const [role, count] of counts) {
        if (role === ownRole && count === 1) continue;
        for (let at = span.start; at < span.end; at++) {
          const listed = this.#firstListed + tagOf(role, at, span);
          if (!inputs[at].includes(listed)) inputs[at].push(listed);
        }
      }
    });
    return inputs;
  }

  /** Whether some words filled a role in training. */
  filled(words: readonly string[], role: string): boolean {
    let found = false;
    this.#phrases.find(words.map(wordKey), ({ start, end }, counts) => {
      found ||= end - start === words.length && counts.some(([own]) => this.#roles.items[own] === role);
    });
    return found;
  }

  /** Whether training had a word, in a sentence or as an entry. */
  knows(word: string): boolean {
    const { index, entry } = this.#describe(word);
    return index >= 0 || entry !== undefined;
  }

  #describe(word: string): Description {
    return word.length > REMEMBERED.length ? this.#lookUp(word) : this.#described.get(word, this.#lookUp);
  }

  readonly #lookUp = (word: string): Description => {
    const key = wordKey(word);
    const stored = this.seal.key(key);
    return {
      key,
      index: this.words.indexOf(stored),
      entry: this.#entries.get(stored),
      features: undefined,
      vector: this.vectors?.rowOf(key) ?? -1,
    };
  };

  #featuresOf(word: string, entry?: number): number[] {
    const features = spelling(word).map((name) => this.#spellings.indexOf(this.seal.key(name)))
      .filter((index) => index >= 0).map((index) => 1 + this.words.size + index);
    return entry === undefined ? features : [...features, entry];
  }
}
