// A translator of model format 1 only names the bundled grammars. They are kept as its release had them, with
// the rules of inflection too, since such a model may have words of its own. The core bundles none of this.
import englishClauses from "../../data/format1/english/clauses.fcfg" with { type: "text" };
import englishFunctionWords from "../../data/format1/english/function_words.fcfg" with { type: "text" };
import englishPhrases from "../../data/format1/english/phrases.fcfg" with { type: "text" };
import englishWords from "../../data/format1/english/words.txt" with { type: "text" };
import germanClauses from "../../data/format1/german/clauses.fcfg" with { type: "text" };
import germanFunctionWords from "../../data/format1/german/function_words.fcfg" with { type: "text" };
import germanOrder from "../../data/format1/german/order.fcfg" with { type: "text" };
import germanPhrases from "../../data/format1/german/phrases.fcfg" with { type: "text" };
import germanWords from "../../data/format1/german/words.txt" with { type: "text" };
import type { BundledName, GrammarFiles, LanguageSource } from "../../languages/grammars/source.ts";
import { GRAMMAR_TEXT } from "../../languages/grammars/spelling.ts";
import { ENGLISH } from "./format1/english.ts";
import { formsOf, type Inflections } from "./format1/entries.ts";
import { GERMAN } from "./format1/german.ts";

const LANGUAGES: Record<BundledName, { files: GrammarFiles; list: string; inflections: Inflections }> = {
  english: {
    files: [
      ["english/clauses.fcfg", `${englishClauses}\n% include forms.fcfg\n`],
      ["english/phrases.fcfg", englishPhrases],
      ["english/function_words.fcfg", englishFunctionWords],
    ],
    list: englishWords,
    inflections: ENGLISH,
  },
  german: {
    files: [
      ["german/clauses.fcfg", `${germanClauses}\n% include forms.fcfg\n`],
      ["german/order.fcfg", germanOrder],
      ["german/phrases.fcfg", germanPhrases],
      ["german/function_words.fcfg", germanFunctionWords],
    ],
    list: germanWords,
    inflections: GERMAN,
  },
};

/** The language that a translator of format 1 means by a name and its added `words`. */
export function format1Language(bundled: BundledName, words?: string): LanguageSource {
  const { files, list, inflections } = LANGUAGES[bundled];
  const forms = formsOf(`${list}\n${words ?? ""}`, inflections);
  return {
    bundled,
    ...words ? { words } : {},
    files: [...files, [`${bundled}/forms.fcfg`, forms]],
    tokeniser: GRAMMAR_TEXT,
  };
}
