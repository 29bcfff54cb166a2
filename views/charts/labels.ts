// Places for the labels of points, such that none covers another label or a point.
import { textWidth } from "./chart.ts";

/** With its white rim. */
const LABEL_HEIGHT = 21;
const DOT_RADIUS = 5;
/** The gaps between a point and its label that are tried, in pixels, and the directions for each. */
const GAPS = [7, 16, 28, 42, 60, 80, 105, 130, 160, 200, 250];
const DIRECTIONS = 16;

interface Point {
  x: number;
  y: number;
}

/** A rectangle, in pixels. */
export type Box = Record<"left" | "right" | "top" | "bottom", number>;

/** Each label's centre, and the point of its edge that is nearest to its dot. Earlier labels get the nearer places. */
export function placeLabels(
  labels: readonly string[],
  dots: readonly Point[],
  frame: Box,
): { centre: Point; nearest: Point }[] {
  const taken = dots.map((dot) => boxAround(dot, 2 * DOT_RADIUS, 2 * DOT_RADIUS));
  return dots.map((dot, i) => {
    const width = textWidth([labels[i]]) + 6;
    const centres = GAPS.flatMap((gap) =>
      Array.from({ length: DIRECTIONS }, (_, turn) => {
        const angle = 2 * Math.PI * turn / DIRECTIONS;
        return {
          x: dot.x + Math.sin(angle) * (gap + width / 2),
          y: dot.y - Math.cos(angle) * (gap + LABEL_HEIGHT / 2),
        };
      })
    );
    const centre = centres.find((centre) => {
      const box = boxAround(centre, width, LABEL_HEIGHT);
      return liesIn(box, frame) && !taken.some((other) => overlap(box, other));
    }) ?? centres[0];
    const box = boxAround(centre, width, LABEL_HEIGHT);
    taken.push(box);
    const nearest = {
      x: Math.min(box.right, Math.max(box.left, dot.x)),
      y: Math.min(box.bottom, Math.max(box.top, dot.y)),
    };
    return { centre, nearest };
  });
}

function boxAround({ x, y }: Point, width: number, height: number): Box {
  return { left: x - width / 2, right: x + width / 2, top: y - height / 2, bottom: y + height / 2 };
}

function liesIn(inner: Box, outer: Box): boolean {
  return inner.left >= outer.left && inner.right <= outer.right && inner.top >= outer.top &&
    inner.bottom <= outer.bottom;
}

function overlap(a: Box, b: Box): boolean {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}
