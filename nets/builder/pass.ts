// One pass of a batch through a user's network.
import type { Tape, Tensor } from "../tape.ts";

/** What every layer is told of the batch. Its rows are the steps of its sequences, one sequence after another. */
export interface Pass {
  tape: Tape;
  /** The steps in each sequence. A lone pattern is a sequence of one. */
  lengths: readonly number[];
  /** Whether errors go back through time whatever the design says, as they must to match finite differences. */
  exact?: boolean;
}

/** A layer at work: from its input to its activations. */
export type Forward = (pass: Pass, input: Tensor) => Tensor;
