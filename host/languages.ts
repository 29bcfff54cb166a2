// The language that a name or a path stands for.
import { InputError } from "../text/input_error.ts";
import { bundledSource, withWordsOf } from "../transfer/added_words.ts";
import { bundledLanguage } from "../languages/grammars/bundled.ts";
import { type Language, readLanguage } from "../languages/grammars/language.ts";
import type { BundledName } from "../languages/grammars/source.ts";
import { readText } from "./files.ts";
import { isModelFile } from "./model_bytes.ts";

/** The line that makes a file a list of words to add to a bundled language. */
const LANGUAGE_LINE = /^[ \t]*language[ \t]+(english|german)[ \t]*(?=#|$)/im;

/**
 * `english`, `german`, or the path of a grammar or of a list of words to add to one of those two.
 * With the language of a model as its `base`, the words are added to that model's own grammar and to those that it
 * has already. Throws an `InputError` with the line of any mistake in the file.
 */
export function loadLanguage(nameOrPath: string, base?: Language): Language {
  const onBase = (language: Language) => base ? withWordsOf(base, language) : language;
  if (nameOrPath === "english" || nameOrPath === "german") return onBase(bundledLanguage(nameOrPath));
  const place = { file: nameOrPath };
  if (isModelFile(nameOrPath)) {
    throw new InputError(
      "is a model, where a grammar is wanted; a learned language serves a new translator only",
      place,
    );
  }
  const text = readText(nameOrPath);
  if (/^1(\t[^\t\n]+){9}$/m.test(text)) {
    throw new InputError('is a treebank; learn its language first, with "language train"', place);
  }
  const name = LANGUAGE_LINE.exec(text)?.[1].toLowerCase() as BundledName | undefined;
  if (name) {
    const own = base && bundledSource(base);
    // Earlier words come last, so that a mistake keeps its line. A new verb may follow an irregular one among them.
    const earlier = own?.bundled === name && own.words ? `\n${own.words}` : "";
    return onBase(bundledLanguage(name, text.replace(LANGUAGE_LINE, "") + earlier, nameOrPath));
  }
  return readLanguage(text, { file: nameOrPath, include: readText });
}
