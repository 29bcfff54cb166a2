// The language that is learned from a treebank.
import { exportLanguage } from "../../languages/learned/export.ts";
import { lacksOf } from "../../languages/learned/lacks.ts";
import {
  LANGUAGE_KIND,
  type LearnedLanguage,
  restoreLearnedLanguage,
} from "../../languages/learned/language.ts";
import { LanguageLearner, type LanguageSettings } from "../../languages/learned/learner.ts";
import { type ParseScores, scoreParses } from "../../languages/learned/scores.ts";
import type { ParsedSentence } from "../../languages/formats/parsed_sentence.ts";
import type { Kind } from "../kind.ts";
import { type Training, trainModel } from "../training.ts";

/** The kind of the learned languages. They are scored here by how they parse a treebank's own words. */
export const languageKind: Kind<
  LearnedLanguage,
  ParsedSentence,
  ParsedSentence,
  ParseScores,
  LanguageSettings
> = {
  names: [LANGUAGE_KIND],
  noun: "a learned language",
  mostMeasured: 500,
  restore: restoreLearnedLanguage,
  export: ({ stored }) => exportLanguage(stored),
  learn(treebank, { onWarning, ...settings }, epochs) {
    const learner = new LanguageLearner(treebank, { ...settings, epochs });
    for (const lack of lacksOf(treebank)) onWarning?.(lack);
    return learner;
  },
  run: (language, treebank) => language.parseAll(treebank),
  score: scoreParses,
  measure: ({ stages }: LanguageLearner, dev) => scoreParses(dev, stages.parseAll(dev)).las,
};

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
export function trainLanguage(
  treebank: readonly ParsedSentence[],
  training: LanguageSettings & Training<ParsedSentence> = {},
): Promise<LearnedLanguage> {
  return trainModel(languageKind, treebank, training);
}
