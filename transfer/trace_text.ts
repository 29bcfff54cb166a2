// A transfer written out step by step, as the paper's section 4 does.
import { formatBrackets } from "../languages/formats/brackets.ts";
import { type FStructure, nodesOf } from "../languages/fstructure.ts";
import type { Alternative, Decision, Trace } from "./mapper.ts";

/** Runners-up that score less are not worth a reader's time. */
const LEAST_SHOWN_SCORE = 0.01;

function abbreviate(structure: FStructure): string {
  return formatBrackets(structure, { abbreviated: true });
}

function scored({ choice, score }: Alternative): string {
  return `${choice} ${score.toFixed(2)}`;
}

function describe(decision: Decision): [string, string] {
  const others = decision.runnersUp.filter(({ score }) => score >= LEAST_SHOWN_SCORE).map(scored);
  return [decision.question, scored(decision) + (others.length > 0 ? `  (next: ${others.join(", ")})` : "")];
}

function section(title: string, rows: [string, string][]): string[] {
  const width = Math.max(0, ...rows.map(([name]) => name.length)) + 1;
  return rows.length === 0
    ? []
    : [`  ${title}:`, ...rows.map(([name, value]) => `    ${`${name}:`.padEnd(width)} ${value}`)];
}

/** Each step's input, its output with scores and runners-up, and what was assembled from it. */
export function formatTrace({ source, steps }: Trace): string {
  const sourceNodes = nodesOf(source);
  return steps.flatMap((step, i) => {
    const read = step.source === undefined ? "NIL" : abbreviate(sourceNodes[step.source]);
    // A step that saw only part of its source structure says so itself.
    const inputs = new Map([["source", read], ...step.inputs]);
    return [
      `(${i}) ${step.network}`,
      ...section("Input", [...inputs]),
      ...section("Output", step.decisions.map(describe)),
      ...step.assembled
        ? ["  F-structure assembled by the controller:", `    ${abbreviate(step.assembled)}`]
        : [],
    ];
  }).join("\n");
}
