// A grammar run both ways: from a typed sentence to f-structures, and from an f-structure to a sentence.
import {
  type Forest,
  type Grammar,
  parse,
  realise,
  whyUnrealised,
  WorkLimitError,
} from "../../grammar/mod.ts";
import { type FStructure, ORDER_FEATURE, structureKey } from "../fstructure.ts";
import { ConventionError, fromCategory, toCategory } from "./convention.ts";
import { finalMark, joinWords, readings } from "./spelling.ts";

/** What a model keeps of a language: a bundled one's name and added words, or a user's grammar files. */
export type LanguageSource =
  | { bundled: "english" | "german"; words?: string }
  | { files: [path: string, text: string][] };

/** Why a sentence has no structure, or a structure no sentence. */
export interface Failure {
  /** The reason, naming the word where one is to blame. */
  failure: string;
}

/** The readings of a sentence. */
export interface Parsed {
  /** Its different f-structures, the likeliest first. There is at least one. */
  structures: FStructure[];
}

/** A structure put into words. */
export interface Generated {
  /** The sentence as people write it. */
  sentence: string;
  /** The features that did not fit the structure's words, and that the grammar chose afresh. */
  overruled: string[];
}

/** Parses and generates the sentences of one language. */
export interface Language {
  /** `english`, `german`, or the path of its grammar. */
  readonly name: string;
  /** All that is needed to build it again. */
  readonly source: LanguageSource;
  /** Its grammar, which is read on first use. */
  readonly grammar: Grammar;
  /** A typed sentence as the grammar's words, each with its possible spellings. */
  words(sentence: string): string[][];
  /** The grammar's words as people write them. */
  write(words: readonly string[]): string;
  /** The f-structures of a sentence, typed with its capitals and punctuation. */
  parse(sentence: string): Parsed | Failure;
  /** The grammar's cheapest sentence for a structure. Features that are left out are supplied. */
  generate(structure: FStructure): Generated | Failure;
}

/** The most readings that `parse` gives. */
const MOST_READINGS = 50;

/** The feature that keeps a sentence's final mark, for grammars that have no punctuation of their own. */
const STOP = "stop";

/** What `generate` leaves to the grammar if a structure has no sentence as it is: the first, or else both. */
const AGREEMENT = [ORDER_FEATURE, "case", "gender"];
const GOVERNMENT = [...AGREEMENT, "pform", "reflexive", "animate", "person"];

/** A language whose grammar is read when it is first needed. */
export class GrammarLanguage implements Language {
  #grammar?: Grammar;

  constructor(readonly name: string, readonly source: LanguageSource, private readonly read: () => Grammar) {}

  get grammar(): Grammar {
    return this.#grammar ??= this.read();
  }

  words(sentence: string): string[][] {
    return readings(sentence, this.grammar)[0];
  }

  write(words: readonly string[]): string {
    return joinWords(words);
  }

  parse(sentence: string): Parsed | Failure {
    return orFailure(() => {
      const forests = [];
      for (const words of readings(sentence, this.grammar)) {
        const forest = parse(this.grammar, words);
        if (forest.parsed) return { structures: this.#distinct(forest, finalMark(sentence)) };
        forests.push(forest);
      }
      return { failure: forests[0].explain() };
    });
  }

  generate(structure: FStructure): Generated | Failure {
    const { grammar } = this;
    const stop = this.#punctuates() ? undefined : structure.features.get(STOP);
    const category = (overruled: string[]) => toCategory(structure, stop ? [...overruled, STOP] : overruled);
    const attempt = (overruled: string[]): Generated | undefined => {
      const [first] = realise(grammar, category(overruled));
      return first && { sentence: joinWords(stop ? [...first.words, stop] : first.words), overruled };
    };
    return orFailure(() => {
      const exact = attempt([]);
      if (exact) return exact;
      // The freest attempt goes first, since nothing is left to try if it fails.
      const freest = attempt(GOVERNMENT);
      if (freest) return attempt(AGREEMENT) ?? freest;
      return {
        // Finding the reason takes a whole search, and a translator seldom asks for it.
        get failure(): string {
          return orFailure(() => ({ failure: whyUnrealised(grammar, category(GOVERNMENT)) })).failure;
        },
      };
    });
  }

  #punctuates(): boolean {
    return this.grammar.knows(".");
  }

  #distinct(forest: Forest, mark?: string): FStructure[] {
    const structures = new Map<string, FStructure>();
    for (const { structure: category } of forest.structures()) {
      const structure = fromCategory(category);
      if (mark && !this.#punctuates()) structure.features.set(STOP, mark);
      const key = structureKey(structure);
      if (!structures.has(key)) structures.set(key, structure);
      if (structures.size === MOST_READINGS) break;
    }
    return [...structures.values()];
  }
}

/** One sentence that is too much work, or breaks the convention, must not stop the others. */
function orFailure<Result>(work: () => Result): Result | Failure {
  try {
    return work();
  } catch (error) {
    if (error instanceof WorkLimitError || error instanceof ConventionError) {
      return { failure: error.message };
    }
    throw error;
  }
}
