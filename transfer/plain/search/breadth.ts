// How much a search looks at.

/** The limits of a search. */
export interface Breadth {
  /** Each stretch of the sentence has so many options, none of which promises more than `spread` less than its best. */
  options: number;
  spread: number;
  /** Of each stack, so many paths are shown to the network, and so many go on. */
  judged: number;
  beam: number;
  /** A path that is this far behind the best of its stack is given up. */
  margin: number;
  /** How much better than its promise a phrase may be hoped to do in its context. */
  hope: number;
  /** So many of the best translations vote on which of them is given. */
  voters: number;
}

/** A model says which of these it starts with. Where that finds nothing that passes the checks, it looks widely. */
export const BREADTHS = {
  narrow: { options: 7, spread: 2.5, judged: 12, beam: 4, margin: 2.5, hope: 0, voters: 20 },
  medium: { options: 7, spread: 2.5, judged: 24, beam: 8, margin: 2.5, hope: 0, voters: 20 },
  wide: { options: 10, spread: Infinity, judged: 30, beam: 8, margin: 4, hope: 1, voters: 40 },
} satisfies Record<string, Breadth>;
