// Two things that are measured on a corpus to tell how freely its sentences can be recombined.
import { countEach } from "../../text/counting.ts";
import { wordKey } from "../../text/words.ts";
import { ACTION } from "../frame.ts";
import type { Filler, Layout } from "./layout.ts";

/** An article is followed by a filler at least this often, and by no one role more often than the next. */
const LEAST_BEFORE_FILLER = 0.95;
const MOST_OF_ONE_ROLE = 0.85;

/** Places decide if this share of the sentences repeat a pattern, and at most the next share then disagree. */
const LEAST_REPEATED = 0.25;
const MOST_DISAGREEING = 0.02;

/** The words that come with a filler whatever its role, as articles do. They move when the filler moves. */
export function articleLikeWords(layouts: readonly Layout[]): Set<string> {
  const uses = new Map<string, { times: number; before: string[] }>();
  for (const { words, fillers } of layouts) {
    let next = 0;
    words.forEach((word, at) => {
      if (at >= fillers[next]?.end) next++;
      if (at >= fillers[next]?.start) return;
      const use = uses.get(wordKey(word)) ?? { times: 0, before: [] };
      uses.set(wordKey(word), use);
      use.times++;
      const { start, role } = fillers[next] ?? {};
      if (start === at + 1) use.before.push(role);
    });
  }
  const articles = [...uses].filter(([, { times, before }]) => {
    return before.length >= LEAST_BEFORE_FILLER * times &&
      Math.max(...countEach(before).values()) <= MOST_OF_ONE_ROLE * times;
  });
  return new Set(articles.map(([word]) => word));
}

/**
 * Whether roles follow from the words around the fillers alone. They do in "the _ was chased by the _", so any
 * noun may stand there. They do not in "play _", where only the filler tells an artist from a track.
 */
export function placesDecideRoles(layouts: readonly Layout[]): boolean {
  const seen = new Map<string, string>();
  let [repeated, disagreeing] = [0, 0];
  for (const layout of layouts) {
    const blanks = layout.fillers.filter((filler, i) => isLeaf(filler, i, layout.fillers));
    if (blanks.length === 0) continue;
    const words = layout.words.map(wordKey);
    for (const { start, end } of blanks.toReversed()) words.splice(start, end - start, "");
    const [pattern, roles] = [words.join(" "), blanks.map(({ role }) => role).join(" ")];
    if (seen.has(pattern)) repeated++;
    if ((seen.get(pattern) ?? roles) !== roles) disagreeing++;
    seen.set(pattern, roles);
  }
  return repeated >= LEAST_REPEATED * layouts.length && disagreeing <= MOST_DISAGREEING * repeated;
}

/** Whether a filler heads no frame. */
export function isLeaf({ role, borrowed }: Filler, index: number, fillers: readonly Filler[]): boolean {
  return role !== ACTION && borrowed.length === 0 && fillers.every(({ head }) => head !== index);
}
