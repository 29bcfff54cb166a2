// A grammar run both ways: from a typed sentence to f-structures, and from an f-structure to a sentence.
import { basename, dirname, relative } from "npm:pathe@2.0.3";
import { indexed } from "../../grammar/grammar.ts";
import { WORK_LIMIT } from "../../grammar/limits.ts";
import {
  type Forest,
  type Grammar,
  type GrammarOptions,
  parse,
  readGrammar,
  realise,
  whyUnrealised,
  WorkLimitError,
} from "../../grammar/mod.ts";
import { SentenceSplitter } from "../../text/sentences.ts";
import { Tokeniser } from "../../text/tokeniser.ts";
import { spacedTokens } from "../../text/tokens.ts";
import { type FStructure, nodesOf, structureKey } from "../fstructure.ts";
import { ConventionError, fromCategory, toCategory } from "./convention.ts";
import { overrulable } from "./free_features.ts";
import { describeFailure } from "./parse_failure.ts";
import { type GrammarFiles, grammarIn, type LanguageSource } from "./source.ts";
import { finalMark, GRAMMAR_TEXT, joinWords, readings } from "./spelling.ts";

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
  /** A line cut wherever a sentence may end. That may also be after an abbreviation, which only a parse can tell. */
  sentences(line: string): string[];
  /** A typed sentence as the grammar's words, each with its possible spellings. */
  words(sentence: string): string[][];
  /** The grammar's words as people write them. */
  write(words: readonly string[]): string;
  /** The f-structures of a sentence, typed with its capitals and punctuation: the `most` likeliest, or 50. */
  parse(sentence: string, most?: number): Parsed | Failure;
  /**
   * The grammar's cheapest sentence for a structure. Features that are left out are supplied. If the structure is a
   * mapper's guess, its `rank` among the guesses, from 0, lets the search give up sooner.
   */
  generate(structure: FStructure, rank?: number): Generated | Failure;
}

/** The most readings that `parse` gives. */
const MOST_READINGS = 50;

/** A reading that costs this much more than the best is far-fetched, however well it fits a translation. */
const FAR_FETCHED = 4.5;

/** The steps for each node of a structure that go into an unlikely sentence, or into saying why there is none. */
const STEPS_FOR_A_NODE = 30_000;

/** The feature that keeps a sentence's final mark, for grammars that have no punctuation of their own. */
const STOP = "stop";

/**
 * The language of a grammar whose start category has its f-structure as the feature `F`. Throws an `InputError`
 * with the line of any mistake.
 *
 * @example
 * ```ts
 * import { parseBrackets, readLanguage } from "../../core.ts";
 *
 * const spanish = readLanguage("S[F=[head=llover, tense=past]] -> 'llovió'");
 * console.log(JSON.stringify(spanish.generate(parseBrackets("[sentence llover]"))));
 * // {"sentence":"llovió","overruled":[]}
 * ```
 */
export function readLanguage(
  text: string,
  { file = "grammar", include }: Pick<GrammarOptions, "file" | "include"> = {},
): Language {
  const files: GrammarFiles = [[basename(file), text]];
  const noting = include && ((path: string) => {
    const included = include(path);
    files.push([relative(dirname(file), path), included]);
    return included;
  });
  return new GrammarLanguage(
    file,
    () => ({ files, tokeniser: GRAMMAR_TEXT }),
    readGrammar(text, { file, include: noting }),
  );
}

/** The language that a model was trained with. */
export function restoreLanguage(source: LanguageSource): Language {
  return new GrammarLanguage(source.bundled ?? source.files[0][0], () => source);
}

/** A language whose grammar is put together and read when it is first needed. */
export class GrammarLanguage implements Language {
  #source?: LanguageSource;
  #grammar?: Grammar;
  #tokeniser?: Tokeniser;

  constructor(readonly name: string, private readonly makeSource: () => LanguageSource, grammar?: Grammar) {
    this.#grammar = grammar;
  }

