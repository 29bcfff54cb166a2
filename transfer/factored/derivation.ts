// The order in which the factored mapper asks its questions. Training and mapping both go through it, so a
// network is never trained on an input feature that it will not have.
import type { Feature } from "../../nets/choice/feature.ts";
import type { FStructure } from "../../languages/fstructure.ts";
import { parentQuery } from "./attachment.ts";
import {
  addressOf,
  type Draft,
  type Judge,
  nameIn,
  NONE,
  type Origin,
  type Query,
  type Stage,
  type Tables,
  type TargetNode,
} from "./draft.ts";
import { featuresQuery } from "./features.ts";
import { categoryQuery, companionQuery, headInputs, headQuery } from "./heads.ts";
import { BEFORE, roleQuery } from "./roles.ts";
import { routineFor } from "./routines.ts";
import { identityInput, type Source, type SourceNode } from "./source.ts";

/** The most target nodes that one source node gives. */
export const MOST_TURNS = 8;

/** Builds a target tree from the judge's answers. Whatever they are, it has one root and no cycle. */
export function derive(source: Source, tables: Tables, judge: Judge): Draft & { root: TargetNode } {
  const draft: Draft = {
    ...tables,
    source,
    identity: identityInput(source),
    inputs: [],
    nodes: [],
    yields: [],
    markers: [],
  };
  for (const node of source.nodes) translate(draft, node, judge, false);
  if (draft.nodes.length === 0) translate(draft, source.nodes[0], judge, true);
  const addresses = new Map(draft.nodes.map((node) => [addressOf(node), node]));
  for (const node of draft.nodes) {
    node.parent = addresses.get(ask(draft, judge, "parent", node, parentQuery)[0]);
    node.attached = true;
    if (node.parent) node.parent.children.push(node);
    else draft.root = node;
  }
  const fromTheRoot = [draft.root!];
  for (const node of fromTheRoot) {
    label(draft, node, judge);
    node.children.sort((a, b) => a.source.rank - b.source.rank);
    node.node.children = node.children.map((child) => child.node);
    for (const child of node.children) fromTheRoot.push(child);
  }
  if (draft.nodes.some(({ precedes }) => precedes !== undefined)) place(draft.root!, 1);
  return { ...draft, root: draft.root! };
}

/** Puts a question to the judge. The `query` for a network is only worked out where there is no routine. */
function ask<About extends Origin>(
  draft: Draft,
  judge: Judge,
  stage: Stage,
  about: About,
  query: (draft: Draft, about: About) => Query,
): string[] {
  return judge(stage, routineFor(draft, stage, about) ?? query(draft, about), about, draft);
}

function translate(draft: Draft, source: SourceNode, judge: Judge, needed: boolean): void {
  let known: Feature[] | undefined;
  const inputs = () => known ??= headInputs(draft, source);
  const given: TargetNode[] = draft.yields[source.index] = [];
  for (let turn = 0; turn < MOST_TURNS; turn++) {
    const about = { source, turn };
    const [answer] = turn > 0
      ? ask(draft, judge, "companion", about, () => companionQuery(draft, given, inputs))
      : needed
      ? judge("head", headQuery(draft, source, inputs, true), about, draft)
      : ask(draft, judge, "head", about, () => headQuery(draft, source, inputs, false));
    if (answer === NONE) return;
    const node: FStructure = {
      role: "",
      head: nameIn(answer),
      category: "",
      features: new Map(),
      children: [],
    };
    const target = { source, turn, node, children: [], attached: false };
    given.push(target);
    node.category = nameIn(ask(draft, judge, "category", target, categoryQuery)[0]);
    draft.nodes.push(target);
  }
}

function label(draft: Draft, target: TargetNode, judge: Judge): void {
  const [role, side] = ask(draft, judge, "role", target, roleQuery);
  target.node.role = nameIn(role);
  if (side) target.precedes = side === BEFORE;
  const query = routineFor(draft, "features", target) ?? featuresQuery(draft, target);
  judge("features", query, target, draft).forEach((answer, group) => {
    if (answer !== NONE) target.node.features.set(query.topics[group], nameIn(answer));
  });
}

/** Numbers a phrase's words from `next` on, and returns the number after its last. */
function place(target: TargetNode, next: number): number {
  for (const child of target.children) if (child.precedes) next = place(child, next);
  target.node.position = next++;
  for (const child of target.children) if (!child.precedes) next = place(child, next);
  return next;
}
