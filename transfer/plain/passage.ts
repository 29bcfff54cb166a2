// What a sentence went through in a plain translator, for `--trace` and the inspector.
import type { PlainToken } from "../../languages/plain/tokens.ts";
import type { Mapped } from "./mapper.ts";
import type { Option } from "./search/options.ts";
import type { Read } from "./search/reading.ts";

const MOST_RUNNERS_UP = 3;

/** One phrase of a translation. A `+` marks where a piece clings to its neighbour. */
export interface PlainStep {
  /** The place of its first source token, and the place after its last. */
  span: [start: number, end: number];
  /** The target tokens, each with the place of the source token that it comes from. */
  words: { word: string; origin: number }[];
  /** How often the training pairs had just this phrase for these source words. */
  count: number;
  /** Why it was chosen: the probability of going on from these source words, and of these words by each model. */
  chances: { order: number; phrases: number; network: number; fluency: number };
  /** Other translations of the same source words, best first. */
  runnersUp: string[];
}

/** One sentence on its way through a plain translator. */
export interface PlainPassage {
  /** Its tokens. One is `kept` as typed, copied as `unknown`, read as a `related` form that is known, or a glossary's `term`. */
  source: { word: string; treatment: "known" | "related" | "term" | "kept" | "unknown"; readAs: string }[];
  /** The phrases, in the order in which they were written. */
  steps: PlainStep[];
  /** The translation. */
  text: string;
  /** The chrF that may be expected of it, from 0 to 1. */
  confidence: number;
}

/** The steps of a translation that was made of `options`. */
export function stepsOf({ steps }: Mapped, options: Option[][][]): PlainStep[] {
  return steps.map(({ option, context }) => {
    const { start, end, tokens, entry: { count }, scores } = option!;
    const phrases = options[start][end - start - 1].map(({ tokens }) => tokens.map(shown).join(" "));
    return {
      span: [start, end],
      words: tokens.map((token, at) => ({ word: shown(token), origin: option!.originOf(at) })),
      count,
      chances: {
        order: Math.exp(context.order),
        phrases: Math.exp(scores.forward),
        network: Math.exp(context.choice),
        fluency: Math.exp(context.fluency),
      },
      runnersUp: phrases.filter((phrase) => phrase !== tokens.map(shown).join(" ")).slice(0, MOST_RUNNERS_UP),
    };
  });
}

/** The tokens of a sentence. `words` is the source vocabulary. */
export function sourceOf(sentence: readonly Read[], words: readonly string[]): PlainPassage["source"] {
  return sentence.map(({ token, word, treatment }) => ({
    word: shown(token),
    treatment,
    readAs: words[word],
  }));
}

/** Only the pieces of words get a `+`: marks cling too often for it to be worth reading. */
function shown({ text, key, kind, joinsLeft, joinsRight }: PlainToken): string {
  const joint = (joins: boolean) => joins && kind === "word" ? "+" : "";
  return joint(joinsLeft) + (text || key).trim() + joint(joinsRight);
}
