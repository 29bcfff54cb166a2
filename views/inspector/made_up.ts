// Sentences for a learned language to be shown with. It keeps none, so its generator makes some of its commonest words.
import { readFeatures } from "../../languages/formats/conllu_rows.ts";
import type { FStructure } from "../../languages/fstructure.ts";
import type { LearnedLanguage } from "../../languages/learned/language.ts";
import type { Entry } from "../../languages/learned/lexicon.ts";
import { storedDetails } from "../../nets/stored_model.ts";
import { Tables } from "./anatomy/language.ts";

const SENTENCES = 4;
/** So many words of each kind are tried in each place. */
const TRIED = 2;

/** Each analysis of each word of a language's treebank, the commonest first. */
export function lexiconOf({ stored }: LearnedLanguage): Entry[] {
  const { tags, entries } = storedDetails(stored, Tables).tables.lexicon;
  return entries.map(([form, lemma, tag, count]) => ({
    form,
    lemma,
    upos: tags[tag][0],
    features: tags[tag][1],
    count,
  }));
}

/** A sentence with a subject and an object for each of the commonest verbs. Other tags than UD's give none. */
export function madeUpSentences(language: LearnedLanguage): string[] {
  const lexicon = lexiconOf(language);
  const [verbs, nouns, pronouns, determiners] = ["VERB", "NOUN", "PRON", "DET"].map((tag) =>
    lexicon.filter(({ upos, features }) =>
      upos === tag && !/VerbForm=(?!Fin)|Poss=|PronType=(Int|Rel)/.test(features)
    )
  );
  const node = (
    role: string,
    { form, lemma, upos, features }: Entry,
    children: FStructure[] = [],
  ): FStructure => (
    { role, head: lemma || form, category: upos, features: readFeatures(features), children }
  );
  const phrase = (role: string, noun: Entry) => {
    const determiner = determiners.find((each) => agree(each, noun));
    return node(role, noun, determiner && [node("det", determiner)]);
  };
  const stop = lexicon.filter(({ form }) => /^[.。।]$/.test(form)).slice(0, 1).map((mark) =>
    node("punct", mark)
  );
  const sentences = verbs.slice(0, SENTENCES).flatMap((verb, at) => {
    const fitting = (words: Entry[]) => words.filter((word) => agree(word, verb)).slice(0, TRIED);
    const subjects = [
      ...fitting(pronouns.filter(({ features }) => !/Case=(?!Nom)/.test(features))).map((word) =>
        node("nsubj", word)
      ),
      ...fitting(nouns.slice(SENTENCES)).map((word) => phrase("nsubj", word)),
    ];
    const object = nouns.slice(at, at + 1).map((noun) => phrase("obj", noun));
    const tried = subjects.flatMap((subject) =>
      language.generate(node("root", verb, [subject, ...object, ...stop]))
    );
    return tried.sort((a, b) => b.score - a.score)[0]?.text ?? [];
  });
  return [...new Set(sentences)];
}

/** Whether two words differ in none of the features that go together. */
function agree(one: Entry, other: Entry): boolean {
  const [own, others] = [one, other].map(({ features }) => readFeatures(features));
  return ["Number", "Gender", "Person", "Case"].every((name) =>
    !own.has(name) || !others.has(name) || own.get(name) === others.get(name)
  );
}
