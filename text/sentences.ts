// The sentence splitter. It decides at each gap between two tokens, by rules that are data or as a model has learned.
import * as v from "npm:valibot@1.6.0";
import { KindSchema, PatternSchema, type Piece, type PieceKind, type Token } from "./tokens.ts";

/** Where sentences end. */
export interface SentenceSettings {
  /** The rules end a sentence only after a token that matches this. */
  marks: string;
  /**
   * The first whose conditions all hold says whether it `ends` there. If none does, it goes on. `word`, `mark` and `next`
   * are patterns for the token before the mark, the mark, and the token after it, which is `touching` if no space parts them.
   */
  rules: {
    word?: string;
    mark?: string;
    next?: string;
    nextKind?: PieceKind;
    touching?: boolean;
    ends: boolean;
  }[];
  /** A sentence of more tokens is cut into parts: after a symbol, if that leaves no short part. */
  longest?: number;
}

/** Checks a sentence splitter's settings in a model file. */
export const SentenceSettingsSchema: v.GenericSchema<SentenceSettings> = v.object({
  marks: PatternSchema,
  rules: v.array(v.object({
    word: v.optional(PatternSchema),
    mark: v.optional(PatternSchema),
    next: v.optional(PatternSchema),
    nextKind: v.optional(KindSchema),
    touching: v.optional(v.boolean()),
    ends: v.boolean(),
  })),
  longest: v.optional(v.pipe(v.number(), v.integer(), v.minValue(1))),
});

/** Whether a sentence ends between two tokens, or nothing to leave that to the rules. */
export type SentenceDecision = (last: Token, next: Token) => boolean | undefined;

type Rule = (word: Piece | undefined, mark: Piece, next: Piece) => boolean | undefined;

/** Groups tokens into sentences. */
export class SentenceSplitter {
  readonly #marks: RegExp;
  readonly #rules: Rule[];
  readonly #longest: number;

  /** Without settings, a text is one sentence. */
  constructor({ marks, rules, longest = Infinity }: SentenceSettings = { marks: "", rules: [] }) {
    this.#marks = new RegExp(marks, "u");
    this.#rules = rules.map(compileRule);
    this.#longest = longest;
  }

  /** For each sentence, its first token and the one after its last. */
  ranges(tokens: readonly Piece[], decide?: SentenceDecision): [from: number, to: number][] {
    const ranges: [number, number][] = [];
    for (let from = 0, to = 0; from < tokens.length; from = to) {
      let afterSymbol = 0;
      for (to = from + 1; to < tokens.length; to++) {
        const last = tokens[to - 1];
        if (decide?.(last, tokens[to]) ?? this.#endsByRule(tokens[to - 2], last, tokens[to])) break;
        if (last.kind === "symbol" && last.end < tokens[to].start) afterSymbol = to;
        if (to - from < this.#longest) continue;
        if (afterSymbol > from + this.#longest / 4) to = afterSymbol;
        break;
      }
      ranges.push([from, to]);
    }
    return ranges;
  }

  /** The sentences of the text that the tokens were cut from, as they stand in it. */
  sentences(text: string, tokens: readonly Piece[], decide?: SentenceDecision): string[] {
    return this.ranges(tokens, decide).map(([from, to]) =>
      text.slice(tokens[from].start, tokens[to - 1].end)
    );
  }

  #endsByRule(word: Piece | undefined, mark: Piece, next: Piece): boolean {
    if (!this.#marks.test(mark.word)) return false;
    return this.#rules.map((rule) => rule(word, mark, next)).find((ends) => ends !== undefined) ?? false;
  }
}

function compileRule({ nextKind, touching, ends, ...patterns }: SentenceSettings["rules"][number]): Rule {
  const [isWord, isMark, isNext] = [patterns.word, patterns.mark, patterns.next].map((source) => {
    const pattern = source === undefined ? undefined : new RegExp(source, "u");
    return (token?: Token) => !pattern || (token !== undefined && pattern.test(token.word));
  });
  return (word, mark, next) => {
    const isPlaced = touching === undefined || touching === (mark.end === next.start);
    const holds = isPlaced && (nextKind ?? next.kind) === next.kind && isMark(mark) && isWord(word) &&
      isNext(next);
    return holds ? ends : undefined;
  };
}
