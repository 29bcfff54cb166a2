// What a plain translator has counted, as tensors of one row. Counting numbers everything as it first comes, which
// would spell out the training pairs, so words are sorted, and phrases and n-grams are hashed.
import { Matrix } from "../../blas/matrix.ts";
import { isTrie, type StoredTrie } from "../../nets/hashed_trie.ts";
import { NgramModel, storeNgrams } from "../../nets/ngram_model.ts";
import { PairCounts } from "../../nets/pair_index.ts";
import { newPlaces, sortedOrder } from "../../nets/reordering.ts";
import { damagedModel, type StoredModel, storedTensor } from "../../nets/stored_model.ts";
import { Vocabulary } from "../../nets/vocabulary.ts";
import { Lexicon, TRANSLATIONS } from "./lexicon.ts";
import { bondsOf } from "./bonds.ts";
import { LABELS, NearMatches, storeMatches } from "./near_matches.ts";
import { formOdds, storeForms } from "./plural_forms.ts";
import { PhraseTable, storePhrases } from "./phrase_table.ts";
import { type AlignedPair, LONGEST_PHRASE, type Tables } from "./tables.ts";
import { FIRST_WORDS, type Sides } from "./words.ts";

/** The vocabularies, and the tensors that use their numbers. */
export interface StoredTables {
  words: Sides<string[]>;
  tensors: Map<string, Matrix>;
}

/** The tables that translating looks things up in. */
export interface RestoredTables {
  lexicon: Lexicon;
  phrases: PhraseTable;
  /** The n-gram model of the target words. */
  fluency: NgramModel;
  matches: NearMatches;
  /** The source and target words that always come together. */
  bonds: Sides<Int32Array>;
  /** The log of how much likelier a target word is in a plural form than in any. */
  formOdds(form: number, word: number): number;
}

/** The stored form of tables that were counted in some `pairs`, with these `words`. */
export function storeTables(
  words: Sides<readonly string[]>,
  tables: Tables,
  pairs: readonly AlignedPair[],
): StoredTables {
  const [source, target] = [words.source, words.target].map((own) => sortedOrder(own, FIRST_WORDS.length));
  const numbers = { source: newPlaces(source), target: newPlaces(target) };
  const wordPairs = (table: PairCounts, rankOf: (place: number) => number) => {
    const pairsOf = table.rows(source.length);
    const targetOf = (pair: number) => numbers.target[table.seconds[pair]];
    const pairs = source.flatMap((word) =>
      Array.from(pairsOf(word), (pair, place) => ({ pair, rank: rankOf(place) }))
        .sort((a, b) => a.rank - b.rank || targetOf(a.pair) - targetOf(b.pair)).map(({ pair }) => pair)
    );
    return {
      firsts: pairs.map((pair) => numbers.source[table.firsts[pair]]),
      seconds: pairs.map(targetOf),
      counts: pairs.map((pair) => table.counts[pair]),
    };
  };
  const { sources, translations } = storePhrases(tables, numbers);
  const renumbered = pairs.map(({ source, target, form }) => (
    {
      source: source.map((word) => numbers.source[word]),
      target: target.map((word) => numbers.target[word]),
      form,
    }
  ));
  const parts = {
    matches: storeMatches(renumbered, Math.max(source.length, target.length)),
    bonds: bondsOf(renumbered, (from, to) => tables.links.countOf(source[from], target[to])),
    plurals: storeForms(renumbered),
    links: wordPairs(tables.links, () => 0),
    origins: wordPairs(tables.origins, bandOf),
    sourcePhrases: sources,
    phrases: translations,
    targetGrams: storeNgrams(tables.targetGrams, (word) => numbers.target[word]),
  };
  const tensors = new Map<string, Matrix>();
  for (const [name, columns] of Object.entries(parts)) {
    for (const [column, row] of Object.entries<number[]>({ ...columns })) {
      tensors.set(`${name}.${column}`, new Matrix(1, row.length, new Float32Array(row)));
    }
  }
  return {
    words: {
      source: source.map((word) => words.source[word]),
      target: target.map((word) => words.target[word]),
    },
    tensors,
  };
}

