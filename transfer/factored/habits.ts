// The ways in which training has used each word, and how surprising another way is. A word used in a new way may well
// have a sense that training never showed.
import { append } from "../../grammar/collections.ts";
import { countEach } from "../../text/counting.ts";
import type { FStructure } from "../../languages/fstructure.ts";
import type { CandidateCounts, CandidateKey, Candidates } from "./candidates.ts";
import { MOST_NEIGHBOURS } from "./source.ts";

/**
 * A part of a frame is governed if two uses of one word agree on it this much more often than chance would have it.
 * A source word's sense may hang on much; a target word is only wrong if it cannot take what it is given.
 */
const GOVERNED = { source: 0.3, target: 0.75 };
/** Added to the evidence on a part, so that a few cases do not make it governed. */
const SMOOTHING = 2;

/** Which language a node is of. */
export type Side = "source" | "target";

/** What a word's habits are about: its category, what it governs, its features, and the words and roles around it. */
export type Habit =
  | "category"
  | "frame"
  | "features"
  | "features in its role"
  | "parent"
  | "children"
  | "children's features"
  | "siblings";

const key = (name: string): CandidateKey => [name, Infinity];
const governedKey = (side: Side, { category }: FStructure) => key(`governed\t${side}\t${category}`);

function habitKey(side: Side, habit: Habit, { head, category, role }: FStructure): CandidateKey {
  return key(`habit\t${side}\t${habit}\t${habit === "features in its role" ? `${category}\t${role}` : head}`);
}

/** The roles below a node, and their own features and roles. The kind of each part is what stands before any `=`. */
function partsOf({ children }: FStructure): string[] {
  const parts = children.slice(0, MOST_NEIGHBOURS).flatMap(({ role, features, children }) => [
    role,
    ...[...features].map(([name, value]) => `${role} ${name}=${value}`),
    ...children.slice(0, MOST_NEIGHBOURS).map((child) => `${role}/${child.role}`),
  ]);
  return [...new Set(parts)];
}

const kindOf = (part: string) => part.split("=", 1)[0];

/**
 * The kinds of part that depend on the word above them, as an object and its preposition do and an adverb does not.
 * It is the correlation within words of having the part. `nodes` are of one category.
 */
function governedKinds(nodes: readonly FStructure[], side: Side): string[] {
  const overall = countEach(nodes.flatMap(partsOf));
  const byHead = new Map<string, FStructure[]>();
  for (const node of nodes) append(byHead, node.head, node);
  const sums = new Map<string, { agreed: number; possible: number }>();
  for (const uses of byHead.values()) {
    for (const [part, count] of uses.length > 1 ? countEach(uses.flatMap(partsOf)) : []) {
      const chance = overall.get(part)! / nodes.length;
      const { agreed, possible } = sums.get(kindOf(part)) ?? { agreed: 0, possible: SMOOTHING };
      sums.set(kindOf(part), {
        agreed: agreed + count * ((count - 1) / (uses.length - 1) - chance),
        possible: possible + count * (1 - chance),
      });
    }
  }
  return [...sums].filter(([, { agreed, possible }]) => agreed >= GOVERNED[side] * possible).map(([kind]) =>
    kind
  );
}

function frameOf(node: FStructure, governed: readonly string[]): string {
  return partsOf(node).filter((part) => governed.includes(kindOf(part))).sort().join();
}

/** A node's features as one text, whatever their order. */
export function featuresOf({ features }: FStructure): string {
  return [...features].map(([name, value]) => `${name}=${value}`).sort().join(", ");
}

/** Whether a word only joins two others, as a preposition does: it has words below it, but no features. */
export function isLink({ features, children }: FStructure): boolean {
  return features.size === 0 && children.length > 0;
}

/** Whether a source node has the commonest features of its category and role. */
export function hasUsualFeatures(candidates: Candidates, node: FStructure): boolean {
  return candidates.get(habitKey("source", "features in its role", node)[0])?.answers[0] === featuresOf(node);
}

/** Notes the habits of all the nodes of one side, each with its parent. */
export function countHabits(
  counts: CandidateCounts,
  side: Side,
  nodes: readonly [node: FStructure, parent: FStructure | undefined][],
): void {
  const byCategory = new Map<string, FStructure[]>();
  for (const [node] of nodes) append(byCategory, node.category, node);
  for (const alike of byCategory.values()) {
    const governed = governedKinds(alike, side);
    for (const kind of governed) counts.add(kind, governedKey(side, alike[0]));
    for (const node of alike) counts.add(frameOf(node, governed), habitKey(side, "frame", node));
  }
  for (const [node, parent] of side === "source" ? nodes : []) {
    const note = (habit: Habit, value: string) => counts.add(value, habitKey(side, habit, node));
    note("category", node.category);
    note("features", featuresOf(node));
    note("features in its role", featuresOf(node));
    for (const { head } of node.children.slice(0, MOST_NEIGHBOURS)) note("children", head);
    if (isLink(node)) {
      note("parent", parent?.head ?? "");
      note("children's features", featuresOf(node.children[0]));
    }
    for (const { role } of parent?.children.slice(0, MOST_NEIGHBOURS) ?? []) note("siblings", role);
  }
}

/**
 * How surprising a value is of a node's word: 0 if training showed it or never showed the word, and otherwise the more,
 * the more often training repeated itself (Witten and Bell's estimate). `value` is needed for the words around it.
 */
export function surprise(
  candidates: Candidates,
  side: Side,
  habit: Habit,
  node: FStructure,
  value?: string,
): number {
  const seen = candidates.get(habitKey(side, habit, node)[0]);
  if (!seen) return 0;
  value ??= habit === "category"
    ? node.category
    : habit === "frame"
    ? frameOf(node, candidates.get(governedKey(side, node)[0])?.answers ?? [])
    : featuresOf(node);
  return seen.answers.includes(value) ? 0 : Math.log(1 + seen.cases / seen.answers.length);
}
