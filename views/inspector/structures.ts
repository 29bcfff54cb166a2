// F-structures as indented lists with rows of one height, so that lines can join two of them.
import { flatten } from "../../transfer/alignment/flat_tree.ts";
import { type FStructure, nodesOf, structureKey } from "../../languages/fstructure.ts";
import type { Step, Trace } from "../../transfer/mapper.ts";
import { type Markup, markup, shorten } from "../html.ts";

/** Deeper nodes are indented no further. */
const DEEPEST_INDENT = 8;

/** The source and the result, with a line from each source node to the nodes that were made from it. */
export function alignedStructures({ source, target, steps }: Trace, reference: FStructure): Markup {
  const rows = Math.max(nodesOf(source).length, nodesOf(target).length);
  const stepsWhere = (holds: (step: Step) => boolean) =>
    steps.flatMap((step, i) => holds(step) ? i : []).join(" ");
  const lines = new Map<string, Markup>();
  for (const { source: from, target: to } of steps) {
    if (from === undefined || to === undefined) continue;
    const path = `M0 ${from + 0.5}C.5 ${from + 0.5} .5 ${to + 0.5} 1 ${to + 0.5}`;
    lines.set(
      path,
      markup`<path d="${path}" data-step="${
        stepsWhere((step) => step.source === from && step.target === to)
      }"/>`,
    );
  }
  return markup`<div class="aligned" style="--rows:${rows}"><h3>Source</h3><span></span><h3>Result</h3>
${structureList(source, { stepsOf: (node) => stepsWhere((step) => step.source === node) })}
<svg viewBox="0 0 1 ${rows}" preserveAspectRatio="none" aria-hidden="true">${[
    ...lines.values(),
  ]}</svg>
${
    structureList(target, {
      other: reference,
      stepsOf: (node) => stepsWhere((step) => step.target === node),
    })
  }</div>`;
}

/** Lists a structure. A node that `other` lacks is marked, and one that has steps is a button that goes to them. */
export function structureList(
  structure: FStructure,
  { other, stepsOf }: { other?: FStructure; stepsOf?: (node: number) => string },
): Markup {
  const { nodes, depths } = flatten(structure);
  const unmatched = nodeKeys(other ?? structure);
  const items = nodeKeys(structure).map((key, i) => {
    const { role, head, category, features } = nodes[i];
    const match = unmatched.indexOf(key);
    if (match >= 0) unmatched.splice(match, 1);
    const details = shorten(
      [category, ...[...features].map((feature) => feature.join("="))].join(" ").trim(),
      300,
    );
    const text = markup`<span>${match < 0 && markup`<mark>≠</mark> `}<i>${shorten(role)}</i> <b>${
      shorten(head)
    }</b></span><small>${details}</small>`;
    const steps = stepsOf?.(i);
    return markup`<li style="--depth:${Math.min(depths[i], DEEPEST_INDENT)}" title="${details}">${
      steps ? markup`<button type="button" data-step="${steps}">${text}</button>` : markup`<div>${text}</div>`
    }</li>`;
  });
  return markup`<ul class="structure">${items}</ul>`;
}

/** For each node, a text that it shares with those of the same parent's head, role, head and features. */
function nodeKeys(structure: FStructure): string[] {
  const { nodes, parents } = flatten(structure);
  return nodes.map((node, i) => structureKey({ ...node, children: [] }) + (nodes[parents[i]]?.head ?? ""));
}
