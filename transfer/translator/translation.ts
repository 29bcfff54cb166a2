// What translating takes and gives.
import type { FStructure } from "../../languages/fstructure.ts";
import type { EpochReport } from "../../nets/training.ts";

/** The BCP 47 codes of a translator's languages, as far as they are known. */
export interface LanguageCodes {
  /** Of the language that is translated from. */
  source?: string;
  /** Of the language that is translated into. */
  target?: string;
}

/** An entry of a glossary. */
export interface Term {
  /** One or more words, without an ending. Their capitals do not matter. */
  source: string;
  /** What they must be translated as. */
  target: string;
}

/** What `translate` takes. */
export interface TranslateOptions {
  /** How many translations are wanted, the first included; 1 if left out. There may be fewer. */
  best?: number;
  /** Give what would be withheld, with its warning: what fails a check, or a guess at what the grammars refuse. */
  guess?: boolean;
  /** Where the message is used, as gettext's `msgctxt` says. It chooses among the translations in memory. */
  context?: string;
  /**
   * Which plural form is wanted, counted from 0 as the training pairs' `form` is. The text is the source's singular for
   * the form that a count of 1 takes, and else its plural. `pluralFormOf` gives the form of a CLDR category.
   */
  form?: number;
  /** Terms that must be used. They go before those that the model was trained with. */
  glossary?: readonly Term[];
  /** The target language's code, whose plural categories an ICU message gets; the model's own if left out. */
  locale?: string;
  /** Whether a sentence that training had comes back as it was written there; true if left out. */
  memory?: boolean;
  /** The first guess with grammars trains what guesses, unless the model was exported. This is called after each epoch. */
  onEpoch?: (report: EpochReport) => void;
}

/** What one sentence went through. */
export interface Passage {
  /** The structure that the parser gave the mapper. */
  source: FStructure;
  /** The mapper's structures that the grammar had no sentence for, best first. */
  rejected: FStructure[];
  /** The structure that was put into words, if any was. */
  target?: FStructure;
  /** The features of `target` that did not fit its words, and that the grammar chose afresh. */
  overruled: string[];
}

/** One way to say something. */
export interface Wording {
  /** The translation. */
  text: string;
  /** From 0 to 1: the chrF that may be expected against a human translation. */
  confidence: number;
}

/** A message, translated. If any of its sentences is withheld, its `text` is empty and its `confidence` is 0. */
export interface Translation extends Wording {
  /** The next best translations, best first, if more than one was asked for. */
  alternatives?: Wording[];
  /** Why there is none, or what is doubtful about it. Each starts with its stage: parse, transfer, generation or check. */
  warnings: string[];
  /** Whether all of it is as a training pair had it. */
  fromMemory: boolean;
  /** One for each sentence that a grammar parsed. */
  passages: Passage[];
}
