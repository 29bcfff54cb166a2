import { readLines } from "../../host/files.ts";
import { loadLearnedLanguage } from "../../host/model_files.ts";
import { defineModelJob } from "../../host/workers/model_jobs.ts";
import { BLANK } from "../../languages/formats/conllu_rows.ts";
import type { LearnedLanguage } from "../../languages/learned/language.ts";
import { ParserInput, type Unparsed } from "../../languages/learned/parser_input.ts";
import { bareWord, type ParsedSentence } from "../../languages/formats/parsed_sentence.ts";
import { formatSentence } from "../../languages/formats/conllu_writer.ts";
import { located } from "../../text/input_error.ts";
import type { FlagsOf } from "../command.ts";
import type { languageParseCommand } from "../declarations/language.ts";
import { inputName } from "../paths.ts";
import { type Answer, orBlank, printAnswers } from "../streaming.ts";
import { warn } from "../terminal.ts";

/** A sentence, with the id that it gets if it has none. */
type Numbered = Unparsed & { id: string };

const BYTES_FOR_A_WORKER = { text: 80_000, conllu: 800_000 };

/** Runs `language parse`. */
export async function run(
  [path, file]: string[],
  flags: FlagsOf<typeof languageParseCommand>,
): Promise<void> {
  const language = loadLearnedLanguage(path);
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
  const bytesForAWorker = BYTES_FOR_A_WORKER[isConllu ? "conllu" : "text"];
  await printAnswers(parseJob, language, {}, { items: sentences(), file, bytesForAWorker });
}

const parseJob = defineModelJob(
  import.meta.url,
  "parse sentences",
  (language: LearnedLanguage) => ({ given, place, comments, id }: Numbered): Answer => {
    const written = (sentence: ParsedSentence) => formatSentence(sentence, id).slice(0, -1);
    const blank = () => written(noResult(comments));
    if (typeof given !== "string" && "failure" in given) {
      return { output: blank(), warnings: [located(given.failure, given.place)] };
    }
    return orBlank(place, blank, () => ({ output: written(language.parse(given)) }));
  },
);

/** CoNLL-U has no empty sentence, so one blank word stands in. It keeps the id, and loses the text. */
function noResult(comments: string[]): ParsedSentence {
  return {
    tokens: [{ form: BLANK, words: 1, spaceAfter: true }],
    words: [{ ...bareWord(BLANK), upos: "X", relation: "root" }],
    comments: comments.filter((comment) => !/^#\s*text\s*=/.test(comment)),
  };
}
