// What kind of move it is to go from one source word to another, given those that have been translated.

const LONGEST_JUMP = 6;
const MOST_SKIPPED = 5;
const JUMPS = 2 * LONGEST_JUMP + 1;
const SKIPS = 2 * (MOST_SKIPPED + 1);
const NEIGHBOURHOODS = 8;

/** How many kinds of move there are, of all three aspects together. */
export const MOVES = JUMPS + SKIPS + NEIGHBOURHOODS + 2 * (MOST_SKIPPED + 1);
/** Each move has so many aspects. */
export const ASPECTS = 4;

/**
 * Writes the aspects of the move from place `from` to each place into `kinds`: how far it jumps, how many open words it
 * passes, whether the place and its neighbours are open, and how many open words are left before the place.
 * `visited` has an entry for each word and for the end.
 */
export function describeMoves(from: number, visited: Uint8Array, kinds: Uint8Array): void {
  const end = visited.length - 1;
  let openBeforeFrom = 0;
  for (let place = 0; place < from; place++) openBeforeFrom += 1 - visited[place];
  for (let place = 0, open = 0, at = 0; place <= end; open += 1 - visited[place++]) {
    const passed = place < from ? openBeforeFrom - open - 1 + visited[place] : open - openBeforeFrom;
    const left = place > 0 ? visited[place - 1] : 1;
    const right = place < end ? visited[place + 1] : 1;
    kinds[at++] = Math.max(-LONGEST_JUMP, Math.min(LONGEST_JUMP, place - from)) + LONGEST_JUMP;
    kinds[at++] = JUMPS + 2 * Math.min(MOST_SKIPPED, passed) + +(place < from);
    kinds[at++] = JUMPS + SKIPS + 4 * visited[place] + 2 * left + right;
    kinds[at++] = JUMPS + SKIPS + NEIGHBOURHOODS + 2 * Math.min(MOST_SKIPPED, open) + +(place === end);
  }
}

/** Adds to each place's score how much the writer likes the move there. */
export function addMoves(scores: Float32Array, liking: Float32Array, kinds: Uint8Array): void {
  for (let place = 0, at = 0; place < scores.length; place++, at += ASPECTS) {
    scores[place] += liking[kinds[at]] + liking[kinds[at + 1]] + liking[kinds[at + 2]] +
      liking[kinds[at + 3]];
  }
}
