// Paired tags come off, so that a sentence is translated whole, and go back on around what their words have become.
import { STAND_IN } from "../../languages/plain/tokens.ts";
import { type Link, placeOf } from "./places.ts";
import type { Shielded } from "./syntax.ts";

/** A pair of tags, as stand-ins, with the places between which they stood and the pairs inside them. */
export interface Marked {
  open: string;
  close: string;
  from: number;
  to: number;
  inner: Marked[];
}

/** Deeper tags stay stand-ins. */
const DEEPEST = 30;
const TAG = new RegExp(`${STAND_IN}|<[a-zA-Z][\\w:.-]*>`, "g");

/** Takes off each pair of tags that has something between them. */
export function withoutTags({ text, syntax }: Shielded): { text: string; marked: Marked[] } {
  const found = [...text.matchAll(TAG)];
  const names = found.map(([tag]) => /^<(\/?[\w:.-]+)(?![^]*\/>$)/.exec(syntax.get(tag) ?? tag)?.[1]);
  const closers = new Set(names.filter((name) => name?.startsWith("/")));
  const partners = new Map<number, number>();
  const opened: number[] = [];
  names.forEach((name, at) => {
    if (closers.has(`/${name}`) && opened.length < DEEPEST) opened.push(at);
    const depth = opened.findLastIndex((open) => `/${names[open]}` === name);
    if (depth < 0) return;
    const [open] = opened.splice(depth);
    if (text.slice(found[open].index + found[open][0].length, found[at].index).trim()) partners.set(open, at);
  });
  const closing = new Set(partners.values());
  const outer = [{ inner: [] as Marked[], to: 0 }];
  let [bare, reached, place] = ["", 0, 0];
  found.forEach(({ 0: tag, index }, at) => {
    if (!partners.has(at) && !closing.has(at)) return;
    bare += text.slice(reached, index);
    place += placeOf(text.slice(reached, index));
    reached = index + tag.length;
    if (closing.has(at)) return void (outer.pop()!.to = place);
    const own = { open: tag, close: found[partners.get(at)!][0], from: place, to: place, inner: [] };
    outer.at(-1)!.inner.push(own);
    outer.push(own);
  });
  return { text: bare + text.slice(reached), marked: outer[0].inner };
}

/** A translation with the tags around its words. `links` has all of them, and its source ends at the place `size`. */
export function withTags(
  text: string,
  marked: readonly Marked[],
  links: readonly Link[],
  size: number,
): string {
  const offsets = [...text.matchAll(/\S/g)].map(({ index }) => index);
  const startOf = (word: number) => offsets[links[word].target[0]];
  const endOf = (word: number) => offsets[links[word].target[1] - 1] + 1;
  const written = (own: readonly Marked[], first: number, end: number, [from, to]: number[]): string => {
    const isFree = links.map((_, word) => word >= first && word < end);
    const placed = own.map((tags) => {
      const isAll = tags.from === from && tags.to === to;
      const range = isAll ? [first, end] : rangeOf(tags, links, isFree, size);
      isFree.fill(false, range[0], range[1]);
      return { tags, range };
    });
    let [result, reached, empty] = ["", first < end ? startOf(first) : 0, ""];
    for (const { tags, range: [left, right] } of placed.sort((a, b) => a.range[0] - b.range[0])) {
      const whole = tags.open + written(tags.inner, left, right, [tags.from, tags.to]) + tags.close;
      if (left === right) empty += whole;
      else [result, reached] = [result + text.slice(reached, startOf(left)) + whole, endOf(right - 1)];
    }
    return result + text.slice(reached, first < end ? endOf(end - 1) : 0) + empty;
  };
  return written(marked, 0, links.length, [0, size]);
}

/** The run of free words in which most come from between the tags, or else the one nearest to where they stood. */
function rangeOf({ from, to }: Marked, links: readonly Link[], isFree: boolean[], size: number): number[] {
  let [best, range, sum, start] = [0, [0, 0], 0, 0];
  links.forEach(({ source }, word) => {
    if (sum <= 0) [sum, start] = [0, word];
    sum = !isFree[word] ? 0 : sum + (!source ? -0.01 : source[0] < to && source[1] > from ? 1 : -0.9);
    if (sum > best) [best, range] = [sum, [start, word + 1]];
  });
  if (best > 0) return range;
  const distance = (word: number) =>
    Math.abs((word + 0.5) / links.length - (from + to) / 2 / size) + (links[word].source ? 1 : 0);
  const [nearest] = [...links.keys()].filter((word) => isFree[word]).sort((a, b) =>
    distance(a) - distance(b)
  );
  return nearest === undefined ? range : [nearest, nearest + 1];
}
