import type { LabelledSentence } from "../frame.ts";

/** The study's corpus, divided. */
export interface StudySplit {
  /** The sentences to train on. */
  training: LabelledSentence[];
  /** The sentences that test generalization. */
  heldOut: LabelledSentence[];
}
