// The input features of a language's networks. Those that show what stood side by side are kept as hashes.
import { textHash } from "../../nets/hashing.ts";
import { Vocabulary } from "../../nets/vocabulary.ts";

/** Starts the features that have two words, or a stretch of text that may be several. */
const SPANS_WORDS = /^(?:(?:both|words|(?:left|right) (?:word|chunk)|chunk (?:before|after)) |[<>])/;
const DIGITS = 12;

/** The name under which a model keeps an input feature. */
export function keptName(feature: string): string {
  const [kind] = SPANS_WORDS.exec(feature) ?? [];
  return kind ? `${kind}#${textHash(feature, DIGITS)}` : feature;
}

/** Holds `keptName`s, and finds a feature by its own name. */
export class InputFeatures extends Vocabulary {
  override indexOf(feature: string): number {
    return super.indexOf(keptName(feature));
  }
}