  get source(): LanguageSource {
    return this.#source ??= this.makeSource();
  }

  get grammar(): Grammar {
    return this.#grammar ??= grammarIn(this.source.files);
  }

  sentences(line: string): string[] {
    return new SentenceSplitter(this.source.tokeniser.sentences).sentences(line, spacedTokens(line));
  }

  words(sentence: string): string[][] {
    const [first] = this.#readings(sentence);
    return first;
  }

  write(words: readonly string[]): string {
    return joinWords(words, indexed(this.grammar).declarations.respell);
  }

  parse(sentence: string, most = MOST_READINGS): Parsed | Failure {
    const { grammar } = this;
    return orFailure(() => {
      let first: [string[][], Forest] | undefined;
      for (const words of this.#readings(sentence)) {
        const forest = parse(grammar, words);
        if (forest.parsed) return { structures: this.#distinct(forest, most, finalMark(sentence)) };
        first ??= [words, forest];
      }
      return lazyFailure(() => describeFailure(grammar, ...first!));
    });
  }

  generate(structure: FStructure, rank?: number): Generated | Failure {
    const size = nodesOf(structure).length;
    const briefly = STEPS_FOR_A_NODE * size;
    const unlikely = rank !== undefined && rank > 0;
    // The best guess is given steps by the cube of its size, as the orders of a clause's parts multiply.
    const workLimit = rank === undefined
      ? undefined
      : unlikely
      ? briefly
      : Math.min(WORK_LIMIT, briefly * Math.max(1, size / 5) ** 2);
    const { grammar } = this;
    const stop = this.#punctuates() ? undefined : structure.features.get(STOP);
    const category = (overruled: string[]) => toCategory(structure, stop ? [...overruled, STOP] : overruled);
    const attempt = (overruled: string[]): Generated | undefined => {
      try {
        const [first] = realise(grammar, category(overruled), { workLimit });
        return first && { sentence: this.write(stop ? [...first.words, stop] : first.words), overruled };
      } catch (error) {
        // A search for a guess that runs this long has all but failed, and the next attempt may not.
        if ((workLimit ?? WORK_LIMIT) === WORK_LIMIT || !(error instanceof WorkLimitError)) throw error;
      }
    };
    return orFailure(() => {
      const exact = unlikely ? undefined : attempt([]);
      if (exact) return exact;
      // The freest attempt goes first, since nothing is left to try if it fails.
      const levels = [...unlikely ? [[]] : [], ...overrulable(grammar)];
      const freest = attempt(levels.at(-1)!);
      if (!freest) return lazyFailure(() => whyUnrealised(grammar, category(levels.at(-1)!), briefly));
      return levels.slice(0, -1).reduce<Generated | undefined>(
        (found, level) => found ?? attempt(level),
        undefined,
      ) ??
        freest;
    });
  }

  #readings(sentence: string): Generator<string[][]> {
    return readings(sentence, this.grammar, this.#tokeniser ??= new Tokeniser(this.source.tokeniser));
  }

  #punctuates(): boolean {
    return this.grammar.knows(".");
  }

  #distinct(forest: Forest, most: number, mark?: string): FStructure[] {
    const structures = new Map<string, FStructure>();
    let least: number | undefined;
    for (const { structure: category, cost } of forest.structures()) {
      if (cost >= (least ??= cost) + FAR_FETCHED) break;
      const structure = fromCategory(category);
      if (mark && !this.#punctuates()) structure.features.set(STOP, mark);
      const key = structureKey(structure);
      if (!structures.has(key)) structures.set(key, structure);
      if (structures.size >= most) break;
    }
    return [...structures.values()];
  }
}

/** Finding a reason takes whole searches, and a translator seldom asks for it. */
function lazyFailure(explain: () => string): Failure {
  let reason: string | undefined;
  return {
    get failure(): string {
      return reason ??= orFailure(() => ({ failure: explain() })).failure;
    },
  };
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
