// Reads CoNLL-U as whole sentences, with their forms, contractions and spaces.
import { type BadRowHandling, BadRows } from "../../text/bad_rows.ts";
import { InputError, located, type Place } from "../../text/input_error.ts";
import { type Line, splitLines } from "../../text/lines.ts";
import {
  BLANK,
  COLUMNS_COMMENT,
  columnsNamed,
  formatFeatures,
  readFeatures,
  readHeads,
  readRows,
  type Row,
  STANDARD_COLUMNS,
} from "../formats/conllu_rows.ts";
import { isBlankOrComment, quoted, type Warn } from "../formats/sentence.ts";
import { bareWord, MOST_WORDS, type ParsedSentence, type WrittenToken } from "./sentence.ts";

/** The lines of one sentence. */
export interface Block {
  lines: Line[];
  columns: string[];
  /** Where its first row stands. */
  place: Place;
}

const MOST_TITLE_LINES = 3;

/** Gathers a file's lines into sentences. Give it each line, and then call `end`. */
export class Blocks {
  #lines: Line[] = [];
  #columns = STANDARD_COLUMNS;
  #titles = 0;

  /** `warn` hears of a title or a header above the first sentence, which is passed over. */
  constructor(private readonly file?: string, private readonly warn?: Warn) {}

  /** The sentence that a line completes, if any. */
  push({ text, line }: Line): Block | undefined {
    if (text.trim() === "") return this.end();
    this.#columns = columnsNamed(text) ?? this.#columns;
    if (COLUMNS_COMMENT.test(text)) return;
    if (isRow(text)) this.#titles = MOST_TITLE_LINES;
    if (isBlankOrComment(text) || this.#titles++ >= MOST_TITLE_LINES) this.#lines.push({ text, line });
    else this.warn?.(located(`skipped the title ${quoted(text)}`, { file: this.file, line }));
  }

  /** The last sentence, if any is left. Comments without a sentence wait for the next one, unless they give an id. */
  end(): Block | undefined {
    const first = this.#lines.find(({ text }) => !isBlankOrComment(text)) ??
      this.#lines.find(({ text }) => /^\s*#\s*sent_id\b/i.test(text));
    return first &&
      { lines: this.#lines.splice(0), columns: this.#columns, place: { file: this.file, line: first.line } };
  }
}

/**
 * The sentences of a treebank in CoNLL-U, which messages call `file`. Throws an `InputError` that lists the malformed
 * ones, unless `skipBad` is set. One of more than 500 words is left out with a warning.
 *
 * @example
 * ```ts
 * import { parseTreebank } from "../../core.ts";
 *
 * const [{ words }] = parseTreebank("1\tRun\trun\tVERB\t_\tMood=Imp\t0\troot\t_\t_\n");
 * console.log(words[0].lemma);
 * // run
 * ```
 */
export function parseTreebank(
  text: string,
  file = "treebank",
  handling: BadRowHandling = {},
): ParsedSentence[] {
  const bad = new BadRows("sentence");
  const sentences = bad.map(blocksOf(text, file, handling.onWarning), (block) => {
    const problem = lengthProblem(block);
    if (problem) handling.onWarning?.(located(`left out: ${problem}`, block.place));
    return problem ? undefined : readSentence(block);
  });
  bad.settle(sentences.length, handling);
  if (sentences.length === 0) throw new InputError("holds no sentences in CoNLL-U", { file });
  return sentences;
}

/** The lines of each sentence in a file. */
export function blocksOf(text: string, file: string, warn?: Warn): Block[] {
  const blocks = new Blocks(file, warn);
  return [...splitLines(text).map((line) => blocks.push(line)), blocks.end()].filter((block) => !!block);
}

/** Whether a line is meant as a row of CoNLL-U, even one whose tabs have become commas or spaces. */
export function isRow(text: string): boolean {
  return /^\s*"?\d+(-\d+)?"?[\t,; ].*[\t,; ]"?_/.test(text) || /^\s*\d+(-\d+)?(\t[^\t]*){3}/.test(text);
}

/** Why a sentence is too long, if it is. */
export function lengthProblem({ lines }: Block): string | undefined {
  const count = lines.filter(({ text }) => /^\s*\d+\s/.test(text)).length;
  if (count > MOST_WORDS) return `the sentence has ${count} words, and the limit is ${MOST_WORDS}`;
}

/** A sentence's tokens and the forms of its words, whatever else its rows say. */
export function readWords({ lines, columns, place }: Block): ParsedSentence & { rows: Row[] } {
  const rows = readRows(lines, columns, place.file);
  const words = rows.filter(({ kind }) => kind === "word")
    .map(({ cell }) => ({ ...bareWord(cell("FORM") ?? BLANK), misc: cell("MISC") }));
  if (words.length === 0) throw new InputError("the sentence has no words", place);
  const comments = lines.map(({ text }) => text.trim()).filter((text) => text.startsWith("#"));
  const tokens = tokensOf(rows, words.length);
  const text = comments.map((comment) => /^#\s*text\s*=(.*)/i.exec(comment)?.[1]).find(Boolean);
  return { tokens: (text && spacedAs(text, tokens)) || tokens, words, comments, rows };
}

function readSentence(block: Block): ParsedSentence {
  const { tokens, words, comments, rows: all } = readWords(block);
  const rows = all.filter(({ kind }) => kind === "word");
  const heads = readHeads(rows, block.place);
  rows.forEach(({ cell, place }, at) =>
    Object.assign(words[at], {
      lemma: cell("LEMMA") ?? "",
      upos: cell("UPOS") ?? "",
      features: formatFeatures(readFeatures(cell("FEATS"), place)),
      head: heads[at],
      relation: cell("DEPREL") ?? (heads[at] === 0 ? "root" : "dep"),
    })
  );
  return { tokens, words, comments };
}

function tokensOf(rows: readonly Row[], wordCount: number): WrittenToken[] {
  const tokens: WrittenToken[] = [];
  let covered = 0;
  for (const { kind, cell, place } of rows) {
    const [first, last = first] = cell("ID")!.split("-").map(Number);
    if (kind === "empty node" || (kind === "word" && first <= covered)) continue;
    if (first !== covered + 1 || last < first || last > wordCount) {
      throw new InputError(`the token ${cell("ID")} does not stand for the words that follow it`, place);
    }
    const misc = cell("MISC");
    const spaceAfter = !/(^|\|)SpaceAfter=No(\||$)/i.test(misc ?? "");
    tokens.push({ form: cell("FORM") ?? BLANK, words: last - first + 1, spaceAfter, misc });
    covered = last;
  }
  return tokens;
}

/** Some treebanks show their spaces only in the `text` comment. Gives nothing if that has other tokens. */
function spacedAs(text: string, tokens: readonly WrittenToken[]): WrittenToken[] | undefined {
  let rest = text.trim();
  const spaced: WrittenToken[] = [];
  for (const token of tokens) {
    if (!rest.startsWith(token.form)) return;
    rest = rest.slice(token.form.length);
    spaced.push(rest ? { ...token, spaceAfter: /^\s/.test(rest) } : token);
    rest = rest.trimStart();
  }
  return spaced;
}
