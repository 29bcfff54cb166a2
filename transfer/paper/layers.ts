// Section 3.1, Phrasal Networks: what each unit of a network's input and output layers stands for.
import type { PhrasalInput } from "../../nets/phrasal_network.ts";
import { Vocabulary } from "../../nets/vocabulary.ts";
import type { FStructure } from "../../languages/fstructure.ts";
import { featureUnit, hfVector, terminalFeatures, type WordCode } from "./representation.ts";
import type { Sample } from "./samples.ts";
import { type Answer, type Category, inputSlots, SOURCE_SLOT, type Specifier, type Task } from "./tasks.ts";

/** The words of the two languages. */
export interface WordCodes {
  source: WordCode;
  target: WordCode;
}

/** The names of a network's slots and units, in their order. */
export interface LayerNames {
  /** The slots of the input and feature layers. */
  slots: string[];
  /** The units of each input slot: an HF-vector. */
  slotUnits: string[];
  /** The grammatical relation and the lexical vector of the p-head. */
  directUnits: string[];
  /** The HF-vector, the sub-structures' input specifiers and their categories. */
  outputs: string[];
  /** The target words that head this category, among which the output's lexical vector is looked up. */
  heads: string[];
}

/** An output unit other than a lexical one. Its name is this, as JSON. */
export type OutputUnit =
  | [part: "feature", name: string, value: string]
  | [part: "specifier", role: string, rank: number, inputSlot: string | null]
  | [part: "category", role: string, rank: number, category: Category];

/** Treebanks have thousands of paths of two roles. A network has slots for the commonest. */
export const MOST_SLOTS = 200;

/** The input and output layers of one network. */
export class Layers {
  readonly slots: Vocabulary;
  readonly slotUnits: Vocabulary;
  readonly directUnits: Vocabulary;
  readonly outputs: Vocabulary;
  readonly heads: Vocabulary;

  /** Without `lexicalOutput` the output has no lexical vector, since another network gives the head. */
  constructor(readonly lexicons: WordCodes, readonly lexicalOutput: boolean, names?: LayerNames) {
    this.slots = new Vocabulary(names?.slots);
    this.slotUnits = new Vocabulary(names?.slotUnits);
    this.directUnits = new Vocabulary(names?.directUnits);
    this.outputs = new Vocabulary(names?.outputs);
    this.heads = new Vocabulary(names?.heads);
  }

  /** A copy, for storing. */
  get names(): LayerNames {
    const { slots, slotUnits, directUnits, outputs, heads } = this;
    return {
      slots: [...slots.items],
      slotUnits: [...slotUnits.items],
      directUnits: [...directUnits.items],
      outputs: [...outputs.items],
      heads: [...heads.items],
    };
  }

  /** The pre-analysis: adds the slots and units that the samples need, after those that there are. */
  analyse(samples: readonly Sample[]): void {
    const { source, target } = this.lexicons;
    for (const unit of source.units) this.slotUnits.add(unit);
    for (const unit of target.units) this.directUnits.add(unit);
    for (const unit of this.lexicalOutput ? target.units : []) this.outputs.add(unit);
    // The slots come before the outputs, whose specifiers point at them.
    this.#addSlots(samples);
    for (const { task, answer } of samples) {
      this.directUnits.add(roleUnit(task));
      this.heads.add(answer.head);
      for (const unit of this.#outputUnits(answer)) this.outputs.add(unit);
    }
  }

  /** The input for a task, given the nodes' HF-vectors as `hfUnits` gives them. What has no unit is not seen. */
  input(task: Task, slots: Map<string, number>, unitsOf: (node: number) => number[]): PhrasalInput {
    const filled = [...slots].map(([name, node]) => ({
      slot: this.slots.indexOf(name),
      units: unitsOf(node),
    }));
    return {
      slots: filled.filter(({ slot }) => slot >= 0),
      direct: numbered(this.directUnits, [roleUnit(task), ...this.lexicons.target.vector(task.parentHead)]),
    };
  }

  /** The units of an input slot that a structure turns on. */
  hfUnits(structure: FStructure): number[] {
    return numbered(this.slotUnits, hfVector(this.lexicons.source, structure));
  }

  /** The output units that should be on for an answer. */
  target(answer: Answer): number[] {
    return numbered(this.outputs, this.#outputUnits(answer));
  }

  /** Adds the commonest input slots, and a unit for each terminal feature that is shown in any. */
  #addSlots(samples: readonly Sample[]): void {
    const uses = new Map<string, number>();
    const shown = new Set<FStructure>();
    for (const { tree, task } of samples) {
      for (const [slot, node] of inputSlots(tree, task)) {
        uses.set(slot, (uses.get(slot) ?? 0) + 1);
        shown.add(tree.nodes[node]);
      }
    }
    for (const node of shown) {
      for (const feature of terminalFeatures(node)) this.slotUnits.add(featureUnit(feature));
    }
    // Footnote 3: the input structure always occupies the first slot.
    this.slots.add(SOURCE_SLOT);
    for (const [slot] of [...uses].sort((a, b) => b[1] - a[1])) {
      if (this.slots.size < MOST_SLOTS) this.slots.add(slot);
    }
  }

  #outputUnits({ head, features, subs }: Answer): string[] {
    const subUnits = ({ role, rank, inputSlot, category }: Specifier): OutputUnit[] => [
      ["specifier", role, rank, inputSlot !== null && this.slots.indexOf(inputSlot) >= 0 ? inputSlot : null],
      ["category", role, rank, category],
    ];
    return [
      ...this.lexicalOutput ? this.lexicons.target.vector(head) : [],
      ...features.map(featureUnit),
      ...subs.flatMap(subUnits).map((unit) => JSON.stringify(unit)),
    ];
  }
}

/** Whether a unit of an input slot or of the output belongs to the lexical vector. The others are named in JSON. */
export function isLexical(unit: string): boolean {
  return !unit.startsWith("[");
}

function roleUnit({ role }: Task): string {
  return `role ${role}`;
}

/** The numbers of those units that a layer has. */
export function numbered(layer: Vocabulary, units: readonly string[]): number[] {
  return units.map((unit) => layer.indexOf(unit)).filter((unit) => unit >= 0);
}
