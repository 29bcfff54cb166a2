// The ways to translate each stretch of one sentence.
import { marksOf, sureMarksOf, unpaired } from "../../../languages/plain/brackets.ts";
import { type PlainToken, textOf } from "../../../languages/plain/tokens.ts";
import { usesTerm } from "../../translator/glossary.ts";
import { LONGEST_PHRASE } from "../tables.ts";
import { copiedKindOf, copyOf, isCopy, tokenOf, UNKNOWN_WORD } from "../words.ts";
import type { Guidance, TermSpan } from "./guidance.ts";
import type { Entry, PhraseBook } from "./phrase_book.ts";
import { isCopied, isPositional, isWall, type Read } from "./reading.ts";
import { PLAIN_SCORES } from "./weights.ts";

/** A word may be left out if at least this share of its occurrences have no link, with at most so many in a row. */
const LEAST_UNLINKED = 0.05;
const MOST_OMITTED = 3;
const MOST_OPTIONS = 10;
/** The log probability of a term in a form with an ending where its source has none, and the other way round. */
const OTHER_FORM = -8;

/** A translation of the source words from `start` up to `end`. Its origins are places in the sentence. */
export interface Option extends Entry {
  start: number;
  end: number;
  /** The tokens that it writes. Copies have their text. */
  tokens: PlainToken[];
  /** The score that it may expect, before its context is known. */
  promise: number;
}

/** The options of each stretch, by its start and then its length less 1, best first. */
export function optionsOf(sentence: readonly Read[], book: PhraseBook, guidance: Guidance): Option[][][] {
  const source = sentence.map(({ word }) => word);
  const { items: targets } = book.lexicon.vocabularies.target;
  const option = (start: number, end: number, entry: Entry, tokens: PlainToken[]): Option => {
    const { words, origins, count } = entry;
    const scores = { ...entry.scores, nearWords: 0, nearPairs: 0, formed: 0 };
    words.forEach((word, at) => {
      scores.nearWords += guidance.near.word(word);
      if (at > 0) scores.nearPairs += guidance.near.pair(words[at - 1], word);
      scores.formed += guidance.formed(word);
    });
    const promise = book.promiseOf(source, { words, origins, count, scores });
    return { start, end, words, origins, count, scores, tokens, promise };
  };
  const marks = sureMarksOf(sentence.map(({ token }) => token));
  const isAllowed = (start: number, end: number, tokens: PlainToken[]) => {
    const { terms, negations, allows } = guidance;
    const usesAll = terms.every((span) =>
      span.end <= start || span.start >= end ||
      (span.start >= start && span.end <= end && usesTerm(lettersOf(tokens), span.term))
    );
    return usesAll && unpaired(marksOf(tokens)) === unpaired(marks.slice(start, end)) &&
      (!negations || negations.count(lettersOf(tokens), false) <= negations.most) &&
      (!allows || allows(sentence.slice(start, end), tokens));
  };
  const phrases = sentence.map((read, start) => {
    const byLength: Option[][] = [];
    for (let end = start + 1; end <= Math.min(source.length, start + LONGEST_PHRASE.source); end++) {
      const isWalled = sentence.slice(start, end).some(isWall);
      byLength.push(
        isWalled ? [] : book.entriesOf(source.slice(start, end)).flatMap((entry) => {
          const origins = entry.origins.map((origin) => start + origin);
          const tokens = withCopies(
            entry.words.map((word) => tokenOf(targets[word])),
            origins,
            sentence,
            start,
            end,
          );
          return tokens && isAllowed(start, end, tokens)
            ? [option(start, end, { ...entry, origins }, tokens)]
            : [];
        }),
      );
    }
    const span = guidance.terms.find((own) => own.start === start);
    if (span) {
      const own = termEntries(span, book).map(({ entry, tokens }) => option(start, span.end, entry, tokens));
      (byLength[span.end - start - 1] ??= []).push(...own);
    } else if (
      read.treatment !== "term" && !byLength[0].some(({ words }) => words.length === 1 || !isCopied(read))
    ) {
      byLength[0].push(option(start, start + 1, copyEntry(read.token, start, book), [copied(read)]));
    }
    return byLength;
  });

  // Omitted words go with the phrase after them, or at the sentence's end with the one before.
  const omittable = sentence.map((read, at) =>
    isCopied(read) || marks[at] || read.treatment === "term" || guidance.allows?.([read], []) === false
      ? 0
      : book.lexicon.unlinkedShare(read.word)
  );
  const widened = (inner: Option, start: number, end: number, place: number): Option => {
    const cost = Math.log(omittable[place]);
    const { scores } = inner;
    const explained = scores.explained + book.lexicon.explanation([source[place]], []);
    const entry = {
      ...inner,
      scores: { ...scores, forward: scores.forward + cost, explained, omitted: scores.omitted + 1 },
    };
    return option(start, end, entry, inner.tokens);
  };
  const offer = (inners: Option[], start: number, end: number, place: number) => {
    if (omittable[place] < LEAST_UNLINKED) return;
    const wider = inners.filter(({ scores }) => scores.omitted < MOST_OMITTED).map((inner) =>
      widened(inner, start, end, place)
    );
    phrases[start][end - start - 1] = best([...phrases[start][end - start - 1] ?? [], ...wider]);
  };
  for (let start = source.length - 2; start >= 0; start--) {
    phrases[start + 1].forEach((inners, length) => offer(inners, start, start + length + 2, start));
    offer(phrases[start][source.length - start - 2] ?? [], start, source.length, source.length - 1);
  }
  return phrases.map((byLength) => Array.from(byLength, (options = []) => best(options)));
}

