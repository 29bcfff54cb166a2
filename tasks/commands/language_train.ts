import { readTreebank } from "../../host/treebanks.ts";
import { restoreLearnedLanguage } from "../../languages/learned/language.ts";
import { LanguageLearner } from "../../languages/learned/learner.ts";
import { wordCount } from "../../languages/learned/parts.ts";
import { evaluateLanguage } from "../../languages/learned/scores.ts";
import { devAttachment, lacksOf } from "../../languages/learned/training.ts";
import { announceFallback } from "../backend_notice.ts";
import type { FlagsOf } from "../command.ts";
import type { languageTrainCommand } from "../declarations/language.ts";
import { formatLanguageEvaluation } from "../evaluation_text.ts";
import { checkOutput } from "../paths.ts";
import { note, print, warn } from "../terminal.ts";
import { trainAndSave } from "../training.ts";

/** Runs `language train`. */
export async function run(paths: string[], flags: FlagsOf<typeof languageTrainCommand>): Promise<void> {
  const { out, epochs, hidden, rate, seed } = flags;
  const read = (path: string) => {
    const sentences = readTreebank(path, { skipBad: flags["skip-bad"], onWarning: warn });
    note(`Read ${path}. Sentences: ${sentences.length}, words: ${wordCount(sentences)}`);
    return sentences;
  };
  const treebank = paths.flatMap(read);
  const dev = flags.dev === undefined ? undefined : read(flags.dev);
  checkOutput(out);
  for (const lack of lacksOf(treebank)) warn(lack);
  announceFallback();
  const learner = new LanguageLearner(treebank, { epochs, hidden, rate, seed });
  const { model } = await trainAndSave(learner, out, { score: dev && devAttachment(learner, dev) });
  if (dev) print(formatLanguageEvaluation(evaluateLanguage(restoreLearnedLanguage(model), dev)));
}
