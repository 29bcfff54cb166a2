import { readLines } from "../../host/files.ts";
import { loadLearnedLanguage } from "../../host/model_files.ts";
import { ParserInput } from "../../languages/learned/parser_input.ts";
import { announceFallback } from "../backend_notice.ts";
import type { FlagsOf } from "../command.ts";
import type { languageParseCommand } from "../declarations/language.ts";
import { type Numbered, parseInWorkers, parseOne, type Written } from "../parsing.ts";
import { inputName } from "../paths.ts";
import { workersFor } from "../sharing.ts";
import { print, warn } from "../terminal.ts";

/** A worker takes about as long to load a language and warm up as to parse this much of each. */
const BYTES_FOR_A_WORKER = { text: 80_000, conllu: 800_000 };

/** Runs `language parse`. */
export async function run(
  [path, file]: string[],
  flags: FlagsOf<typeof languageParseCommand>,
): Promise<void> {
  const language = loadLearnedLanguage(path);
  announceFallback();
  const isConllu = /\.conll[up]*$/i.test(file ?? "");
  const input = new ParserInput(inputName(file), {
    isConllu,
    sentencesOf: flags["running-text"] ? (text) => language.sentences(text) : undefined,
    warn,
  });
  let count = 0;
  async function* sentences(): AsyncGenerator<Numbered> {
    for await (const line of readLines(file)) {
      for (const sentence of input.push(line)) yield { ...sentence, id: `${++count}` };
    }
    for (const sentence of input.end()) yield { ...sentence, id: `${++count}` };
  }
  const write = ({ conllu, warning }: Written) => {
    if (warning) warn(warning);
    print(conllu.slice(0, -1));
  };
  const workers = workersFor(file, BYTES_FOR_A_WORKER[isConllu ? "conllu" : "text"]);
  if (workers > 1) {
    for await (const written of parseInWorkers(path, sentences(), workers)) write(written);
  } else for await (const sentence of sentences()) write(parseOne(language, sentence));
}
