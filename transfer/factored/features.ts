// Which value a node has for each feature, such as case or tense, or whether it has none.
import { type Feature, feature, primary } from "../../nets/choice/feature.ts";
import type { Option } from "../../nets/choice/question.ts";
import type { FStructure } from "../../languages/fstructure.ts";
import { type CandidateCounts, type CandidateKey, type Candidates, offer, recall } from "./candidates.ts";
import {
  type Draft,
  named,
  nameIn,
  NONE,
  type Query,
  sharedInputs,
  standsFor,
  type TargetNode,
} from "./draft.ts";
import { headAbove, labelInputs } from "./labels.ts";
import { childrenOf, coreInputs, featureInputs, featureText, MOST_NEIGHBOURS } from "./source.ts";

/** A feature with a smaller share than this among those of a category is a slip of annotation. */
const SLIP = 0.0003;

const ALL_NAMES_KEY: CandidateKey = ["features", 64];

function namesKey({ category }: FStructure): CandidateKey {
  return [`features\t${category}`, 64, SLIP];
}

function valueKeys({ category, head }: FStructure, name: string): CandidateKey[] {
  return [[`values of head\t${name}\t${head}`, 16], [`values\t${name}\t${category}`, 16]];
}

/** The answer that gives a node's value of a feature. */
export function valueOf(node: FStructure | undefined, name: string): string {
  const value = node?.features.get(name);
  return value === undefined ? NONE : named(value);
}

/** Notes the features that a target node had in training. */
export function countFeatures(counts: CandidateCounts, node: FStructure): void {
  for (const [name, value] of node.features) {
    counts.add(named(name), namesKey(node), ALL_NAMES_KEY);
    counts.add(named(value), ...valueKeys(node, name));
  }
}

/** Asks for each feature that a node may have. The topics are the features' names. */
export function featuresQuery(draft: Draft, target: TargetNode): Query {
  const { candidates } = draft;
  const origin = originOf(draft, target);
  const usual = usualFeatures(candidates, target.node);
  const carried = carriedFeatures(draft, target.node, origin).filter((name) => !usual.has(name));
  const topics = [...usual.keys(), ...carried];
  const groups = topics.map((name) => {
    const values = usual.get(name) ?? knownValues(candidates, target.node, name);
    return valueOptions(draft, target, name, values, valueOf(origin, name));
  });
  return { inputs: () => valueInputs(draft, target, origin), topics, groups };
}

/** What a node translates: its source node, with the features of those that it `standsFor`. */
function originOf(draft: Draft, target: TargetNode): FStructure {
  const { node } = target.source;
  const replaced = standsFor(draft, target);
  if (replaced.length === 0) return node;
  const inherited = replaced.flatMap((above) => [...above.node.features]);
  return { ...node, features: new Map([...inherited, ...node.features]) };
}

/** The features that a node's category has had, each with its `knownValues`. */
function usualFeatures(candidates: Candidates, node: FStructure): Map<string, string[]> {
  return recall(candidates, `values\t${node.head}\t${node.category}`, () => {
    const names = [...offer(candidates, namesKey(node))].map(nameIn);
    return new Map(names.map((name) => [name, knownValues(candidates, node, name)]));
  });
}

/** The features that a node may take from an origin of its category: those that the target language has anywhere. */
function carriedFeatures({ candidates, method }: Draft, node: FStructure, origin: FStructure): string[] {
  if (!method.followsChangesOfHead || node.category !== origin.category) return [];
  const inTarget = offer(candidates, ALL_NAMES_KEY);
  return [...origin.features.keys()].filter((name) => inTarget.has(named(name)));
}

/** The values of a feature that a node's head and category have had, and `NONE`. */
function knownValues(candidates: Candidates, node: FStructure, name: string): string[] {
  return [...offer(candidates, ...valueKeys(node, name)).add(NONE)];
}

/** An option for each of a feature's `values`, and for the source's own. */
function valueOptions(
  { method }: Draft,
  { parent, turn }: TargetNode,
  name: string,
  values: readonly string[],
  sourceValue: string,
): Option[] {
  const isCompanion = turn > 0;
  const sourceLacksIt = sourceValue === NONE;
  const parentValue = valueOf(parent?.node, name);
  const answers = values.includes(sourceValue) ? values : [...values, sourceValue];
  return answers.map((answer) => {
    const outputs = [feature`value of ${name}\t${answer}`];
    // `kept` and `change` are one kind for all features, so one that seldom changes learns from those that often do.
    if (answer === sourceValue) {
      outputs.push(feature`source's ${name}\t${isCompanion}\t${sourceLacksIt}`);
      if (method.seesFineContexts) outputs.push(feature`kept\t${name}\t${sourceLacksIt}`);
    } else {
      if (!sourceLacksIt) outputs.push(feature`change of ${name}\t${sourceValue}\t${answer}`);
      if (method.seesFineContexts) outputs.push(feature`change\t${name}\t${sourceValue}\t${answer}`);
    }
    if (answer === parentValue && answer !== NONE) outputs.push(feature`parent's ${name}\t`);
    return { answer, outputs };
  });
}

function valueInputs(draft: Draft, target: TargetNode, origin: FStructure): Feature[] {
  const { node, parent, source } = target;
  const ofSource = draft.method.leavesOutWideContexts
    ? [...coreInputs(source), ...featureInputs("source", source.node)]
    : sharedInputs(draft, source);
  return [
    ...labelInputs(draft, target),
    ...ofSource,
    feature`role\t${node.role}`,
    primary`role and parent\t${node.role}\t${headAbove(target)}`,
    feature`role, parent and grandparent\t${node.role}\t${headAbove(target)}\t${headAbove(parent)}`,
    primary`source features\t${featureText(origin)}`,
    ...draft.method.seesFineContexts ? fineInputs(target, origin) : [],
    feature`head and role\t${node.head}\t${node.role}`,
    ...featureInputs("parent's", parent?.node),
    ...childrenOf(source).flatMap((child) => featureInputs(`source ${child.node.role}'s`, child.node)),
  ];
}

/** What tells apart two words with one translation, or two uses of one verb. */
function fineInputs(target: TargetNode, origin: FStructure): Feature[] {
  const { node, source } = target;
  return [
    ...featurePairs(origin),
    primary`word and head\t${source.word}\t${node.head}`,
    feature`source features, role and parent\t${featureText(origin)}\t${node.role}\t${headAbove(target)}`,
    ...origin === source.node ? [] : featureInputs("origin's", origin),
  ];
}

/** Two features may decide together, as tense and voice do, whatever the others are. */
function featurePairs({ features }: FStructure): Feature[] {
  const first = [...features].slice(0, MOST_NEIGHBOURS);
  return first.flatMap(([name, value], at) =>
    first.slice(0, at).map(([other, otherValue]) =>
      primary`source ${name} and ${other}\t${value}\t${otherValue}`
    )
  );
}
