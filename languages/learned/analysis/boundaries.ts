// What a treebank teaches the tokeniser and the sentence splitter: what ends at each gap between two characters.
import * as v from "npm:valibot@1.6.0";
import type { Classifier } from "../../../nets/classifier.ts";
import { argmax } from "../../../nets/layers/softmax.ts";
import { SentenceSplitter } from "../../../text/sentences.ts";
import { Tokeniser, TokeniserSchema, type TokeniserSettings } from "../../../text/tokeniser.ts";
import type { Token } from "../../../text/tokens.ts";
import { USUAL_RULES } from "./usual_tokens.ts";
import { type Letters, shapeOf } from "../letters.ts";
import { type Parts, type Question, sampleOf, type Treebank } from "../parts.ts";
import { textOf, type WrittenToken } from "../../formats/parsed_sentence.ts";

/** What may end at a gap. */
const [NOTHING, TOKEN, SENTENCE] = [0, 1, 2];
/** What is rarer than this at a kind of gap is taken for a slip, which saves asking at most gaps. */
const LEAST_SHARE = 0.001;
/** Sentences are joined into passages of so many, to learn where they end. */
const PASSAGE_SENTENCES = 200;
/** The most characters on one side of a gap that make a feature. */
const REACH = 24;
/** Marks a web or mail address. Few treebanks have enough of them to teach that one is a single token. */
const ADDRESS = /:\/\/|www\.|\w@\w/;
/** Follows every text, so that its last token looks as it would before another sentence. */
const NEXT_SENTENCE = " A";
/** Likewise comes before it, since in training a sentence nearly always follows another. */
const PRECEDING = ". ";

/** How a language that is learned today cuts text. */
export const LEARNED_TEXT: Record<"characters" | "usual", TokeniserSettings> = {
  /** The characters that its decisions join. Sentences end by these rules at gaps that the treebank never had. */
  characters: {
    rules: [["symbol", String.raw`\S[\p{M}\u200c\u200d]*`]],
    sentences: {
      marks: String.raw`^\p{STerm}`,
      rules: [{ next: String.raw`^[\p{Lu}\p{Lo}\p{Lm}]`, touching: false, ends: true }],
    },
  },
  /** The tokens that most languages would have, which decide at such gaps and keep addresses whole. */
  usual: { rules: USUAL_RULES },
};

/** Between two characters, or across a space. */
interface Gap {
  /** Where the text before it ends, and where that after it starts. */
  end: number;
  start: number;
  /** The kinds of character on both sides. */
  kind: string;
}

/** Finds tokens and sentences as a treebank has them. */
export class Boundaries {
  readonly #characters: Tokeniser;
  readonly #usual: Tokeniser;
  readonly #splitter: SentenceSplitter;
  readonly #preceding: string;
  readonly #outcomes: Map<string, number[]>;
  readonly #classifier: Classifier;

  constructor(parts: Parts, private readonly letters: Letters) {
    const Settings = v.object({ characters: TokeniserSchema, usual: TokeniserSchema, preceding: v.string() });
    const { characters, usual, preceding } = parts.table(
      "tokenizer.settings",
      Settings,
      () => ({ ...LEARNED_TEXT, preceding: PRECEDING }),
    );
    this.#preceding = preceding;
    this.#characters = new Tokeniser(characters);
    this.#usual = new Tokeniser(usual);
    this.#splitter = new SentenceSplitter(characters.sentences);
    const Outcomes = v.array(v.tuple([v.string(), v.pipe(v.array(v.picklist([0, 1, 2])), v.nonEmpty())]));
    this.#outcomes = new Map(
      parts.table("tokenizer.gaps", Outcomes, (treebank) => outcomesOf(sampleOf(treebank), this.#characters)),
    );
    const size = { hidden: 32, classes: 3 };
    this.#classifier = parts.classifier("tokenizer", size, (sample) => this.#questions(sample));
  }

  /** The tokens of one sentence, whose spaces are single ones. Letters between spaces are not asked about if `isWhole`. */
  tokens(text: string, isWhole?: (letters: string) => boolean): WrittenToken[] {
    const inside = new Uint8Array(isWhole ? text.length : 0);
    for (
      const { 0: letters, index } of isWhole ? text.matchAll(/(?<!\S)\p{L}{2,}(?=\p{Term}?(?: |$))/gu) : []
    ) {
      if (isWhole!(letters)) inside.fill(1, index + 1, index + letters.length);
    }
    // Even a treebank without punctuation must not take a final mark for part of a word.
    const closing = /(?<=[\p{L}\p{M}\p{N}])\p{STerm}+$/u.exec(text.slice(-REACH))?.[0].length ?? 0;
    const decide = this.#decision(text, TOKEN);
    let usualStarts: Set<number> | undefined;
    const isUsual = ({ start }: Token) =>
      (usualStarts ??= new Set(this.#usual.cut(text).map(({ start }) => start))).has(start);
    let character: Token | undefined;
    const tokens = this.#characters.cut(text, {
      join(previous, next) {
        const last = character ?? previous;
        character = next;
        const ends = last.end === text.length - closing ||
          !inside[next.start] && (decide(last, next) ?? (last.end < next.start || isUsual(next)));
        return !ends && text.slice(previous.start, next.end);
      },
    });
    return tokens.map(({ word, end }, at) => ({
      form: word,
      words: 1,
      spaceAfter: tokens[at + 1]?.start !== end,
    }));
  }

  /** The sentences of a paragraph, whose spaces are single ones. */
  sentences(text: string): string[] {
    return this.#splitter.sentences(text, this.#characters.cut(text), this.#decision(text, SENTENCE));
  }

  /** Whether a token or a sentence ends between two characters, unless the treebank never had their like together. */
  #decision(text: string, unit: number): (last: Token, next: Token) => boolean | undefined {
    const [padded, shift] = [this.#preceding + text + NEXT_SENTENCE, this.#preceding.length];
    const insideAddresses = new Set(
      (ADDRESS.test(text) ? this.#usual.cut(text) : []).filter(({ word }) => ADDRESS.test(word))
        .flatMap(({ word, start }) => Array.from(word.slice(1), (_, at) => start + 1 + at)),
    );
    return (last, next) => {
      if (insideAddresses.has(next.start)) return false;
      const gap = gapBetween(last, next);
      const outcomes = this.#outcomes.get(gap.kind);
      if (!outcomes) return undefined;
      if (outcomes[0] >= unit || outcomes.at(-1)! < unit) return outcomes[0] >= unit;
      const features = this.#features(padded, {
        end: gap.end + shift,
        start: gap.start + shift,
        kind: gap.kind,
      });
      const chances = this.#classifier.probabilities(features, outcomes);
      return unit === TOKEN ? chances[0] < 0.5 : outcomes[argmax(chances)] === SENTENCE;
    };
  }

