// Which target node is a node's parent. Only choices that can still end in one tree are offered.
import { type Feature, feature, indirect, primary } from "../../nets/choice/feature.ts";
import type { Option } from "../../nets/choice/question.ts";
import { commonAncestor } from "../alignment/flat_tree.ts";
import {
  addressOf,
  type Draft,
  NONE,
  type Query,
  sharedInputs,
  type TargetNode,
  translatedAncestor,
} from "./draft.ts";
import { closedRoleOf } from "./experience.ts";
import { childrenOf, contextInputs, coreInputs, lineInputs, siblingsOf, type SourceNode } from "./source.ts";

/** Besides the root, only this many nodes, the nearest in the source tree, are offered. */
const MOST_PARENTS = 7;
const RELATIONS = [
  "self",
  "self, later",
  "parent",
  "child",
  "sibling",
  "grandparent",
  "uncle",
  "grandchild",
  "nephew",
  "other",
] as const;
type Relation = typeof RELATIONS[number];
/** The names of kinships, by whether each of the two nodes is a companion and by their source nodes' relation. */
const KINSHIPS = ["head", "companion"].map((from, _, turns) =>
  turns.map((to) => new Map(RELATIONS.map((relation) => [relation, `${from} to ${to} of ${relation}`])))
);

/** The words below a source node that gave no target node: mostly function words, which mark its relation. */
export function markersOf({ yields, markers }: Draft, source: SourceNode): string {
  return markers[source.index] ??= childrenOf(source).filter(({ index }) => yields[index].length === 0)
    .map(({ word }) => word).join(" ");
}

/** How `other` is related to `node`: which of them are companions, and how their source nodes are related. */
export function kinship(draft: Draft, node: TargetNode, other: TargetNode): string {
  const names = KINSHIPS[+(node.turn > 0)][+(other.turn > 0)];
  if (node.source === other.source) return names.get(other.turn < node.turn ? "self" : "self, later")!;
  return names.get(relation(draft, node.source, other.source))!;
}

/** What `to` is to `from`, when the source nodes that gave nothing are passed over. */
function relation(draft: Draft, from: SourceNode, to: SourceNode): Relation {
  const [aboveFrom, aboveTo] = [translatedAncestor(draft, from), translatedAncestor(draft, to)];
  if (aboveFrom === to) return "parent";
  if (aboveTo === from) return "child";
  if (aboveFrom === aboveTo) return "sibling";
  const [grandFrom, grandTo] = [translatedAncestor(draft, aboveFrom), translatedAncestor(draft, aboveTo)];
  if (grandFrom === to) return "grandparent";
  if (grandFrom === aboveTo) return "uncle";
  if (grandTo === from) return "grandchild";
  return grandTo === aboveFrom ? "nephew" : "other";
}

/** Asks for a node's parent. The answer is its address, or `NONE` to make the node the root. */
export function parentQuery(draft: Draft, target: TargetNode): Query {
  const { source, turn, node } = target;
  const above = translatedAncestor(draft, source);
  const options = possibleParents(draft, target).map((parent) => parentOption(draft, target, parent));
  if (!draft.root) {
    options.push({ answer: NONE, outputs: [feature`root\t${turn > 0}\t${!above}`, feature`root\t`] });
  }
  const fellows = draft.yields[source.index].filter((other) => other !== target);
  const inputs = () => [
    draft.identity,
    primary`head\t${node.head}`,
    feature`category\t${node.category}\t${turn > 0}`,
    feature`markers\t${markersOf(draft, source)}`,
    feature`parent's translation\t${above ? draft.yields[above.index][0].node.head : ""}`,
    feature`parent's markers\t${above ? markersOf(draft, above) : ""}`,
    ...draft.method.seesFineContexts ? closedRoleInputs(draft, target, above) : [],
    ...fellows.map(({ node }) => feature`fellow\t${node.head}`),
    ...siblingsOf(source).map((other) =>
      feature`sibling's markers\t${other.node.role}\t${markersOf(draft, other)}`
    ),
    ...draft.method.leavesOutWideContexts
      ? [...coreInputs(source), ...lineInputs(source)]
      : [...sharedInputs(draft, source), ...contextInputs(source)],
  ];
  return { inputs, topics: ["parent"], groups: [options] };
}

