// A source sentence as the mapper sees it: which of its tokens are known words, and which must come through as typed.
import type { Analyser } from "../../../languages/plain/analysis.ts";
import { isCapitalised, isPositionalStandIn, type PlainToken } from "../../../languages/plain/tokens.ts";
import type { RestoredTables } from "../stored_tables.ts";
import { NO_PHRASE } from "../tables.ts";
import { copiedKindOf, copyOf } from "../words.ts";

/** A source token, and how it is translated. */
export interface Read {
  token: PlainToken;
  /** The number of the word that it is taken for. */
  word: number;
  /** `known`: as the pairs had it. `related`: as another form of it. `term`: by a glossary. Otherwise copied. */
  treatment: "known" | "related" | "term" | "kept" | "unknown";
}

/** Whether a token must be in the translation as it was typed. */
export function isCopied({ treatment }: Read): boolean {
  return treatment === "kept" || treatment === "unknown";
}

/** Whether a token is a mark that the pairs never had. */
export function isUnknownMark({ token, treatment }: Read): boolean {
  return token.kind === "symbol" && treatment === "unknown";
}

/** Whether no word may cross a token: a mark that is copied, which may well enclose or end something. */
export function isWall(read: Read): boolean {
  return isCopied(read) && read.token.kind === "symbol";
}

/** Whether a token is a placeholder that only its order tells from others. */
export function isPositional({ token }: Read): boolean {
  return token.kind === "placeholder" && isPositionalStandIn(token.text);
}

/**
 * Looks the tokens of a sentence up. `names` are the source words that the pairs do not translate. `otherForms` are
 * those that a word is known to have, which go before the splitter's guesses.
 */
export function readTokens(
  tokens: readonly PlainToken[],
  { lexicon, phrases: { sources } }: Pick<RestoredTables, "lexicon" | "phrases">,
  analyser: Analyser,
  names: ReadonlySet<string>,
  otherForms?: (key: string) => string[],
): Read[] {
  const { source } = lexicon.vocabularies;
  const [{ splitter }, isTitle] = [analyser, analyser.isTitle(tokens)];
  const isNewName = (token?: PlainToken) =>
    token && isCapitalised(token.text) && source.indexOf(token.key) < 0;
  const followsTitle = (at: number) =>
    tokens[at - 1].text === "." && /^[A-Z][b-df-hj-np-tv-z]{1,2}$/.test(tokens[at - 2]?.text);
  return tokens.map((token, at): Read => {
    const { key, kind, text } = token;
    const [word, copy] = [source.indexOf(key), source.indexOf(copyOf(copiedKindOf(token)))];
    // A full stop inside a sentence stays where it is, unless the pairs have it before the same word.
    const isInnerStop = text === "." && tokens.slice(at).some(({ kind }) => kind === "word") &&
      sources.child(sources.child(NO_PHRASE, word), source.indexOf(tokens[at + 1].key)) < 0;
    if (kind === "placeholder" || kind === "number" || names.has(key) || isInnerStop) {
      return { token, word: word < 0 || kind === "placeholder" ? copy : word, treatment: "kept" };
    }
    const hasCapital = at > 0 && !isTitle && isCapitalised(text);
    // A known word that seldom has a capital may still be part of a name: "Anna Brown", "Mr. Brown".
    const standsOut = hasCapital && splitter.hasCapitals && !splitter.isUsuallyCapitalised(key);
    if (standsOut && (isNewName(tokens[at - 1]) || isNewName(tokens[at + 1]) || followsTitle(at))) {
      return { token, word: copy, treatment: "kept" };
    }
    if (word >= 0) return { token, word, treatment: "known" };
    // A name is no form of a word, unless most nouns look like names.
    const relative = !(hasCapital && !splitter.capitalisesNouns) &&
      [...otherForms?.(key) ?? [], ...splitter.relatives(key)].find((form) =>
        source.indexOf(form) >= 0 && !names.has(form) && (!hasCapital || splitter.isUsuallyCapitalised(form))
      );
    return relative
      ? { token, word: source.indexOf(relative), treatment: "related" }
      : { token, word: copy, treatment: "unknown" };
  });
}
