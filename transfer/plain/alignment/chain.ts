// The hidden Markov model of one direction (Vogel, Ney and Tillmann 1996): each word comes from a place in the other
// sentence, or from none, and the places of neighbouring words tend to be neighbours.

/** Longer jumps share their weight. */
const LONGEST_JUMP = 7;
/** How often a word comes from no place. */
export const UNLINKED = 0.2;

/**
 * How often it comes from any place alike. Without that, a verb that goes to the far end would rather stay unlinked.
 */
const ANYWHERE = 0.1;

/** The moves among more places than this are worked out each time, since they take much room. */
const MOST_PLACES_KEPT = 64;

/** Learns how far the place jumps from one word to the next. */
export class Chain {
  #weights = Float64Array.from(
    { length: 2 * LONGEST_JUMP + 1 },
    (_, at) => 0.1 + 0.5 ** Math.abs(at - LONGEST_JUMP - 1),
  );
  /** The expected jumps by their exact length, which is counted from the middle. */
  #counts = new Float64Array(1);
  /** The moves of these weights, by the number of places. */
  #moves: Float64Array[] = [];
  #memory = new Float64Array(0);

  /** Takes the jumps that were expected since the last call as the new weights. */
  update(): void {
    const middle = this.#counts.length >> 1;
    this.#weights = this.#weights.map(() => 1);
    this.#counts.forEach((count, at) => this.#weights[jumpOf(middle + 1, at)] += count);
    this.#counts.fill(0);
    this.#moves = [];
  }

  /**
   * Forward-backward. `odds` has a row for each word and a column for each place: the word's likelihood there, over
   * that at no place. They are replaced by the probability of each link.
   */
  infer(odds: Float64Array, words: number, places: number): void {
    // State 0 is before the first place. A word from no place leaves the state as it is.
    const states = places + 1;
    // The memory has a row of states for each word and one before, and then the three vectors below.
    const backward = (words + 1) * states, ahead = backward + states, scales = ahead + places;
    if (this.#memory.length < scales + words) this.#memory = new Float64Array(2 * (scales + words));
    const memory = this.#memory.fill(0, 0, backward);
    const moves = places > MOST_PLACES_KEPT
      ? this.#movesAmong(places)
      : this.#moves[places] ??= this.#movesAmong(places);
    memory[0] = 1;
    for (let word = 0; word < words; word++) {
      const before = word * states, after = before + states;
      for (let state = 0; state < states; state++) {
        const mass = memory[before + state];
        if (mass < 1e-7) continue;
        for (let to = after + 1, move = state * places; to <= after + places; to++) {
          memory[to] += mass * moves[move++];
        }
      }
      let sum = 0;
      for (let state = 0; state < states; state++) {
        const linked = state > 0 ? memory[after + state] * odds[word * places + state - 1] : 0;
        sum += memory[after + state] = linked + UNLINKED * memory[before + state];
      }
      const scale = memory[scales + word] = 1 / sum;
      for (let state = 0; state < states; state++) memory[after + state] *= scale;
    }

    const counts = this.#countsFor(places);
    memory.fill(1, backward, ahead);
    for (let word = words - 1; word >= 0; word--) {
      const row = word * places, scale = memory[scales + word];
      for (let place = 0; place < places; place++) {
        memory[ahead + place] = odds[row + place] * memory[backward + place + 1] * scale;
        odds[row + place] = 0;
      }
      for (let state = 0; state < states; state++) {
        const mass = memory[word * states + state];
        let sum = UNLINKED * memory[backward + state] * scale;
        if (mass >= 1e-7) {
          const move = state * places, jump = (counts.length >> 1) + 1 - state;
          for (let place = 0; place < places; place++) {
            const onward = moves[move + place] * memory[ahead + place];
            sum += onward;
            odds[row + place] += mass * onward;
            counts[jump + place] += mass * onward;
          }
        }
        memory[backward + state] = sum;
      }
    }
  }

  /** The counts, with room for the jumps among so many places. */
  #countsFor(places: number): Float64Array {
    const old = this.#counts;
    if (old.length <= 2 * places) {
      (this.#counts = new Float64Array(2 * places + 1)).set(old, places - (old.length >> 1));
    }
    return this.#counts;
  }

  /** The probability of going from each state to each place. */
  #movesAmong(places: number): Float64Array {
    const moves = new Float64Array((places + 1) * places);
    for (let state = 0; state <= places; state++) {
      let sum = 0;
      for (let place = 0; place < places; place++) {
        const jump = jumpOf(state, place);
        const sharing = jump === 0
          ? state - LONGEST_JUMP
          : jump === 2 * LONGEST_JUMP
          ? places - state - LONGEST_JUMP + 1
          : 1;
        sum += moves[state * places + place] = this.#weights[jump] / sharing;
      }
      for (let place = 0; place < places; place++) {
        const at = state * places + place;
        moves[at] = (1 - UNLINKED) * ((1 - ANYWHERE) * moves[at] / sum + ANYWHERE / places);
      }
    }
    return moves;
  }
}

function jumpOf(state: number, place: number): number {
  return Math.max(-LONGEST_JUMP, Math.min(LONGEST_JUMP, place + 1 - state)) + LONGEST_JUMP;
}