/** What kind of function word a node is, and the translation of its source's parent. Such words head no phrase. */
function closedRoleInputs(
  { candidates, yields }: Draft,
  { node }: TargetNode,
  above?: SourceNode,
): Feature[] {
  const roleAbove = above ? closedRoleOf(candidates, yields[above.index][0].node.head) : "";
  return [
    feature`closed role\t${closedRoleOf(candidates, node.head)}`,
    feature`closed role above\t${roleAbove}`,
  ];
}

/** The nodes that can become a node's parent without closing a cycle. */
export function openParents({ nodes }: Draft, target: TargetNode): TargetNode[] {
  if (target.children.length === 0) return nodes.filter((node) => node !== target);
  const below = new Set([target]);
  for (const node of below) for (const child of node.children) below.add(child);
  return nodes.filter((node) => !below.has(node));
}

function possibleParents(draft: Draft, target: TargetNode): TargetNode[] {
  const { root, source: { tree } } = draft;
  const others = openParents(draft, target);
  if (others.length <= MOST_PARENTS) return others;
  const from = target.source;
  const distance = ({ source: to }: TargetNode) =>
    tree.depths[to.index] - 2 * tree.depths[commonAncestor(tree, from.index, to.index)] +
    Math.min(2, Math.abs(from.rank - to.rank) / 8);
  const nearest = others.map((node) => ({ node, distance: distance(node) }))
    .sort((a, b) => a.distance - b.distance).slice(0, MOST_PARENTS).map(({ node }) => node);
  return !root || nearest.includes(root) ? nearest : [...nearest, root];
}

/** Where the translation of a node's parent has gone under another word, the node tends to follow it. */
function changeOfHeadOutputs(draft: Draft, target: TargetNode, parent: TargetNode): Feature[] {
  const above = translatedAncestor(draft, target.source);
  const tookOver = above && parent.source.parent === above && draft.yields[above.index][0].parent === parent;
  return [
    feature`closed role\t${closedRoleOf(draft.candidates, parent.node.head)}`,
    ...tookOver ? [feature`heads its source's parent\t`] : [],
  ];
}

function parentOption(draft: Draft, target: TargetNode, parent: TargetNode): Option {
  const kin = kinship(draft, target, parent);
  const { source, node } = parent;
  const offset = source.rank - target.source.rank;
  const side = Math.sign(offset);
  const grandparent = parent.parent ? kinship(draft, target, parent.parent) : parent.attached;
  const distance = side * Math.min(4, Math.ceil(Math.log2(Math.abs(offset) + 1)));
  const outputs = [
    feature`kin\t${kin}\t${side}`,
    ...draft.method.weighsWordPairs ? [] : [indirect`kin and category\t${kin}\t${node.category}`],
    indirect`kin and role\t${kin}\t${source.node.role}\t${side}`,
    feature`kin and head\t${kin}\t${node.head}`,
    feature`kin and markers\t${kin}\t${markersOf(draft, source)}`,
    indirect`kin and its parent\t${kin}\t${grandparent}`,
  ];
  if (draft.method.weighsWordPairs) {
    outputs.push(
      // A direct connection, so that what one word hangs on is remembered however their source nodes are related.
      feature`head\t${node.head}`,
      indirect`heads\t${target.node.head}\t${node.head}`,
      indirect`head and its parent\t${node.head}\t${parent.parent?.node.head ?? parent.attached}`,
      indirect`categories\t${kin}\t${target.node.category}\t${node.category}`,
      indirect`has children\t${node.head}\t${parent.children.length > 0}`,
      indirect`offset\t${distance}\t${parent.turn > 0}`,
    );
  } else {
    outputs.push(
      indirect`head\t${node.head}`,
      ...draft.method.followsChangesOfHead ? changeOfHeadOutputs(draft, target, parent) : [],
      indirect`offset\t${distance}\t${parent.turn > 0}`,
      indirect`children\t${node.category}\t${parent.children.at(-1)?.node.category ?? ""}`,
    );
  }
  return { answer: addressOf(parent), outputs };
}
