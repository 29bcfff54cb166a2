// Which role a node has under its parent and, where word order is known, on which side of it the node stands.
import { type Feature, feature, primary } from "../../nets/choice/feature.ts";
import type { Option } from "../../nets/choice/question.ts";
import type { FStructure } from "../../languages/fstructure.ts";
import { kinship } from "./attachment.ts";
import { type CandidateCounts, type CandidateKey, offer } from "./candidates.ts";
import { type Draft, named, NONE, type Query, sharedInputs, standsFor, type TargetNode } from "./draft.ts";
import { headAbove, labelInputs } from "./labels.ts";
import { MOST_NEIGHBOURS, type SourceNode } from "./source.ts";

/** The answer that a node stands before its parent in the sentence. */
export const BEFORE = named("before");
const AFTER = named("after");

const SIDES_KEY: CandidateKey = ["sides", 2];

/** Where a node's possible roles are looked up, the most specific first. */
function roleKeys(node: FStructure, parent: FStructure | undefined, source: SourceNode): CandidateKey[] {
  if (!parent) return [["roles of roots", 8]];
  return [
    [`roles of head\t${node.head}\t${source.node.role}`, 8],
    [`roles from\t${source.node.role}\t${node.category}`, 8],
    [`roles under\t${node.category}\t${parent.category}`, 4],
    ["roles", 1],
  ];
}

/** The answer that says on which side of its parent a node stands, or `NONE` if that is not known. */
export function sideOf({ position }: FStructure, parent: FStructure | undefined): string {
  if (position === undefined || parent?.position === undefined) return NONE;
  return position < parent.position ? BEFORE : AFTER;
}

/** Notes the role and the side that a target node had in training. */
export function countRole(
  counts: CandidateCounts,
  node: FStructure,
  parent: FStructure | undefined,
  source: SourceNode,
): void {
  counts.add(named(node.role), ...roleKeys(node, parent, source));
  const side = sideOf(node, parent);
  if (side !== NONE) counts.add(side, SIDES_KEY);
}

/** Asks for a node's role and, if word order is known, its side of its parent. */
export function roleQuery(draft: Draft, target: TargetNode): Query {
  const counterpart = standsFor(draft, target).at(-1) ?? target.source;
  const sourceRole = named(counterpart.node.role);
  const roles = offer(draft.candidates, ...roleKeys(target.node, target.parent?.node, target.source));
  // A root's role suits no other node, nor another's a root.
  const neitherIsRoot = target.parent && counterpart.parent;
  if (neitherIsRoot || roles.size === 0) roles.add(sourceRole);

  const groups = [roleOptions(target, roles, sourceRole)];
  const sides = target.parent ? [...offer(draft.candidates, SIDES_KEY)] : [];
  if (sides.length > 0) groups.push(sides.map((answer) => ({ answer, outputs: [feature`side\t${answer}`] })));
  return { inputs: () => roleInputs(draft, target, sourceRole), topics: ["role", "side"], groups };
}

function roleOptions({ parent, turn }: TargetNode, roles: Set<string>, sourceRole: string): Option[] {
  const isCompanion = turn > 0;
  const takenBySiblings = parent?.children.slice(0, MOST_NEIGHBOURS).map(({ node }) => named(node.role));
  return [...roles].map((answer) => {
    const outputs = [feature`role\t${answer}`];
    if (answer !== sourceRole) outputs.push(feature`changed to\t${answer}`);
    outputs.push(feature`role from\t${isCompanion ? NONE : sourceRole}\t${answer}`);
    if (answer === sourceRole) outputs.push(feature`as in the source\t${isCompanion}`);
    if (takenBySiblings?.includes(answer)) outputs.push(feature`taken\t${answer}`);
    return { answer, outputs };
  });
}

function roleInputs(draft: Draft, target: TargetNode, sourceRole: string): Feature[] {
  const { node, parent, source } = target;
  const kin = parent ? kinship(draft, target, parent) : "";
  const sourceSide = Math.sign(source.rank - (parent?.source.rank ?? 0));
  return [
    ...labelInputs(draft, target),
    ...sharedInputs(draft, source),
    feature`kin\t${kin}`,
    feature`kin and parent's source role\t${kin}\t${parent?.source.node.role ?? ""}`,
    feature`head and parent's category\t${node.head}\t${parent?.node.category ?? ""}`,
    primary`head and parent\t${node.head}\t${headAbove(target)}`,
    ...draft.method.seesFineContexts ? fineInputs(target, sourceRole) : [],
    feature`source side\t${sourceSide}\t${sourceRole}`,
  ];
}

/** A role may go another way under one verb than under the rest, or with a preposition than without. */
function fineInputs(target: TargetNode, sourceRole: string): Feature[] {
  const featureNames = [...target.source.node.features.keys()].sort().join();
  return [
    primary`source role and parent\t${sourceRole}\t${headAbove(target)}`,
    primary`source role and kinds of feature\t${sourceRole}\t${featureNames}`,
  ];
}
