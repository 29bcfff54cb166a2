// Where a mapper first went wrong on a pair: the earliest decision that the reference contradicts.
import { flatten, type FlatTree } from "../../transfer/alignment/flat_tree.ts";
import { type FStructure, ORDER_FEATURE, structureKey } from "../../languages/fstructure.ts";
import type { Decision, Trace } from "../../transfer/mapper.ts";

const NIL = "NIL";

/** A wrong decision. */
export interface Mistake {
  step: number;
  /** Which of the step's decisions. There is none if the step should have decided more than it did. */
  decision?: number;
  /** What the reference has there. */
  expected: string;
}

/** The first mistake of a trace whose result differs from the reference. */
export function firstMistake({ target, steps }: Trace, reference: FStructure): Mistake {
  const [made, wanted] = [flatten(target), flatten(reference)];
  const partners = matchNodes(made, wanted);
  const missing = wanted.nodes.filter((_, i) => !partners.includes(i));

  /** The right answer, if it is not the one that was given. */
  const correction = ({ question, choice, runnersUp }: Decision, at?: number): string | undefined => {
    const isAboutWord = question === "head" || question === "companion";
    if (isAboutWord && choice === NIL) {
      return runnersUp.find((other) => missing.some(({ head }) => head === other.choice))?.choice;
    }
    if (at === undefined) return undefined;
    const [node, right] = [made.nodes[at], wanted.nodes[partners[at]]];
    if (!right) return isAboutWord ? "no such node" : undefined;
    const unless = (given: string, expected: string) => given === expected ? undefined : expected;
    const [kind, name] = question.split(/ (.*)/s);
    if (isAboutWord) return unless(node.head, right.head);
    if (kind === "role") return unless(node.role, right.role);
    if (kind === "sub") return unless(countOf(node, name), countOf(right, name));
    if (kind === "feature" && name !== ORDER_FEATURE) {
      return unless(node.features.get(name) ?? NIL, right.features.get(name) ?? NIL);
    }
    const rightParent = wanted.parents[partners[at]];
    const isMisplaced = kind === "parent" && (partners[made.parents[at]] ?? -1) !== rightParent;
    return isMisplaced ? wanted.nodes[rightParent]?.head ?? NIL : undefined;
  };

  const lacking = (at?: number) => {
    const right = at === undefined ? undefined : wanted.nodes[partners[at]];
    const features = [...right?.features ?? []].filter(([name]) =>
      name !== ORDER_FEATURE && !made.nodes[at!].features.has(name)
    );
    const children = right?.children.filter((child) => missing.includes(child)) ?? [];
    return [
      ...features.map((pair) => pair.join("=")),
      ...children.map(({ role, head }) => `${role} ${head}`),
    ];
  };

  for (const [step, { decisions, target: at }] of steps.entries()) {
    for (const [decision, each] of decisions.entries()) {
      const expected = correction(each, at);
      if (expected !== undefined) return { step, decision, expected };
    }
  }
  // No answer was wrong, so something was never asked: the last step on a node that lacks something had the last chance.
  const step = Math.max(0, steps.findLastIndex(({ target: at }) => lacking(at).length > 0));
  return {
    step,
    expected: `also ${lacking(steps[step]?.target).join(", ") || "what is marked in it below"}`,
  };
}

/** How many sub-structures of a role a node has, in words. */
function countOf({ children }: FStructure, role: string): string {
  return `${children.filter((child) => child.role === role).length || "no"} ${role}`;
}

/** For each node of the result, the most similar node of the reference, or -2. No two share one. */
function matchNodes(made: FlatTree, wanted: FlatTree): number[] {
  const describe = ({ nodes, parents }: FlatTree) =>
    nodes.map((node, i) => ({ ...node, above: nodes[parents[i]]?.head, key: structureKey(node) }));
  const others = describe(wanted);
  const candidates = describe(made).flatMap((a, from) =>
    others.map((b, to) => ({
      from,
      to,
      likeness: 8 * +(a.head === b.head) + 4 * +(a.role === b.role) + 2 * +(a.above === b.above) +
        +(a.key === b.key),
    })).filter(({ likeness }) => likeness >= 4)
  );
  const partners = made.nodes.map(() => -2);
  for (const { from, to } of candidates.sort((a, b) => b.likeness - a.likeness)) {
    if (partners[from] < 0 && !partners.includes(to)) partners[from] = to;
  }
  return partners;
}
