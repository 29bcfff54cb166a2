// How well a language parses and generates, as the CoNLL 2018 and Surface Realisation shared tasks count it.
import { percent } from "../../nets/statistics.ts";
import { InputError } from "../../text/input_error.ts";
import { scoreTranslations, type TextScores } from "../text_scores.ts";
import type { LearnedLanguage } from "./language.ts";
import {
  type ParsedSentence,
  type ParsedWord,
  textOf,
  treeOf,
  wordsByToken,
} from "../formats/parsed_sentence.ts";

/** F1 scores in percent. With given words they are accuracies. */
export interface ParseScores {
  /** Sentences, tokens and words that start and end where they should. */
  sentences: number;
  /** See `sentences`. */
  tokens: number;
  /** See `sentences`. */
  words: number;
  /** Words with the right part of speech. */
  upos: number;
  /** Words with all features right. */
  features: number;
  /** Words with the right lemma. */
  lemmas: number;
  /** Words with the right head. */
  uas: number;
  /** Words with the right head and relation, apart from any subtype. */
  las: number;
}

/** What `evaluateLanguage` gives. */
export interface LanguageEvaluation {
  /** Parsing the treebank's own words. */
  givenWords: ParseScores;
  /** Parsing the text of each sentence. */
  givenSentences: ParseScores;
  /** Parsing all the sentences as one running text. */
  runningText: ParseScores;
  /** Generating each sentence from its tree, scored in lower case. */
  generation: TextScores;
  /** The same, with capitals counting. */
  casedGeneration: TextScores;
}

/** Scores a language on a treebank. */
export function evaluateLanguage(
  language: LearnedLanguage,
  treebank: readonly ParsedSentence[],
): LanguageEvaluation {
  const parsed = (texts: string[]) =>
    texts.map((text) => {
      try {
        return language.parse(text);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        return { tokens: [{ form: text, words: 0, spaceAfter: true }], words: [] };
      }
    });
  const runningText = textOf({ tokens: treebank.flatMap(({ tokens }) => tokens) });
  const generated = treebank.map((sentence) => (
    { output: language.generate(treeOf(sentence))[0].text, reference: textOf(sentence) }
  ));
  return {
    givenWords: scoreParses(treebank, language.parseAll(treebank)),
    givenSentences: scoreParses(treebank, parsed(treebank.map(textOf))),
    runningText: scoreParses(treebank, parsed(language.sentences(runningText))),
    generation: scoreTranslations(generated, { lowercase: true }),
    casedGeneration: scoreTranslations(generated),
  };
}

/** Scores parses of a text against the right ones. The two may cut the text differently. */
export function scoreParses(
  reference: readonly ParsedSentence[],
  output: readonly ParsedSentence[],
): ParseScores {
  const [wanted, given] = [placed(reference), placed(output)];
  const f1 = (shared: number, a: { size: number }, b: { size: number }) =>
    percent(2 * shared, a.size + b.size);
  const spans = (unit: "sentences" | "tokens") =>
    f1([...wanted[unit]].filter((span) => given[unit].has(span)).length, wanted[unit], given[unit]);
  const words = (agree: (a: PlacedWord, b: PlacedWord) => boolean) => {
    const shared = [...wanted.words].filter(([place, word]) =>
      given.words.has(place) && agree(word, given.words.get(place)!)
    );
    return f1(shared.length, wanted.words, given.words);
  };
  const universal = ({ relation }: ParsedWord) => relation.split(":")[0];
  return {
    sentences: spans("sentences"),
    tokens: spans("tokens"),
    words: words(() => true),
    upos: words((a, b) => a.upos === b.upos),
    features: words((a, b) => a.features === b.features),
    lemmas: words((a, b) => a.lemma === b.lemma),
    uas: words((a, b) => a.headPlace === b.headPlace),
    las: words((a, b) => a.headPlace === b.headPlace && universal(a) === universal(b)),
  };
}

interface PlacedWord extends ParsedWord {
  headPlace?: string;
}

/** Names everything by its span in the text without spaces. A contraction's words also have their form and place in it. */
function placed(treebank: readonly ParsedSentence[]) {
  const [sentences, tokens, words] = [new Set<string>(), new Set<string>(), new Map<string, PlacedWord>()];
  let end = 0;
  for (const sentence of treebank) {
    const start = end;
    const places = wordsByToken(sentence).flatMap(([token, own]) => {
      const span = `${end}-${end += token.form.replace(/\s/g, "").length}`;
      tokens.add(span);
      return own.map(({ form }, at) => own.length === 1 ? span : `${span} ${at} ${form.toLowerCase()}`);
    });
    sentences.add(`${start}-${end}`);
    sentence.words.forEach((word, at) =>
      words.set(places[at], { ...word, headPlace: places[word.head - 1] })
    );
  }
  return { sentences, tokens, words };
}
