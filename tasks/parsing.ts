// The sentences of a file through a learned language's parser, here or over the cores.
import { loadLearnedLanguage } from "../host/model_files.ts";
import { defineJob, streamJob } from "../host/parallel.ts";
import { InputError, located, type Place } from "../text/input_error.ts";
import { BLANK } from "../languages/formats/conllu_rows.ts";
import type { LearnedLanguage } from "../languages/learned/language.ts";
import type { Unparsed } from "../languages/learned/parser_input.ts";
import { bareWord, type ParsedSentence } from "../languages/formats/parsed_sentence.ts";
import { formatSentence } from "../languages/formats/conllu_writer.ts";
import { batchesOf } from "./sharing.ts";

/** A sentence, with the id that it gets if it has none. */
export type Numbered = Unparsed & { id: string };

/** A sentence in CoNLL-U, and why it is blank if it is. */
export interface Written {
  conllu: string;
  warning?: string;
}

/** Parses one sentence. */
export function parseOne(language: LearnedLanguage, { given, place, comments, id }: Numbered): Written {
  const blank = (reason: string, at: Place) => (
    { conllu: formatSentence(noResult(comments), id), warning: located(reason, at) }
  );
  if (typeof given !== "string" && "failure" in given) return blank(given.failure, given.place);
  try {
    return { conllu: formatSentence(language.parse(given), id) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return blank(error.reason, place);
  }
}

/** CoNLL-U has no empty sentence, so one blank word stands in. It keeps the id, and loses the text. */
function noResult(comments: string[]): ParsedSentence {
  return {
    tokens: [{ form: BLANK, words: 1, spaceAfter: true }],
    words: [{ ...bareWord(BLANK), upos: "X", relation: "root" }],
    comments: comments.filter((comment) => !/^#\s*text\s*=/.test(comment)),
  };
}

let held: LearnedLanguage;

const hold = defineJob(import.meta.url, "hold a language", (path: string) => {
  held = loadLearnedLanguage(path);
});

const parseBatch = defineJob(
  import.meta.url,
  "parse sentences",
  ({ items }: { items: Numbered[] }) => items.map((sentence) => parseOne(held, sentence)),
);

/** Parses sentences in workers, which read the language from its `path`, and yields them in their order. */
export async function* parseInWorkers(
  path: string,
  sentences: AsyncIterable<Numbered>,
  workers: number,
): AsyncGenerator<Written> {
  const setUp = { job: hold, input: path };
  for await (const written of streamJob(parseBatch, batchesOf(sentences, {}), workers, setUp)) yield* written;
}
