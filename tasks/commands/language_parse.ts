import { readLines } from "../../host/files.ts";
import { loadLearnedLanguage } from "../../host/model_files.ts";
import { InputError, located } from "../../text/input_error.ts";
import { BLANK } from "../../transfer/formats/conllu_rows.ts";
import { ParserInput, type Unparsed } from "../../transfer/learned/parser_input.ts";
import { bareWord, type ParsedSentence } from "../../transfer/learned/sentence.ts";
import { formatSentence } from "../../transfer/learned/treebank_writer.ts";
import { announceFallback } from "../backend_notice.ts";
import type { FlagsOf } from "../command.ts";
import type { languageParseCommand } from "../declarations/language.ts";
import { inputName } from "../paths.ts";
import { print, warn } from "../terminal.ts";

/** Runs `language parse`. */
export async function run(
  [path, file]: string[],
  flags: FlagsOf<typeof languageParseCommand>,
): Promise<void> {
  const language = loadLearnedLanguage(path);
  announceFallback();
  const input = new ParserInput(inputName(file), {
    isConllu: /\.conll[up]*$/i.test(file ?? ""),
    sentencesOf: flags["running-text"] ? (text) => language.sentences(text) : undefined,
    warn,
  });
  const parsed = ({ place, comments, read }: Unparsed): ParsedSentence => {
    try {
      return language.parse(read());
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      warn(error.place.line ? error.message : located(error.reason, place));
      return noResult(comments);
    }
  };
  let count = 0;
  const write = (sentences: Unparsed[]) => {
    for (const sentence of sentences) print(formatSentence(parsed(sentence), `${++count}`).slice(0, -1));
  };
  for await (const line of readLines(file)) write(input.push(line));
  write(input.end());
}

/** CoNLL-U has no empty sentence, so one blank word stands in. It keeps the id, and loses the text. */
function noResult(comments: string[]): ParsedSentence {
  return {
    tokens: [{ form: BLANK, words: 1, spaceAfter: true }],
    words: [{ ...bareWord(BLANK), upos: "X", relation: "root" }],
    comments: comments.filter((comment) => !/^#\s*text\s*=/.test(comment)),
  };
}
