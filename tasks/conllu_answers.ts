// What the commands that answer in CoNLL-U have in common. They read a sentence a line, or CoNLL-U whose words they keep.
import { readLines } from "../host/files.ts";
import type { Answering } from "../host/workers/model_jobs.ts";
import { BLANK } from "../languages/formats/conllu_rows.ts";
import { formatSentence } from "../languages/formats/conllu_writer.ts";
import { bareWord, type ParsedSentence } from "../languages/formats/parsed_sentence.ts";
import { type InputOptions, ParserInput, type Unparsed } from "../languages/learned/parser_input.ts";
import { located } from "../text/input_error.ts";
import { inputName } from "./paths.ts";
import { allOrBlank, type Answer, type Questions } from "./streaming.ts";
import { warn } from "./terminal.ts";

/** A sentence, with the id that it gets if it has none. */
type Numbered = Unparsed & { id: string };

/** Some 50,000 words. A worker needs 250 MB, and below that gains nothing over a thread that shares the products. */
const BYTES_FOR_A_WORKER = { text: 300_000, conllu: 3_000_000 };

/** Whether a file is named as CoNLL-U is. */
export function isConlluName(file = ""): boolean {
  return /\.conll[up]*$/i.test(file);
}

/** The sentences of a file, or of standard input. */
export function unparsedSentences(
  file?: string,
  sentencesOf?: InputOptions["sentencesOf"],
): Questions<Numbered> {
  const isConllu = isConlluName(file);
  const input = new ParserInput(inputName(file), { isConllu, sentencesOf, warn });
  let count = 0;
  async function* sentences(): AsyncGenerator<Numbered> {
    for await (const line of readLines(file)) {
      for (const sentence of input.push(line)) yield { ...sentence, id: `${++count}` };
    }
    for (const sentence of input.end()) yield { ...sentence, id: `${++count}` };
  }
  return { items: sentences(), file, bytesForAWorker: BYTES_FOR_A_WORKER[isConllu ? "conllu" : "text"] };
}

/** Answers each sentence with what `analyse` makes of it. That is given several at a time. */
export function inConllu(
  analyse: (given: (string | ParsedSentence)[]) => ParsedSentence[],
): Answering<Numbered, Answer> {
  const written = (sentence: ParsedSentence, id: string) => formatSentence(sentence, id).slice(0, -1);
  const blank = ({ comments, id }: Numbered) => written(noResult(comments), id);
  const answerAll = (all: Numbered[]) => {
    const analysed = analyse(all.flatMap(({ given }) => isFailure(given) ? [] : [given]));
    return all.map((sentence) => {
      const { given, id } = sentence;
      if (isFailure(given)) {
        return { output: blank(sentence), warnings: [located(given.failure, given.place)] };
      }
      return { output: written(analysed.shift()!, id) };
    });
  };
  return allOrBlank(answerAll, ({ place }) => place, blank);
}

function isFailure(given: Unparsed["given"]): given is Extract<Unparsed["given"], { failure: string }> {
  return typeof given !== "string" && "failure" in given;
}

/** CoNLL-U has no empty sentence, so one blank word stands in. It keeps the id, and loses the text. */
function noResult(comments: string[]): ParsedSentence {
  return {
    tokens: [{ form: BLANK, words: 1, spaceAfter: true }],
    words: [{ ...bareWord(BLANK), upos: "X", relation: "root" }],
    comments: comments.filter((comment) => !/^#\s*text\s*=/.test(comment)),
  };
}
