// The reader of CoNLL-U. It takes a file line by line, and gives each sentence's rows as soon as they are complete.
// Treebanks, f-structures and a parser's input are all made from what it gives.
import { InputError, located, type Place } from "../../text/input_error.ts";
import { type Line, splitLines } from "../../text/lines.ts";
import { BLANK, columnsNamed, readHeads, readRows, type Row, STANDARD_COLUMNS } from "./conllu_rows.ts";
import { bareWord, type ParsedWord } from "./parsed_sentence.ts";
import { isBlankOrComment, MOST_TITLE_LINES, quoted, type Warn } from "./sentence.ts";

/** The lines of one sentence. They are checked only when read, so that a malformed sentence stops no other. */
export interface Block {
  /** Its comments, each with its `#`. */
  comments: string[];
  /** Its other lines. */
  lines: Line[];
  columns: string[];
  /** Where its first row stands. */
  place: Place;
}

/** A sentence's rows, and the words among them. */
export interface Words {
  rows: Row[];
  words: ParsedWord[];
  /** Where each word stands. */
  places: Place[];
}

/** Gathers a file's lines into sentences. Give it each line, and then call `end`. */
export class ConlluReader {
  #comments: Line[] = [];
  #lines: Line[] = [];
  #columns = STANDARD_COLUMNS;

  /** Up to `titles` lines above the first sentence may be a title or a header, of which `warn` hears. */
  constructor(
    private readonly file?: string,
    private readonly warn?: Warn,
    private titles = MOST_TITLE_LINES,
  ) {}

  /** The sentence that a line completes, if any. */
  push({ text, line }: Line): Block | undefined {
    if (text.trim() === "") return this.end();
    const columns = columnsNamed(text);
    if (this.titles > 0 && (columns || isRow(text))) this.titles = 0;
    if (columns) this.#columns = columns;
    else if (isBlankOrComment(text)) this.#comments.push({ text: text.trim(), line });
    else if (this.titles-- <= 0) this.#lines.push({ text, line });
    else this.warn?.(located(`skipped the title ${quoted(text)}`, { file: this.file, line }));
  }

  /** The last sentence, if any is left. Comments without a sentence wait for the next one, unless they give an id. */
  end(): Block | undefined {
    const first = this.#lines[0] ?? this.#comments.find(({ text }) => /^#\s*sent_id\b/i.test(text));
    return first && {
      comments: this.#comments.splice(0).map(({ text }) => text),
      lines: this.#lines.splice(0),
      columns: this.#columns,
      place: { file: this.file, line: first.line },
    };
  }
}

/** The sentences of a whole text. */
export function blocksOf(text: string, file: string, warn?: Warn): Block[] {
  const reader = new ConlluReader(file, warn);
  return [...splitLines(text).map((line) => reader.push(line)), reader.end()].filter((block) => !!block);
}

/** Whether a line is meant as a row of CoNLL-U, even one whose tabs have become commas or spaces. */
export function isRow(text: string): boolean {
  return /^\s*"?\d+(-\d+)?"?[\t,; ].*[\t,; ]"?_/.test(text) || /^\s*\d+(-\d+)?(\t[^\t]*){3}/.test(text);
}

/** The words of a sentence, without their analysis. Throws an `InputError` if its rows are malformed. */
export function readWords({ lines, columns, place }: Block): Words {
  const rows = readRows(lines, columns, place.file);
  const own = rows.filter(({ kind }) => kind === "word");
  if (own.length === 0) throw new InputError("the sentence has no words", place);
  const words = own.map(({ cell, extra }) => {
    const word = bareWord(cell("FORM") ?? BLANK);
    word.misc = cell("MISC");
    if (extra.length > 0) word.extra = extra;
    return word;
  });
  return { rows, words, places: own.map(({ place }) => place) };
}

/** Like `readWords`, with their analysis. Throws an `InputError` unless they form one tree. */
export function readTree(block: Block): Words {
  const read = readWords(block);
  const own = read.rows.filter(({ kind }) => kind === "word");
  readHeads(own).forEach((head, at) => {
    const [word, { cell }] = [read.words[at], own[at]];
    word.lemma = cell("LEMMA") ?? "";
    word.upos = cell("UPOS") ?? "";
    word.features = cell("FEATS") ?? "";
    word.head = head;
    word.relation = cell("DEPREL") ?? (head === 0 ? "root" : "dep");
  });
  return read;
}
