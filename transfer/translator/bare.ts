// A message without all that is not language, and the way back.
import { type AccessKey, type KeyStyle, withoutKey } from "./access_keys.ts";
import { aroundStandIns, shield, type Shielded, withoutStandIns } from "./syntax.ts";
import { type Marked, withoutTags } from "./tags.ts";

/** What is translated of a message, with stand-ins, and what came off it. */
export interface Bare extends Shielded {
  key?: AccessKey;
  marked: Marked[];
}

/** A line break inside a sentence: after a long line that ends with no stop, and before a word in lower case. */
const WRAPPING = /(?<=[^\n]{40}[\p{L}\p{N},'"])\n(?=\p{Ll}(?! - )(?![\p{L}-]*:)|['"(%])/gu;

/** Takes off the access key and the paired tags, shields the syntax, and joins the lines of a wrapped sentence. */
export function bareOf(
  message: string,
  { keyStyle, commands }: { keyStyle: KeyStyle; commands: readonly string[] },
  knows: (word: string) => boolean,
): Bare {
  const { text, key } = withoutKey(message, keyStyle, knows);
  return { ...shielded(text, commands), key };
}

/** As `bareOf`, for a text that has no access key. A translation is given the syntax of its source. */
export function shielded(
  text: string,
  commands?: readonly string[],
  source?: ReadonlyMap<string, string>,
): Bare {
  const own = shield(text.replace(WRAPPING, " "), commands, source);
  return { ...own, ...withoutTags(own) };
}

/** A translation with its lines broken at the width of its source's, if those were wrapped. */
export function wrappedAs(source: string, translation: string): string {
  if (source.search(WRAPPING) < 0) return translation;
  const width = source.split("\n").reduce((most, { length }) => Math.max(most, length), 0);
  return translation.replace(
    new RegExp(`(?=[^\\n]{${width + 1}})([^\\n]{1,${width}}) (?=\\S)|[^\\n]+`, "g"),
    (line, fitting) => fitting ? `${fitting}\n` : line,
  );
}

/** Whether a shielded text is all in capitals. */
export function isInCapitals(text: string): boolean {
  const letters = withoutStandIns(text);
  return /\p{Lu}{2}/u.test(letters) && !/[\p{Ll}\p{Lo}]/u.test(letters);
}

/** A text in capitals as it would be typed as a sentence. */
export function inSentenceCase(text: string): string {
  return text.replace(
    /(?<=\p{Lu}[^.!?]{0,40})\p{Lu}/gu,
    (letter) => letter === "İ" ? "i" : letter.toLowerCase(),
  );
}

/** A shielded text in the capitals of a language. */
export function inCapitals(text: string, locale?: string): string {
  return aroundStandIns(text, (part) => locale ? part.toLocaleUpperCase(locale) : part.toUpperCase());
}
