// The user's lookup lists, regular expressions and synonyms at work. Where one matches, the roles that it stands for get
// a head start, and a list that can be trusted gives its entity whatever the network makes of the words.
import * as v from "npm:valibot@1.6.0";
import type { Matrix } from "../../blas/matrix.ts";
import { Pattern } from "../../text/patterns.ts";
import { touchesUnspaced } from "../../text/segments.ts";
import { wordKey } from "../../text/words.ts";
import type { Offsets, Span, TypedText } from "../frame.ts";
import { hashOf } from "../intents/ngrams.ts";
import { mended } from "../intents/slips.ts";
import { CLEAR, type Seal } from "../seal.ts";
import { asTyped, offsetsOf, placeOf } from "../typed_text.ts";
import { Phrases } from "./phrases.ts";
import { roleOf, tagOf } from "./tags.ts";

/** What each word of a match adds to its tag's score, if every match in training was a filler. */
const HEAD_START = { usual: 10, other: 6 };
/** A name of so many letters is found with a slip too. Shorter ones are often a letter apart: Iceland and Ireland. */
export const LONG_NAME = 8;
const SHORTEST_MENDED = 3;

/** The lists in a model file. */
export const ListsSchema = v.array(v.object({
  /** That of its name, by which the direct path knows it. */
  hash: v.number(),
  /** Word keys, as the model's seal has them. */
  phrases: v.array(v.string()),
  patterns: v.array(v.string()),
  /** The hashes of the words of its long names, sorted, and their letters. */
  longWords: v.array(v.number()),
  letters: v.string(),
  /** The roles that its matches fill, and the share of them that fill one. */
  roles: v.array(v.pipe(v.number(), v.integer(), v.minValue(0))),
  precision: v.pipe(v.number(), v.minValue(0), v.maxValue(1)),
  /** The entity that it gives by itself. It is empty if its matches are only evidence. */
  entity: v.string(),
  /** Whether its patterns matched every filler of its roles, so that other words are unlikely to be one. */
  defines: v.boolean(),
}));

/** One list, with all the phrases and patterns of its name. */
export type List = v.InferOutput<typeof ListsSchema>[number];

/** Where a list matches. */
export interface Match extends Span {
  list: List;
  offsets: Offsets;
  /** The list's spelling, if it was typed with a slip. */
  spelling?: string;
}

/** Finds the matches of lists in sentences. */
export class Lists {
  readonly #lists: readonly List[];
  readonly #phrases: Phrases;
  readonly #patterns: [list: List, pattern: Pattern][];
  readonly #longWords: Set<number>;
  readonly #letters: string;

