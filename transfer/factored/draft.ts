// A target structure in the making.
import type { Feature } from "../../nets/choice/feature.ts";
import type { FeatureSet } from "../../nets/choice/feature_set.ts";
import type { Question } from "../../nets/choice/question.ts";
import type { SpellingRules } from "../alignment/spelling.ts";
import type { FStructure } from "../../languages/fstructure.ts";
import type { Candidates } from "./candidates.ts";
import type { Method } from "./method.ts";
import { nodeInputs, type Source, type SourceNode } from "./source.ts";

/** The mapper's networks, in the order in which they first run. */
export const STAGES = ["head", "companion", "category", "parent", "role", "features"] as const;
export type Stage = typeof STAGES[number];

/** The answer for no head, no further companion, no parent, or a feature that is left out. */
export const NONE = "";

/** An answer that is a head, a role or a value. The mark keeps an empty one apart from `NONE`. */
export function named(name: string): string {
  return `=${name}`;
}

/** The head, role or value in an answer. */
export function nameIn(answer: string): string {
  return answer.slice(1);
}

/** The mapper's method, and what it has learned by counting, beside its networks. */
export interface Tables {
  method: Method;
  candidates: Candidates;
  spelling: SpellingRules;
  routines?: Routines;
}

/** A source node's translation (turn 0), or one of the companions that come with it. */
export interface Origin {
  source: SourceNode;
  turn: number;
}

/** A node of the target structure. Its fields are filled in stage by stage. */
export interface TargetNode extends Origin {
  node: FStructure;
  parent?: TargetNode;
  children: TargetNode[];
  /** Whether it has been given a parent, or made the root. */
  attached: boolean;
  /** Whether it stands before its parent in the sentence, if the target language's order is known. */
  precedes?: boolean;
}

/** All that has been decided so far. */
export interface Draft extends Tables {
  source: Source;
  /** The source's `identityInput`. */
  identity: Feature;
  /** For each source node, its `sharedInputs` once they are needed. */
  inputs: Feature[][];
  nodes: TargetNode[];
  /** For each source node that has had its turn, the target nodes that it gave. */
  yields: TargetNode[][];
  /** For each source node, its `markersOf` once they are needed. */
  markers: string[];
  root?: TargetNode;
}

/** A source node's `nodeInputs`, which several questions share. */
export function sharedInputs({ inputs }: Draft, source: SourceNode): Feature[] {
  return inputs[source.index] ??= nodeInputs(source);
}

/** A question, and what each of its groups decides. */
export interface Query extends Question {
  topics: string[];
}

/** A question that needs no network, since it comes with its options' probabilities. */
export interface Routine {
  topics: string[];
  groups: { answer: string }[][];
  probabilities: Float32Array[];
}

/** The situations that are settled by routine, and the routine for each of their numbers. */
export interface Routines {
  situations: FeatureSet;
  list: readonly Routine[];
}

/** Gives an answer for each group: a network or a routine when mapping, the reference when training. */
export type Judge = (stage: Stage, query: Query | Routine, about: Origin, draft: Draft) => string[];

/** The answer that names a target node as a parent. */
export function addressOf({ source, turn }: { source: { index: number }; turn: number }): string {
  return `${source.index}.${turn}`;
}

/**
 * The source nodes above a target node's own whose place it has taken, from the nearest: they gave nothing, or only
 * what hangs below it. "Kommen" in "würde gerne kommen" has the role and tense of "like" in "would like to come".
 */
export function standsFor({ yields, method }: Draft, target: TargetNode): SourceNode[] {
  const isBelow = ({ parent }: TargetNode): boolean =>
    parent !== undefined && (parent === target || isBelow(parent));
  if (
    !method.followsChangesOfHead ||
    yields[target.source.index].some((fellow) => fellow !== target && !isBelow(fellow))
  ) {
    return [];
  }
  const replaced: SourceNode[] = [];
  for (let above = target.source.parent; above; above = above.parent) {
    const given = yields[above.index];
    // Of a dropped word's children, only one that has become the root or the others' parent takes its place.
    const isHeir = given.length > 0
      ? given.every(isBelow)
      : above.children.every((child) =>
        child === (replaced.at(-1) ?? target.source) || yields[child.index].every(isBelow)
      );
    if (!isHeir) break;
    replaced.push(above);
  }
  return replaced;
}

/** The nearest source node above `source` that gave a target node. */
export function translatedAncestor(
  { yields }: Draft,
  source: SourceNode | undefined,
): SourceNode | undefined {
  let above = source?.parent;
  while (above && yields[above.index].length === 0) above = above.parent;
  return above;
}
