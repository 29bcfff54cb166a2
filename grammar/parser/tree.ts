// Parse trees, in which every node shows all that the whole sentence says of it.
import { type Cell, freeze, thaw } from "../features/cell.ts";
import { compute } from "../features/compute.ts";
import { formatStructure } from "../features/format.ts";
import { structureToJson } from "../features/json.ts";
import { type Structure, valuesOf } from "../features/structure.ts";
import type { Graph } from "../features/term.ts";
import { unify } from "../features/unify.ts";
import type { Derivation } from "./ranking.ts";

/** A phrase and its parts. */
export interface Tree {
  /** Its category, with every value that the rest of the tree decides. */
  label: Structure;
  /** Its phrases and words, in order. */
  children: (Tree | string)[];
  /** The sum of the costs of its rules. */
  cost: number;
}

/** Unifies all the rules of a derivation, and adds their mothers to a list, from the top. */
function unifyRules({ rule, daughters }: Derivation, mothers: Cell[]): Cell {
  const [mother, ...places] = thaw(rule.graph);
  mothers.push(mother);
  daughters.forEach((daughter, i) => unify(places[i], unifyRules(daughter, mothers)));
  compute([mother]);
  return mother;
}

/** The category at the top of a derivation, with nothing left out. */
export function categoryOf(derivation: Derivation): Graph {
  return freeze([unifyRules(derivation, [])]);
}

/** The labels are read only when all is unified, so that values also reach the nodes below. */
export function treeOf(derivation: Derivation): Tree {
  const mothers: Cell[] = [];
  unifyRules(derivation, mothers);
  compute(mothers);
  const labels = valuesOf(freeze(mothers)).reverse();
  const build = ({ rule, daughters, cost }: Derivation): Tree => {
    const label = labels.pop() as Structure;
    let next = 0;
    const children = rule.daughters.map((part) => typeof part === "string" ? part : build(daughters[next++]));
    return { label, children, cost };
  };
  return build(derivation);
}

const LINE_WIDTH = 100;

/** A tree in brackets, with a line for each child of a phrase that does not fit on one. */
export function formatTree(tree: Tree): string {
  const lines = (node: Tree | string, room: number): string[] => {
    if (typeof node === "string") return [node];
    const head = `(${formatStructure(node.label)}`;
    const below = node.children.flatMap((child) => lines(child, room - 2));
    const flat = below.length === node.children.length ? `${[head, ...below].join(" ")})` : undefined;
    const onlyWords = node.children.every((child) => typeof child === "string");
    if (flat && (onlyWords || flat.length <= room)) return [flat];
    return [head, ...below.map((line, i) => `  ${line}${i === below.length - 1 ? ")" : ""}`)];
  };
  return lines(tree, LINE_WIDTH).join("\n");
}

/** A tree as data for `JSON.stringify`: its label's `category` and `features`, and its `children`. */
export function treeToJson({ label, children }: Tree): object {
  const parts = children.map((child) => typeof child === "string" ? child : treeToJson(child));
  return { ...structureToJson(label), children: parts };
}
