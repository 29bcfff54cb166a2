// The ways to translate each stretch of one sentence.
import { marksOf, sureMarksOf, unpaired } from "../../../languages/plain/brackets.ts";
import { type PlainToken, textOf } from "../../../languages/plain/tokens.ts";
import { usesTerm } from "../../translator/glossary.ts";
import { LONGEST_PHRASE } from "../tables.ts";
import { copiedKindOf, copyOf, isCopy, UNKNOWN_WORD } from "../words.ts";
import type { Breadth } from "./breadth.ts";
import type { Guidance, TermSpan } from "./guidance.ts";
import type { Entry, Phrase, PhraseBook } from "./phrase_book.ts";
import { isCopied, isPositional, isWall, type Read } from "./reading.ts";
import { type PhraseScores, PLAIN_SCORES } from "./weights.ts";

/** A word may be left out if at least this share of its occurrences have no link, with at most so many in a row. */
const LEAST_UNLINKED = 0.05;
const MOST_OMITTED = 3;
/** The log probability of a term in a form with an ending where its source has none, and the other way round. */
const OTHER_FORM = -8;
const INNER_CAPITAL = /^[^-]+\p{Lu}/u;

/** The scores that one sentence adds to those of an entry: by its guidance, and for the words that are left out. */
type Guided = Pick<PhraseScores, "nearWords" | "nearPairs" | "formed">;
type Omitted = Pick<PhraseScores, "forward" | "explained" | "omitted">;

/** A translation of the source words from `start` up to `end`. */
export class Option {
  /** The network's log odds that the words which it translates give target words. The search fills it in. */
  voiced = 0;

  constructor(
    readonly start: number,
    readonly end: number,
    readonly entry: Entry,
    /** The place in the sentence from which the entry's origins are counted. */
    readonly first: number,
    /** The tokens that it writes. Copies have their text. */
    readonly tokens: readonly PlainToken[],
    /** The score that it may expect, before its context is known. */
    readonly promise: number,
    readonly guided: Guided,
    readonly omitted: Omitted,
  ) {}

  /** The place in the sentence that one of its words comes from. */
  originOf(word: number): number {
    return this.first + this.entry.origins[word];
  }

  /** All its scores that do not depend on the context. */
  get scores(): PhraseScores {
    const [{ scores }, { nearWords, nearPairs, formed }, { forward, explained, omitted }] = [
      this.entry,
      this.guided,
      this.omitted,
    ];
    return {
      ...scores,
      forward: scores.forward + forward,
      explained: scores.explained + explained,
      omitted,
      voiced: this.voiced,
      nearWords,
      nearPairs,
      formed,
    };
  }
}

const UNGUIDED: Guided = { nearWords: 0, nearPairs: 0, formed: 0 };
const NONE_OMITTED: Omitted = { forward: 0, explained: 0, omitted: 0 };

