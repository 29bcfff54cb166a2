// CoNLL-U trees as f-structures: the lemma is the head, FEATS the terminal features, DEPREL the role.
import { InputError, type Place } from "../../text/input_error.ts";
import type { FStructure } from "../fstructure.ts";
import {
  BLANK,
  columnsNamed,
  readFeatures,
  readHeads,
  readRows,
  type Row,
  STANDARD_COLUMNS,
} from "./conllu_rows.ts";
import { type Format, quoted } from "./sentence.ts";

/** The keys of MISC under which we write the labels that do not fit their columns. */
export const EXACT = { role: "FRole", category: "FCat", features: "FFeats" };

/** A file of trees with blank lines between them. */
export function conlluFormat(): Format {
  let columns = STANDARD_COLUMNS;
  return {
    boundary(text) {
      columns = columnsNamed(text) ?? columns;
      return { after: text.trim() === "" };
    },
    parse: (lines, place) => [{ structure: buildTree(readRows(lines, columns, place.file), place) }],
  };
}

/** Multiword tokens and empty nodes are no part of the basic tree, so they are passed over. */
function buildTree(rows: Row[], start: Place): FStructure {
  const words = rows.filter(({ kind }) => kind === "word");
  const heads = readHeads(words, start);
  const nodes = words.map(({ cell, place }, at): FStructure => ({
    role: cell("DEPREL") ?? (heads[at] === 0 ? "root" : "dep"),
    head: cell("LEMMA") ?? cell("FORM") ?? BLANK,
    category: cell("UPOS") ?? "",
    features: readFeatures(cell("FEATS"), place),
    children: [],
    position: at + 1,
    ...exactLabels(cell("MISC") ?? "", place),
  }));
  nodes.forEach((node, at) => nodes[heads[at] - 1]?.children.push(node));
  return nodes[heads.indexOf(0)];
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
