// A translator of model format 1 only names the bundled grammars. They are kept here as its release had them.
import * as v from "npm:valibot@1.6.0";
import englishClauses from "../../data/format1/english/clauses.fcfg" with { type: "text" };
import englishFunctionWords from "../../data/format1/english/function_words.fcfg" with { type: "text" };
import englishPhrases from "../../data/format1/english/phrases.fcfg" with { type: "text" };
import englishWords from "../../data/format1/english/words.txt" with { type: "text" };
import germanClauses from "../../data/format1/german/clauses.fcfg" with { type: "text" };
import germanFunctionWords from "../../data/format1/german/function_words.fcfg" with { type: "text" };
import germanOrder from "../../data/format1/german/order.fcfg" with { type: "text" };
import germanPhrases from "../../data/format1/german/phrases.fcfg" with { type: "text" };
import germanWords from "../../data/format1/german/words.txt" with { type: "text" };
import { quoteAtom } from "../../grammar/mod.ts";
import type { StoredModel } from "../../nets/stored_model.ts";
import { type BundledTexts, inflectedSource } from "../../languages/grammars/bundled.ts";
import { ENGLISH_KINDS } from "../../languages/grammars/english.ts";
import { GERMAN_KINDS } from "../../languages/grammars/german.ts";
import {
  type BundledName,
  type LanguageSource,
  LanguageSourceSchema,
} from "../../languages/grammars/source.ts";
import type { Word, WordKind, WordKinds } from "../../languages/grammars/word_list.ts";

/** Some kinds of word, with the categories of one kind rewritten. */
function rewriting(
  kinds: WordKinds,
  name: string,
  rewrite: (category: string, word: Word) => string,
): WordKinds {
  const kind = kinds.get(name)!;
  const entries: WordKind["entries"] = (word, irregulars) =>
    kind.entries(word, irregulars).map((entry) => ({ ...entry, category: rewrite(entry.category, word) }));
  return new Map(kinds).set(name, { ...kind, entries });
}

/** Never to be changed: stored models depend on every line. */
const FORMAT_1: Record<BundledName, BundledTexts> = {
  english: {
    files: [
      ["english/clauses.fcfg", englishClauses],
      ["english/phrases.fcfg", englishPhrases],
      ["english/function_words.fcfg", englishFunctionWords],
    ],
    words: englishWords,
    // The simple past had a feature `form`.
    kinds: rewriting(
      ENGLISH_KINDS,
      "verb",
      (category) => category.replace("tense=past", "tense=past, form=simple"),
    ),
  },
  german: {
    files: [
      ["german/clauses.fcfg", germanClauses],
      ["german/order.fcfg", germanOrder],
      ["german/phrases.fcfg", germanPhrases],
      ["german/function_words.fcfg", germanFunctionWords],
    ],
    words: germanWords,
    // "Könnte" was a head of its own.
    kinds: rewriting(
      GERMAN_KINDS,
      "modal",
      (category, { flags: [, , subjunctive] }) =>
        category.replace(/head=\S+, cat=VP, subjunctive=yes/, `head=${quoteAtom(subjunctive)}, cat=VP`)
          .replace(", subjunctive=none", ""),
    ),
  },
};

const Translator = v.object({
  corpus: v.object({ languages: v.object({ source: LanguageSourceSchema, target: LanguageSourceSchema }) }),
});

/** The model with the grammars that it only names put into it. Any other model is given back as it is. */
export function withFormat1Grammars(stored: StoredModel): StoredModel {
  const { details } = stored;
  if (!v.is(Translator, details)) return stored;
  const whole = (source: LanguageSource) =>
    "files" in source ? source : inflectedSource(source.bundled, FORMAT_1[source.bundled], source.words);
  const { source, target } = details.corpus.languages;
  const languages = { source: whole(source), target: whole(target) };
  return { ...stored, details: { ...details, corpus: { ...details.corpus, languages } } };
}
