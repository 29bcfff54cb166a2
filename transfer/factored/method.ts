// How a factored mapper aligns its pairs and puts its questions. It is stored with the mapper, whose weights depend on it.
import * as v from "npm:valibot@1.6.0";

/** A method as it is stored. */
export const Method = v.object({
  /** `mended` goes over the aligner's links once more. */
  alignment: v.picklist(["strict", "mended"]),
  /** Whether a word may take over the place, role and features of one above it (`standsFor`). */
  followsChangesOfHead: v.boolean(),
  /** Whether the networks see conjunctions of features, and what kind of function word a word is. */
  seesFineContexts: v.boolean(),
  /** Whether a node's parent and features are chosen without the wider context of its source. */
  leavesOutWideContexts: v.boolean(),
  /** Whether a word is weighed against each possible parent, and remembers the one that it hung on. */
  weighsWordPairs: v.boolean(),
  /** Whether the ways in which each word is used are counted, to doubt a new one. */
  countsHabits: v.boolean(),
  /** Whether frequent situations are settled by counts (`routines.ts`). */
  learnsRoutines: v.boolean(),
  /** The share of ordinary input features that training hides. */
  inputDropout: v.pipe(v.number(), v.minValue(0), v.maxValue(1)),
});

/** How a mapper aligns and asks. */
export type Method = v.InferOutput<typeof Method>;

/** For the structures of grammars: few pairs, closely translated. */
export const FOR_GRAMMARS: Method = {
  alignment: "mended",
  followsChangesOfHead: true,
  seesFineContexts: true,
  leavesOutWideContexts: false,
  weighsWordPairs: false,
  countsHabits: true,
  learnsRoutines: false,
  inputDropout: 0.2,
};

/** For treebanks: many pairs, freely translated. More dropout would make the networks too sure. */
export const FOR_TREEBANKS: Method = {
  alignment: "strict",
  followsChangesOfHead: false,
  seesFineContexts: false,
  leavesOutWideContexts: true,
  weighsWordPairs: true,
  countsHabits: false,
  learnsRoutines: true,
  inputDropout: 0.1,
};
