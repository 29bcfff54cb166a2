import type { Patterns } from "../../nets/builder/patterns.ts";
import type { LabelledSentence } from "../../roles/frame.ts";
import type { NamedPair } from "../../transfer/pairs/pairing.ts";
import type { ParsedSentence } from "../../languages/formats/parsed_sentence.ts";
import type { PlainPair } from "../../transfer/plain/corpus.ts";

/** What a page steps through, in place of the training examples that its model keeps, and what it carries. */
export interface InspectOptions {
  /** Sentences as people type them, for any model but a mapper without languages. The first 40 are shown. */
  sentences?: readonly string[];
  /** For a role network: sentences with their right roles, by which wrong answers are marked. Up to 40 are shown. */
  labelled?: readonly LabelledSentence[];
  /** For a mapper: source structures with their references. Up to 40 are shown. */
  pairs?: readonly NamedPair[];
  /** For a plain or combined translator: sentences with their references. Up to 40 are shown. */
  sentencePairs?: readonly PlainPair[];
  /** For a learned language: sentences with their right trees. Up to 40 are shown. */
  treebank?: readonly ParsedSentence[];
  /** For a network of one's own: patterns or sequences with their targets. Up to 40 are shown. */
  patterns?: Patterns;
  /** Whether the page carries the model, or asks for its file. If left out, it carries one of up to 6 MB, compressed. */
  embed?: boolean;
  /** Is told if the page cannot take typed sentences, or must ask for the model's file, and why. */
  onNotice?: (notice: string) => void;
}
