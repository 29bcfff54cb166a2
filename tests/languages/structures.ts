// Structures for the transfer tests: random ones, and a small invented parallel corpus.
import * as fc from "npm:fast-check@5.0.1";
import { parseBrackets } from "../../languages/formats/brackets.ts";
import type { FStructure, StructurePair } from "../../languages/fstructure.ts";

/** Random structures whose names come from `name`. */
export function structures(name: fc.Arbitrary<string>, depth = 3): fc.Arbitrary<FStructure> {
  return fc.record({
    role: name,
    head: name,
    category: name,
    features: fc.array(fc.tuple(name, name), { maxLength: 3 }).map((pairs) => new Map(pairs)),
    children: depth === 0 ? fc.constant([]) : fc.array(structures(name, depth - 1), { maxLength: 3 }),
  }, { noNullPrototype: true }) as fc.Arbitrary<FStructure>;
}

export function pairOf(source: string, target: string): StructurePair {
  return { source: parseBrackets(source), target: parseBrackets(target) };
}

export type Noun = [english: string, german: string, gender: string];

export const NOUNS: Noun[] = [
  ["table", "Tisch", "masc"],
  ["chair", "Stuhl", "masc"],
  ["door", "Tür", "fem"],
  ["lamp", "Lampe", "fem"],
  ["book", "Buch", "neut"],
  ["window", "Fenster", "neut"],
];

const VERBS = [["see", "sehen", "acc"], ["buy", "kaufen", "acc"], ["follow", "folgen", "dat"]];
const PRONOUNS = [["I", "ich"], ["we", "wir"]];

/** "I see the table" for each pronoun, verb and noun. The German object has the case that its verb governs. */
export function toyPairs(nouns = NOUNS): StructurePair[] {
  return nouns.flatMap(([noun, Nomen, gender]) =>
    VERBS.flatMap(([verb, Verb, governed]) =>
      PRONOUNS.map(([pronoun, Pronomen]) =>
        pairOf(
          `[sentence:VP ${verb} (mood decl) [subj:NP ${pronoun}] [obj:NP ${noun} [det:DP the]]]`,
          `[sentence:VP ${Verb} (mood decl) [subj:NP ${Pronomen} (case nom)]
            [obj:NP ${Nomen} (case ${governed}) (gender ${gender}) [det:DP der (gender ${gender})]]]`,
        )
      )
    )
  );
}
