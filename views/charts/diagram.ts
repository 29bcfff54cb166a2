// A network's architecture: a box for each layer, and an arrow for each set of connections.
import * as Plot from "npm:@observablehq/plot@0.6.19";
import { shorten } from "../html.ts";
import { type Chart, COLOURS, drawChart, GREY, HALF_WIDTH } from "./chart.ts";

const BOX = { width: 128, height: 44 };
const PITCH = { x: (HALF_WIDTH - BOX.width - 8) / 2, y: 88 };
/** The room between an arrow and its boxes, and between two arrows that run opposite ways. */
const GAP = 4;
/** The room above and below the boxes, for arrows that go round one. */
const ARC_ROOM = 24;

/** A layer of units. */
export interface Layer {
  name: string;
  /** How many units it has, in words. */
  size: string;
  /** Its column, from 0 to 2 unless the chart is to be wider, and its level, from 0 at the bottom. */
  at: [column: number, level: number];
  /** The layers that feed it through learned weights. */
  learnsFrom?: string[];
  /** The layers that it takes as they are. */
  copies?: string[];
}

interface Point {
  x: number;
  y: number;
}

/** Draws layers. A connection from a layer that is not among them is left out. */
export function diagramChart(title: string, layers: readonly Layer[]): Chart {
  const top = Math.max(...layers.map(({ at }) => at[1]));
  const boxes = layers.map((layer) => ({
    ...layer,
    x: 4 + BOX.width / 2 + PITCH.x * layer.at[0],
    y: ARC_ROOM + BOX.height / 2 + PITCH.y * (top - layer.at[1]),
  }));
  const arrows = (kind: "learnsFrom" | "copies", style: Plot.ArrowOptions) =>
    boxes.flatMap((to) =>
      boxes.filter(({ name }) => to[kind]?.includes(name)).map((from) => {
        const isBlocked = from === to ||
          boxes.some((box) => box !== from && box !== to && liesBetween(box, from, to));
        const { bend, ...line } = isBlocked
          ? arcBetween(from, to)
          : { ...arrowBetween(from, to, [from.learnsFrom, from.copies].flat().includes(to.name)), bend: 0 };
        return Plot.arrow([line], { ...ends, ...style, bend });
      })
    );
  const ends = { x1: "x1", y1: "y1", x2: "x2", y2: "y2", headLength: 8 };
  return drawChart({
    title,
    keys: [
      { name: "learned weights", colour: COLOURS[0], sign: "──" },
      ...layers.some(({ copies }) => copies) ? [{ name: "fixed", colour: GREY, sign: "╌╌" }] : [],
    ],
    width: Math.max(HALF_WIDTH, ...boxes.map(({ x }) => x + BOX.width / 2 + 4)),
    height: 2 * ARC_ROOM + BOX.height + PITCH.y * top,
    x: { type: "identity", axis: null },
    y: { type: "identity", axis: null },
    marks: [
      Plot.rect(boxes, {
        x1: ({ x }) => x - BOX.width / 2,
        x2: ({ x }) => x + BOX.width / 2,
        y1: ({ y }) => y - BOX.height / 2,
        y2: ({ y }) => y + BOX.height / 2,
        rx: 6,
        fill: GREY,
        fillOpacity: 0.12,
        stroke: GREY,
      }),
      Plot.text(boxes, { x: "x", y: "y", text: ({ name }) => shorten(name, 20), dy: -8, fontWeight: 600 }),
      Plot.text(boxes, { x: "x", y: "y", text: "size", dy: 9, fontSize: 11 }),
      ...arrows("learnsFrom", { stroke: COLOURS[0], strokeWidth: 1.8 }),
      ...arrows("copies", { stroke: GREY, strokeDasharray: "4 3" }),
    ],
  });
}

/** Whether the line between two centres runs through a box. */
function liesBetween(box: Point, from: Point, to: Point): boolean {
  if (from.y === to.y) return box.y === from.y && (box.x - from.x) * (box.x - to.x) < 0;
  const share = (box.y - from.y) / (to.y - from.y);
  return share > 0 && share < 1 && Math.abs(from.x + share * (to.x - from.x) - box.x) < BOX.width / 2;
}

/** An arrow that goes round: from a box to itself at a corner, along a row above or below it, and otherwise at a side. */
function arcBetween(from: Point, to: Point): Record<"x1" | "y1" | "x2" | "y2" | "bend", number> {
  if (from === to) {
    const [x, y] = [from.x - BOX.width / 2, from.y - BOX.height / 2 - 1];
    return { x1: x + 6, y1: y, x2: x + 28, y2: y, bend: 89 };
  }
  if (from.y === to.y) {
    const y = from.y - Math.sign(to.x - from.x) * (BOX.height / 2 + GAP);
    return { x1: from.x, y1: y, x2: to.x, y2: y, bend: Math.min(20, 4000 / Math.abs(to.x - from.x)) };
  }
  const side = Math.sign(to.y - from.y) * (BOX.width / 2 + GAP);
  return { x1: from.x + side, y1: from.y, x2: to.x + side, y2: to.y, bend: 30 };
}

/** The part of the line between two centres that lies outside both boxes, moved aside if an arrow also runs back. */
function arrowBetween(from: Point, to: Point, isMutual: boolean): Record<"x1" | "y1" | "x2" | "y2", number> {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const inside = Math.min((BOX.width / 2 + GAP) / Math.abs(dx), (BOX.height / 2 + GAP) / Math.abs(dy));
  const aside = isMutual ? 3 * GAP : 0;
  const [x, y] = dy === 0
    ? [from.x, from.y + aside * Math.sign(dx) / 2]
    : [from.x + aside * Math.sign(dy), from.y];
  return { x1: x + inside * dx, y1: y + inside * dy, x2: x + (1 - inside) * dx, y2: y + (1 - inside) * dy };
}
