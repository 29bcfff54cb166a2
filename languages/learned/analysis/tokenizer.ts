// Cuts text into tokens and sentences, by deciding at each gap between two characters what ends there.
import * as v from "npm:valibot@1.6.0";
import type { Classifier } from "../../../nets/classifier.ts";
import { argmax } from "../../../nets/layers/softmax.ts";
import { scan } from "../../plain/tokens.ts";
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

/** Between two characters, or across a space. */
interface Gap {
  /** Where the text before it ends, and where that after it starts. */
  end: number;
  start: number;
  /** The kinds of character on both sides. */
  kind: string;
}

/** Finds tokens and sentences as a treebank has them. */
export class Tokenizer {
  readonly #outcomes: Map<string, number[]>;
  readonly #classifier: Classifier;

  constructor(parts: Parts, private readonly letters: Letters) {
    const Outcomes = v.array(v.tuple([v.string(), v.pipe(v.array(v.picklist([0, 1, 2])), v.nonEmpty())]));
    this.#outcomes = new Map(
      parts.table("tokenizer.gaps", Outcomes, (treebank) => outcomesOf(sampleOf(treebank))),
    );
    const size = { hidden: 32, classes: 3, passes: 10 };
    this.#classifier = parts.classifier("tokenizer", size, (sample) => this.#questions(sample));
  }

  /** The tokens of one sentence, whose spaces are single ones. */
  tokens(text: string): WrittenToken[] {
    // Even a treebank without punctuation must not take a final mark for part of a word.
    const closing = /(?<=[\p{L}\p{M}\p{N}])\p{STerm}+$/u.exec(text.slice(-REACH))?.[0].length ?? 0;
    const gaps = this.#cuts(text, TOKEN, text.length - closing);
    return [...gaps, { end: text.length, start: Infinity }].map(({ end, start }, at) => (
      { form: text.slice(gaps[at - 1]?.start ?? 0, end), words: 1, spaceAfter: start > end }
    ));
  }

  /** The sentences of a paragraph, whose spaces are single ones. */
  sentences(text: string): string[] {
    const gaps = this.#cuts(text, SENTENCE);
    return [...gaps, { end: text.length }].map(({ end }, at) => text.slice(gaps[at - 1]?.start ?? 0, end));
  }

  /** The gaps at which a token ends, or a sentence. One does so at `forced`. */
  #cuts(text: string, unit: number, forced?: number): Gap[] {
    const padded = text + NEXT_SENTENCE;
    let usualStarts: Set<number> | undefined;
    const insideAddresses = new Set(
      (ADDRESS.test(text) ? usualTokens(text) : []).filter((token) => ADDRESS.test(token.text))
        .flatMap(({ text, start }) => Array.from(text.slice(1), (_, at) => start + 1 + at)),
    );
    return gapsOf(text).filter((gap) => {
      const outcomes = this.#outcomes.get(gap.kind);
      if (gap.end === forced) return true;
      if (insideAddresses.has(gap.start)) return false;
      // The treebank never had these characters side by side, so the habits of most languages decide.
      if (!outcomes && unit === SENTENCE) return /^\p{STerm} [Ax]$/u.test(gap.kind);
      if (!outcomes) {
        return (usualStarts ??= new Set(usualTokens(text).map(({ start }) => start))).has(gap.start) ||
          gap.start > gap.end;
      }
      if (outcomes[0] >= unit || outcomes.at(-1)! < unit) return outcomes[0] >= unit;
      const chances = this.#classifier.probabilities(this.#features(padded, gap), outcomes);
      return unit === TOKEN ? chances[0] < 0.5 : outcomes[argmax(chances)] === SENTENCE;
    });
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
    for (const { text, gap, answer } of answeredGaps(sample)) {
      const options = this.#outcomes.get(gap.kind)!;
      if (options.length > 1 && options.includes(answer)) {
        yield { features: this.#features(text, gap), options, answer };
      }
    }
  }
}

const kinds = new Map<string, string>();

function gapsOf(text: string): Gap[] {
  const gaps: Gap[] = [];
  let [end, previous] = [0, ""];
  for (const { 0: character, 1: base, index: start } of text.matchAll(/(\S)[\p{M}\u200c\u200d]*/gu)) {
    if (!kinds.has(base)) kinds.set(base, shapeOf(base.replace("’", "'")));
    const kind = kinds.get(base)!;
    if (end > 0) gaps.push({ end, start, kind: previous + (start > end ? " " : "") + kind });
    [end, previous] = [start + character.length, kind];
  }
  return gaps;
}

/** The tokens that most languages would have, each with its place. */
function usualTokens(text: string): { text: string; start: number }[] {
  let end = 0;
  return scan(text).map((token) => {
    const start = Math.max(end, text.indexOf(token.text, end));
    end = start + token.text.length;
    return { text: token.text, start };
  });
}

function* answeredGaps(treebank: Treebank): Generator<{ text: string; gap: Gap; answer: number }> {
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
    for (const gap of gapsOf(text)) yield { text, gap, answer: answers.get(gap.end) ?? NOTHING };
  }
}

function outcomesOf(treebank: Treebank): [kind: string, outcomes: (0 | 1 | 2)[]][] {
  const counts = new Map<string, number[]>();
  for (const { gap: { kind }, answer } of answeredGaps(treebank)) {
    if (!counts.has(kind)) counts.set(kind, [0, 0, 0]);
    counts.get(kind)![answer]++;
  }
  return [...counts].map(([kind, own]) => [
    kind,
    ([0, 1, 2] as const).filter((outcome) => own[outcome] > LEAST_SHARE * Math.max(...own)),
  ]);
}
