// The languages that there are: the two bundled ones, those with a user's words added, and users' grammars.
import { basename, dirname, relative } from "node:path";
import * as v from "npm:valibot@1.6.0";
import englishClauses from "../../data/english/clauses.fcfg" with { type: "text" };
import englishFunctionWords from "../../data/english/function_words.fcfg" with { type: "text" };
import englishPhrases from "../../data/english/phrases.fcfg" with { type: "text" };
import englishWords from "../../data/english/words.txt" with { type: "text" };
import germanClauses from "../../data/german/clauses.fcfg" with { type: "text" };
import germanFunctionWords from "../../data/german/function_words.fcfg" with { type: "text" };
import germanOrder from "../../data/german/order.fcfg" with { type: "text" };
import germanPhrases from "../../data/german/phrases.fcfg" with { type: "text" };
import germanWords from "../../data/german/words.txt" with { type: "text" };
import { type Entry, type Grammar, type GrammarOptions, readGrammar } from "../../grammar/mod.ts";
import { readText } from "../../grammar/text/files.ts";
import { InputError } from "../../grammar/text/input_error.ts";
import { ENGLISH_KINDS, guessEnglish } from "./english.ts";
import { GERMAN_KINDS, guessGerman } from "./german.ts";
import { GrammarLanguage, type Language, type LanguageSource } from "./language.ts";
import { inflect, readWordList, type WordKinds } from "./word_list.ts";

type BundledName = "english" | "german";

/** The first of a grammar's files includes the others. */
type GrammarFiles = [path: string, text: string][];

interface BundledGrammar {
  files: GrammarFiles;
  /** The text of its word list. */
  words: string;
  kinds: WordKinds;
  /** Entries for a word that no list has. */
  guess: (word: string) => Entry[];
}

/** The bundled grammars. */
export const BUNDLED: Record<BundledName, BundledGrammar> = {
  english: {
    files: [
      ["english/clauses.fcfg", englishClauses],
      ["english/phrases.fcfg", englishPhrases],
      ["english/function_words.fcfg", englishFunctionWords],
    ],
    words: englishWords,
    kinds: ENGLISH_KINDS,
    guess: guessEnglish,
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
    guess: guessGerman,
  },
};

/** Checks the `LanguageSource` in a model file. */
export const LanguageSourceSchema: v.GenericSchema<LanguageSource> = v.union([
  v.object({ bundled: v.picklist(["english", "german"]), words: v.optional(v.string()) }),
  v.object({ files: v.pipe(v.array(v.strictTuple([v.string(), v.string()])), v.nonEmpty()) }),
]);

/** The line that makes a file a list of words to add to a bundled language. */
const LANGUAGE_LINE = /^[ \t]*language[ \t]+(english|german)[ \t]*(?=#|$)/im;

/** The bundled languages without added words are shared, so that each grammar is read once. */
const plain = new Map<BundledName, Language>();

/** The bundled English grammar, with any further `words` in the form of a word list. */
export function english(words?: string): Language {
  return bundledLanguage("english", words);
}

/** The bundled German grammar, with any further `words` in the form of a word list. */
export function german(words?: string): Language {
  return bundledLanguage("german", words);
}

/**
 * `english`, `german`, or the path of a grammar or of a list of words to add to one of those two.
 * Throws an `InputError` with the line of any mistake in the file.
 */
export function loadLanguage(nameOrPath: string): Language {
  if (nameOrPath === "english" || nameOrPath === "german") return bundledLanguage(nameOrPath);
  const text = readText(nameOrPath);
  const extended = LANGUAGE_LINE.exec(text)?.[1].toLowerCase() as BundledName | undefined;
  if (extended) return bundledLanguage(extended, text.replace(LANGUAGE_LINE, ""), nameOrPath);
  const files: GrammarFiles = [[basename(nameOrPath), text]];
  const include = (path: string) => {
    const included = readText(path);
    files.push([relative(dirname(nameOrPath), path), included]);
    return included;
  };
  const grammar = readGrammar(text, { file: nameOrPath, include });
  return new GrammarLanguage(nameOrPath, { files }, () => grammar);
}

/** The language that a model was trained with. It needs no file. */
export function restoreLanguage(source: LanguageSource): Language {
  if ("bundled" in source) return bundledLanguage(source.bundled, source.words);
  return new GrammarLanguage(source.files[0][0], source, () => readFiles(source.files));
}

/** Mistakes in `added` are reported at once, as lines of `file`. */
function bundledLanguage(name: BundledName, added?: string, file?: string): Language {
  if (!added && plain.has(name)) return plain.get(name)!;
  const { files, words, kinds, guess } = BUNDLED[name];
  const addedWords = readWordList(added ?? "", kinds, file);
  const read = () => {
    const entries = inflect([...readWordList(words, kinds, `${name}/words.txt`), ...addedWords], kinds);
    return readFiles(files, { entries, guess });
  };
  const source = added ? { bundled: name, words: added } : { bundled: name };
  const language = new GrammarLanguage(name, source, read);
  if (!added) plain.set(name, language);
  return language;
}

function readFiles(files: GrammarFiles, options: GrammarOptions = {}): Grammar {
  const texts = new Map(files);
  const include = (path: string) => {
    if (!texts.has(path)) throw new InputError("it is not among the grammar's files", { file: path });
    return texts.get(path)!;
  };
  return readGrammar(files[0][1], { ...options, file: files[0][0], include });
}
