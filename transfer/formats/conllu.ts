// CoNLL-U trees as f-structures: the lemma is the head, FEATS the terminal features, DEPREL the role.
import { type Line, splitLines } from "../../grammar/text/files.ts";
import { InputError } from "../../grammar/text/input_error.ts";
import { type FStructure, nodesOf } from "../fstructure.ts";
import { checkSize, quoted, type Sentence, type SentenceLabels } from "./sentence.ts";

interface Word {
  node: FStructure;
  parent: number;
  line: number;
}

const COLUMNS = 10;

/** Reads every tree of a CoNLL-U text. */
export function parseConllu(text: string, file?: string): Sentence[] {
  const blocks: Line[][] = [[]];
  for (const line of splitLines(text)) {
    if (line.text.trim()) blocks.at(-1)!.push(line);
    else blocks.push([]);
  }
  return blocks.filter((lines) => lines.length > 0).map((lines) => parseConlluTree(lines, file));
}

function parseConlluTree(lines: Line[], file?: string): Sentence {
  const comments = new Map<string, string>();
  const words: Word[] = [];
  for (const { text, line } of lines) {
    const comment = /^#\s*(\w+)\s*=(.*)/.exec(text);
    if (comment) comments.set(comment[1], comment[2].trim());
    if (text.startsWith("#")) continue;
    const cells = text.split("\t");
    if (cells.length !== COLUMNS) throw new InputError(`expected ${COLUMNS} columns`, { file, line });
    const [id, form, lemma, category, , feats, parent, role] = cells;
    if (!/^\d+$/.test(id)) continue;
    const pairs = feats === "_" ? [] : feats.split("|").map((pair) => pair.split("=") as [string, string]);
    const head = lemma === "_" ? form : lemma;
    const node = { role, head, category, features: new Map(pairs), children: [], position: +id };
    words.push({ node, parent: +parent, line });
  }
  const place = { file, line: lines[0].line };
  checkSize(words.length, 0, place);
  for (const { node, parent } of words) words[parent - 1]?.node.children.push(node);
  const root = words.find(({ parent }) => parent === 0);
  if (!root) throw new InputError(`no root in ${quoted(lines[0].text)}`, place);
  return {
    structure: root.node,
    place,
    id: comments.get("sent_id"),
    parallelId: comments.get("parallel_id"),
    text: comments.get("text"),
  };
}

/** Writes a structure as one CoNLL-U tree, with the blank line that ends it. */
export function formatConllu(structure: FStructure, { id }: SentenceLabels = {}): string {
  const nodes = nodesOf(structure);
  const parents = new Map(nodes.flatMap((node, i) => node.children.map((child) => [child, i + 1] as const)));
  const rows = nodes.map((node, i) => {
    const feats = [...node.features].map((pair) => pair.join("=")).sort().join("|") || "_";
    const role = i === 0 ? "root" : node.role;
    return [
      i + 1,
      node.head,
      node.head,
      node.category || "X",
      "_",
      feats,
      parents.get(node) ?? 0,
      role,
      "_",
      "_",
    ];
  });
  return `${id ? `# sent_id = ${id}\n` : ""}${rows.map((row) => row.join("\t")).join("\n")}\n\n`;
}
