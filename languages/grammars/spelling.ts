// Between a sentence as people type it and the words of a grammar: capitals, punctuation, clitics and compounds.
import type { Grammar } from "../../grammar/mod.ts";
import type { Respelling } from "../../grammar/notation/directives.ts";
import { cleanText } from "../../text/lines.ts";
import { guesses, joinNames } from "./names.ts";

/** Ends a grammar's word that is written together with the next, as the first part of a compound is. */
export const JOINER = "+";

const TOKEN = /\d+(?:[.,:]\d+)+|[\p{L}\p{M}\p{N}]+(?:['-][\p{L}\p{M}\p{N}]+)*|[^\s"“”„«»']|(?<=s)'(?=\s)/gu;
/** What may be an address, an amount or an abbreviation: it has more than letters, and ends in no mark. */
const UNBROKEN =
  /(?<![^\s"“„«(])((?:\p{L}\.){2,4}(?!\p{L})|(?=\S{0,80}[@/€$£¥%+]|www\.)[^\s"“”„«»()]{0,300}[^\s"“”„«»().,;:?!])/u;
const WORDLIKE = /[\p{L}\p{N}]/u;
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
export function* readings(sentence: string, grammar: Grammar): Generator<string[][]> {
  const words = wordsOf(sentence, grammar);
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

/** A full stop stays on an abbreviation that the grammar has, and punctuation that it lacks is dropped. */
function wordsOf(sentence: string, grammar: Grammar): string[] {
  const text = cleanText(sentence).replace(/[’‘`´]/g, "'").replace(/([.?!])[.?!]+/g, "$1");
  const words: string[] = [];
  const addToken = (token: string) => {
    const last = words.at(-1) ?? "";
    const isInitial = /^\p{Lu}$/u.test(last) && !grammar.knows(last) && guesses(grammar, `${last}. ${last}`);
    if (token === "." && (isInitial || grammar.knows(`${last}.`))) words.push(`${words.pop()}.`);
    else if (WORDLIKE.test(token)) words.push(...partsOf(token, grammar));
    else if (grammar.knows(token) || !/[.,;:?!¿¡。？！']/.test(token)) words.push(token);
  };
  // An apostrophe after an s is a word, as in "the students' papers", unless it may close a quotation.
  const unquoted = /(^|\s)'/.test(text) ? text.replace(/(?<=s)'(?=\s)/g, "") : text;
  unquoted.split(UNBROKEN).forEach((piece, i) => {
    if (i % 2 === 1 && (grammar.knows(piece) || guesses(grammar, piece))) words.push(piece);
    else piece.match(TOKEN)?.forEach(addToken);
  });
  return words;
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
