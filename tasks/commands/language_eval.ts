import { loadLearnedLanguage } from "../../host/model_files.ts";
import { readTreebank } from "../../host/treebanks.ts";
import { evaluateLanguage } from "../../languages/learned/scores.ts";
import { announceFallback } from "../backend_notice.ts";
import type { FlagsOf } from "../command.ts";
import type { languageEvalCommand } from "../declarations/language.ts";
import { formatLanguageEvaluation } from "../evaluation_text.ts";
import { print, warn } from "../terminal.ts";

/** Runs `language eval`. */
export function run([path, file]: string[], flags: FlagsOf<typeof languageEvalCommand>): void {
  const language = loadLearnedLanguage(path);
  const treebank = readTreebank(file, { skipBad: flags["skip-bad"], onWarning: warn });
  announceFallback();
  const evaluation = evaluateLanguage(language, treebank);
  print(flags.json ? JSON.stringify(evaluation, null, 2) : formatLanguageEvaluation(evaluation));
}
