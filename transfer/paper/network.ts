// Section 3.1, the output layer: one category's network, from a task to the activations of its output's three
// parts, which are the HF-vector, the sub-structures' input specifiers and their categories.
import { append } from "../../grammar/collections.ts";
import type { InformationNetwork } from "../../nets/information_network.ts";
import type { PhrasalNetwork } from "../../nets/phrasal_network.ts";
import { headEvidence } from "./information_heads.ts";
import { isLexical, type Layers, numbered, type OutputUnit } from "./layers.ts";
import { type Category, slotName, type SourceTree, type Task } from "./tasks.ts";
import { rescaled, type Thresholds } from "./thresholds.ts";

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

/** A network's output. Each list starts with its most active unit. A feature or specifier is on above one half. */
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

/** The best head, and the runners-up that a trace shows. */
export const MOST_HEADS = 4;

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
      if (!isLexical(name)) this.#addUnit(JSON.parse(name), index);
    });
  }

  /** Activates the network. Specifiers of input slots that are empty are left out of its output. */
  run(tree: SourceTree, task: Task, slots: Map<string, number>, thresholds: Thresholds): Output {
    const input = this.layers.input(task, slots, (node) => this.layers.hfUnits(tree.nodes[node]));
    const output = this.phrasal.present(input);
    const read = <Meaning>(units: Unit<Meaning>[], threshold = 0.5) =>
      strongestFirst(
        units.map(({ meaning, index }) => ({ meaning, score: rescaled(output[index] || 0, threshold) })),
      );
    const isFilled = ({ meaning }: Unit<string | null>) => meaning === null || slots.has(meaning);
    const subs = [...this.#subs.values()].map(({ role, rank, specifiers, categories }) => ({
      role,
      rank,
      specifiers: read(specifiers.filter(isFilled), thresholds.specifier),
      categories: read(categories),
    }));
    return {
      heads: this.#heads(tree, task, output),
      features: [...this.#features].map(([name, values]) => [name, read(values, thresholds.feature)]),
      subs: subs.filter(({ specifiers, categories }) => specifiers.length > 0 && categories.length > 0),
    };
  }

  #addUnit(unit: OutputUnit, index: number): void {
    if (unit[0] === "feature") {
      const [, name, value] = unit;
      return append(this.#features, name, { meaning: value, index });
    }
    const [part, role, rank, meaning] = unit;
    const key = slotName({ role, rank });
    const slot = this.#subs.get(key) ?? { role, rank, specifiers: [], categories: [] };
    this.#subs.set(key, slot);
    if (part === "specifier") slot.specifiers.push({ meaning, index });
    else slot.categories.push({ meaning, index });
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
