// The first stage: a sentence as the tokens that the mapper reads or writes. It is learned from one side's text.
import * as v from "npm:valibot@1.6.0";
import { countEach } from "../../text/counting.ts";
import { TokeniserSchema } from "../../text/tokeniser.ts";
import { chunksOf, type Joins, learnJoins } from "./chunks.ts";
import { Splitter } from "./pieces.ts";
import { isCapitalised, isUnspaced, PLAIN_TEXT, type PlainToken, Scanner } from "./tokens.ts";

const Counted = v.array(v.tuple([v.string(), v.number()]));

/** What an analyser has learned, as a model file holds it. */
export const AnalysisSchema = v.object({
  tokeniser: TokeniserSchema,
  /** The count of each word, in alphabetical order. */
  words: Counted,
  /** The words that mostly have a capital inside a sentence. */
  capitalised: v.array(v.string()),
  joins: v.array(Counted),
  /** Whether many sentences give each word a capital, as the entries of a menu do. */
  hasTitles: v.boolean(),
});

/** What an analyser has learned. */
export type Analysis = v.InferOutput<typeof AnalysisSchema>;

const TITLE_SHARE = 0.03;

/** Whether a sentence has several words of some length, and each has a capital. */
function isTitle(tokens: readonly PlainToken[]): boolean {
  const words = tokens.filter(({ kind, key }) => kind === "word" && key.length > 2);
  return words.length > 1 && words.every(({ text }) => isCapitalised(text) || text.length < 5) &&
    words.slice(1).some(({ text }) => isCapitalised(text));
}

/** Counts what an `Analyser` needs in the scanned sentences of one side. */
export function learnAnalysis(sentences: readonly PlainToken[][]): Analysis {
  const words = sentences.flat().filter(({ kind }) => kind === "word").map(({ key }) => key);
  const capitals = new Map<string, number>();
  for (const { key, text } of sentences.flatMap((tokens) => tokens.slice(1))) {
    capitals.set(key, (capitals.get(key) ?? 0) + (isCapitalised(text) ? 1 : -1));
  }
  return {
    // Through the schema, so that a resumed model lists the same fields in the same order.
    tokeniser: v.parse(TokeniserSchema, PLAIN_TEXT),
    words: [...countEach(words.filter((word) => !isUnspaced(word)).sort())],
    capitalised: [...capitals].filter(([, lead]) => lead > 0).map(([key]) => key).sort(),
    joins: learnJoins(words.filter(isUnspaced)).map((joins) => [...joins]),
    hasTitles: sentences.filter(isTitle).length > TITLE_SHARE * sentences.length,
  };
}

/** Cuts the sentences of one language into tokens. */
export class Analyser {
  /** What cuts its text. */
  readonly scanner: Scanner;
  /** What splits its rare words. */
  readonly splitter: Splitter;
  readonly #joins: Joins[];
  readonly #hasTitles: boolean;

  /** Takes what was learned. The source side's tokens lose whatever only matters for writing them. */
  constructor(analysis: Analysis, readonly side: "source" | "target") {
    this.scanner = new Scanner(analysis.tokeniser);
    this.splitter = new Splitter(new Map(analysis.words), new Set(analysis.capitalised));
    this.#hasTitles = analysis.hasTitles;
    this.#joins = analysis.joins.map((joins) => new Map(joins));
  }

  /** The tokens of a text, or of one that has been scanned. A compound stays whole unless it `knows` every part. */
  analyse(text: string | readonly PlainToken[], knows: (key: string) => boolean = () => true): PlainToken[] {
    const tokens = typeof text === "string" ? this.scanner.scan(text) : text;
    const isTitle = this.isTitle(tokens);
    return tokens.flatMap((token, at) => {
      const pieces = this.#pieces(token, at === 0 || isTitle).map((piece) =>
        this.side === "source" ? this.#bare(piece) : piece
      );
      const isCompound = pieces.length > 1 && !token.key.includes("'") && !isUnspaced(token.key);
      return isCompound && !pieces.every(({ key }) => knows(key)) ? [token] : pieces;
    });
  }

  /** Whether the capitals of a sentence are those of a title, and so no sign of names. */
  isTitle(tokens: readonly PlainToken[]): boolean {
    return this.#hasTitles && isTitle(tokens);
  }

  #bare(token: PlainToken): PlainToken {
    const isModifier = token.kind === "word" && token.joinsRight;
    return { ...token, key: isModifier ? this.splitter.unlinked(token.key) : token.key.trim() };
  }

  #pieces(token: PlainToken, opens: boolean): PlainToken[] {
    if (token.kind !== "word") return [token];
    if (!isUnspaced(token.key)) return this.splitter.split(token, opens);
    // Where the side had no such script, the run can only be copied, and so stays whole.
    if (this.#joins.length === 0) return [token];
    return chunksOf(token.key, this.#joins).map((key, at) => (
      { ...token, text: key, key, joinsLeft: at > 0 || token.joinsLeft }
    ));
  }
}
