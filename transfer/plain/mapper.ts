// The middle stage: source tokens to target tokens.
import type { PlainToken } from "../../languages/plain/tokens.ts";
import { Choices } from "./network/choices.ts";
import { Follower } from "./network/follower.ts";
import type { Network } from "./network/network.ts";
import { search } from "./search/beam.ts";
import { bestDerivations, type Derivation } from "./search/best.ts";
import { type Breadth, BREADTHS } from "./search/breadth.ts";
import { chancesOf, consensus } from "./search/consensus.ts";
import type { Guidance } from "./search/guidance.ts";
import { type Option, optionsOf } from "./search/options.ts";
import { PhraseBook } from "./search/phrase_book.ts";
import type { Read } from "./search/reading.ts";
import type { Weights } from "./search/weights.ts";
import type { RestoredTables } from "./stored_tables.ts";

/** Turns the scores of translations into log probabilities. */
export const SHARPNESS = 1.5;

/** A translation of a sentence, as tokens. */
export interface Mapped extends Derivation {
  tokens: PlainToken[];
  /** How far it agrees with the other good translations, from 0 to 1. */
  agreement: number;
}

/** Carries tokens over with the counted phrases and the network. */
export class PlainMapper {
  readonly book: PhraseBook;
  readonly #follower: Follower;
  readonly #choices: Choices;
  readonly #sourceRows: (number[] | undefined)[];

  constructor(
    tables: RestoredTables,
    readonly network: Network,
    weights: Weights,
    names: ReadonlySet<string>,
  ) {
    this.book = new PhraseBook(tables, weights, names);
    this.#follower = new Follower(network, tables.lexicon.vocabularies.target.items);
    this.#choices = new Choices(tables.lexicon);
    this.#sourceRows = new Array(tables.lexicon.vocabularies.source.size).fill(undefined);
  }

  /**
   * The translations of a sentence that is not empty, best first, and the options that they were made of.
   * Where more than one is asked for, some may recur.
   */
  map(
    sentence: readonly Read[],
    guidance: Guidance,
    breadth: Breadth,
    least = 1,
  ): { translations: Mapped[]; voters: number; options: Option[][][] } {
    const { book: { lexicon }, network: { inputs } } = this;
    const options = optionsOf(sentence, this.book, guidance, breadth);
    const sources = lexicon.vocabularies.source.items, source = sentence.map(({ word }) => word);
    const offered: number[] = [];
    for (const byLength of options) {
      for (const each of byLength) {
        for (const { entry } of each) for (const word of entry.words) offered.push(word);
      }
    }
    // An unknown word still shows its ending.
    const rows = sentence.map(({ word, token: { key, kind }, treatment }) =>
      kind === "word" && treatment !== "kept" && key !== sources[word]
        ? inputs.source.rowsOf(key)
        : this.#sourceRows[word] ??= inputs.source.rowsOf(sources[word])
    );
    const follower = this.#follower;
    follower.read(source, rows, this.#choices.choose(source, offered));
    const voters = bestDerivations(
      search(sentence, options, this.book, follower, guidance, breadth),
      breadth.voters,
    );
    // Where there are too few, a search that gives up no path finds more. They do not vote, so the best stays the same.
    const isShort = least > 1 && voters.length < 2 * least;
    const others = isShort
      ? bestDerivations(
        search(sentence, options, this.book, follower, guidance, { ...BREADTHS.wide, margin: Infinity }),
        2 * least + voters.length,
      )
      : [];
    return { translations: byAgreement(voters, others), voters: voters.length, options };
  }
}

/** The translations, those that vote by how far they agree, and then the others. */
export function byAgreement(voters: Derivation[], others: Derivation[]): Mapped[] {
  const derivations = [...voters, ...others];
  const chances = [...chancesOf(voters.map(({ score }) => SHARPNESS * score)), ...others.map(() => 0)];
  const written = derivations.map(({ steps }) => {
    const own = { tokens: [] as PlainToken[], words: [] as number[], letters: "" };
    for (const { option } of steps) {
      const { tokens, entry: { words } } = option!;
      for (let at = 0; at < tokens.length; at++) {
        own.tokens.push(tokens[at]);
        own.words.push(words[at]);
        own.letters += tokens[at].key;
      }
    }
    return own;
  });
  const mapped = consensus(written, chances).map((agreement, at): Mapped => (
    { score: derivations[at].score, steps: derivations[at].steps, tokens: written[at].tokens, agreement }
  ));
  return [
    ...mapped.slice(0, voters.length).sort((a, b) => b.agreement - a.agreement),
    ...mapped.slice(voters.length),
  ];
}
