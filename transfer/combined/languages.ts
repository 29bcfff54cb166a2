// The languages of a combined translator, of whichever kind, as the two ends of its way through trees.
import { append } from "../../grammar/collections.ts";
import { InputError } from "../../text/input_error.ts";
import type { FStructure } from "../../languages/fstructure.ts";
import type { Failure, Language } from "../../languages/grammars/language.ts";
import type { LearnedLanguage, ScoredSentence, Stages } from "../../languages/learned/language.ts";
import { treeOf } from "../../languages/formats/parsed_sentence.ts";
import { keyOf } from "../../languages/plain/tokens.ts";

/** The languages of a combined translator: each learned from a treebank, or a grammar. One that is left out is plain. */
export interface CombinedLanguages {
  /** The language that is translated from. */
  source?: LearnedLanguage | Language;
  /** The language that is translated into. */
  target?: LearnedLanguage | Language;
}

/** A language that has trees. */
export type TreeLanguage = (LearnedLanguage & Stages) | Language;

/** Whether a language was learned from a treebank. */
export function isLearned<Learned extends LearnedLanguage>(
  language?: Learned | Language,
): language is Learned {
  return language !== undefined && "stored" in language;
}

/** The likeliest tree of a sentence. */
export function treeFor(language: LearnedLanguage | Language, text: string): FStructure | Failure {
  if (isLearned(language)) return orFailure(() => treeOf(language.parse(text)));
  const parsed = language.parse(text, 1);
  return "failure" in parsed ? parsed : parsed.structures[0];
}

/** Up to `best` sentences for a tree, which has that `rank` among a mapper's guesses. There may be none. */
export function sentencesFor(
  language: TreeLanguage,
  tree: FStructure,
  rank: number,
  best: number,
): ScoredSentence[] {
  if (isLearned(language)) {
    const sentences = orFailure(() => language.generate(tree, best));
    return "failure" in sentences ? [] : sentences;
  }
  const generated = language.generate(tree, rank);
  return "failure" in generated ? [] : [{ text: generated.sentence, score: 0 }];
}

/** Gives the forms that share a lemma and a part of speech with a word in the treebank, the commonest first. */
export function otherFormsIn({ lexicon }: Stages): (key: string) => string[] {
  const [lemmas, forms] = [new Map<string, string[]>(), new Map<string, string[]>()];
  for (const { form, lemma, upos } of lexicon.entries) {
    if (!lemma) continue;
    append(lemmas, keyOf(form), `${lemma} ${upos}`);
    append(forms, `${lemma} ${upos}`, keyOf(form));
  }
  return (key) => lemmas.get(key)?.flatMap((lemma) => forms.get(lemma)!) ?? [];
}

/** One sentence that is too long must not stop the others. */
function orFailure<Result>(work: () => Result): Result | Failure {
  try {
    return work();
  } catch (error) {
    if (error instanceof InputError) return { failure: error.reason };
    throw error;
  }
}
