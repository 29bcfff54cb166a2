// A dependency tree: the words in a row, with an arc from each word's head to it.
import { markup, shorten } from "../html.ts";
import { type Chart, COLOURS, framed, GREY, textWidth } from "./chart.ts";

const LEVEL_HEIGHT = 24;
const FONT_SIZE = 14;
const LABEL_SIZE = 11;
const GAP = 16;

/** A word of the tree. */
export interface DrawnWord {
  form: string;
  upos: string;
  /** The number of its head, from 1, or 0 for the root. A word with -1 has no arc. */
  head: number;
  relation: string;
  isWrong?: boolean;
}

/** Draws a tree. If it is `stepped`, each word and its arc belong to that step of a stepper. */
export function dependencyTreeChart(
  title: string,
  words: readonly DrawnWord[],
  { stepped = false } = {},
): Chart {
  const labels = words.map(({ relation, isWrong }) => `${isWrong ? "✗ " : ""}${shorten(relation, 16)}`);
  const forms = words.map(({ form }) => shorten(form, 24));
  const tags = words.map(({ upos }) => shorten(upos, 8));
  // The shortest arc has its label between two words, so each word leaves room for its own and its neighbours'.
  let width = 0;
  const centres = words.map((_, at) => {
    const near = [at - 1, at + 1].filter((other) => words[other]?.head === at + 1);
    const room = GAP + Math.max(
      textWidth([forms[at]], FONT_SIZE),
      textWidth([tags[at], labels[at], ...near.map((other) => labels[other])], LABEL_SIZE),
    );
    return (width += room) - room / 2;
  });
  const levels = levelsOf(words);
  const base = LEVEL_HEIGHT * (Math.max(...levels) + 1) + 8;
  const drawn = words.map(({ head, isWrong }, at) => {
    const x = centres[at];
    const from = head === 0 ? x : centres[head - 1] + 5 * Math.sign(at + 1 - head);
    const top = head === 0 ? 8 : base - LEVEL_HEIGHT * levels[at];
    const bend = 9 * Math.sign(x - from);
    const line = head === 0
      ? `M${x} ${top}V${base}`
      : `M${from} ${base}V${top + 9}q0 -9 ${bend} -9H${x - bend}q${bend} 0 ${bend} 9V${base}`;
    const colour = COLOURS[isWrong ? 1 : 0];
    const arc = head >= 0 && markup`<path d="${line}m-3.5 -6l3.5 6l3.5 -6" fill="none" stroke="${colour}"/>
<text x="${(from + x) / 2}" y="${
      top + 3
    }" font-size="${LABEL_SIZE}" stroke="white" stroke-width="6" stroke-linejoin="round"
paint-order="stroke">${labels[at]}</text>`;
    return markup`<g${stepped && markup` data-step="${at}"`}>${arc}<text class="word" x="${x}" y="${
      base + 18
    }" font-size="${FONT_SIZE}">${forms[at]}</text>
<text x="${x}" y="${base + 34}" font-size="${LABEL_SIZE}" fill="${GREY}">${tags[at]}</text></g>`;
  });
  return framed(
    { title, width: Math.max(width, textWidth([title], 14) + 8), height: base + 42 },
    markup`${drawn}`,
  );
}

/** How high each word's arc runs: one level above every shorter arc that it spans or crosses. */
function levelsOf(words: readonly DrawnWord[]): number[] {
  const levels = words.map(() => 0);
  /** The highest arc so far over the gap after each word. */
  const heights = words.map(() => 0);
  const arcs = words.flatMap(({ head }, at) =>
    head <= 0 ? [] : { at, first: Math.min(at, head - 1), last: Math.max(at, head - 1) }
  );
  for (const { at, first, last } of arcs.sort((a, b) => a.last - a.first - (b.last - b.first))) {
    levels[at] = 1 + Math.max(0, ...heights.slice(first, last));
    heights.fill(levels[at], first, last);
  }
  return levels;
}
