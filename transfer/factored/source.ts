// The source structure, and the input features that each of its nodes gives.
import { type Feature, feature, primary } from "../../nets/choice/feature.ts";
import { flatten, type FlatTree } from "../alignment/flat_tree.ts";
import type { FStructure } from "../../languages/fstructure.ts";

/** No more of a node's children or siblings than this give input features, so that wide trees stay cheap. */
export const MOST_NEIGHBOURS = 8;

/** A node of the source structure, with its surroundings. */
export interface SourceNode {
  index: number;
  node: FStructure;
  /** Its head in lower case. */
  word: string;
  parent?: SourceNode;
  children: SourceNode[];
  /** Its place in the sentence, or in the structure if positions are unknown. */
  rank: number;
  /** The words before and after it, if positions are known. */
  before?: string;
  after?: string;
}

/** A source structure, ready to be asked about. */
export interface Source {
  tree: FlatTree;
  nodes: SourceNode[];
}

/** Links a structure's nodes to their neighbours. */
export function readSource(structure: FStructure): Source {
  const tree = flatten(structure);
  const nodes = tree.nodes.map((node, index): SourceNode => ({
    index,
    node,
    word: node.head.toLowerCase(),
    children: [],
    rank: index,
  }));
  for (const node of nodes.slice(1)) (node.parent = nodes[tree.parents[node.index]]).children.push(node);
  if (tree.nodes.every(({ position }) => position !== undefined)) {
    nodes.toSorted((a, b) => a.node.position! - b.node.position!).forEach((node, rank, inOrder) => {
      node.rank = rank;
      node.before = inOrder[rank - 1]?.word ?? "";
      node.after = inOrder[rank + 1]?.word ?? "";
    });
  }
  return { tree, nodes };
}

/**
 * An input feature that only this sentence gives. It takes the blame for free translations, sparing the other input
 * features.
 */
export function identityInput({ nodes }: Source): Feature {
  return primary`sentence\t${hash(nodes.map(({ word }) => word).join(" "))}`;
}

/** FNV-1a */
function hash(text: string): string {
  let sum = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) sum = Math.imul(sum ^ text.charCodeAt(i), 0x01000193);
  return (sum >>> 0).toString(36);
}

/** The first few of a node's children. */
export function childrenOf(node: SourceNode | undefined): SourceNode[] {
  return node?.children.slice(0, MOST_NEIGHBOURS) ?? [];
}

/** The first few of the other children of a node's parent. */
export function siblingsOf(node: SourceNode | undefined): SourceNode[] {
  return childrenOf(node?.parent).filter((sibling) => sibling !== node);
}

/**
 * An input feature for each of a node's features. Each feature is a kind of input feature, as some bear on a choice and
 * some do not.
 */
export function featureInputs(whose: string, node: FStructure | undefined): Feature[] {
  const inputs: Feature[] = [];
  node?.features.forEach((value, name) => inputs.push(feature`${whose} ${name}\t${value}`));
  return inputs;
}

/** The input feature of a source node's own word. */
export function wordInput(word: string): Feature {
  return feature`word\t${word}`;
}

/** What a node is, and what stands right above and below it. */
export function nodeInputs(source: SourceNode): Feature[] {
  const { word, node, parent } = source;
  const children = childrenOf(source);
  return [
    wordInput(word),
    feature`source category\t${node.category}`,
    feature`source role\t${node.role}`,
    feature`source place\t${node.category}\t${node.role}\t${parent?.node.category ?? ""}`,
    feature`source parent\t${parent?.word ?? ""}`,
    feature`source parent and role\t${parent?.word ?? ""}\t${node.role}`,
    feature`source frame\t${children.map((child) => child.node.role).sort().join("\t")}`,
    ...featureInputs("source", node),
    ...children.map((child) => feature`source child\t${child.word}`),
    ...children.map((child) => feature`source child's role\t${child.node.role}`),
  ];
}

/** The part of `nodeInputs` that tells where a treebank's word belongs and what form it has. */
export function coreInputs(source: SourceNode): Feature[] {
  const { word, node, parent } = source;
  return [
    wordInput(word),
    feature`source role\t${node.role}`,
    feature`source place\t${node.category}\t${node.role}\t${parent?.node.category ?? ""}`,
    feature`source parent and role\t${parent?.word ?? ""}\t${node.role}`,
    ...childrenOf(source).map((child) => feature`source child\t${child.word}`),
  ];
}

/** The `contextInputs` without the siblings. */
export function lineInputs({ parent, before, after }: SourceNode): Feature[] {
  return [
    feature`source parent's role\t${parent?.node.role ?? ""}`,
    feature`source grandparent\t${parent?.parent?.word ?? ""}`,
    feature`word before\t${before ?? ""}`,
    feature`word after\t${after ?? ""}`,
  ];
}

/** What stands further off: beside a node, above its parent and below its children. */
export function contextInputs(source: SourceNode): Feature[] {
  const { parent, before, after } = source;
  return [
    feature`source parent's role\t${parent?.node.role ?? ""}`,
    feature`source grandparent\t${parent?.parent?.word ?? ""}`,
    ...siblingsOf(source).map((sibling) => feature`source sibling\t${sibling.word}`),
    ...before === undefined ? [] : [feature`word before\t${before}`, feature`word after\t${after!}`],
  ];
}

/** All of a node's features as one text. */
export function featureText({ features }: FStructure): string {
  let text = "";
  features.forEach((value, name) => text = `${text}${name}=${value}\t`);
  return text;
}