  #features(text: string, { end, start, kind }: Gap): string[] {
    const [left, right] = [text.slice(Math.max(0, end - REACH), end), text.slice(start, start + REACH)];
    const [before, after] = [this.letters.key(left), this.letters.key(right)];
    const [leftChunks, rightChunks] = [before.split(" ").reverse(), after.split(" ")];
    const gap = start > end ? " " : "|";
    return [
      `kind ${kind}`,
      ...[1, 2, 3, 4].flatMap((
        length,
      ) => [`<${before.slice(-length)}${gap}`, `>${gap}${after.slice(0, length)}`]),
      `both ${before.slice(-1)}${gap}${after[0]}`,
      `both ${before.slice(-2)}${gap}${after.slice(0, 2)}`,
      `shapes ${shapeOf(left.slice(-4))}${gap}${shapeOf(right.slice(0, 4))}`,
      `left shape ${shapeOf(left.split(" ").at(-1)!)}${gap}`,
      `right shape ${gap}${shapeOf(right.split(" ")[0])}`,
      `left word ${/[\p{L}\p{M}\p{N}]*.$/u.exec(before)}${gap}`,
      `right word ${gap}${/^.[\p{L}\p{M}\p{N}]*/u.exec(right.replaceAll("’", "'"))}`,
      `left chunk ${leftChunks[0]}${gap}`,
      `right chunk ${gap}${rightChunks[0]}`,
      `chunk before ${leftChunks[1]}${gap}`,
      `chunk after ${gap}${rightChunks[1]}`,
    ];
  }

  *#questions(sample: Treebank): Generator<Question> {
    for (const { text, gap, answer } of answeredGaps(sample, this.#characters)) {
      const options = this.#outcomes.get(gap.kind)!;
      if (options.length > 1 && options.includes(answer)) {
        yield { features: this.#features(text, gap), options, answer };
      }
    }
  }
}

const kinds = new Map<number, string>();

/** The kind of a character, whatever marks it has. */
function kindOf({ word }: Token): string {
  const base = word.codePointAt(0)!;
  let kind = kinds.get(base);
  if (kind === undefined) kinds.set(base, kind = shapeOf(String.fromCodePoint(base).replace("’", "'")));
  return kind;
}

function gapBetween(last: Token, next: Token): Gap {
  const kind = kindOf(last) + (next.start > last.end ? " " : "") + kindOf(next);
  return { end: last.end, start: next.start, kind };
}

function* answeredGaps(
  treebank: Treebank,
  tokeniser: Tokeniser,
): Generator<{ text: string; gap: Gap; answer: number }> {
  for (let first = 0; first < treebank.length; first += PASSAGE_SENTENCES) {
    const sentences = treebank.slice(first, first + PASSAGE_SENTENCES);
    const text = textOf({ tokens: sentences.flatMap(({ tokens }) => tokens) });
    const answers = new Map<number, number>();
    let at = 0;
    for (const { tokens } of sentences) {
      for (const token of tokens) {
        answers.set(at += token.form.length, token === tokens.at(-1) ? SENTENCE : TOKEN);
        at += +token.spaceAfter;
      }
    }
    const characters = tokeniser.cut(text);
    for (let next = 1; next < characters.length; next++) {
      const gap = gapBetween(characters[next - 1], characters[next]);
      yield { text, gap, answer: answers.get(gap.end) ?? NOTHING };
    }
  }
}

function outcomesOf(treebank: Treebank, tokeniser: Tokeniser): [kind: string, outcomes: (0 | 1 | 2)[]][] {
  const counts = new Map<string, number[]>();
  for (const { gap: { kind }, answer } of answeredGaps(treebank, tokeniser)) {
    if (!counts.has(kind)) counts.set(kind, [0, 0, 0]);
    counts.get(kind)![answer]++;
  }
  return [...counts].map(([kind, own]) => [
    kind,
    ([0, 1, 2] as const).filter((outcome) => own[outcome] > LEAST_SHARE * Math.max(...own)),
  ]);
}
