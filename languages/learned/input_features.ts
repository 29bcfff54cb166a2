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

/** What a sealed model has in place of a name. Without a `salt` it is the name. */
export function hiddenName(name: string, salt?: string): string {
  return salt === undefined ? name : textHash(salt + name, DIGITS);
}

/** Holds `keptName`s, hidden if there is a `salt`, and finds a feature by its own name. */
export class InputFeatures extends Vocabulary {
  constructor(names: Iterable<string>, private readonly salt?: string) {
    super(names);
  }

  override indexOf(feature: string): number {
    return super.indexOf(hiddenName(keptName(feature), this.salt));
  }
}
