// Section 3, The Mapper: the seven phrasal categories, the tasks that the controller gives their networks, and
// the part of the source structure that a network is shown (section 3.1).
import { flatten, type FlatTree } from "../alignment/flat_tree.ts";
import type { FStructure } from "../../languages/fstructure.ts";
import { type Feature, NIL } from "./representation.ts";

/** The target language's phrasal categories. Each has a network. */
export const CATEGORIES = ["IP", "VP", "NP", "AP", "PP", "DP", "MP"] as const;

/** A phrasal category, or its network. */
export type Category = typeof CATEGORIES[number];

/** The parts of speech, from treebanks and users' grammars, that head each kind of phrase. */
const PHRASES = new Map(
  Object.entries({
    VP: ["VERB", "AUX", "V", "S"],
    NP: ["NOUN", "PROPN", "PRON", "NUM", "N"],
    AP: ["ADJ", "ADV", "A", "ADJP", "ADVP"],
    PP: ["ADP", "P"],
    DP: ["DET", "D"],
  }).flatMap(([phrase, parts]) => [phrase, ...parts].map((part) => [part, phrase as Category])),
);

/** The network that builds a target structure. IP is kept for the NIL-headed structure above a sentence. */
export function phrasalCategory({ category }: Pick<FStructure, "category">): Category {
  return PHRASES.get(category.toUpperCase()) ?? "MP";
}

/** In place of a source node's number: there is no such node. */
export const NO_NODE = -1;

/** A source structure with its nodes numbered as `nodesOf` lists them. */
export interface SourceTree extends FlatTree {
  children: number[][];
}

/** Numbers the nodes of a source structure. */
export function sourceTree(structure: FStructure): SourceTree {
  const tree = flatten(structure);
  const children = tree.nodes.map((): number[] => []);
  tree.parents.forEach((parent, node) => children[parent]?.push(node));
  return { ...tree, children };
}

/** The source nodes that a network is given. */
export interface View {
  /** The input structure, or `NO_NODE` for a target structure that translates nothing. */
  source: number;
  /** The input structure's parent. Without an input structure, the one that the parent task read. */
  context: number;
}

/** One activation of a network. */
export interface Task extends View {
  category: Category;
  /** The output slot that asked for this structure, as `slotName` writes it. Empty at the top. */
  role: string;
  /** The head of the target structure's parent: the p-head. */
  parentHead: string;
}

/** A sub-structure as a network's output specifies it. */
export interface Specifier {
  role: string;
  /** Which of the sub-structures with this role it is, from 1. */
  rank: number;
  /** The input slot that holds its counterpart, or null for nil. */
  inputSlot: string | null;
  category: Category;
}

/** What a network's output says. */
export interface Answer {
  head: string;
  features: Feature[];
  subs: Specifier[];
}

/** The role into which a NIL-headed structure with several sub-structures collapses (footnote 7). */
export const XCOMP = "xcomp";

/** The input slot of the input structure itself. */
export const SOURCE_SLOT = "source";

/** A slot for a role. A role that repeats has further slots: `adj`, `adj#2`. */
export function slotName({ role, rank }: Pick<Specifier, "role" | "rank">): string {
  return rank === 1 ? role : `${role}#${rank}`;
}

/** Gives each of a structure's sub-structures, in turn, its rank among those with its role. */
export function ranker(): (role: string) => number {
  const counts = new Map<string, number>();
  return (role) => counts.set(role, (counts.get(role) ?? 0) + 1).get(role)!;
}

/** How many levels of sub-structures a network sees below the input structure, and below its context. */
export const SHELL = { source: 2, context: 1 } as const;

/** The nodes in the input slots: the "shell" that the paper peels off a structure. */
export function inputSlots(tree: SourceTree, { source, context }: View): Map<string, number> {
  const slots = new Map<string, number>();
  const peel = (slot: string, node: number, levels: number) => {
    if (node === NO_NODE) return;
    slots.set(slot, node);
    const rankOf = ranker();
    for (const child of levels > 0 ? tree.children[node] : []) {
      const { role } = tree.nodes[child];
      peel(`${slot}/${slotName({ role, rank: rankOf(role) })}`, child, levels - 1);
    }
  };
  peel(SOURCE_SLOT, source, SHELL.source);
  peel("context", context, SHELL.context);
  return slots;
}

/** What the task for a sub-structure is given, when its counterpart is `node`. */
export function viewOf(tree: SourceTree, node: number, parent: View): View {
  if (node !== NO_NODE) return { source: node, context: tree.parents[node] };
  return { source: NO_NODE, context: parent.source === NO_NODE ? parent.context : parent.source };
}

/** The task with which every transfer starts. */
export const TOP_TASK: Task = { category: "IP", source: 0, context: NO_NODE, role: "", parentHead: NIL };
