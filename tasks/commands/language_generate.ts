import { loadLearnedLanguage } from "../../host/model_files.ts";
import { streamStructures } from "../../host/structures.ts";
import { InputError, located } from "../../text/input_error.ts";
import type { UnreadSentence } from "../../languages/formats/line_reader.ts";
import type { Sentence } from "../../languages/formats/sentence.ts";
import type { ScoredSentence } from "../../languages/learned/language.ts";
import { announceFallback } from "../backend_notice.ts";
import type { FlagsOf } from "../command.ts";
import type { languageGenerateCommand } from "../declarations/language.ts";
import { print, warn } from "../terminal.ts";

/** Runs `language generate`. */
export async function run(
  [path, file]: string[],
  { best }: FlagsOf<typeof languageGenerateCommand>,
): Promise<void> {
  const language = loadLearnedLanguage(path);
  announceFallback();
  const generated = (tree: Sentence | UnreadSentence): ScoredSentence[] => {
    try {
      if ("error" in tree) throw tree.error;
      return language.generate(tree.structure, best);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      warn("error" in tree ? error.message : located(error.reason, tree.place));
      return [{ text: "", score: -Infinity }];
    }
  };
  let count = 0;
  for await (const tree of streamStructures(file, { warn })) {
    count++;
    for (const { text, score } of generated(tree)) {
      print(best === undefined ? text : `${count}\t${text && score.toFixed(2)}\t${text}`);
    }
  }
}
