// One category's network with the meaning of its units: from a task to the activations of the output's three parts.
import { InformationNetwork } from "../../nets/information_network.ts";
import type { PhrasalNetwork } from "../../nets/phrasal_network.ts";
import { type Layers, numbered, type OutputUnit } from "./layers.ts";
import { NIL } from "./representation.ts";
import type { Sample } from "./samples.ts";
import { type Category, inputSlots, slotName, type SourceTree, type Task } from "./tasks.ts";

/** What one unit stands for, and its activation. */
export interface Activation<Meaning> {
  meaning: Meaning;
  score: number;
}

/** One role's slot among the sub-structures' input specifiers, and its slot among their categories. */
export interface OutputSlot {
  role: string;
  rank: number;
  /** Input slots, or null for nil. */
  specifiers: Activation<string | null>[];
  categories: Activation<Category>[];
}

/** A network's output. Each list starts with its most active unit. */
export interface Output {
  heads: Activation<string>[];
  features: [name: string, values: Activation<string>[]][];
  subs: OutputSlot[];
}

/** What one unit stands for, and its number in the output layer. */
interface Unit<Meaning> {
  meaning: Meaning;
  index: number;
}

interface SlotUnits extends Pick<OutputSlot, "role" | "rank"> {
  specifiers: Unit<string | null>[];
  categories: Unit<Category>[];
}

const MOST_HEADS = 4;

/** A phrasal network, and the information-theoretic network that may give its heads. */
export class CategoryNetwork {
  readonly #headUnits: number[][];
  readonly #features = new Map<string, Unit<string>[]>();
  readonly #subs = new Map<string, SlotUnits>();

  constructor(
    readonly layers: Layers,
    readonly phrasal: PhrasalNetwork,
    readonly information?: InformationNetwork,
  ) {
    const { heads, outputs, lexicons } = layers;
    this.#headUnits = heads.items.map((head) => numbered(outputs, lexicons.target.vector(head)));
    outputs.items.forEach((name, index) => {
      if (!name.startsWith("[")) return;
      const unit: OutputUnit = JSON.parse(name);
      if (unit[0] === "feature") {
        if (!this.#features.has(unit[1])) this.#features.set(unit[1], []);
        return this.#features.get(unit[1])!.push({ meaning: unit[2], index });
      }
      const [, role, rank] = unit;
      const key = slotName({ role, rank });
      if (!this.#subs.has(key)) this.#subs.set(key, { role, rank, specifiers: [], categories: [] });
      if (unit[0] === "specifier") this.#subs.get(key)!.specifiers.push({ meaning: unit[3], index });
      else this.#subs.get(key)!.categories.push({ meaning: unit[3], index });
    });
  }

  /** Activates the network. Specifiers of input slots that are empty are left out of its output. */
  run(tree: SourceTree, task: Task, slots: Map<string, number>): Output {
    const input = this.layers.input(
      task,
      slots,
      (node) => this.layers.hfUnits(tree.nodes[node]),
    );
    const output = this.phrasal.present(input);
    const read = <Meaning>(units: Unit<Meaning>[]) =>
      strongestFirst(units.map(({ meaning, index }) => ({ meaning, score: output[index] || 0 })));
    const subs = [...this.#subs.values()].map(({ role, rank, specifiers, categories }) => ({
      role,
      rank,
      specifiers: read(specifiers.filter(({ meaning }) => meaning === null || slots.has(meaning))),
      categories: read(categories),
    }));
    return {
      heads: this.#heads(tree, task, output),
      features: [...this.#features].map(([name, values]) => [name, read(values)]),
      subs: subs.filter(({ specifiers, categories }) => specifiers.length > 0 && categories.length > 0),
    };
  }

  /** A word's score is the product of its row's and its column's activations. */
  #heads(tree: SourceTree, task: Task, output: Float32Array): Activation<string>[] {
    const probabilities = this.information?.classify(headEvidence(tree, task));
    const best: Activation<string>[] = [];
    this.layers.heads.items.forEach((meaning, i) => {
      const [row, column] = this.#headUnits[i];
      const score = (probabilities ? probabilities.get(meaning) : output[row] * output[column]) || 0;
      if (best.length === MOST_HEADS && score <= best.at(-1)!.score) return;
      best.push({ meaning, score });
      strongestFirst(best).splice(MOST_HEADS);
    });
    return best;
  }
}

function strongestFirst<Meaning>(activations: Activation<Meaning>[]): Activation<Meaning>[] {
  return activations.sort((a, b) => b.score - a.score);
}

/** Counts the information-theoretic network's weights, in one pass over the samples. */
export function countHeads(samples: readonly Sample[]): InformationNetwork {
  const network = new InformationNetwork();
  for (const { tree, task, answer } of samples) network.learn(headEvidence(tree, task), answer.head);
  return network;
}

/**
 * The information-theoretic network's inputs: a unit for the input structure's head, and one for each pair of that
 * word and a neighbour. Alone, a neighbour such as a frequent verb would outvote the word itself.
 */
function headEvidence(tree: SourceTree, task: Task): string[] {
  const word = tree.nodes[task.source]?.head ?? NIL;
  const slots = [...inputSlots(tree, task)].filter(([slot]) => slot.split("/").length <= 2);
  const neighbours = slots.map(([slot, node]) => `${slot} ${tree.nodes[node].head}`);
  return ["alone", `role ${task.role}`, `p-head ${task.parentHead}`, ...neighbours].map((other) =>
    `${word}\t${other}`
  );
}