  /** Throws an `InputError` for a pattern that cannot be run. */
  constructor(lists: readonly List[], seal: Seal = CLEAR) {
    this.#lists = lists;
    this.#phrases = new Phrases(
      lists.flatMap(({ phrases }, list) =>
        phrases.map((phrase): [string, number, number] => [phrase, list, 1])
      ),
      seal,
    );
    this.#patterns = lists.flatMap((list, place) =>
      list.patterns.map((source, at): [List, Pattern] => [
        list,
        new Pattern(seal.unmask(source, `pattern ${place} ${at}`)),
      ])
    );
    this.#longWords = new Set(lists.flatMap(({ longWords }) => longWords));
    this.#letters = [...new Set(lists.flatMap(({ letters }) => [...letters]))].join("");
  }

  /** Each list's matches, but none that lies in a longer one of the same list. A word that is `known` is no slip. */
  matches(words: readonly string[], given?: TypedText, known?: (word: string) => boolean): Match[] {
    if (this.#lists.length === 0) return [];
    const typed = given ?? asTyped(words);
    const keys = words.map(wordKey);
    const found = [...this.#inPhrases(keys, typed), ...known ? this.#withSlips(keys, typed, known) : []];
    for (const [list, pattern] of this.#patterns) {
      for (const offsets of pattern.matches(typed.text)) {
        const place = !offsets.some((at) => cutsWord(typed.text, at)) && placeOf(offsets, typed);
        if (place) found.push({ ...place.span, list, offsets });
      }
    }
    const reaches = new Map<List, number>();
    return found.sort(({ offsets: a }, { offsets: b }) => a[0] - b[0] || b[1] - a[1])
      .filter(({ offsets: [, to], list }) => to > (reaches.get(list) ?? 0) && reaches.set(list, to));
  }

  /**
   * Raises the scores of the tags that the matches stand for. `scores` has a row for each word. Of a list's roles,
   * those that are `usual` for the intent gain more.
   */
  favour(matches: readonly Match[], scores: Matrix, usual: readonly number[]): void {
    for (const match of matches) {
      const { roles, precision, entity } = match.list;
      for (let at = match.start; at < match.end; at++) {
        for (const role of roles) {
          const headStart = usual.includes(role) ? HEAD_START.usual : HEAD_START.other;
          scores.row(at)[tagOf(role, at, match)] += headStart * precision ** 2;
        }
        // The network has no tag for an entity without examples, and is to leave its words alone.
        if (entity && roles.length === 0) scores.row(at)[0] += HEAD_START.other;
      }
    }
    for (const list of this.#lists.filter(({ defines }) => defines)) {
      for (let at = 0; at < scores.rows; at++) {
        if (matches.some((match) => match.list === list && match.start <= at && at < match.end)) continue;
        const row = scores.row(at);
        row.forEach((_, tag) => row[tag] -= list.roles.includes(roleOf(tag)) ? HEAD_START.other : 0);
      }
    }
  }

  #inPhrases(keys: readonly string[], typed: TypedText): Match[] {
    const found: Match[] = [];
    this.#phrases.find(keys, (span, lists) => {
      const offsets = offsetsOf({ span }, typed);
      for (const [list] of lists) found.push({ ...span, list: this.#lists[list], offsets });
    });
    return found;
  }

  #withSlips(keys: readonly string[], typed: TypedText, known: (word: string) => boolean): Match[] {
    const costOf = (hash: number) => this.#longWords.has(hash) ? 0 : Infinity;
    const rights = keys.map((key) =>
      this.#longWords.size === 0 || known(key) || this.#longWords.has(hashOf(key))
        ? key
        : mended(key, this.#letters, SHORTEST_MENDED, costOf)
    );
    if (rights.every((right, at) => right === keys[at])) return [];
    return this.#inPhrases(rights, typed).flatMap((match) => {
      const own = rights.slice(match.start, match.end);
      const slips = own.flatMap((right, i) => right === keys[match.start + i] ? [] : match.start + i);
      if (slips.length !== 1 || own.join("").length < LONG_NAME) return [];
      const [{ word, start, end }, right] = [typed.tokens[slips[0]], rights[slips[0]]];
      const capitals = word === word.toUpperCase() ? right.length : +/^\p{Lu}/u.test(word);
      const spelling = typed.text.slice(match.offsets[0], start) + right.slice(0, capitals).toUpperCase() +
        right.slice(capitals) + typed.text.slice(end, match.offsets[1]);
      return { ...match, spelling };
    });
  }
}

/** The lists as an export holds them. A pattern has to be run, so its mask keeps it only from a glance or a search. */
export function sealLists(lists: readonly List[], seal: Seal): List[] {
  return lists.map(({ phrases, patterns, ...rest }, list) => ({
    ...rest,
    phrases: phrases.map((phrase) => seal.phrase(phrase.split(" "))).sort(),
    patterns: patterns.map((source, at) => seal.mask(source, `pattern ${list} ${at}`)),
  }));
}

/** Five digits of a telephone number are no postcode. */
function cutsWord(text: string, at: number): boolean {
  return /^[\p{L}\p{N}][\p{L}\p{M}\p{N}]$/u.test(text.slice(Math.max(0, at - 1), at + 1)) &&
    !touchesUnspaced(text.slice(0, at), text.slice(at, at + 2));
}
