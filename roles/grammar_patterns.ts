// Patterns for a user's network, from the sentences of a grammar.
import { type Grammar, samples, type Sentence } from "../grammar/mod.ts";
import type { Pattern, PatternSet } from "../nets/builder/patterns.ts";
import { Random } from "../nets/random.ts";
import { InputError } from "../text/input_error.ts";
import { framedSentence } from "./from_grammar.ts";

/** What `grammarPatterns` takes. */
export interface GrammarTask {
  /**
   * The target at each word: the next word, which is the default, or a unit such as `Agent=dog` for each role in the
   * sentence's `ROLES` feature.
   */
  target?: "next-word" | "roles";
  /** How many sentences are drawn at random; 1,000 if left out. */
  count?: number;
  /** The seed of the draw; 1 if left out. */
  seed?: number;
}

/** The output unit that follows the last word. */
const END = "(end)";
const MOST_SENTENCES = 1_000_000;

const TARGETS = {
  "next-word": ({ words }: Sentence) => [...words.slice(1), END].map((word) => [word]),
  roles(sentence: Sentence) {
    const units = framedSentence(sentence).frame.map(({ role, filler }) => `${role}=${filler}`);
    return sentence.words.map(() => units);
  },
};

/**
 * A sequence for each of some random sentences, with a step for each word. The word after the last is `(end)`. Throws
 * an `InputError` if the grammar has no sentence with words, or lacks the roles that are asked for.
 *
 * @example
 * ```ts
 * import { grammarPatterns, readGrammar } from "../core.ts";
 *
 * const { inputs, outputs, patterns } = grammarPatterns(readGrammar("S -> 'dogs' 'bark'"), { count: 1 });
 * console.log(inputs, outputs, JSON.stringify(patterns));
 * // [ "bark", "dogs" ] [ "(end)", "bark", "dogs" ] [[{"input":"dogs","target":["bark"]},{"input":"bark","target":["(end)"]}]]
 * ```
 */
export function grammarPatterns(
  grammar: Grammar,
  { target = "next-word", count = 1000, seed = 1 }: GrammarTask = {},
): PatternSet {
  if (!Object.hasOwn(TARGETS, target)) {
    throw new RangeError(`the target is "next-word" or "roles", not "${target}"`);
  }
  if (!(Number.isInteger(count) && count >= 1 && count <= MOST_SENTENCES)) {
    throw new RangeError(
      `the count of sentences is a whole number from 1 to ${MOST_SENTENCES}, not ${count}`,
    );
  }
  const random = new Random(seed);
  const inputs = [...grammar.words()].sort();
  const outputs = new Set(target === "next-word" ? [END, ...inputs] : []);
  const patterns: Pattern[][] = [];
  let empty = 0;
  for (const sentence of samples(grammar, () => random.uniform())) {
    // A sentence without words has no step, and a grammar may have no other kind.
    if (sentence.words.length === 0) {
      if (++empty > 1000 && patterns.length === 0) break;
      continue;
    }
    const targets = TARGETS[target](sentence);
    for (const unit of targets[0]) outputs.add(unit);
    if (patterns.push(sentence.words.map((input, at) => ({ input, target: targets[at] }))) === count) break;
  }
  if (patterns.length === 0) throw new InputError("the grammar has no sentence with words");
  return { inputs, outputs: [...outputs].sort(), patterns };
}
