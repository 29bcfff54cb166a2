// What a parser is given to read: a sentence a line, running text, or CoNLL-U whose words it is to keep.
import { InputError, located, type Place } from "../../text/input_error.ts";
import type { Line } from "../../text/lines.ts";
import { isBlankOrComment, type Warn } from "../formats/sentence.ts";
import type { ParsedSentence } from "../formats/parsed_sentence.ts";
import { type Block, ConlluReader, isRow, readWords } from "../formats/conllu_reader.ts";
import { lengthProblem, withTokens } from "../formats/treebank.ts";

/** A sentence that is yet to be parsed. */
export interface Unparsed {
  place: Place;
  /** The comments that stood above it. */
  comments: string[];
  /** Its text, its words, or what is wrong with its rows. */
  given: string | ParsedSentence | { failure: string; place: Place };
}

/** How a file is to be read. */
export interface InputOptions {
  /** Whether it is known to be CoNLL-U. Otherwise its first line that is no comment decides. */
  isConllu?: boolean;
  /** Finds the sentences of a paragraph. Without it, each line is a sentence. */
  sentencesOf?: (paragraph: string) => string[];
  warn: Warn;
}

/** A paragraph is split once it has so many characters, so that a file without blank lines needs no more memory. */
const LONGEST_HELD = 50_000;

/** Gathers a file's lines into sentences. Give it each line, and then call `end`. */
export class ParserInput {
  readonly #reader: ConlluReader;
  #isConllu?: boolean;
  /** The lines that came before the format was known. */
  #undecided: Line[] = [];
  #paragraph?: Line;
  #hasWarned = false;

  constructor(private readonly file: string, private readonly options: InputOptions) {
    this.#reader = new ConlluReader(file, options.warn);
    this.#isConllu = options.isConllu || undefined;
  }

  /** The sentences that a line completes. */
  push(line: Line): Unparsed[] {
    this.#undecided.push(line);
    if (!isBlankOrComment(line.text)) this.#isConllu ??= isRow(line.text);
    return this.#isConllu === undefined ? [] : this.#undecided.splice(0).flatMap((each) => this.#take(each));
  }

  /** The sentences that are left. */
  end(): Unparsed[] {
    return [...this.#undecided.splice(0), { text: "", line: 0 }].flatMap((line) => this.#take(line));
  }

  #take({ text, line }: Line): Unparsed[] {
    if (this.#isConllu) {
      const block = this.#reader.push({ text, line });
      return block ? [this.#withWords(block)] : [];
    }
    const { sentencesOf } = this.options;
    const isBlank = text.trim() === "";
    if (!sentencesOf) return isBlank ? [] : [this.#withText(text, line)];
    const paragraph = this.#paragraph ??= { text: "", line };
    paragraph.text += `${text} `;
    if (!isBlank && paragraph.text.length < LONGEST_HELD) return [];
    const sentences = sentencesOf(paragraph.text);
    // The last sentence may go on in the next line.
    this.#paragraph = !isBlank && sentences.length > 1 ? { text: `${sentences.pop()} `, line } : undefined;
    return sentences.map((sentence) => this.#withText(sentence, paragraph.line));
  }

  #withText(text: string, line: number): Unparsed {
    return { place: { file: this.file, line }, comments: [], given: text };
  }

  #withWords(block: Block): Unparsed {
    return { place: block.place, comments: block.comments, given: this.#wordsOf(block) };
  }

  #wordsOf(block: Block): Unparsed["given"] {
    const failure = lengthProblem(block);
    if (failure) return { failure, place: block.place };
    try {
      const words = readWords(block);
      const sentence = withTokens(block, words);
      const lost = words.rows.find(({ kind, cell }) => kind === "empty node" || cell("DEPS") || cell("XPOS"));
      if (lost && !this.#hasWarned) {
        this.#hasWarned = true;
        const why = "XPOS, DEPS and empty nodes belong to the old analysis, and are not written";
        this.options.warn(located(why, lost.place));
      }
      return sentence;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return { failure: error.reason, place: error.place };
    }
  }
}
