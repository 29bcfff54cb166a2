// Capitals and small letters. Which go together is learned, since languages differ: "I" is the capital of "i" or "ı".
import * as v from "npm:valibot@1.6.0";
import { countEach } from "../../text/counting.ts";
import { Memo } from "./memo.ts";
import type { Parts, Treebank } from "./parts.ts";

const MOST_REMEMBERED = 10_000;

/** Changes letter case as one language does. No change alters a text's length. */
export class Letters {
  readonly #capitals: Map<string, string>;
  readonly #smalls: Map<string, string>;
  readonly #keys = new Memo<string>(MOST_REMEMBERED);

  constructor(parts: Parts) {
    const pairs = parts.table("capitals", v.array(v.tuple([v.string(), v.string()])), countCapitals);
    this.#capitals = new Map(pairs);
    this.#smalls = new Map(pairs.map(([small, capital]) => [capital, small]));
  }

  /** What a text is looked up by: in small letters, and with one kind of apostrophe. */
  key(text: string): string {
    return this.#keys.get(text, () => this.lower(text).replaceAll("’", "'"));
  }

  /** A text in small letters. */
  lower(text: string): string {
    return text.replace(/\p{Lu}/gu, (capital) => this.#smalls.get(capital) ?? [...capital.toLowerCase()][0]);
  }

  /** A text in capitals, apart from letters such as "ß" that have none of their own. */
  upper(text: string): string {
    return text.replace(/\p{Ll}/gu, (small) => {
      const capital = this.#capitals.get(small) ?? small.toUpperCase();
      return capital.length === small.length ? capital : small;
    });
  }

  /** A text with a capital at its start. */
  capitalise(text: string): string {
    return text.replace(/^./u, (first) => this.upper(first));
  }

  /** A text with the capitals of `model`, for as long as the two agree. */
  casedLike(text: string, model: string): string {
    const key = this.key(model);
    let shared = 0;
    while (shared < text.length && text[shared] === key[shared]) shared++;
    if (shared > 0) return model.slice(0, shared) + text.slice(shared);
    return /^\p{Lu}/u.test(model) ? this.capitalise(text) : text;
  }
}

/** A text's kinds of character, each run once: "Aa" for "Paris", "9a9" for "14h30". */
export function shapeOf(text: string): string {
  return text.replace(/\p{M}/gu, "").replace(/\p{Ll}+/gu, "a").replace(/\p{Lu}+/gu, "A")
    .replace(/[\p{Lo}\p{Lm}]+/gu, "x").replace(/\p{N}+/gu, "9").slice(0, 6);
}

/** A word's first letter beside its lemma's shows a pair. Only those that Unicode would not give are kept. */
function countCapitals(treebank: Treebank): [small: string, capital: string][] {
  const seen = treebank.flatMap(({ words }) => words)
    .filter(({ form, lemma }) => /^\p{Lu}/u.test(form) && /^\p{Ll}/u.test(lemma))
    .map(({ form: [capital], lemma: [small] }) => `${small} ${capital}`);
  const pairs: [string, string][] = [];
  for (const [pair] of [...countEach(seen)].sort(([, a], [, b]) => b - a)) {
    const [small, capital] = pair.split(" ");
    const areKin = small.toUpperCase() === capital || capital.toLowerCase().startsWith(small);
    if (areKin && !pairs.some((other) => other[0] === small || other[1] === capital)) {
      pairs.push([small, capital]);
    }
  }
  return pairs.filter(([small, capital]) => capital.toLowerCase() !== small);
}
