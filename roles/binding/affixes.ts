// Where a corpus's fillers end inside words, as in "Smith's", "$50" and "Oslo-Bergen", new words are split alike.
import * as v from "npm:valibot@1.6.0";
import { partOf } from "../../text/tokens.ts";
import { type Token, wordKey } from "../../text/words.ts";
import { allBindings, type LabelledSentence } from "../frame.ts";
import type { Seal } from "../seal.ts";

/** The key of each piece, and its length. */
const pieces = v.array(v.strictTuple([v.string(), v.pipe(v.number(), v.integer(), v.minValue(1))]));

/** The pieces that were cut off words: before a filler, after one, and between two. */
export const AffixesSchema = v.object({ prefixes: pieces, suffixes: pieces, infixes: pieces });

type Affixes = v.InferOutput<typeof AffixesSchema>;

/** A word is split no further than this many times over. */
const MOST_SPLITS = 4;

/** The affixes of a corpus. One that comes split into words has them too, as "'s". */
export function collectAffixes(sentences: readonly LabelledSentence[]): Affixes {
  const found = { prefixes: new Set<string>(), suffixes: new Set<string>(), infixes: new Set<string>() };
  for (const { words, frame, glued = [] } of sentences) {
    words.forEach((word, at) => {
      const [follows, isFollowed] = [
        glued.includes(at) || /^['’]\p{L}{1,2}$/u.test(word),
        glued.includes(at + 1),
      ];
      if (!follows && !isFollowed || /\d/.test(word)) return;
      // A unit is an affix of its number even where it fills a role itself.
      const isFiller = allBindings(frame).some(({ span }) => span && span.start <= at && at < span.end);
      if (isFiller && !/\d/.test(words[follows ? at - 1 : at + 1] ?? "")) return;
      found[follows ? isFollowed ? "infixes" : "suffixes" : "prefixes"].add(wordKey(word));
    });
  }
  const longestFirst = (some: Set<string>) =>
    [...some].map((piece): [string, number] => [piece, piece.length]).sort(([, a], [, b]) => b - a);
  return {
    prefixes: longestFirst(found.prefixes),
    suffixes: longestFirst(found.suffixes),
    infixes: longestFirst(found.infixes),
  };
}

/** The affixes as an export holds them. */
export function sealAffixes({ prefixes, suffixes, infixes }: Affixes, seal: Seal): Affixes {
  const sealed = (some: Affixes["infixes"]): Affixes["infixes"] =>
    some.map(([piece, length]) => [seal.key(piece), length]);
  return { prefixes: sealed(prefixes), suffixes: sealed(suffixes), infixes: sealed(infixes) };
}

/** Splits an unknown word at its affixes. Between two letters the rest must be known, or "hummus" would lose its s. */
export function splitAffixes(
  token: Token,
  affixes: Affixes,
  seal: Seal,
  knows: (word: string) => boolean,
  depth = 0,
): Token[] {
  const { word } = token;
  const hasAffixes = affixes.prefixes.length + affixes.suffixes.length + affixes.infixes.length > 0;
  if (!hasAffixes || depth === MOST_SPLITS || knows(word)) return [token];
  const rest = (from: number, to?: number) =>
    splitAffixes(partOf(token, from, to), affixes, seal, knows, depth + 1);
  const mayCut = (at: number, stem: string) =>
    at > 0 && at < word.length &&
    (!/^(?!\p{sc=Hangul})\p{L}[\p{L}\p{M}]/u.test(word.slice(at - 1)) || knows(stem));
  for (const [suffix, length] of affixes.suffixes) {
    const at = word.length - length;
    if (seal.key(wordKey(word.slice(at))) === suffix && mayCut(at, word.slice(0, at))) {
      return [...rest(0, at), partOf(token, at)];
    }
  }
  for (const [prefix, at] of affixes.prefixes) {
    if (seal.key(wordKey(word.slice(0, at))) === prefix && mayCut(at, word.slice(at))) {
      return [partOf(token, 0, at), ...rest(at)];
    }
  }
  for (const [infix, length] of affixes.infixes) {
    let at = 1;
    while (at < word.length && seal.key(word.slice(at, at + length)) !== infix) at++;
    const end = at + length;
    if (mayCut(at, word.slice(0, at)) && mayCut(end, word.slice(end))) {
      return [...rest(0, at), partOf(token, at, end), ...rest(end)];
    }
  }
  return [token];
}
