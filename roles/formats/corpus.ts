// Reads labelled sentences in three steps: the container, what its columns mean, and a check of the result.
import { type BadRowHandling, BadRows } from "../../text/bad_rows.ts";
import { InputError } from "../../text/input_error.ts";
import { cleanText } from "../../text/lines.ts";
import type { LabelledSentence } from "../frame.ts";
import { locateFillers } from "../locate.ts";
import { columnsSeparator, columnsSource } from "./columns.ts";
import { contradictions, unifyNames } from "./consistency.ts";
import { CORPUS_FORMATS, type CorpusFormat } from "./formats.ts";
import { jsonSource, startsAsJson } from "./json.ts";
import { meaningsOf } from "./meaning.ts";
import { COUNTINGS } from "./offsets.ts";
import { readPropositions } from "./propositions.ts";
import { looksLikeRasa, rasaYamlSource } from "./rasa.ts";
import { readSentences } from "./sentences.ts";
import type { Source } from "./source.ts";
import { summarize } from "./summary.ts";
import { tableSource } from "./table.ts";

/** How to read a corpus. */
export interface CorpusOptions extends BadRowHandling {
  /** Its format; told from its contents if left out. */
  as?: CorpusFormat;
  /**
   * What its columns or keys hold: `["sentence", "intent"]` by position, or `["Frage=sentence", "notes=-"]` by name.
   */
  columns?: readonly string[];
  /** A further check of each sentence. One for which it throws an `InputError` is a bad row. */
  check?: (sentence: LabelledSentence) => unknown;
  /** Is told in a few lines what was understood, and what the file holds that is not used. */
  onSummary?: (summary: string) => void;
}

/**
 * Reads a table, tags in columns, COGS, JSON, JSON Lines, Rasa's YAML, Universal Propositions or CoNLL-2009. Throws an
 * `InputError` that names `file` and the lines of its bad rows.
 *
 * @example
 * ```ts
 * import { parseRoleCorpus } from "../../core.ts";
 *
 * const [{ words, frame }] = parseRoleCorpus("text,intent,city\nFly to Oslo!,book,Oslo");
 * console.log(words, frame.map(({ role, filler }) => `${role}=${filler}`));
 * // [ "Fly", "to", "Oslo" ] [ "Action=book", "city=Oslo" ]
 * ```
 */
export function parseRoleCorpus(
  text: string,
  file?: string,
  options: CorpusOptions = {},
): LabelledSentence[] {
  const propositions = readPropositions(text, file, options);
  if (propositions) return propositions;
  const bad = new BadRows();
  return checkedCorpus(sourceOf(text, file, options, bad), file, options, bad);
}

/** The first step: reads the container. */
export function sourceOf(
  saved: string,
  file: string | undefined,
  { as, columns = [] }: CorpusOptions,
  bad: BadRows,
): Source {
  if (as && !CORPUS_FORMATS.includes(as)) {
    throw new InputError(`"${as}" is not one of ${CORPUS_FORMATS.join(", ")}`);
  }
  // Offsets count the accents as they were saved, so JSON is not cleaned first.
  if (as ? as.startsWith("json") : startsAsJson(saved)) {
    return jsonSource(saved.replace(/^\uFEFF/, ""), file, bad);
  }
  const text = cleanText(saved);
  if (as ? as === "rasa" : looksLikeRasa(text)) return rasaYamlSource(text, file, bad);
  const separator = as === "table" ? undefined : columnsSeparator(text) ??
    (as && (["\t", ";", ","].find((sign) => text.split("\n", 1)[0].includes(sign)) ?? " "));
  return separator
    ? columnsSource(text, separator, file, columns, bad)
    : tableSource(text, file, columns, bad);
}

/** The other two steps. `bad` has the rows that the container could not read. */
export function checkedCorpus(
  source: Source,
  file: string | undefined,
  options: CorpusOptions,
  bad: BadRows,
): LabelledSentence[] {
  const { as, columns = [], check, onSummary } = options;
  const empty = (unused: string[]) => {
    bad.settle(0);
    return new InputError(
      `holds no labelled sentences${unused.length > 0 ? `, only ${unused.join(", ")}` : ""}`,
      { file: file ?? "input" },
    );
  };
  if (source.rows.length === 0) throw empty(source.unused);
  const meanings = meaningsOf(source, source.layout ? [] : columns, file);
  const unit = { "json-utf16": "UTF-16 units", "json-code-points": "code points" }[as as string];
  const read = readSentences(
    source,
    meanings,
    COUNTINGS.filter((counting) => !unit || counting.unit === unit),
    bad,
  );
  const missing = new Map<LabelledSentence, string>();
  locateFillers(read.sentences.filter(({ tagged }) => !tagged), {
    onMissing: (sentence, problem) => missing.set(sentence, problem),
    hasIntents: meanings.some((meaning, at) => meaning === "intent" && source.names[at] !== "action"),
  });
  const sentences = bad.map(read.sentences, (sentence) => {
    if (missing.has(sentence)) {
      throw new InputError(missing.get(sentence)!, { file: sentence.file, line: sentence.line });
    }
    check?.(sentence);
    return sentence;
  });
  if (sentences.length === 0) throw empty(read.unused);
  bad.settle(sentences.length, options);
  for (const warning of [...unifyNames(sentences), ...contradictions(sentences)]) {
    options.onWarning?.(warning);
  }
  onSummary?.(summarize(file, source, meanings, { ...read, sentences }));
  return sentences;
}
