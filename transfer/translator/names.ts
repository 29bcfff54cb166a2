// Keeps a name apart from the common word that is spelled like it, so that "Mr Page" does not become "Herr Seite".
import type { LanguagePair } from "../corpus.ts";
import type { FStructure } from "../../languages/fstructure.ts";
import { guesses, listsHead } from "../../languages/grammars/names.ts";

/** A letter that no name has. With it at its end, a name is unknown to the mapper and to the target grammar. */
const MARK = "ˑ";

/** A copy in which the guessed names that either grammar would take for one of its own words are marked. */
export function markNames(languages: LanguagePair, structure: FStructure): FStructure {
  const [source, target] = [languages.source.grammar, languages.target.grammar];
  const { head } = structure;
  const isAmbiguous = !listsHead(source, head) &&
    (listsHead(source, head.toLowerCase()) || listsHead(target, head));
  return {
    ...structure,
    head: isAmbiguous && guesses(target, head + MARK) ? head + MARK : head,
    children: structure.children.map((child) => markNames(languages, child)),
  };
}

/** A text without those marks. */
export function unmarked(text: string): string {
  return text.replaceAll(MARK, "");
}
