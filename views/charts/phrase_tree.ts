// A parse tree, with its root at the top and its words in a row at the bottom.
import { formatStructure, type Tree } from "../../grammar/mod.ts";
import { type Markup, markup, shorten } from "../html.ts";
import { type Chart, COLOURS, framed, GREY, textWidth } from "./chart.ts";

const LEVEL_HEIGHT = 38;
const GAP = 14;
const FONT_SIZE = 14;

/** Draws a tree. A phrase's features are its tooltip. */
export function phraseTreeChart(title: string, tree: Tree): Chart {
  const depthOf = (node: Tree | string): number =>
    typeof node === "string" ? 0 : 1 + Math.max(0, ...node.children.map(depthOf));
  const labelOf = (node: Tree | string) =>
    shorten(typeof node === "string" ? node : formatStructure(node.label).replace(/\[.*/s, ""), 24);
  const depth = depthOf(tree);
  const parts: Markup[] = [];
  let right = 0;

  /** `room` is what the labels above need, where they have only this node below them. */
  const draw = (node: Tree | string, level: number, room: number): { x: number; y: number } => {
    const width = Math.max(room, textWidth([labelOf(node)], FONT_SIZE) + GAP);
    const children = typeof node === "string" ? [] : node.children;
    const below = children.map((child) => draw(child, level + 1, width / children.length));
    if (below.length === 0) right += width;
    const x = below.length > 0 ? (below[0].x + below.at(-1)!.x) / 2 : right - width / 2;
    const y = FONT_SIZE + LEVEL_HEIGHT * (typeof node === "string" ? depth : level);
    for (const child of below) {
      parts.push(markup`<path d="M${x} ${y + 5}L${child.x} ${child.y - 14}" stroke="${GREY}"/>`);
    }
    parts.push(
      typeof node === "string"
        ? markup`<text x="${x}" y="${y}" font-style="italic">${labelOf(node)}</text>`
        : markup`<text x="${x}" y="${y}" font-weight="600" fill="${COLOURS[0]}">${labelOf(node)}<title>${
          shorten(formatStructure(node.label), 400)
        }</title></text>`,
    );
    return { x, y };
  };
  draw(tree, 0, 0);
  return framed(
    { title, width: Math.max(right, textWidth([title], 14) + 8), height: LEVEL_HEIGHT * depth + 24 },
    markup`<g font-size="${FONT_SIZE}">${parts}</g>`,
  );
}
