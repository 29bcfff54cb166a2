// Sections 3 and 4: the symbolic controller. It gives a task to a network, interprets the output, recursively
// gives out the tasks for the sub-structures, and assembles the results.
import { formatBrackets } from "../../languages/formats/brackets.ts";
import { MAX_DEPTH, MAX_NODES } from "../../languages/formats/sentence.ts";
import { type FStructure, nodesOf } from "../../languages/fstructure.ts";
import type { Decision, Step, Trace } from "../mapper.ts";
import type { Activation, Output, OutputSlot } from "./network.ts";
import { CATEGORY_FEATURE, NIL } from "./representation.ts";
import {
  type Category,
  inputSlots,
  NO_NODE,
  SHELL,
  slotName,
  type SourceTree,
  sourceTree,
  type Task,
  TOP_TASK,
  viewOf,
  XCOMP,
} from "./tasks.ts";

/** The networks as the controller sees them. */
export type Networks = ReadonlyMap<
  Category,
  { run(tree: SourceTree, task: Task, slots: Map<string, number>): Output }
>;

/** Makes one step take a runner-up in place of its best answer. */
export interface Detour {
  /** The number of the step in the trace. */
  step: number;
  question: string;
  /** The answer's place among the runners-up, from 1. */
  place: number;
}

/** A sub-structure that a step has asked for. */
interface SubTask {
  role: string;
  task: Omit<Task, "parentHead">;
  decision: Decision;
}

/** A unit whose score is higher than this is on. */
const THRESHOLD = 0.5;
/** A feature or a role that is this certain to be absent is left out of the trace. */
const SURELY_ABSENT = 0.98;
const MOST_RUNNERS_UP = 3;
/** The head of a structure for which the networks give neither a word nor a sub-structure. */
const NO_WORD = "_";

/** Maps a structure, and says how. It ends whatever the networks answer. */
export function transfer(networks: Networks, source: FStructure, detour?: Detour): Trace {
  const controller = new Controller(networks, sourceTree(source), detour);
  const target = controller.build(TOP_TASK);
  nodesOf(target).forEach((node, index) => {
    for (const step of controller.builders.get(node) ?? []) step.target = index;
  });
  return { source, target, steps: controller.steps };
}

class Controller {
  readonly steps: Step[] = [];
  /** The steps behind each structure: its own, and those of the NIL-headed ones that collapsed into it. */
  readonly builders = new Map<FStructure, Step[]>();
  /** The push-down store: the tasks that are waiting for their sub-structures. */
  readonly #stack: string[] = [];
  /** How many more tasks may be given out. */
  #allowance: number;

  constructor(readonly networks: Networks, readonly tree: SourceTree, readonly detour?: Detour) {
    // Untrained networks would go on asking for sub-structures, and no translation is that much longer.
    this.#allowance = Math.min(MAX_NODES, 20 + 4 * tree.nodes.length);
  }

  /** Runs a task and all that it leads to. `role` is left out at the top, where a sub-structure gives it. */
  build(task: Task, role?: string): FStructure {
    const step = this.#startStep(task);
    const slots = inputSlots(this.tree, task);
    const output = this.networks.get(task.category)!.run(this.tree, task, slots);
    const key = JSON.stringify([task.category, task.source, task.context, task.role, task.parentHead]);
    const offered = this.#mayNest(key)
      ? output.subs.filter(({ categories }) => this.networks.has(categories[0].meaning))
      : [];

    // A NIL head needs a sub-structure to collapse into.
    const heads = output.heads.filter(({ meaning }) => meaning !== NIL || offered.length > 0);
    const head = this.#decide(step, "head", heads, showHead)?.meaning ?? NO_WORD;
    const subs = this.#chooseSubs(step, task, slots, offered, head).slice(0, this.#allowance);
    const features = this.#chooseFeatures(step, output.features);
    const category = features.get(CATEGORY_FEATURE) ?? "";
    features.delete(CATEGORY_FEATURE);

    this.#allowance -= subs.length;
    this.#stack.push(key);
    const children = subs.map((sub) => {
      // Footnote 5: the number of the step that builds it.
      sub.decision.choice += ` (${this.steps.length})`;
      return this.build({ ...sub.task, parentHead: head }, sub.role);
    });
    this.#stack.pop();

    const structure = { role: role ?? children[0]?.role ?? "root", head, category, features, children };
    step.assembled = head === NIL ? this.#collapse(structure) : structure;
    this.builders.set(step.assembled, [step, ...this.builders.get(step.assembled) ?? []]);
    return step.assembled;
  }

