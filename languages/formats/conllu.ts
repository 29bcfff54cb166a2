// CoNLL-U trees as f-structures: the lemma is the head, FEATS the terminal features, DEPREL the role.
import { InputError, type Place } from "../../text/input_error.ts";
import type { FStructure } from "../fstructure.ts";
import { type Block, ConlluReader, readTree } from "./conllu_reader.ts";
import { nodesOfWords } from "./parsed_sentence.ts";
import { type Format, quoted } from "./sentence.ts";

/** The keys of MISC under which we write the labels that do not fit their columns. */
export const EXACT = { role: "FRole", category: "FCat", features: "FFeats" };

/** A file of trees with blank lines between them, whose title has been passed over. */
export function conlluFormat(file?: string): Format {
  const reader = new ConlluReader(file, undefined, 0);
  let ended: Block | undefined;
  return {
    boundary(text, line) {
      ended = reader.push({ text, line });
      return { after: ended !== undefined };
    },
    parse(_lines, place) {
      const block = ended ?? reader.end();
      if (!block) throw new InputError("the sentence has no words", place);
      return [{ structure: structureOf(block) }];
    },
  };
}

/** Multiword tokens and empty nodes are no part of the basic tree, so they are passed over. */
function structureOf(block: Block): FStructure {
  const { words, places } = readTree(block);
  const nodes = nodesOfWords(words, places);
  words.forEach(({ misc }, at) => misc && Object.assign(nodes[at], exactLabels(misc, places[at])));
  return nodes[words.findIndex(({ head }) => head === 0)];
}

function exactLabels(misc: string, place: Place): Partial<FStructure> {
  const entries = new Map(misc.split("|").map((entry) => entry.split("=") as [string, string]));
  const [role, category, features] = [EXACT.role, EXACT.category, EXACT.features].map((key) =>
    entries.get(key)
  );
  const pairOf = (text: string): [string, string] => {
    const [name, value = ""] = text.split(":").map(decodeURIComponent);
    return [name, value];
  };
  try {
    return {
      ...role && { role: decodeURIComponent(role) },
      ...category && { category: decodeURIComponent(category) },
      ...features && { features: new Map(features.split(",").map(pairOf)) },
    };
  } catch {
    throw new InputError(`a % in ${quoted(misc)} is not followed by the code of a character`, place);
  }
}
