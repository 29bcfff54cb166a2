// Evidence from the target grammar that a word has a sense which training never showed: an untaught word that is
// spelled like it and fits in its translation's place, as "frei" does for "free" where training had only "kostenlos".
import type { Grammar } from "../../grammar/mod.ts";
import type { FStructure } from "../../languages/fstructure.ts";
import { outOfContext } from "../../languages/grammars/free_features.ts";
import type { Language } from "../../languages/grammars/language.ts";
import { listedHeads, mayHaveCategory } from "../../languages/grammars/names.ts";
import { letterPairs, likeness } from "../alignment/spelling.ts";
import type { Doubt } from "../mapper.ts";
import { phrasalCategory } from "../paper/tasks.ts";

/** Words with a smaller `likeness` are mostly alike by chance. */
const ALIKE = 0.6;
/** A rival weighs as much as this many uses of the word in another sense. Chosen on the conference dev rows. */
const RIVAL_USES = 1.5;

/** A grammar's word, and how alike it and another are. */
interface Likeness {
  best?: string;
  most: number;
}

/** For each grammar, the spellings of its words, and the one that is most like each taught word that was asked about. */
const spellings = new WeakMap<
  Grammar,
  { heads: { head: string; pairs: Int32Array }[]; nearest: Map<string, Likeness> }
>();

/** The doubt about a structure, made graver if it is about a word's sense and the language has a rival. */
export function withRival(language: Language, structure: FStructure, doubt: Doubt): Doubt {
  // A noun's lookalike is mostly its synonym. It is predicates and modifiers that take their sense from their company.
  if (!doubt.sense || phrasalCategory(doubt.sense.translation) === "NP") return doubt;
  const { word, uses, taught, translation } = doubt.sense;
  const fits = (head: string) =>
    mayHaveCategory(language.grammar, head, translation.category) &&
    "sentence" in language.generate(outOfContext(language.grammar, withHead(structure, translation, head)));
  const rival = lookalike(language.grammar, word, taught);
  if (rival === undefined || !fits(rival)) return doubt;
  return { trust: doubt.trust * uses / (uses + RIVAL_USES), reason: `${doubt.reason}, such as "${rival}"` };
}

/** The grammar's word that is most like `word`, if it is more so than those that were `taught`, and no part of one. */
function lookalike(grammar: Grammar, word: string, taught: readonly string[]): string | undefined {
  if (!spellings.has(grammar)) {
    const heads = listedHeads(grammar).map((head) => ({ head, pairs: letterPairs(head) }));
    spellings.set(grammar, { heads, nearest: new Map() });
  }
  const [{ heads, nearest }, own] = [spellings.get(grammar)!, letterPairs(word)];
  if (!nearest.has(word)) {
    const found: Likeness = { most: 0 };
    for (const { head, pairs } of heads) {
      const alike = likeness(own, pairs);
      if (alike > found.most) [found.best, found.most] = [head, alike];
    }
    nearest.set(word, found);
  }
  const { best, most } = nearest.get(word)!;
  const isNew = (head: string) => likeness(own, letterPairs(head)) < most && !head.includes(best!);
  return most >= ALIKE && taught.every(isNew) ? best : undefined;
}

/** A copy in which `node` has another head. */
function withHead(structure: FStructure, node: FStructure, head: string): FStructure {
  if (structure === node) return { ...node, head };
  return { ...structure, children: structure.children.map((child) => withHead(child, node, head)) };
}
