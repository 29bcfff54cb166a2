// Settles what the network tagged and what the user's lists found, as fillers with their exact places in the text.
import { type Binding, type Frame, inSentenceOrder, type Offsets, type TypedText } from "../frame.ts";
import { offsetsOf, placeOf } from "../typed_text.ts";
import type { Match } from "./lists.ts";

/** What is asked of the model. */
export interface Knowledge {
  /** The names of its roles. */
  roles: readonly string[];
  /** Whether a filler's words had its role in training. */
  isExample(binding: Binding): boolean;
  /** The filler that a match stands for in a role. */
  fillerOf(role: string, match: Match): string;
}

/**
 * A frame with the entities that lists give by themselves. A match takes the place of the fillers that it overlaps,
 * unless one holds all of it and is longer, or is what the examples say of those words. A longer match comes first.
 */
export function withMatches(
  frame: Frame,
  matches: readonly Match[],
  typed: TypedText,
  model: Knowledge,
): Frame {
  const lengthOf = ([from, to]: Offsets) => to - from;
  const overlap = (a: Offsets, b: Offsets) => a[0] < b[1] && b[0] < a[1];
  const isOwn = ({ list }: Match, { role }: Binding) => list.roles.some((own) => model.roles[own] === role);
  const tagged = (match: Match) =>
    frame.filter((binding) => binding.span && overlap(offsetsOf(binding, typed), match.offsets));
  const isAgreed = (match: Match) => tagged(match).some((binding) => isOwn(match, binding));
  const [taken, replaced] = [[] as Binding[], new Set<Binding>()];
  const ordered = matches.filter((match) => match.list.entity || match.spelling && isAgreed(match))
    .sort((a, b) => lengthOf(b.offsets) - lengthOf(a.offsets) || +isAgreed(b) - +isAgreed(a));
  for (const match of ordered) {
    const rivals = tagged(match);
    const stands = (binding: Binding) => {
      const { start, end } = binding.span!;
      if (binding.frame) return true;
      if (start > match.start || end < match.end) return false;
      return end - start > match.end - match.start || !isOwn(match, binding) && model.isExample(binding);
    };
    if (rivals.some(stands) || taken.some((other) => overlap(offsetsOf(other, typed), match.offsets))) {
      continue;
    }
    const own = rivals.find((binding) => isOwn(match, binding));
    const { roles, precision, entity } = match.list;
    const role = own?.role ?? entity;
    const confidence = own?.confidence ?? (roles.length > 0 ? precision : 1);
    taken.push({ role, filler: model.fillerOf(role, match), confidence, ...placeOf(match.offsets, typed) });
    for (const rival of rivals) replaced.add(rival);
  }
  return taken.length === 0
    ? frame
    : inSentenceOrder([...frame.filter((one) => !replaced.has(one)), ...taken]);
}
