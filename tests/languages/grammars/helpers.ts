import { assert } from "@std/assert";
import type { FStructure } from "../../../languages/fstructure.ts";
import type { Language } from "../../../languages/grammars/language.ts";

/** A sentence's best reading. */
export function structureOf(language: Language, sentence: string) {
  const parsed = language.parse(sentence);
  assert("structures" in parsed, `${sentence} ${failureOf(parsed)}`);
  return parsed.structures[0];
}

/** A structure's sentence, or why it has none. */
export function sentenceOf(language: Language, structure: FStructure) {
  const generated = language.generate(structure);
  return "sentence" in generated ? generated.sentence : generated.failure;
}

export function failureOf(result: object) {
  return "failure" in result ? String(result.failure) : "";
}
