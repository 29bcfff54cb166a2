import { readTreebank } from "../../host/treebanks.ts";
import { wordCount } from "../../languages/learned/parts.ts";
import { evaluateLanguage } from "../../languages/learned/scores.ts";
import { languageKind } from "../../models/kinds/language.ts";
import type { FlagsOf } from "../command.ts";
import type { languageTrainCommand } from "../declarations/language.ts";
import { formatLanguageEvaluation } from "../evaluation_text.ts";
import { note, print, warn } from "../terminal.ts";
import { runCourse } from "../training.ts";
import { namedVectors } from "../vectors.ts";

/** Runs `language train`. */
export async function run(paths: string[], flags: FlagsOf<typeof languageTrainCommand>): Promise<void> {
  const { hidden, rate, seed } = flags;
  const read = (path: string) => {
    const sentences = readTreebank(path, { skipBad: flags["skip-bad"], onWarning: warn });
    note(`Read ${path}. Sentences: ${sentences.length}, words: ${wordCount(sentences)}`);
    return sentences;
  };
  const examples = paths.flatMap(read);
  const dev = flags.dev === undefined ? undefined : read(flags.dev);
  const settings = { hidden, rate, seed, vectors: await namedVectors(flags.vectors), onWarning: warn };
  const stored = await runCourse(languageKind, { examples, dev, settings }, flags);
  if (dev) print(formatLanguageEvaluation(evaluateLanguage(languageKind.restore(stored!), dev)));
}
