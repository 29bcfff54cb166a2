// Turns lines into sentences as they arrive, in whichever format the first of them shows.
import { InputError, located, type Place } from "../../text/input_error.ts";
import type { Line } from "../../text/lines.ts";
import { bracketFormat } from "./brackets.ts";
import { conlluFormat } from "./conllu.ts";
import { COLUMNS_COMMENT } from "./conllu_rows.ts";
import { jsonFormat } from "./json.ts";
import {
  type Format,
  isBlankOrComment,
  MOST_TITLE_LINES,
  quoted,
  type Sentence,
  type SentenceLabels,
  type Warn,
} from "./sentence.ts";
import { xleFormat } from "./xle/format.ts";

/** A sentence that could not be read, with as much as is known of it. */
export interface UnreadSentence extends SentenceLabels {
  error: InputError;
}

/** What to do with the input besides reading its structures. */
export interface ReadOptions {
  /** Hears of what is passed over or guessed. */
  warn?: Warn;
  /** Parses a line of plain text, or throws an `InputError`. Without it, plain text is refused. */
  parseWords?: (text: string) => Sentence["structure"];
}

/** The most characters in one sentence's lines. A packed XLE export can take megabytes. */
const MAX_SENTENCE_LENGTH = 16 * 2 ** 20;
const FORMAT_NAMES = "CoNLL-U, an XLE export, the bracket notation or JSON";

/** The comments that label a sentence, as in `# sent_id = 3`. */
const LABEL_COMMENTS = new Map<string, "id" | "parallelId" | "text">([
  ["sent_id", "id"],
  ["parallel_id", "parallelId"],
  ["text", "text"],
]);

/** The format that a line shows. A comment, a header or a title shows none. */
function recognise(text: string, file?: string): Format | undefined {
  if (COLUMNS_COMMENT.test(text)) return conlluFormat(file);
  if (/^\s*(\{|\[\s*([{\]]|$))/.test(text)) return jsonFormat();
  if (/^\s*\[/.test(text)) return bracketFormat();
  if (/^\s*(%|fstructure\()/.test(text)) return xleFormat();
  if (/^\s*(#|id\t)/i.test(text)) return undefined;
  // Rows with other separators than tabs count too, so that the message about them can be exact.
  const isRow = text.trim().split("\t").length > 6 ||
    /^\s*"?\d[\d.-]*"?[\t,; ].*[\t,; ]"?(_|root)"?([\t,; ]|$)/.test(text);
  return isRow ? conlluFormat(file) : undefined;
}

function labelsOf(lines: Line[]): SentenceLabels {
  const labels: SentenceLabels = {};
  for (const { text } of lines) {
    if (/^#\s*new(doc|par)\b/.test(text)) (labels.breaks ??= []).push(text.trim());
    const [, name = "", value = ""] = /^\s*#\s*(\w+)\s*=(.*)/.exec(text) ?? [];
    const label = LABEL_COMMENTS.get(name.toLowerCase());
    if (label && value.trim()) labels[label] = value.trim();
  }
  return labels;
}

/** Reads one file. Give it each line, then call `end`; both return the sentences that are complete. */
export class LineReader {
  #format?: Format;
  #lines: Line[] = [];
  #length = 0;
  #titles: Line[] = [];

  constructor(private readonly file: string | undefined, private readonly options: ReadOptions) {}

  /** Throws an `InputError` only if nothing further can be read. */
  push(line: Line): (Sentence | UnreadSentence)[] {
    if (!this.#format) {
      this.#format = recognise(line.text, this.file);
      if (!this.#format && !isBlankOrComment(line.text)) return this.#plainText(line);
      for (const title of this.#format ? this.#titles : []) {
        this.options.warn?.(located(`skipped the title ${quoted(title.text)}`, this.#place(title)));
      }
    }
    const { before, after } = this.#format?.boundary(line.text, line.line) ?? {};
    const complete = before ? this.#flush() : [];
    this.#lines.push(line);
    this.#length += line.text.length + 1;
    if (this.#length > MAX_SENTENCE_LENGTH) {
      const limit = `${MAX_SENTENCE_LENGTH / 2 ** 20} MB`;
      throw new InputError(`one sentence takes more than the limit of ${limit}`, this.#place(this.#lines[0]));
    }
    return after ? complete.concat(this.#flush()) : complete;
  }

  /** Throws an `InputError` if the file had text, but in no known format. */
  end(): (Sentence | UnreadSentence)[] {
    if (!this.#format && this.#titles.length > 0) throw this.#unrecognised();
    return this.#flush();
  }

  /** A line in no format is a sentence to parse, or else may be a title above the structures. */
  #plainText(line: Line): (Sentence | UnreadSentence)[] {
    const { parseWords } = this.options;
    if (!parseWords) {
      if (this.#titles.push(line) > MOST_TITLE_LINES) throw this.#unrecognised();
      this.#lines.push({ ...line, text: "" });
      return [];
    }
    const labels = { ...labelsOf(this.#take()), text: line.text.trim() };
    const place = this.#place(line);
    try {
      return [{ ...labels, place, structure: parseWords(labels.text) }];
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return [{ ...labels, error: new InputError(error.reason, place) }];
    }
  }

  #flush(): (Sentence | UnreadSentence)[] {
    const lines = this.#take();
    const labels = labelsOf(lines);
    const first = lines.find(({ text }) => /^\s*[^\s#%]/.test(text));
    // Comments alone are no sentence, unless they give one an id: it must not vanish unseen.
    if (!this.#format || (!first && labels.id === undefined)) return [];
    const place = this.#place(first ?? lines[0]);
    try {
      return this.#format.parse(lines, place, this.options.warn ?? (() => {}))
        .map(({ structure, id = labels.id, parallelId = labels.parallelId, text = labels.text }) => {
          return { ...labels, id, parallelId, text, structure, place };
        });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return [{ ...labels, error }];
    }
  }

  #take(): Line[] {
    this.#length = 0;
    return this.#lines.splice(0);
  }

  #place({ line }: Line): Place {
    return { file: this.file, line };
  }

  #unrecognised(): InputError {
    const [first] = this.#titles;
    return new InputError(`expected ${FORMAT_NAMES}, found ${quoted(first.text)}`, this.#place(first));
  }
}
