// The two bundled languages, with or without words of the user's.
import englishClauses from "../../data/english/clauses.fcfg" with { type: "text" };
import englishFunctionWords from "../../data/english/function_words.fcfg" with { type: "text" };
import englishPhrases from "../../data/english/phrases.fcfg" with { type: "text" };
import englishWords from "../../data/english/words.txt" with { type: "text" };
import germanClauses from "../../data/german/clauses.fcfg" with { type: "text" };
import germanFunctionWords from "../../data/german/function_words.fcfg" with { type: "text" };
import germanOrder from "../../data/german/order.fcfg" with { type: "text" };
import germanPhrases from "../../data/german/phrases.fcfg" with { type: "text" };
import germanWords from "../../data/german/words.txt" with { type: "text" };
import { ENGLISH_KINDS } from "./english.ts";
import { GERMAN_KINDS } from "./german.ts";
import { GrammarLanguage, type Language } from "./language.ts";
import type { BundledName, GrammarFiles, LanguageSource } from "./source.ts";
import { GRAMMAR_TEXT } from "./spelling.ts";
import { formatEntry, inflect, readWordList, type WordKinds } from "./word_list.ts";

/** What a bundled language is made from. */
interface BundledTexts {
  files: GrammarFiles;
  /** The text of its word list. */
  words: string;
  /** The kinds of word that inflect the list. */
  kinds: WordKinds;
}

/** The bundled grammars and word lists. */
export const BUNDLED: Record<BundledName, BundledTexts> = {
  english: {
    files: [
      ["english/clauses.fcfg", englishClauses],
      ["english/phrases.fcfg", englishPhrases],
      ["english/function_words.fcfg", englishFunctionWords],
    ],
    words: englishWords,
    kinds: ENGLISH_KINDS,
  },
  german: {
    files: [
      ["german/clauses.fcfg", germanClauses],
      ["german/order.fcfg", germanOrder],
      ["german/phrases.fcfg", germanPhrases],
      ["german/function_words.fcfg", germanFunctionWords],
    ],
    words: germanWords,
    kinds: GERMAN_KINDS,
  },
};

/** The languages without added words are shared, so that each grammar is read once. */
const shared = new Map<BundledName, Language>();

/** The bundled English grammar, with any further `words` in the form of a word list. */
export function english(words?: string): Language {
  return bundledLanguage("english", words);
}

/** The bundled German grammar, with any further `words` in the form of a word list. */
export function german(words?: string): Language {
  return bundledLanguage("german", words);
}

/** A bundled language. Mistakes in the `added` word list are reported at once, as lines of `file`. */
export function bundledLanguage(name: BundledName, added?: string, file?: string): Language {
  if (!added && shared.has(name)) return shared.get(name)!;
  readWordList(added ?? "", BUNDLED[name].kinds, file);
  const language = new GrammarLanguage(name, () => inflectedSource(name, added));
  if (!added) shared.set(name, language);
  return language;
}

/** The grammar's files, and one more with every form of every word, so that a model needs no inflection rules. */
function inflectedSource(name: BundledName, added?: string): LanguageSource {
  const { files, words, kinds } = BUNDLED[name];
  const listed = [...readWordList(words, kinds, `${name}/words.txt`), ...readWordList(added ?? "", kinds)];
  const [[path, text], ...included] = files;
  return {
    bundled: name,
    ...added ? { words: added } : {},
    files: [
      [path, `${text}\n% include forms.fcfg\n`],
      ...included,
      [`${name}/forms.fcfg`, inflect(listed, kinds).map(formatEntry).join("\n")],
    ],
    tokeniser: GRAMMAR_TEXT,
  };
}
