// Observable Plot without a browser. A chart is one SVG with its own title, legend and white ground, so the same
// text serves in a page and as a file. In a dark colour scheme, page.css repaints it.
import * as Plot from "npm:@observablehq/plot@0.6.19";
import { DOMParser } from "npm:linkedom@0.18.15";
import { type Content, figure, Markup, markup, scrolling, shorten } from "../html.ts";

/** Okabe and Ito's colours, which people with any common colour blindness tell apart. */
export const COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "currentColor"];

/** The colour of text: dark in a file of its own, and in a page whatever that page's text has. */
export const INK = "currentColor";

/** The colour of what is only background, such as rules and branches. */
export const GREY = "#8a95a3";

/** The width at which two charts fit side by side, and one on a phone. */
export const HALF_WIDTH = 460;

const FONT_SIZE = 12;
const LINE_HEIGHT = 20;
/** A narrower screen scrolls the chart, since its text would get too small. */
const LEAST_SCALE = 0.7;

/** One entry of a legend. */
export interface Key {
  name: string;
  colour: string;
  /** The character that stands for the mark; a square if left out. */
  sign?: string;
}

/** A figure to compare with, drawn as a dotted line across a chart. */
export interface Reference {
  name: string;
  value: number;
}

/** The style of a reference's line. */
export const REFERENCE_LINE = { stroke: INK, strokeDasharray: "1 3" };

/** The legend's entry for a reference, if there is one. */
export function referenceKeys(reference?: Reference): Key[] {
  return reference ? [{ name: `${reference.name}: ${reference.value}`, colour: INK, sign: "···" }] : [];
}

/** What Plot takes, and what is put above its drawing. */
export interface ChartOptions extends Omit<Plot.PlotOptions, "title" | "document"> {
  title: string;
  keys?: readonly Key[];
  height: number;
}

/** A drawn chart. */
export interface Chart {
  title: string;
  svg: Markup;
}

/** The part of a DOM element that is used here. */
interface Drawn {
  innerHTML: string;
  children: Iterable<Drawn & { __data__: number | number[] }>;
  setAttribute(name: string, value: string): void;
  querySelector(selector: string): { remove(): void } | null;
}

/** Draws a chart. Users' words may go into text and titles, but not into attributes, which linkedom leaves raw. */
export function drawChart({ title, keys = [], width = HALF_WIDTH, ...options }: ChartOptions): Chart {
  const document = new DOMParser().parseFromString("<html></html>", "text/html") as never;
  const plot = Plot.plot({ ...options, width, document }) as unknown as Drawn;
  plot.querySelector("style")?.remove();
  return framed({ title, keys, width, height: options.height }, new Markup(withShortNumbers(plot.innerHTML)));
}

/** Puts a drawing of this width and height under its title and legend. Its text is centred unless it says otherwise. */
export function framed(
  { title, keys = [], width, ...options }: Pick<ChartOptions, "title" | "keys" | "height"> & {
    width: number;
  },
  drawing: Markup,
): Chart {
  const { legend, lines } = layOutKeys(keys, width);
  const top = LINE_HEIGHT * (1 + lines) + 8;
  const height = top + options.height;
  const svg = markup`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}"
 width="${width}" height="${height}" style="min-width:${Math.round(LEAST_SCALE * width)}px" role="img"
 aria-label="${title}" font-family="system-ui, sans-serif" font-size="${FONT_SIZE}" color="#1d2733" fill="currentColor">
<rect width="${width}" height="${height}" fill="white"/>
<text x="4" y="18" font-size="14" font-weight="600">${title}</text>${legend}
<g transform="translate(0,${top})" text-anchor="middle">${drawing}</g>
</svg>`;
  return { title, svg };
}

/** A chart in a page, above its caption. */
export function chartFigure({ title, svg }: Chart, caption: Content): Markup {
  return figure(scrolling(title, svg), caption);
}

/** About how many pixels the longest of some labels takes. */
export function textWidth(labels: readonly string[], fontSize = FONT_SIZE): number {
  // Chinese, Japanese and Korean characters are square.
  const ems = (label: string) => [...label].reduce((sum, letter) => sum + (letter > "\u2e7f" ? 1 : 0.6), 0);
  return Math.ceil(fontSize * Math.max(0, ...labels.map(ems)));
}

/** A mark's `render` option, which gives each element numbers as attributes, by the index of its datum. */
export function withAttributes(attributesOf: (index: number) => Record<string, number>): Plot.RenderFunction {
  return (indices, scales, values, dimensions, context, next) => {
    const group = next!(indices, scales, values, dimensions, context);
    for (const element of (group as unknown as Drawn).children) {
      const [index] = [element.__data__].flat();
      for (const [name, value] of Object.entries(attributesOf(index))) element.setAttribute(name, `${value}`);
    }
    return group;
  };
}

/** A mark that is written as SVG, for more shapes than should each be an element. Each tag needs its end tag. */
export function rawMark(
  draw: (x: (value: number) => number, y: (value: number) => number) => Markup,
): Plot.RenderFunction {
  return (_indices, { x, y }, _values, _dimensions, { document }) => {
    const group = document.createElementNS("http://www.w3.org/2000/svg", "g");
    group.innerHTML = draw(x!, y!).text;
    return group;
  };
}

function layOutKeys(keys: readonly Key[], width: number): { legend: Markup[]; lines: number } {
  let [x, lines] = [Infinity, 0];
  const legend = keys.map(({ name, colour, sign = "■" }) => {
    const label = shorten(name);
    const room = textWidth([`${sign} ${label}`]) + 16;
    if (x + room > width + 16) [x, lines] = [4, lines + 1];
    x += room;
    return markup`<text x="${x - room}" y="${
      18 + LINE_HEIGHT * lines
    }"><tspan fill="${colour}">${sign}</tspan> ${label}</text>`;
  });
  return { legend, lines };
}

/** Plot writes coordinates with up to 17 digits, which would be half of a page's size. */
function withShortNumbers(svg: string): string {
  return svg.replace(/<[^>]*>/g, (tag) => tag.replace(/(\.\d\d)\d+/g, "$1"));
}
