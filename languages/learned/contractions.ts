// Tokens that stand for several words, as French "du" does for "de le": taking them apart, and putting them together.
import * as v from "npm:valibot@1.6.0";
import { countEach } from "../../text/counting.ts";
import type { Letters } from "./letters.ts";
import type { Parts, Treebank } from "./parts.ts";
import { Respeller, type Spelling } from "./respeller.ts";
import { wordsByToken } from "../formats/parsed_sentence.ts";

/** Stands between the words of a token. A word may have spaces of its own. */
const BETWEEN = "\t";

/** A language's multiword tokens. */
export class Contractions {
  readonly #respeller: Respeller;
  readonly #tokens = new Map<string, string>();

  constructor(parts: Parts, private readonly letters: Letters) {
    const Counted = v.array(v.tuple([v.string(), v.string(), v.number()]));
    const counted = parts.table("contractions", Counted, (treebank) => this.#count(treebank));
    for (const [token, words] of counted.toReversed()) {
      this.#tokens.set(letters.key(words), letters.key(token));
    }
    this.#respeller = new Respeller(parts, letters, {
      name: "expander",
      known: counted.map(([from, to, count]) => ({ from, to, upos: "", features: "", count })),
      examples: (sample) =>
        counted.length === 0 ? [] : sample.flatMap((sentence) => {
          const forms = sentence.tokens.map(({ form }) => form);
          return wordsByToken(sentence).map(([, words], at) => (
            { ...this.#inContext(forms, at), to: words.map(({ form }) => form).join(BETWEEN) }
          ));
        }),
    });
  }

  /** The words of each token of a sentence. */
  expand(forms: readonly string[]): string[][] {
    return forms.map((form, at) => {
      if (!this.#respeller.mayChange({ from: form, upos: "", features: "" })) return [form];
      const words = this.#respeller.respell(this.#inContext(forms, at))[0].text.split(BETWEEN);
      return words.length > 1 && words.every(Boolean) ? words : [form];
    });
  }

  /** The token for some words. Those that the treebank never contracted are written together. */
  contract(words: readonly string[]): string {
    const token = this.#tokens.get(this.letters.key(words.join(BETWEEN)));
    return token ? this.letters.casedLike(token, words[0]) : words.join("");
  }

  #inContext(forms: readonly string[], at: number): Spelling {
    const near = (offset: number) => this.letters.key(forms[at + offset] ?? "");
    const context = [
      ...[-2, -1, 1, 2].map((offset) => `${offset} ${near(offset)}`),
      ...[1, 2, 3, 4].map((length) => `-1 ends ${near(-1).slice(-length)}`),
      ...[1, 2, 3].flatMap((
        length,
      ) => [`-2 ends ${near(-2).slice(-length)}`, `1 ends ${near(1).slice(-length)}`]),
    ];
    return { from: forms[at], upos: "", features: "", context };
  }

  /** The tokens that are ever contractions, with each way in which they were read, the commonest first. */
  #count(treebank: Treebank): [token: string, words: string, count: number][] {
    const contracted = new Set(
      treebank.flatMap(({ tokens }) =>
        tokens.filter(({ words }) => words > 1).map(({ form }) => this.letters.key(form))
      ),
    );
    const readings = treebank.flatMap((sentence) =>
      wordsByToken(sentence).filter(([{ form }]) => contracted.has(this.letters.key(form)))
        .map(([{ form }, words]) => `${form}\n${words.map(({ form }) => form).join(BETWEEN)}`)
    );
    return [...countEach(readings)].sort(([, a], [, b]) => b - a)
      .map(([reading, count]) => [...reading.split("\n") as [string, string], count]);
  }
}