/** The text of some tokens, whether or not they have their own yet. */
export function lettersOf(tokens: readonly PlainToken[]): string {
  return textOf(tokens.map((token) => ({ ...token, text: token.key })));
}

function termEntries(
  { term, start, forms }: TermSpan,
  book: PhraseBook,
): { entry: Entry; tokens: PlainToken[] }[] {
  return forms.map((tokens, at) => {
    const words = tokens.map((token) => copyEntry(token, start, book).words[0]);
    const forward = term.isInflected === at > 0 ? 0 : OTHER_FORM;
    const scores = { ...PLAIN_SCORES, forward, words: words.length };
    return { entry: { words, origins: words.map(() => start), count: 0, scores }, tokens };
  });
}

function best(options: Option[]): Option[] {
  options.sort((a, b) => b.promise - a.promise);
  const isFirst = ({ words, tokens }: Option, at: number) =>
    options.findIndex((other) =>
      other.words.length === words.length &&
      other.words.every((word, j) => word === words[j] && other.tokens[j].key === tokens[j].key)
    ) === at;
  return options.filter(isFirst).slice(0, MOST_OPTIONS);
}

/**
 * The tokens with each copy filled in, unless they lose, repeat or swap something that must come through. A word that
 * stays the same also keeps the capitals inside it.
 */
function withCopies(
  tokens: PlainToken[],
  origins: number[],
  sentence: readonly Read[],
  start: number,
  end: number,
): PlainToken[] | undefined {
  const owed = sentence.slice(start, end).filter(isCopied);
  for (const [at, token] of tokens.entries()) {
    const fits = (read: Read) =>
      token.key === read.token.key || token.key === copyOf(copiedKindOf(read.token));
    const own = sentence[origins[at]];
    const read = owed.includes(own) && fits(own) ? own : owed.find(fits);
    if (read && isPositional(read) && read !== owed.find(isPositional)) return undefined;
    if (read) {
      owed.splice(owed.indexOf(read), 1);
      tokens[at] = { ...token, text: copied(read).text, key: read.token.key, kind: read.token.kind };
    } else if (isCopy(token.key) || (token.kind === "number" && own.token.kind === "number")) {
      return undefined;
    } else if (token.key === own.token.key && /^[^-]+\p{Lu}/u.test(own.token.text)) {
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

function copyEntry(token: PlainToken, place: number, { lexicon }: PhraseBook): Entry {
  const { target } = lexicon.vocabularies;
  const word =
    [token.key, copyOf(copiedKindOf(token))].map((each) => target.indexOf(each)).find((word) =>
      lexicon.counts.target[word] > 1
    ) ??
      UNKNOWN_WORD;
  return { words: [word], origins: [place], count: 0, scores: PLAIN_SCORES };
}
