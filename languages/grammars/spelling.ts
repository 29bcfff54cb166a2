// Between a sentence as people type it and the words of a grammar: capitals, punctuation, clitics and compounds.
import type { Grammar } from "../../grammar/mod.ts";
import type { Respelling } from "../../grammar/notation/directives.ts";
import type { Lexicon, Tokeniser, TokeniserSettings } from "../../text/tokeniser.ts";
import { guesses, joinNames } from "./names.ts";

/** Ends a grammar's word that is written together with the next, as the first part of a compound is. */
export const JOINER = "+";

/** How a grammar that is read today cuts text. */
export const GRAMMAR_TEXT: TokeniserSettings = {
  composes: true,
  respellings: [
    { pattern: "[’‘`´]", by: "'" },
    { pattern: "(?<=[.?!])[.?!]+", by: "" },
    // An apostrophe after an s is a word, as in "the students' papers", unless it may close a quotation.
    { pattern: "(?<=s)'(?=\\s)", by: "", when: "(?:^|\\s)'" },
  ],
  // What may be an address, an amount or an abbreviation: it has more than letters, and ends in no mark.
  whole:
    /(?<![^\s"“„«(])(?:(?:\p{L}\.){2,4}(?!\p{L})|(?=\S{0,80}[@/€$£¥%+]|www\.)[^\s"“”„«»()]{0,300}[^\s"“”„«»().,;:?!])/u
      .source,
  rules: [
    ["word", /\d+(?:[.,:]\d+)+|[\p{L}\p{M}\p{N}]+(?:['-][\p{L}\p{M}\p{N}]+)*/u.source],
    ["mark", "[.,;:?!¿¡。？！]|(?<=s)'(?=\\s)"],
    ["symbol", `[^\\s"“”„«»']`],
  ],
  sentences: { marks: "[.?!]$", rules: [{ next: "^\\p{Lu}", ends: true }] },
};

const LONGEST_COMPOUND = 60;

/** Negatives that are not simply an auxiliary and "n't". */
const FUSED_NEGATIVES = new Map([
  ["cannot", "can"],
  ["can't", "can"],
  ["won't", "will"],
  ["shan't", "shall"],
]);

/** A word with a capital first letter. */
function capitalised(word: string): string {
  return word.replace(/\p{L}/u, (letter) => letter.toUpperCase());
}

/** The full stop, question mark or exclamation mark that ends a sentence. */
export function finalMark(sentence: string): string | undefined {
  return /[.?!。？！](?=["“”«»'\s]*$)/.exec(sentence)?.[0];
}

/** The ways to read a sentence as a grammar's words, the most literal first. Each word lists its spellings. */
export function* readings(sentence: string, grammar: Grammar, tokeniser: Tokeniser): Generator<string[][]> {
  const words = tokeniser.cut(sentence, lexiconOf(grammar)).map(({ word }) => word);
  const isKnown = (word: string) => knownSpellings(word, grammar).length > 0;
  const given = new Set<string>();
  for (const boldly of [false, undefined, true]) {
    const joined = boldly === undefined ? words : joinNames(words, grammar, isKnown, boldly);
    for (const reading of inEachCase(joined, grammar)) {
      const key = reading.join("\t");
      if (!given.has(key)) yield reading;
      given.add(key);
    }
  }
}

function inEachCase(words: string[], grammar: Grammar): string[][][] {
  const anyCase = words.map((word) => {
    const known = knownSpellings(word, grammar);
    return known.length > 0 ? known : [word];
  });
  // A capital tells "Sie" from "sie", except at the start; and it may make a name of any word.
  const asTyped = words.map((word, i) => i > 0 && grammar.knows(word) ? [word] : anyCase[i]);
  const asNames = words.map((word, i) => i > 0 && /^\p{Lu}/u.test(word) ? [word] : anyCase[i]);
  return [asTyped, anyCase, asNames];
}

/** Writes a grammar's words as a sentence. One that ends in a mark starts with a capital. */
export function joinWords(words: readonly string[], respellings: readonly Respelling[] = []): string {
  const text = respellings.reduce(
    (text, { pattern, replacement }) => text.replace(pattern, replacement),
    words.join(" "),
  )
    .replace(/(?<=\p{L})\+ (.)/gu, (_, letter) => letter.toLowerCase())
    .replace(/ ,(?= [.,?!])/g, "")
    .replace(/ (?=[.,;:?!。？！]|'[\p{L} ])|(?<=[¿¡]) /gu, "");
  // A number or an address at the start stays as it is.
  return finalMark(text) && !/^([\d+€$£¥]|\S+[@/]|www\.)/.test(text) ? capitalised(text) : text;
}

/** A full stop stays on an initial, and on an abbreviation that the grammar has. */
function lexiconOf(grammar: Grammar): Lexicon {
  const isInitial = (word: string) =>
    /^\p{Lu}$/u.test(word) && !grammar.knows(word) && guesses(grammar, `${word}. ${word}`);
  return {
    knows: (word) => grammar.knows(word),
    guesses: (stretch) => guesses(grammar, stretch),
    join: ({ word }, next) =>
      next.word === "." && (isInitial(word) || grammar.knows(`${word}.`)) && `${word}.`,
    split: ({ word, start, end }) => partsOf(word, grammar).map((word) => ({ word, start, end })),
  };
}

function knownSpellings(word: string, grammar: Grammar): string[] {
  const lower = word.toLowerCase();
  return [...new Set([word, lower, capitalised(lower)])].filter((spelling) => grammar.knows(spelling));
}

/** Splits a token that the grammar lacks into words that it has, if that can be done. */
function partsOf(token: string, grammar: Grammar): string[] {
  const known = (word: string) => knownSpellings(word, grammar).length > 0;
  if (known(token) || token.length > LONGEST_COMPOUND) return [token];
  const negated = FUSED_NEGATIVES.get(token.toLowerCase()) ?? /^(.+)n't$/i.exec(token)?.[1];
  if (negated && known(negated) && known("not")) return [negated, "not"];
  const [, host, clitic] = /^(.+)('\p{L}+)$/u.exec(token) ?? [];
  if (clitic && known(clitic)) return [host, clitic];
  const [, number, unit] = /^(\d+)(\p{L}{2,})$/u.exec(token) ?? [];
  if (unit && known(unit) && !guesses(grammar, token)) return [number, unit];
  const hyphenated = token.split("-");
  return hyphenated.every(known) ? hyphenated : compoundParts(token, grammar) ?? [token];
}

/** The split into the fewest parts. Those before the last are words that end in `JOINER`. */
function compoundParts(word: string, grammar: Grammar): string[] | undefined {
  // Only nouns take a capital inside a sentence, and a compound is of the same kind as its last part.
  const spell = (part: string) =>
    knownSpellings(capitalised(part), grammar).at(/^\p{Lu}/u.test(word) ? 0 : -1);
  // For each offset, the fewest stems that spell the word up to there.
  const stems: (string[] | undefined)[] = [[]];
  let best: string[] | undefined;
  for (let start = 0; start < word.length; start++) {
    const before = stems[start];
    if (!before) continue;
    const last = spell(word.slice(start));
    if (last && before.length + 1 < (best?.length ?? Infinity)) best = [...before, last];
    for (let end = start + 2; end < word.length; end++) {
      const stem = spell(word.slice(start, end) + JOINER);
      if (stem && before.length + 1 < (stems[end]?.length ?? Infinity)) stems[end] = [...before, stem];
    }
  }
  return best;
}
