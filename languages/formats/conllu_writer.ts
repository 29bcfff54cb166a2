// Writes f-structures as CoNLL-U that passes the format's own checks. A grammar's or XLE's labels do not fit its
// columns, so these get the nearest that does, and MISC keeps the labels as they were.
import { sha256 } from "npm:@noble/hashes@2.5.1/sha2.js";
import { bytesToHex, utf8ToBytes } from "npm:@noble/hashes@2.5.1/utils.js";
import { type FStructure, nodesOf } from "../fstructure.ts";
import { EXACT } from "./conllu.ts";
import { BLANK } from "./conllu_rows.ts";
import type { SentenceLabels } from "./sentence.ts";

const UPOS = /^(ADJ|ADP|ADV|AUX|CCONJ|DET|INTJ|NOUN|NUM|PART|PRON|PROPN|PUNCT|SCONJ|SYM|VERB|X)$/;
const UNIVERSAL_RELATIONS =
  `acl advcl advmod amod appos aux case cc ccomp clf compound conj cop csubj dep det discourse
  dislocated expl fixed flat goeswith iobj list mark nmod nsubj nummod obj obl orphan parataxis punct reparandum
  vocative xcomp`.split(/\s+/);
const RELATION = /^[a-z]+(:[a-z]+)?$/;
const FEATURE_NAME = /^[A-Z][A-Za-z0-9]*(\[[a-z0-9]+\])?$/;
const PLAIN_VALUE = /^[A-Z0-9][A-Za-z0-9]*$/;
const SIGNS = new Map([["+", "Yes"], ["-", "No"]]);

/**
 * Writes a structure as a CoNLL-U tree, with the blank line that ends it. Each FORM is its lemma. Words
 * stand in the order of their positions if all have one, and otherwise before their dependents.
 */
export function formatConllu(structure: FStructure, labels: SentenceLabels = {}): string {
  const nodes = nodesOf(structure);
  if (nodes.every(({ position }) => position !== undefined)) nodes.sort((a, b) => a.position! - b.position!);
  const parents = new Map(nodes.flatMap((node, i) => node.children.map((child) => [child, i + 1] as const)));
  const lemmas = nodes.map(({ head }) => oneLine(head) || BLANK);
  // A tree from a treebank keeps that treebank's relations, whichever scheme they follow.
  const isTreebanks = structure.role === "root" && nodes.every(({ category }) => UPOS.test(category));
  const rows = nodes.map((node, i) => {
    const { role, category, features } = node;
    const relation = node === structure ? "root" : relationFor(role, isTreebanks);
    const feats = featsFor(features);
    const isExact = feats === features || [...features].every(([name, value]) => feats.get(name) === value);
    const misc = [
      category && !UPOS.test(category) && `${EXACT.category}=${escaped(category)}`,
      !isExact && `${EXACT.features}=${[...features].map((pair) => pair.map(escaped).join(":")).join(",")}`,
      node !== structure && role && role !== relation && `${EXACT.role}=${escaped(role)}`,
    ];
    const tags = [
      UPOS.test(category) ? category : "X",
      BLANK,
      column([...feats].map((pair) => pair.join("="))),
    ];
    return [i + 1, lemmas[i], lemmas[i], ...tags, parents.get(node) ?? 0, relation, BLANK, column(misc)].join(
      "\t",
    );
  });
  const comments = Object.entries({
    sent_id: oneLine(labels.id ?? "").replaceAll(" ", "_") ||
      bytesToHex(sha256(utf8ToBytes(rows.join()))).slice(0, 12),
    parallel_id: labels.parallelId,
    source_text: labels.text,
    text: lemmas.join(" "),
  }).flatMap(([name, value]) => value ? [`# ${name} = ${oneLine(value)}`] : []);
  return [...labels.breaks ?? [], ...comments, ...rows, "", ""].join("\n");
}

/** The format allows `root` only at the top, and has `dep` for a relation that it does not know. */
function relationFor(role: string, isTreebanks: boolean): string {
  if (role !== "root" && role !== "" && isTreebanks && !/\s/.test(role)) return role;
  const lower = role.toLowerCase();
  if (RELATION.test(lower) && UNIVERSAL_RELATIONS.includes(lower.split(":")[0])) return lower;
  const subtype = lower.replace(/[^a-z]/g, "");
  return subtype ? `dep:${subtype}` : "dep";
}

/** The features spelled as the format wants them: `case=dat` as `Case=Dat`. Those that it cannot spell are left out. */
function featsFor(features: Map<string, string>): Map<string, string> {
  if ([...features].every(([name, value]) => FEATURE_NAME.test(name) && PLAIN_VALUE.test(value))) {
    return features;
  }
  const camelCase = (text: string) =>
    (text.match(/[A-Za-z0-9]+/g) ?? []).map((part) => part[0].toUpperCase() + part.slice(1)).join("");
  const spelled = [...features].map(([name, value]): [string, string] => [
    FEATURE_NAME.test(name) ? name : camelCase(name),
    SIGNS.get(value) ?? inOrder(value.split(",").map(camelCase)).join(","),
  ]);
  return new Map(spelled.filter(([name, value]) => FEATURE_NAME.test(name) && value));
}

function column(entries: (string | false)[]): string {
  return inOrder(entries).join("|") || BLANK;
}

/** Each once, in alphabetical order whatever the letter case. */
function inOrder(items: (string | false)[]): string[] {
  const given = items.filter((item): item is string => Boolean(item));
  return given.length < 2
    ? given
    : [...new Set(given)].sort((a, b) => a.toLowerCase() < b.toLowerCase() ? -1 : 1);
}

function oneLine(text: string): string {
  return text.replace(/\s+/g, " ").trim().normalize("NFC");
}

function escaped(text: string): string {
  return text.replace(/[\s%|=:,]/g, encodeURIComponent);
}