  /** A task that is already on the stack would lead to itself for ever, so it gets no sub-structures. */
  #mayNest(taskKey: string): boolean {
    return !this.#stack.includes(taskKey) && this.#stack.length < MAX_DEPTH - 1 && this.#allowance > 0;
  }

  #startStep({ category, source, context, role, parentHead }: Task): Step {
    const shown = (node: number, levels: number) =>
      node === NO_NODE ? "NIL" : formatBrackets(shell(this.tree.nodes[node], levels), { abbreviated: true });
    const surroundings: Step["inputs"] = category === "IP"
      ? []
      : [["context", shown(context, SHELL.context)], ["role", role], ["p-head", showHead(parentHead)]];
    const step: Step = {
      network: `${category} network`,
      source: source === NO_NODE ? undefined : source,
      inputs: [["source", shown(source, SHELL.source)], ...surroundings],
      decisions: [],
    };
    this.steps.push(step);
    return step;
  }

  #chooseFeatures(step: Step, features: Output["features"]): Map<string, string> {
    const chosen = new Map<string, string>();
    for (const [name, values] of features) {
      const question = name === CATEGORY_FEATURE ? "category" : `feature ${name}`;
      // A structure whose network knows categories has one, even if no unit is sure which.
      const answers = name === CATEGORY_FEATURE ? values : orAbsent(values);
      const value = this.#decide(step, question, answers, (value) => value)?.meaning;
      if (value !== undefined) chosen.set(name, value);
    }
    return chosen;
  }

  #chooseSubs(
    step: Step,
    task: Task,
    slots: Map<string, number>,
    offered: OutputSlot[],
    head: string,
  ): SubTask[] {
    const isOn = ({ specifiers }: OutputSlot) => specifiers[0].score > THRESHOLD;
    // A NIL head must be able to collapse. Failing an xcomp, its most active sub-structure is its only one.
    const alone = head === NIL && !offered.some((slot) => slot.role === XCOMP && isOn(slot));
    const candidates = alone
      ? [offered.reduce((best, slot) => slot.specifiers[0].score > best.specifiers[0].score ? slot : best)]
      : offered;
    return candidates.flatMap((slot): SubTask[] => {
      const category = slot.categories[0].meaning;
      const nodeIn = (inputSlot: string | null) => inputSlot === null ? NO_NODE : slots.get(inputSlot)!;
      const show = (inputSlot: string | null) =>
        `<${this.tree.nodes[nodeIn(inputSlot)]?.head ?? "nil"} ${category}>`;
      const needed = alone || (head === NIL && slot.role === XCOMP && isOn(slot));
      const answers = needed ? slot.specifiers : orAbsent(slot.specifiers);
      const inputSlot = this.#decide(step, `sub ${slotName(slot)}`, answers, show)?.meaning;
      if (inputSlot === undefined) return [];
      const subTask = { ...viewOf(this.tree, nodeIn(inputSlot), task), category, role: slotName(slot) };
      return [{ role: slot.role, task: subTask, decision: step.decisions.at(-1)! }];
    });
  }

  /** Takes the best answer, unless a detour is due here, and notes the decision. */
  #decide<Meaning>(
    step: Step,
    question: string,
    answers: Activation<Meaning | undefined>[],
    show: (meaning: Meaning) => string,
  ): Activation<Meaning | undefined> | undefined {
    const isDetour = this.detour?.question === question && this.steps[this.detour.step] === step;
    const chosen = answers[isDetour ? this.detour!.place : 0];
    if (!chosen || (chosen.meaning === undefined && chosen.score > SURELY_ABSENT)) return chosen;
    const shown = ({ meaning, score }: Activation<Meaning | undefined>) => ({
      choice: meaning === undefined ? "none" : show(meaning),
      score,
    });
    const runnersUp = answers.filter((answer) => answer !== chosen).slice(0, MOST_RUNNERS_UP).map(shown);
    step.decisions.push({ question, ...shown(chosen), runnersUp });
    return chosen;
  }

  /** Footnote 7: features and the other sub-structures move into the xcomp, or into the only sub-structure. */
  #collapse({ role, features, children }: FStructure): FStructure {
    const into = children.find((child) => child.role === XCOMP) ?? children[0];
    const collapsed = {
      ...into,
      role,
      features: new Map([...features, ...into.features]),
      children: [...children.filter((child) => child !== into), ...into.children],
    };
    this.builders.set(collapsed, this.builders.get(into)!);
    return collapsed;
  }
}

/** Adds the answer that no unit is on, which wins unless one passes the threshold. */
function orAbsent<Meaning>(units: Activation<Meaning>[]): Activation<Meaning | undefined>[] {
  const absent = { meaning: undefined, score: 1 - units[0].score };
  return [absent, ...units].sort((a, b) => b.score - a.score);
}

/** A structure cut off below the levels that a network sees. */
function shell(structure: FStructure, levels: number): FStructure {
  return {
    ...structure,
    children: levels === 0 ? [] : structure.children.map((child) => shell(child, levels - 1)),
  };
}

function showHead(head: string): string {
  return head === NIL ? "NIL" : head;
}
