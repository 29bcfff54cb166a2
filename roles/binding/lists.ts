// The user's lookup lists, regular expressions and synonyms. Where one matches, the roles that it stands for get a
// head start: the more of its matches in training were fillers, the greater.
import * as v from "npm:valibot@1.6.0";
import type { Matrix } from "../../blas/matrix.ts";
import { append } from "../../grammar/collections.ts";
import { Pattern } from "../../text/patterns.ts";
import { joinWords, segmentWords } from "../../text/segments.ts";
import { wordKey } from "../../text/words.ts";
import { entityOf } from "../entities.ts";
import { allBindings, type LabelledSentence, type Span } from "../frame.ts";
import { hashOf } from "../intents/ngrams.ts";
import { CLEAR, type Seal } from "../seal.ts";
import type { Layout } from "./layout.ts";
import { Phrases } from "./phrases.ts";
import { tagOf } from "./tags.ts";

/** What each word of a match adds to its tag's score, if every match in training was a filler. */
const HEAD_START = { usual: 10, other: 6 };

/** The lists in a model file. */
export const ListsSchema = v.array(v.object({
  /** That of its name, by which the direct path knows it. */
  hash: v.number(),
  /** Word keys, as the model's seal has them. */
  phrases: v.array(v.string()),
  patterns: v.array(v.string()),
  /** The roles that its matches fill, and the share of them that fill one. */
  roles: v.array(v.pipe(v.number(), v.integer(), v.minValue(0))),
  precision: v.pipe(v.number(), v.minValue(0), v.maxValue(1)),
}));

type List = v.InferOutput<typeof ListsSchema>[number];

/** Finds the matches of lists in sentences. */
export class Lists {
  readonly #lists: readonly List[];
  readonly #phrases: Phrases;
  readonly #patterns: [list: number, pattern: Pattern][];

  /** Throws an `InputError` for a pattern that cannot be run. */
  constructor(lists: readonly List[], seal: Seal = CLEAR) {
    this.#lists = lists;
    this.#phrases = new Phrases(
      lists.flatMap(({ phrases }, list) =>
        phrases.map((phrase): [string, number, number] => [phrase, list, 1])
      ),
      seal,
    );
    this.#patterns = lists.flatMap(({ patterns }, list) =>
      patterns.map((
        source,
        at,
      ): [number, Pattern] => [list, new Pattern(seal.unmask(source, `pattern ${list} ${at}`))])
    );
  }

  /** Each list's matches, but none that lies in a longer one of the same list. A pattern must match whole words. */
  matches(words: readonly string[]): (Span & { list: number })[] {
    const found: (Span & { list: number })[] = [];
    this.#phrases.find(
      words.map(wordKey),
      (span, lists) => lists.forEach((_, list) => found.push({ ...span, list })),
    );
    const text = joinWords(words);
    let reached = 0;
    const ends = words.map((word) => reached = text.indexOf(word, reached) + word.length);
    for (const [list, pattern] of this.#patterns) {
      for (const [from, to] of pattern.matches(text)) {
        const start = ends.findIndex((end, at) => end - words[at].length === from);
        const end = ends.indexOf(to) + 1;
        if (start >= 0 && end > start) found.push({ start, end, list });
      }
    }
    const reaches = new Map<number, number>();
    return found.sort((a, b) => a.start - b.start || b.end - a.end)
      .filter(({ end, list }) => end > (reaches.get(list) ?? 0) && reaches.set(list, end));
  }

  /** The hashes of the lists that match in a sentence. */
  hashesIn(words: readonly string[]): number[] {
    return this.matches(words).map(({ list }) => this.#lists[list].hash);
  }

  /**
   * Raises the scores of the tags that the matches stand for. `scores` has a row for each word. Of a list's roles,
   * those that are `usual` for the intent gain more.
   */
  favour(words: readonly string[], scores: Matrix, usual: readonly number[]): void {
    for (const match of this.matches(words)) {
      const { roles, precision } = this.#lists[match.list];
      for (const role of roles) {
        const headStart = (usual.includes(role) ? HEAD_START.usual : HEAD_START.other) * precision ** 2;
        for (let at = match.start; at < match.end; at++) scores.row(at)[tagOf(role, at, match)] += headStart;
      }
    }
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

/** The synonyms that a corpus gives: a phrase's word keys joined by spaces, and its filler. */
export function collectSynonyms(sentences: readonly LabelledSentence[]): [string, string][] {
  return listsOf(sentences).flatMap(({ synonyms }) =>
    synonyms.map(([phrase, filler]): [string, string] => [phraseKey(phrase), filler])
  );
}

/**
 * The lists of a corpus, measured on its sentences. The synonyms of a filler are a list for the roles that it fills.
 */
export function collectLists(
  sentences: readonly LabelledSentence[],
  layouts: readonly Layout[],
  roles: readonly string[],
): List[] {
  const byName = new Map<string, List>();
  const list = (name: string, own = (role: string) => [role, entityOf(role).entity].includes(name)) => {
    const named = [...roles.keys()].filter((role) => own(roles[role]));
    return byName.get(name) ??
      byName.set(name, { hash: hashOf(name), phrases: [], patterns: [], roles: named, precision: 0 }).get(
        name,
      )!;
  };
  const given = listsOf(sentences);
  if (given.length === 0) return [];
  const rolesOf = new Map<string, string[]>();
  for (const { role, filler } of sentences.flatMap(({ frame }) => allBindings(frame))) {
    append(rolesOf, wordKey(filler), role);
  }
  for (const { lookups, patterns, synonyms } of given) {
    for (const [name, phrases] of lookups) {
      list(name).phrases = list(name).phrases.concat(phrases.map(phraseKey));
    }
    for (const [name, source] of patterns) list(name).patterns.push(source);
    for (const [phrase, filler] of synonyms) {
      list(`=${filler}`, (role) => rolesOf.get(wordKey(filler))?.includes(role) ?? false).phrases.push(
        phraseKey(phrase),
        phraseKey(filler),
      );
    }
  }
  const lists = [...byName.values()].map((one) => ({
    ...one,
    phrases: [...new Set(one.phrases)].filter(Boolean),
  }));
  // A list that is named as a role starts with one match in its favour.
  const counts = lists.map(({ roles }) => ({
    matches: 1,
    fillers: Math.min(1, roles.length),
    isNamed: roles.length > 0,
  }));
  const finder = new Lists(lists);
  for (const { words, fillers } of layouts) {
    for (const { start, end, list } of finder.matches(words)) {
      const role = roles.indexOf(
        fillers.find((filler) => filler.start === start && filler.end === end)?.role ?? "",
      );
      if (role >= 0 && !counts[list].isNamed && !lists[list].roles.includes(role)) {
        lists[list].roles.push(role);
      }
      counts[list].matches++;
      counts[list].fillers += +lists[list].roles.includes(role);
    }
  }
  return lists.map((one, at) => ({ ...one, precision: counts[at].fillers / counts[at].matches }));
}

function listsOf(sentences: readonly LabelledSentence[]) {
  return [...new Set(sentences.flatMap(({ lists }) => lists ?? []))];
}

function phraseKey(phrase: string): string {
  return segmentWords(phrase).map(wordKey).join(" ");
}
