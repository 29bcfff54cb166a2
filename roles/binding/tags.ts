// Tags by number: 0 is outside every filler, then each role has one that begins a filler and one that goes on.
import type { Span } from "../frame.ts";

/** The names of the tags, as in `B-city`. */
export function tagNames(roles: readonly string[]): string[] {
  return ["O", ...roles.flatMap((role) => [`B-${role}`, `I-${role}`])];
}

/** Whether one tag may follow another: a filler goes on only where it has begun. */
export function mayFollow(from: number, to: number): boolean {
  return !goesOn(to) || from === to || from === to - 1;
}

/** The tag that begins a filler of a role. */
export function firstTag(role: number): number {
  return 2 * role + 1;
}

/** Writes the tags of a filler. */
export function tagFiller(tags: Int32Array, { start, end }: Span, role: number): void {
  tags.fill(firstTag(role) + 1, start, end)[start] = firstTag(role);
}

/** The fillers that a valid sequence of tags marks. */
export function taggedSpans(tags: readonly number[]): (Span & { role: number })[] {
  const spans: (Span & { role: number })[] = [];
  tags.forEach((tag, at) => {
    if (goesOn(tag) && spans.length > 0) spans.at(-1)!.end++;
    else if (tag > 0) spans.push({ start: at, end: at + 1, role: (tag - 1) >> 1 });
  });
  return spans;
}

function goesOn(tag: number): boolean {
  return tag > 0 && tag % 2 === 0;
}
