// The middle stage: source tokens to target tokens.
import { Tape } from "../../nets/tape.ts";
import type { PlainToken } from "../../languages/plain/tokens.ts";
import { Choices } from "./network/choices.ts";
import { Follower } from "./network/follower.ts";
import type { Network } from "./network/network.ts";
import { search } from "./search/beam.ts";
import { bestDerivations, type Derivation } from "./search/best.ts";
import { chancesOf, consensus } from "./search/consensus.ts";
import type { Guidance } from "./search/guidance.ts";
import { type Option, optionsOf } from "./search/options.ts";
import { PhraseBook } from "./search/phrase_book.ts";
import type { Read } from "./search/reading.ts";
import type { Weights } from "./search/weights.ts";
import type { RestoredTables } from "./stored_tables.ts";

/** So many of the best translations vote on which of them is given. */
const VOTERS = 40;
/** Turns their scores into log probabilities. */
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
  readonly #tape = new Tape();

  constructor(
    tables: RestoredTables,
    readonly network: Network,
    weights: Weights,
    names: ReadonlySet<string>,
  ) {
    this.book = new PhraseBook(tables, weights, names);
  }

  /**
   * The translations of a sentence that is not empty, best first, and the options that they were made of.
   * Where more than one is asked for, some may recur.
   */
  map(
    sentence: readonly Read[],
    guidance: Guidance,
    least = 1,
  ): { translations: Mapped[]; voters: number; options: Option[][][] } {
    const { book: { lexicon }, network: { inputs } } = this;
    const { source: sources, target: targets } = lexicon.vocabularies;
    const options = optionsOf(sentence, this.book, guidance);
    const source = sentence.map(({ word }) => word);
    const choices = new Choices(lexicon, source, options.flat(2).flatMap(({ words }) => words));
    const follower = new Follower(this.#tape, this.network, choices, source, {
      // An unknown word still shows its ending.
      source: sentence.map(({ word, token: { key, kind }, treatment }) =>
        inputs.source.rowsOf(kind === "word" && treatment !== "kept" ? key : sources.items[word])
      ),
      choices: choices.words.map((word) => inputs.target.rowsOf(targets.items[word])),
    });
    const voters = bestDerivations(search(sentence, options, this.book, follower, guidance), VOTERS);
    // Where there are too few, a search that gives up no path finds more. They do not vote, so the best stays the same.
    const isShort = least > 1 && voters.length < 2 * least;
    const others = isShort
      ? bestDerivations(
        search(sentence, options, this.book, follower, guidance, Infinity),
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
  const tokens = derivations.map(({ steps }) => steps.flatMap(({ option }) => option!.tokens));
  const agreements = consensus(
    derivations.map(({ steps }, at) => ({
      letters: tokens[at].map(({ key }) => key).join(""),
      words: steps.flatMap(({ option }) => option!.words),
    })),
    chances,
  );
  const mapped = derivations.map((derivation, at) => ({
    ...derivation,
    tokens: tokens[at],
    agreement: agreements[at],
  }));
  return [
    ...mapped.slice(0, voters.length).sort((a, b) => b.agreement - a.agreement),
    ...mapped.slice(voters.length),
  ];
}
