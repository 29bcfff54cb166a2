// Section 5, first paragraph: each network's training samples, extracted from pairs of structures. The authors
// labelled every target sub-structure's source counterpart themselves; here the aligner does.
import { alignPairs } from "../alignment/align.ts";
import { commonAncestor } from "../alignment/flat_tree.ts";
import { type FStructure, nodesOf, type StructurePair } from "../../languages/fstructure.ts";
import { type Feature, NIL, terminalFeatures } from "./representation.ts";
import {
  type Answer,
  type Category,
  inputSlots,
  NO_NODE,
  phrasalCategory,
  ranker,
  slotName,
  type SourceTree,
  sourceTree,
  type Task,
  TOP_TASK,
  viewOf,
  XCOMP,
} from "./tasks.ts";

/** A task, and the answer that its network should give. */
export interface Sample {
  tree: SourceTree;
  task: Task;
  answer: Answer;
}

/** A target structure as the networks build it: before NIL heads collapse, and with its counterparts. */
interface Phrase {
  role: string;
  category: Category;
  head: string;
  features: Feature[];
  counterpart: number;
  subs: Phrase[];
}

/** The samples of each pair, in the order in which the controller would run their tasks. */
export function extractSamples(
  pairs: readonly StructurePair[],
  counterparts: readonly number[][] = alignPairs(pairs).map((alignment) => alignment.counterparts),
): Sample[][] {
  const isSentential = sententialFeatures(pairs);
  return pairs.map(({ source, target }, i) => {
    const tree = sourceTree(source);
    const sentence = label(target, [...counterparts[i]].reverse());
    if (sentence.counterpart === NO_NODE) sentence.counterpart = TOP_TASK.source;
    const features = sentence.features.filter(isSentential);
    sentence.features = sentence.features.filter((feature) => !isSentential(feature));
    const top = { ...nilAbove(splitAtXcomp(tree, sentence, []), TOP_TASK.source), features };
    return samplesOf(tree, TOP_TASK, top);
  });
}

/** The IP network generates the features that most sentences have and no part of one, like MOOD in section 4. */
function sententialFeatures(pairs: readonly StructurePair[]): (feature: Feature) => boolean {
  const sentences = new Map<string, number>();
  const ofParts = new Set<string>();
  for (const { target } of pairs) {
    for (const name of target.features.keys()) sentences.set(name, (sentences.get(name) ?? 0) + 1);
    for (const part of nodesOf(target).slice(1)) {
      for (const name of part.features.keys()) ofParts.add(name);
    }
  }
  return ([name]) => !ofParts.has(name) && (sentences.get(name) ?? 0) > pairs.length / 2;
}

/** Takes the nodes' counterparts from the end of `counterparts`. */
function label(structure: FStructure, counterparts: number[]): Phrase {
  const { role, head, children } = structure;
  const counterpart = counterparts.pop()!;
  const subs = children.map((child) => label(child, counterparts));
  // A repeated role then fills its output slots in the order of the input slots.
  subs.sort((a, b) => a.counterpart - b.counterpart);
  return {
    role,
    head,
    category: phrasalCategory(structure),
    features: terminalFeatures(structure),
    counterpart,
    subs,
  };
}

/** A NIL-headed structure that collapses into its only sub-structure (footnote 7, first case). */
function nilAbove(phrase: Phrase, counterpart: number): Phrase {
  return { ...phrase, head: NIL, features: [], counterpart, subs: [phrase] };
}

/**
 * Footnote 7, second case. Where a phrase translates the xcomp of a structure that nothing above it translates,
 * as ANMELDEN does under LIKE, that structure gives a NIL head and the sub-structures that come from it.
 */
function splitAtXcomp(tree: SourceTree, phrase: Phrase, translated: readonly number[]): Phrase {
  const { counterpart } = phrase;
  const subs = phrase.subs.map((sub) => splitAtXcomp(tree, sub, [...translated, counterpart]));
  const governor = tree.nodes[counterpart]?.role === XCOMP ? tree.parents[counterpart] : NO_NODE;
  if (governor === NO_NODE || translated.includes(governor)) return { ...phrase, subs };
  const isOuter = (sub: Phrase) =>
    sub.role !== XCOMP && sub.counterpart !== NO_NODE &&
    commonAncestor(tree, sub.counterpart, counterpart) === governor;
  if (!subs.some(isOuter)) return { ...phrase, subs };
  const inner = { ...phrase, role: XCOMP, subs: subs.filter((sub) => !isOuter(sub)) };
  return { ...nilAbove(phrase, governor), subs: [...subs.filter(isOuter), inner] };
}

function samplesOf(tree: SourceTree, task: Task, phrase: Phrase, samples: Sample[] = []): Sample[] {
  const answer: Answer = { head: phrase.head, features: phrase.features, subs: [] };
  samples.push({ tree, task, answer });
  // The input structure is also among its context's sub-structures. A specifier points at its first slot.
  const slotOf = new Map([...inputSlots(tree, task)].reverse().map(([slot, node]) => [node, slot]));
  const rankOf = ranker();
  for (const wanted of phrase.subs) {
    const sub = withinReach(tree, wanted, slotOf);
    const { role, category, counterpart } = sub;
    const inputSlot = slotOf.get(counterpart) ?? null;
    const specifier = { role, rank: rankOf(role), inputSlot, category };
    answer.subs.push(specifier);
    const view = viewOf(tree, counterpart, task);
    samplesOf(tree, { ...view, category, role: slotName(specifier), parentHead: phrase.head }, sub, samples);
  }
  return samples;
}

/**
 * A specifier can point only at an input slot. A counterpart further off is reached through a NIL-headed
 * structure whose slots hold it, and failing that is given up.
 */
function withinReach(tree: SourceTree, phrase: Phrase, visible: Map<number, string>): Phrase {
  const { counterpart } = phrase;
  if (counterpart === NO_NODE || visible.has(counterpart)) return phrase;
  const parent = tree.parents[counterpart];
  const neighbours = [
    parent,
    tree.parents[parent],
    ...tree.children[parent] ?? [],
    ...tree.children[counterpart],
  ];
  const nearest = neighbours.find((node) => visible.has(node));
  return nearest === undefined ? { ...phrase, counterpart: NO_NODE } : nilAbove(phrase, nearest);
}
