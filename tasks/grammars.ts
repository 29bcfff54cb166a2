// What a GRAMMAR argument stands for: a file, or one of the bundled grammars.
import type { Grammar } from "../grammar/mod.ts";
import { exists } from "../host/files.ts";
import { loadGrammar } from "../host/grammars.ts";
import { roleGrammar, scriptedRoleGrammar } from "../roles/study/grammar.ts";
import { InputError } from "../text/input_error.ts";
import { nearestWord } from "../text/nearest.ts";
import { splitWords, tokenize, wordKey } from "../text/words.ts";
import type { Language } from "../languages/grammars/language.ts";
import { warn } from "./terminal.ts";

const BUNDLED = ["roles", "english", "german"];
const SHOWN_WARNINGS = 20;

/** A grammar, and how its sentences are typed and printed. */
export interface ChosenGrammar {
  grammar: Grammar;
  /** A word that may be read in several ways is a list of them. */
  words(sentence: string): (string | string[])[];
  write(words: string[]): string;
  /** Present for the bundled languages, whose results are f-structures. */
  language?: Language;
}

/** Loads a grammar and prints its warnings. With `scripted`, `roles` has only the sentences of its corpus. */
export async function chooseGrammar(argument: string, { scripted = false } = {}): Promise<ChosenGrammar> {
  const write = (words: string[]) => words.join(" ");
  if (argument === "roles") {
    const grammar = scripted ? scriptedRoleGrammar() : roleGrammar();
    const knows = (word: string) => grammar.knows(wordKey(word));
    return {
      grammar,
      write,
      words: (sentence) => tokenize(sentence, knows).map(({ word }) => wordKey(word)),
    };
  }
  if (BUNDLED.includes(argument)) {
    const language = await languageOf(argument);
    const { grammar } = language;
    return {
      grammar,
      language,
      words: (text) => language.words(text),
      write: (words) => language.write(words),
    };
  }
  if (/^\w+$/.test(argument) && !exists(argument)) {
    const nearest = nearestWord(argument, BUNDLED);
    const hint = nearest ? `did you mean ${nearest}?` : `the bundled grammars are ${BUNDLED.join(", ")}`;
    throw new InputError(`no such file or bundled grammar; ${hint}`, { file: argument });
  }
  const grammar = loadGrammar(argument);
  const { warnings } = grammar;
  warnings.slice(0, SHOWN_WARNINGS).forEach((warning) => warn(warning));
  if (warnings.length > SHOWN_WARNINGS) warn(`and ${warnings.length - SHOWN_WARNINGS} more`);
  return { grammar, words: splitWords, write };
}

/** A grammar of f-structures. The bundled lexicons are large, so they are imported only when needed. */
export async function languageOf(argument: string): Promise<Language> {
  return (await import("../host/languages.ts")).loadLanguage(argument);
}