/** The options of each stretch, by its start and then its length less 1, best first. */
export function optionsOf(
  sentence: readonly Read[],
  book: PhraseBook,
  guidance: Guidance,
  breadth: Breadth,
): Option[][][] {
  const source = sentence.map(({ word }) => word);
  const marks = sureMarksOf(sentence.map(({ token }) => token));
  const isSpecial = sentence.map((read) => isCopied(read) || INNER_CAPITAL.test(read.token.text));
  const isRestricted = guidance.terms.length > 0 || guidance.negations || guidance.allows;
  const options: Option[][][] = [];
  const offer = (start: number, end: number, entry: Entry, tokens: readonly PlainToken[]) => {
    const { weights } = book, guided = guidedScores(entry.words, guidance);
    const promise = entry.promise + weights.nearWords * guided.nearWords +
      weights.nearPairs * guided.nearPairs +
      weights.formed * guided.formed;
    rank(
      listOf(options, start, end),
      new Option(start, end, entry, start, tokens, promise, guided, NONE_OMITTED),
      breadth,
    );
  };
  for (let start = 0; start < source.length; start++) {
    const read = sentence[start];
    let isTranslated = false;
    options.push([[]]);
    const last = Math.min(source.length, start + LONGEST_PHRASE.source);
    for (let end = start + 1, hasSpecial = false; end <= last && !isWall(sentence[end - 1]); end++) {
      hasSpecial ||= isSpecial[end - 1];
      const entries = book.entriesOf(source, start, end);
      const wanted = entries.length > 0 ? unpaired(marks.slice(start, end)) : "";
      for (const entry of entries) {
        const tokens = hasSpecial || entry.copies ? withCopies(entry, sentence, start, end) : entry.tokens;
        if (!tokens || (tokens === entry.tokens ? entry.unpaired : unpaired(marksOf(tokens))) !== wanted) {
          continue;
        }
        if (isRestricted && !isAllowed(sentence, start, end, tokens, guidance)) continue;
        offer(start, end, entry, tokens);
        isTranslated ||= end === start + 1 && (tokens.length === 1 || !isCopied(read));
      }
    }
    const span = guidance.terms.find((own) => own.start === start);
    if (span) {
      termPhrases(span, book).forEach((phrase, at) =>
        offer(start, span.end, book.entryOf([read.word], phrase), span.forms[at])
      );
    } else if (read.treatment !== "term" && !isTranslated) {
      const phrase = { words: [wordOf(read.token, book)], origins: [0], count: 0, scores: PLAIN_SCORES };
      offer(start, start + 1, book.entryOf([read.word], phrase), [copied(read)]);
    }
  }

  // Omitted words go with the phrase after them, or at the sentence's end with the one before.
  const omittable = sentence.map((read, at) =>
    isCopied(read) || marks[at] || read.treatment === "term" || guidance.allows?.([read], []) === false
      ? 0
      : book.lexicon.unlinkedShare(read.word)
  );
  const widen = (inners: readonly Option[], start: number, end: number, place: number) => {
    if (omittable[place] < LEAST_UNLINKED || inners.length === 0) return;
    const { weights, lexicon } = book, list = listOf(options, start, end);
    const forward = Math.log(omittable[place]), explained = lexicon.explanation([source[place]], []);
    const cost = weights.forward * forward + weights.explained * explained + weights.omitted;
    for (const { entry, first, tokens, promise, guided, omitted: before } of inners) {
      if (before.omitted >= MOST_OMITTED) continue;
      const omitted = {
        forward: before.forward + forward,
        explained: before.explained + explained,
        omitted: before.omitted + 1,
      };
      rank(list, new Option(start, end, entry, first, tokens, promise + cost, guided, omitted), breadth);
    }
  };
  for (let start = source.length - 2; start >= 0; start--) {
    options[start + 1].forEach((inners, length) => widen(inners, start, start + length + 2, start));
    const allButLast = options[start].at(source.length - start - 2);
    if (allButLast) widen(allButLast, start, source.length, source.length - 1);
  }
  return options;
}

function listOf(options: Option[][][], start: number, end: number): Option[] {
  while (options[start].length < end - start) options[start].push([]);
  return options[start][end - start - 1];
}

/** Puts an option in its place among the best. Of two that write the same, the better stays. */
function rank(best: Option[], option: Option, { options: most, spread }: Breadth): void {
  if (best.length > 0 && option.promise < best[0].promise - spread) return;
  let at = best.findIndex((other) => writeTheSame(option, other));
  if (at < 0) at = Math.min(best.length, most - 1);
  if (at < best.length && best[at].promise >= option.promise) return;
  for (; at > 0 && best[at - 1].promise < option.promise; at--) best[at] = best[at - 1];
  best[at] = option;
  while (best[best.length - 1].promise < best[0].promise - spread) best.pop();
}

function writeTheSame({ entry: { words }, tokens }: Option, other: Option): boolean {
  if (words.length !== other.entry.words.length) return false;
  for (let at = 0; at < words.length; at++) {
    if (words[at] !== other.entry.words[at] || tokens[at].key !== other.tokens[at].key) return false;
  }
  return true;
}