/** Of equally common translations the earlier goes first. That is kept only as far as it decides which ones are used. */
function bandOf(place: number): number {
  const { loose, rivals, counted } = TRANSLATIONS;
  return place < loose ? place : place < rivals ? loose : place < counted ? rivals : counted;
}

/** Reads what `storeTables` gave. Throws a `ModelError` if it is damaged. */
export function restoreTables(stored: StoredModel, words: Sides<string[]>): RestoredTables {
  const vocabularies = { source: new Vocabulary(words.source), target: new Vocabulary(words.target) };
  const sizeOf = (name: string) => stored.tensors.get(name)?.columns ?? 0;
  const column = (name: string, size: number, limit = 2 ** 31) => {
    const { data } = storedTensor(stored, name, 1, size);
    const numbers = new Int32Array(data);
    for (let at = 0; at < size; at++) {
      if (numbers[at] === data[at] && numbers[at] >= 0 && numbers[at] < limit) continue;
      throw damagedModel(stored, `tensor "${name}" has a number out of range`);
    }
    return numbers;
  };
  const wordPairs = (name: string) => {
    const size = sizeOf(`${name}.counts`);
    return new PairCounts(
      column(`${name}.firsts`, size, vocabularies.source.size),
      column(`${name}.seconds`, size, vocabularies.target.size),
      column(`${name}.counts`, size),
    );
  };
  const trie = (name: string): StoredTrie<Int32Array> => {
    const [fanouts, hashes, counts] = ["fanouts", "hashes", "counts"].map((part) =>
      column(`${name}.${part}`, sizeOf(`${name}.counts`))
    );
    if (isTrie({ fanouts, hashes, counts })) return { fanouts, hashes, counts };
    throw damagedModel(stored, `tensor "${name}.fanouts" has a number out of range`);
  };
  const sumOf = (numbers: Int32Array) => numbers.reduce((sum, number) => sum + number, 0);
  const sources = trie("sourcePhrases");
  const sizes = column("phrases.sizes", sources.counts.length);
  const [counts, targetCounts, origins] = ["counts", "targetCounts", "origins"].map((part) =>
    column(`phrases.${part}`, sumOf(sizes))
  );
  const lengths = column("phrases.lengths", counts.length, LONGEST_PHRASE.target + 1);
  const sealed = column("phrases.words", sumOf(lengths), vocabularies.target.size);
  const translations = { sizes, counts, targetCounts, origins, lengths, words: sealed };
  const lexicon = new Lexicon(vocabularies, { links: wordPairs("links"), origins: wordPairs("origins") });
  const limit = Math.max(vocabularies.source.size, vocabularies.target.size);
  const [labels, keys] = ["labels", "keys"].map((part) =>
    column(`matches.${part}`, sizeOf("matches.labels"), LABELS)
  );
  const [names, sourceLengths, targetLengths] = ["names", "sourceLengths", "targetLengths"].map((part) =>
    column(`matches.${part}`, sizeOf("matches.names"), LABELS)
  );
  const matched = column("matches.words", sumOf(sourceLengths) + sumOf(targetLengths), limit);
  const [forms, formWords, formCounts] = ["forms", "words", "counts"].map((part) =>
    column(`plurals.${part}`, sizeOf("plurals.counts"))
  );
  const rarities = new Float64Array(limit).map((_, word) =>
    1 + Math.log(1 + names.length / (1 + (lexicon.linked.source[word] ?? 0)))
  );
  return {
    lexicon,
    bonds: {
      source: column("bonds.source", sizeOf("bonds.source"), vocabularies.source.size),
      target: column("bonds.target", sizeOf("bonds.source"), vocabularies.target.size),
    },
    matches: new NearMatches(
      { labels, keys, names, sourceLengths, targetLengths, words: matched },
      limit,
      (word) => rarities[word],
    ),
    formOdds: formOdds({ forms, words: formWords, counts: formCounts }),
    phrases: new PhraseTable(sources, translations, vocabularies.target.size),
    fluency: new NgramModel(trie("targetGrams")),
  };
}
