// One category's network with the meaning of its units: from a task to the activations of the output's three parts.
import { InformationNetwork } from "../../nets/information_network.ts";
import type { PhrasalInput, PhrasalNetwork } from "../../nets/phrasal_network.ts";
import { type Layers, numbered, type OutputUnit } from "./layers.ts";
import { featureUnit, terminalFeatures } from "./representation.ts";
import type { Sample } from "./samples.ts";
import { type Category, inputSlots, slotName, SOURCE_SLOT, type SourceTree, type Task } from "./tasks.ts";

/** What one unit stands for, and its activation. */
export interface Activation<Meaning> {
  meaning: Meaning;
  score: number;
}

/** The units of the output layer for one role. */
export interface OutputSlot<
  Unit extends Activation<string | null>,
  CategoryUnit extends Activation<Category>,
> {
  role: string;
  rank: number;
  /** Input slots, or null for nil. */
  specifiers: Unit[];
  categories: CategoryUnit[];
}

/** A network's output. Each list starts with its most active unit. */
export interface Output {
  heads: Activation<string>[];
  features: [name: string, values: Activation<string>[]][];
  subs: OutputSlot<Activation<string | null>, Activation<Category>>[];
}

/** An output unit, whose `score` is its number in the layer. */
type Unit<Meaning> = Activation<Meaning>;

const X = (globalThis as any).X ?? {};
const MOST_HEADS = 4;

/** A phrasal network, and the information-theoretic network that may give its heads. */
export class CategoryNetwork {
  readonly #headUnits: number[][];
  readonly #features = new Map<string, Unit<string>[]>();
  readonly #subs = new Map<string, OutputSlot<Unit<string | null>, Unit<Category>>>();

  constructor(
    readonly layers: Layers,
    readonly phrasal: PhrasalNetwork,
    readonly information?: InformationNetwork,
  ) {
    const { heads, outputs, lexicons } = layers;
    this.#headUnits = heads.items.map((head) => numbered(outputs, lexicons.target.vector(head)));
    outputs.items.forEach((name, score) => {
      if (!name.startsWith("[")) return;
      const unit: OutputUnit = JSON.parse(name);
      if (unit[0] === "feature") {
        if (!this.#features.has(unit[1])) this.#features.set(unit[1], []);
        return this.#features.get(unit[1])!.push({ meaning: unit[2], score });
      }
      const [, role, rank] = unit;
      const key = slotName({ role, rank });
      if (!this.#subs.has(key)) this.#subs.set(key, { role, rank, specifiers: [], categories: [] });
      if (unit[0] === "specifier") this.#subs.get(key)!.specifiers.push({ meaning: unit[3], score });
      else this.#subs.get(key)!.categories.push({ meaning: unit[3], score });
    });
  }

  /** Activates the network. Specifiers of input slots that are empty are left out of its output. */
  run(tree: SourceTree, task: Task, slots: Map<string, number>): Output {
    const input: PhrasalInput = this.layers.input(
      task,
      slots,
      (node) => this.layers.hfUnits(tree.nodes[node]),
    );
    const output = this.phrasal.present(input);
    const read = <Meaning>(units: Unit<Meaning>[]) =>
      strongestFirst(units.map(({ meaning, score: unit }) => ({ meaning, score: output[unit] || 0 })));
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

/** The information-theoretic network's inputs: it has a unit for each word, not for each row and column. */
function headEvidence(tree: SourceTree, task: Task): string[] {
  const evidence = [`role ${task.role}`, `p-head ${task.parentHead}`];
  for (const [slot, node] of inputSlots(tree, task)) {
    const depth = slot.split("/").length;
    if (slot === SOURCE_SLOT && X.ef) evidence.push(...terminalFeatures(tree.nodes[node]).map(featureUnit));
    if (depth <= (slot.startsWith("source") ? X.es ?? 2 : X.ec ?? 1)) {
      evidence.push(`${slot} ${tree.nodes[node].head}`);
    }
  }
  return evidence;
}
