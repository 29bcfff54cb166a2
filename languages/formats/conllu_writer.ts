// The writer of CoNLL-U: whole sentences, and f-structures as the sentences of their lemmas.
import { sha256 } from "npm:@noble/hashes@2.5.1/sha2.js";
import { bytesToHex, utf8ToBytes } from "npm:@noble/hashes@2.5.1/utils.js";
import { type FStructure, nodesOf } from "../fstructure.ts";
import { EXACT } from "./conllu.ts";
import { BLANK } from "./conllu_rows.ts";
import { type ParsedSentence, type ParsedWord, textOf, wordsByToken } from "./parsed_sentence.ts";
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
 * A sentence in CoNLL-U, with the blank line that ends it. It keeps its comments, and gets the `id` and its text if they
 * do not give these.
 */
export function formatSentence(sentence: ParsedSentence, id = "1"): string {
  const comments = [...sentence.comments ?? []];
  const lacks = (start: RegExp) => !comments.some((comment) => start.test(comment));
  if (lacks(/^#\s*sent_id\s*=/)) comments.push(`# sent_id = ${id}`);
  if (lacks(/^#\s*text\s*=/)) comments.push(`# text = ${textOf(sentence)}`);
  return [...comments, ...rowsOf(sentence), "", ""].join("\n");
}

function rowsOf(sentence: ParsedSentence): string[] {
  const row = (cells: string[]) => cells.map((cell) => cell || BLANK).join("\t");
  const blanks = (count = 0) => Array<string>(count).fill(BLANK);
  const rows: string[] = [];
  let id = 0;
  for (const [token, words] of wordsByToken(sentence)) {
    if (words.length > 1) {
      const [range, misc] = [`${id + 1}-${id + words.length}`, miscOf(token.misc, token.spaceAfter)];
      rows.push(row([range, token.form, ...blanks(7), misc, ...blanks(words[0].extra?.length)]));
    }
    for (const { form, lemma, upos, features, head, relation, misc, extra = [] } of words) {
      const spaced = miscOf(misc, words.length > 1 || token.spaceAfter);
      rows.push(row([`${++id}`, form, lemma, upos, "", features, `${head}`, relation, "", spaced, ...extra]));
    }
  }
  return rows;
}

function miscOf(given: string | undefined, spaceAfter: boolean): string {
  const others = given ? given.split("|").filter((entry) => !/^SpaceAfter=/i.test(entry)) : [];
  return (spaceAfter ? others : [...others, "SpaceAfter=No"]).join("|");
}

/**
 * Writes a structure as a CoNLL-U tree, with the blank line that ends it. Each FORM is its lemma. Words
 * stand in the order of their positions if all have one, and otherwise before their dependents. Labels that
 * do not fit the format's columns get the nearest that does, and MISC keeps them as they were.
 */
export function formatConllu(structure: FStructure, labels: SentenceLabels = {}): string {
  const nodes = nodesOf(structure);
  if (nodes.every(({ position }) => position !== undefined)) nodes.sort((a, b) => a.position! - b.position!);
  const parents = new Map(nodes.flatMap((node, i) => node.children.map((child) => [child, i + 1] as const)));
  // A tree from a treebank keeps that treebank's relations, whichever scheme they follow.
  const isTreebanks = structure.role === "root" && nodes.every(({ category }) => UPOS.test(category));
  const words = nodes.map((node): ParsedWord => {
    const { role, category, features } = node;
    const relation = node === structure ? "root" : relationFor(role, isTreebanks);
    const feats = featsFor(features);
    const isExact = feats === features || [...features].every(([name, value]) => feats.get(name) === value);
    const misc = [
      category && !UPOS.test(category) && `${EXACT.category}=${escaped(category)}`,
      !isExact && `${EXACT.features}=${[...features].map((pair) => pair.map(escaped).join(":")).join(",")}`,
      node !== structure && role && role !== relation && `${EXACT.role}=${escaped(role)}`,
    ];
    const lemma = oneLine(node.head) || BLANK;
    return {
      form: lemma,
      lemma,
      upos: UPOS.test(category) ? category : "X",
      features: column([...feats].map((pair) => pair.join("="))),
      head: parents.get(node) ?? 0,
      relation,
      misc: column(misc),
    };
  });
  const tokens = words.map(({ form }) => ({ form, words: 1, spaceAfter: true }));
  const comments = Object.entries({
    sent_id: oneLine(labels.id ?? "").replaceAll(" ", "_") ||
      bytesToHex(sha256(utf8ToBytes(rowsOf({ tokens, words }).join()))).slice(0, 12),
    parallel_id: labels.parallelId,
    source_text: labels.text,
  }).flatMap(([name, value]) => value ? [`# ${name} = ${oneLine(value)}`] : []);
  return formatSentence({ tokens, words, comments: [...labels.breaks ?? [], ...comments] });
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
  return inOrder(entries).join("|");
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
