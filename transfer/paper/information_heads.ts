// Section 5, first paragraph: "We also tried the information-theoretical networks to generate the head of a target
// structure". The paper does not say what they are shown.
import { textHash } from "../../nets/hashing.ts";
import { InformationNetwork } from "../../nets/information_network.ts";
import { NIL } from "./representation.ts";
import type { Sample } from "./samples.ts";
import { inputSlots, type SourceTree, type Task } from "./tasks.ts";

/** Counts the information-theoretic network's weights, in one pass over the samples. */
export function countHeads(samples: readonly Sample[]): InformationNetwork {
  const network = new InformationNetwork();
  for (const { tree, task, answer } of samples) network.learn(headEvidence(tree, task), answer.head);
  return network;
}

/**
 * The information-theoretic network's inputs: a unit for the input structure's head, and one for each pair of that
 * word and a neighbour. Alone, a neighbour such as a frequent verb would outvote the word itself. The units
 * are named by hashes, since together their names would spell out the training pairs.
 */
export function headEvidence(tree: SourceTree, task: Task): string[] {
  const word = tree.nodes[task.source]?.head ?? NIL;
  const slots = [...inputSlots(tree, task)].filter(([slot]) => slot.split("/").length <= 2);
  const neighbours = slots.map(([slot, node]) => `${slot} ${tree.nodes[node].head}`);
  const others = ["alone", `role ${task.role}`, `p-head ${task.parentHead}`, ...neighbours];
  return others.map((other) => textHash(`${word}\t${other}`));
}
