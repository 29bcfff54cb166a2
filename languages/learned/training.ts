// Training a language, for scripts.
import { train, type TrainingControl } from "../../nets/training.ts";
import { type LearnedLanguage, restoreLearnedLanguage } from "./language.ts";
import { LanguageLearner, type LanguageSettings } from "./learner.ts";
import type { Treebank } from "./parts.ts";
import { scoreParses } from "./scores.ts";
import { isPunctuation, type ParsedSentence } from "../formats/parsed_sentence.ts";

/** About so many of the development sentences are parsed after each epoch. */
const MOST_SCORED = 500;

const SPACED_THROUGHOUT =
  "the treebank does not say which tokens touch (SpaceAfter=No): generating puts a space around every mark";

/** What `trainLanguage` takes. */
export interface LanguageTraining extends LanguageSettings, Pick<TrainingControl, "onEpoch" | "signal"> {
  /** Sentences by whose labelled attachment score the best epoch is chosen. */
  dev?: readonly ParsedSentence[];
  /** Is told what the treebank does not have, and so what the language will not do. */
  onWarning?: (message: string) => void;
}

/**
 * Learns a parser and a generator from a treebank. Throws a `TrainingError` if that is empty or too large.
 *
 * @example
 * ```ts
 * import { parseTreebank, trainLanguage, treeOf } from "../../core.ts";
 *
 * const rows = ["1 Dogs dog NOUN _ Number=Plur 2 nsubj _ _", "2 bark bark VERB _ _ 0 root _ _"];
 * const language = await trainLanguage(parseTreebank(rows.join("\n").replaceAll(" ", "\t")), { hidden: 16 });
 * const sentence = language.parse("Dogs bark");
 * console.log(sentence.words[0].lemma, sentence.words[0].relation);
 * console.log(language.generate(treeOf(sentence))[0].text);
 * // dog nsubj
 * // Dogs bark
 * ```
 */
export async function trainLanguage(
  treebank: readonly ParsedSentence[],
  { dev, onEpoch, onWarning, signal, ...settings }: LanguageTraining = {},
): Promise<LearnedLanguage> {
  const learner = new LanguageLearner(treebank, settings);
  for (const lack of lacksOf(treebank)) onWarning?.(lack);
  const { model } = await train(learner, { onEpoch, signal, score: dev && devAttachment(learner, dev) });
  return restoreLearnedLanguage(model);
}

/** Scores a learner as it is when called: its labelled attachment score on evenly spaced sentences of `dev`. */
export function devAttachment({ stages }: LanguageLearner, dev: Treebank): () => number {
  const scored = dev.filter((_, at) => at % Math.ceil(dev.length / MOST_SCORED) === 0);
  return () => scoreParses(scored, scored.map((sentence) => stages.parse(sentence))).las;
}

/** What a treebank does not have, each with what follows from that. */
export function lacksOf(treebank: Treebank): string[] {
  const lacks = (has: (sentence: ParsedSentence) => boolean, what: string) =>
    treebank.some(has) ? [] : [`the treebank has no ${what}`];
  const inWords = (column: "lemma" | "upos" | "features") => ({ words }: ParsedSentence) =>
    words.some((word) => word[column]);
  return [
    ...lacks(inWords("lemma"), "lemmas: parsing gives none, and generating takes forms and only orders them"),
    ...lacks(inWords("upos"), "parts of speech: parsing gives none"),
    ...lacks(inWords("features"), "features: parsing gives none, and generating picks a form by its context"),
    ...lacks(
      ({ words }) => words.some(({ relation }) => relation !== "root" && relation !== "dep"),
      'relations: parsing calls each one "dep"',
    ),
    ...lacks(
      ({ words }) => words.some(({ form }) => isPunctuation(form)),
      "punctuation: parsing hangs any mark on the root",
    ),
  ].concat(isSpacedThroughout(treebank) ? [SPACED_THROUGHOUT] : []);
}

function isSpacedThroughout(treebank: Treebank): boolean {
  const tokens = treebank.flatMap(({ tokens }) => tokens);
  return tokens.every(({ spaceAfter }) => spaceAfter) && tokens.some(({ form }) => isPunctuation(form));
}
