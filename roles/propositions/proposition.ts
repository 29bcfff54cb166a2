// A sentence as a frame for each predicate. Frames name their fillers by head word, so any number may share one.
import type { ParsedSentence, ParsedWord } from "../../languages/formats/parsed_sentence.ts";
import { ACTION, type Binding, type Frame, type Span } from "../frame.ts";

const PAUSE = /^[\p{Term}\p{Pd}…]+$/u;
const PAIRED = /^["\p{Ps}\p{Pe}\p{Pi}\p{Pf}]$/u;

/** A word that plays a role for a predicate. */
export interface Argument {
  /** Its place in the sentence, from 0. */
  at: number;
  role: string;
  confidence?: number;
}

/** A predicate with its arguments. */
export interface Proposition {
  /** The predicate's place in the sentence, from 0. */
  at: number;
  /** Such as `send.01`. */
  sense: string;
  confidence?: number;
  /** In the order of the sentence. */
  args: Argument[];
}

/** A tree to learn from. One without `propositions` was never labelled, and teaches syntax alone. */
export interface AnnotatedTree extends ParsedSentence {
  propositions?: Proposition[];
}

/** The trees that have propositions, of a treebank that is made of `AnnotatedTree`s. */
export function labelledTrees(treebank: readonly AnnotatedTree[]): Required<AnnotatedTree>[] {
  return treebank.filter((tree): tree is Required<AnnotatedTree> => tree.propositions !== undefined);
}

/** For each word, the places of those that depend on it. */
export function dependentsOf(words: readonly ParsedWord[]): number[][] {
  const dependents = words.map((): number[] => []);
  words.forEach(({ head }, at) => dependents[head - 1]?.push(at));
  return dependents;
}

/** An Action for each predicate, whose own frame has the phrases that its arguments head. */
export function frameOf(words: readonly ParsedWord[], propositions: readonly Proposition[]): Frame {
  const dependents = dependentsOf(words);
  const sureness = (confidence?: number) => confidence !== undefined && { confidence };
  return propositions.map(({ at, sense, confidence, args }): Binding => {
    const taken = new Set(args.map(({ at }) => at));
    for (let above = at; above >= 0; above = words[above].head - 1) taken.add(above);
    const frame = args.map(({ at: head, role, confidence }): Binding => {
      const span = head === at ? { start: at, end: at + 1 } : phraseOf(head, words, dependents, taken);
      const filler = words.slice(span.start, span.end).map(({ form }) => form).join(" ");
      return { role, filler, span, head, ...sureness(confidence) };
    });
    const span = { start: at, end: at + 1 };
    return {
      role: ACTION,
      filler: sense,
      span,
      head: at,
      ...sureness(confidence),
      ...args.length > 0 && { frame },
    };
  });
}

/** Undoes `frameOf`. */
export function propositionsOf(frame: Frame): Proposition[] {
  return frame.map(({ head, filler, frame = [] }) => ({
    at: head!,
    sense: filler,
    args: frame.map(({ head, role }) => ({ at: head!, role })),
  }));
}

/**
 * The unbroken run of words below `head`, without the branches that are `taken`: those of the other arguments, and that
 * which holds the predicate. So "the frog that froze" gives "the frog" to "froze". Marks at its ends are left out.
 */
function phraseOf(
  head: number,
  words: readonly ParsedWord[],
  dependents: readonly number[][],
  taken: ReadonlySet<number>,
): Span {
  const below = new Set([head]);
  for (const word of below) for (const next of dependents[word]) if (!taken.has(next)) below.add(next);
  let [start, end] = [head, head + 1];
  while (below.has(start - 1)) start--;
  while (below.has(end)) end++;
  while (start < head && PAUSE.test(words[start].form)) start++;
  while (end - 1 > head && PAUSE.test(words[end - 1].form)) end--;
  // A bracket or quotation mark is loose if it has no partner, or if the two enclose the whole.
  const marks = words.slice(start, end).flatMap(({ form }, at) => PAIRED.test(form) ? start + at : []);
  const isLoose = (at: number) =>
    at !== head &&
    (PAUSE.test(words[at].form) || marks.includes(at) && (marks.length % 2 === 1 || marks.length === 2 &&
            marks[0] === start && marks[1] === end - 1));
  let [first, last] = [start, end - 1];
  while (isLoose(first)) first++;
  while (isLoose(last)) last--;
  return { start: first, end: last + 1 };
}