function guidedScores(words: readonly number[], { near, formed: formedOf }: Guidance): Guided {
  let nearWords = 0, nearPairs = 0, formed = 0;
  for (let at = 0; at < words.length; at++) {
    const votes = near.word(words[at]);
    nearWords += votes;
    if (votes > 0 && at > 0) nearPairs += near.pair(words[at - 1], words[at]);
    formed += formedOf(words[at]);
  }
  return nearWords === 0 && formed === 0 ? UNGUIDED : { nearWords, nearPairs, formed };
}

function isAllowed(
  sentence: readonly Read[],
  start: number,
  end: number,
  tokens: readonly PlainToken[],
  { terms, negations, allows }: Guidance,
): boolean {
  const usesAll = terms.every((span) =>
    span.end <= start || span.start >= end ||
    (span.start >= start && span.end <= end && usesTerm(lettersOf(tokens), span.term))
  );
  return usesAll && (!negations || negations.count(lettersOf(tokens), false) <= negations.most) &&
    (!allows || allows(sentence.slice(start, end), tokens));
}

/** The text of some tokens, whether or not they have their own yet. */
export function lettersOf(tokens: readonly PlainToken[]): string {
  return textOf(tokens.map((token) => ({ ...token, text: token.key })));
}

function termPhrases({ term, forms }: TermSpan, book: PhraseBook): Phrase[] {
  return forms.map((tokens, at) => {
    const words = tokens.map((token) => wordOf(token, book));
    const forward = term.isInflected === at > 0 ? 0 : OTHER_FORM;
    return {
      words,
      origins: words.map(() => 0),
      count: 0,
      scores: { ...PLAIN_SCORES, forward, words: words.length },
    };
  });
}

/**
 * An entry's tokens with each copy filled in, unless they lose, repeat or swap something that must come through. A word that
 * stays the same also keeps the capitals inside it.
 */
function withCopies(
  entry: Entry,
  sentence: readonly Read[],
  start: number,
  end: number,
): PlainToken[] | undefined {
  const tokens = [...entry.tokens];
  const owed = sentence.slice(start, end).filter(isCopied);
  for (const [at, token] of tokens.entries()) {
    const fits = (read: Read) =>
      token.key === read.token.key || token.key === copyOf(copiedKindOf(read.token));
    const own = sentence[start + entry.origins[at]];
    const read = owed.includes(own) && fits(own) ? own : owed.find(fits);
    if (read && isPositional(read) && read !== owed.find(isPositional)) return undefined;
    if (read) {
      owed.splice(owed.indexOf(read), 1);
      tokens[at] = { ...token, text: copied(read).text, key: read.token.key, kind: read.token.kind };
    } else if (isCopy(token.key) || (token.kind === "number" && own.token.kind === "number")) {
      return undefined;
    } else if (token.key === own.token.key && INNER_CAPITAL.test(own.token.text)) {
      tokens[at] = { ...token, text: own.token.text };
    }
  }
  return owed.length === 0 ? tokens : undefined;
}

/**
 * A symbol keeps its spacing. The piece of a word does not, since its neighbour may go elsewhere. A known name that was
 * typed without a capital has no text, so that the writer gives it one.
 */
function copied({ token, treatment, word }: Read): PlainToken {
  if (token.kind !== "word") return token;
  const lacksCapital = treatment === "kept" && word !== UNKNOWN_WORD && token.text === token.key;
  return { ...token, text: lacksCapital ? "" : token.text, joinsLeft: false, joinsRight: false };
}

/** The target word that a copy of a token counts as. */
function wordOf(token: PlainToken, { lexicon }: PhraseBook): number {
  const words = [token.key, copyOf(copiedKindOf(token))].map((key) =>
    lexicon.vocabularies.target.indexOf(key)
  );
  return words.find((word) => lexicon.counts.target[word] > 1) ?? UNKNOWN_WORD;
}
