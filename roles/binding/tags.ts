// Tags by number. 0 is outside every filler; each role then has four, for a word that is a whole filler, its last
// word, its first, or one between. Knowing where a filler ends keeps it from ending in "of".
import type { Span } from "../frame.ts";

const PLACE_NAMES = ["whole", "last", "first", "middle"];
const PLACES = PLACE_NAMES.length;
const [FOLLOWS, IS_FOLLOWED] = [1, 2];

/** How many tags there are. */
export function countTags(roles: number): number {
  return 1 + PLACES * roles;
}

/** Numbers what tags consist of: each tag itself, then the places, then the roles. */
export function tagParts(roles: number): { count: number; ofTags: number[][] } {
  const tags = countTags(roles);
  const partsOf = (tag: number) =>
    tag === 0 ? [0] : [tag, tags + (tag - 1) % PLACES, tags + PLACES + roleOf(tag)];
  return { count: tags + PLACES + roles, ofTags: Array.from({ length: tags }, (_, tag) => partsOf(tag)) };
}

/** The tag of the word `at` of a filler. */
export function tagOf(role: number, at: number, { start, end }: Span): number {
  return 1 + PLACES * role + (at > start ? FOLLOWS : 0) + (at < end - 1 ? IS_FOLLOWED : 0);
}

/** The role of a tag, or -1 outside fillers. */
export function roleOf(tag: number): number {
  return Math.floor((tag - 1) / PLACES);
}

/** Whether a tag is that of a filler's first word. */
export function begins(tag: number): boolean {
  return tag > 0 && !has(tag, FOLLOWS);
}

/** Whether one tag may follow another. */
export function mayFollow(from: number, to: number): boolean {
  return has(from, IS_FOLLOWED) ? has(to, FOLLOWS) && roleOf(from) === roleOf(to) : !has(to, FOLLOWS);
}

/** The name of a tag as BIO has it, such as `B-city`. */
export function tagName(tag: number, roles: readonly string[]): string {
  return tag === 0 ? "O" : `${begins(tag) ? "B" : "I"}-${roles[roleOf(tag)]}`;
}

/** A tag in words, such as `first of city`. */
export function describeTag(tag: number, roles: readonly string[]): string {
  return tag === 0 ? "outside" : `${PLACE_NAMES[(tag - 1) % PLACES]} of ${roles[roleOf(tag)]}`;
}

/** The name of each row that `tagParts` numbers. */
export function tagPartNames(roles: readonly string[]): string[] {
  const tags = Array.from({ length: countTags(roles.length) }, (_, tag) => describeTag(tag, roles));
  return [
    ...tags,
    ...PLACE_NAMES.map((place) => `${place} of any role`),
    ...roles.map((role) => `any of ${role}`),
  ];
}

/** The fillers that a sequence of tags marks. */
export function taggedSpans(tags: readonly number[]): (Span & { role: number })[] {
  const spans: (Span & { role: number })[] = [];
  tags.forEach((tag, at) => {
    if (begins(tag)) spans.push({ start: at, end: at + 1, role: roleOf(tag) });
    else if (tag > 0 && spans.length > 0) spans.at(-1)!.end = at + 1;
  });
  return spans;
}

function has(tag: number, flag: number): boolean {
  return tag > 0 && ((tag - 1) % PLACES & flag) !== 0;
}
