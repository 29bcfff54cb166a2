// A node's role and features, decided from the root down. They see the target heads around the node and all of
// its parent's labels, so that gender follows the noun, case its governor, and agreement the node above.
import { type Feature, feature, primary } from "../../nets/choice/feature.ts";
import type { FStructure } from "../../languages/fstructure.ts";
import { kinship, markersOf } from "./attachment.ts";
import { type CandidateCounts, type CandidateKey, type Candidates, offer, recall } from "./candidates.ts";
import {
  type Draft,
  FOR_GRAMMARS,
  FOR_TREEBANKS,
  named,
  nameIn,
  NONE,
  type Query,
  sharedInputs,
  standsFor,
  type TargetNode,
} from "./draft.ts";
import {
  childrenOf,
  coreInputs,
  featureInputs,
  featureText,
  MOST_NEIGHBOURS,
  type SourceNode,
} from "./source.ts";

/** The answers to where a node stands in the sentence, seen from its parent. */
export const [BEFORE, AFTER] = [named("before"), named("after")];
const SIDES_KEY: CandidateKey = ["sides", 2];

const rolesKeys = (
  { category, head }: FStructure,
  parent: FStructure | undefined,
  source: SourceNode,
): CandidateKey[] =>
  parent
    ? [[`roles of head\t${head}\t${source.node.role}`, 8], [
      `roles from\t${source.node.role}\t${category}`,
      8,
    ], [
      `roles under\t${category}\t${parent.category}`,
      4,
    ], ["roles", 1]]
    : [["roles of roots", 8]];
const featuresKey = ({ category }: FStructure): CandidateKey => [`features\t${category}`, 64, 0.0003];
const ALL_FEATURES_KEY: CandidateKey = ["features", 64];
const valuesKeys = ({ category, head }: FStructure, name: string): CandidateKey[] => [
  [`values of head\t${name}\t${head}`, 16],
  [`values\t${name}\t${category}`, 16],
];

/** The answer that gives a node's value of a feature. */
export function valueOf(node: FStructure | undefined, name: string): string {
  const value = node?.features.get(name);
  return value === undefined ? NONE : named(value);
}

/** The answer that says on which side of its parent a node stands, if that is known. */
export function sideOf({ position }: FStructure, parent: FStructure | undefined): string {
  if (position === undefined || parent?.position === undefined) return NONE;
  return position < parent.position ? BEFORE : AFTER;
}

/** Notes the labels that a target node had in training. */
export function countLabels(
  counts: CandidateCounts,
  node: FStructure,
  parent: FStructure | undefined,
  source: SourceNode,
): void {
  counts.add(named(node.role), ...rolesKeys(node, parent, source));
  if (sideOf(node, parent) !== NONE) counts.add(sideOf(node, parent), SIDES_KEY);
  for (const [name, value] of node.features) {
    counts.add(named(name), featuresKey(node), ALL_FEATURES_KEY);
    counts.add(named(value), ...valuesKeys(node, name));
  }
}

function targetInputs(draft: Draft, target: TargetNode): Feature[] {
  const { node, parent, source, turn } = target;
  const above = parent?.node;
  return [
    draft.identity,
    primary`head\t${node.head}`,
    feature`category\t${node.category}\t${turn > 0}`,
    feature`parent\t${above?.head ?? ""}`,
    feature`parent's role\t${above?.role ?? ""}`,
    feature`copied\t${node.head === source.node.head}\t${node.category}`,
    feature`categories\t${node.category}\t${above?.category ?? ""}`,
    feature`markers\t${markersOf(draft, source)}`,
    ...target.children.slice(0, MOST_NEIGHBOURS).map((child) => feature`child\t${child.node.head}`),
  ];
}

/** Asks for a node's role and, if word order is known, its side of its parent. */
export function roleQuery(draft: Draft, target: TargetNode): Query {
  const { node, parent, source, turn } = target;
  const place = standsFor(draft, target).at(-1) ?? source;
  const own = named(place.node.role);
  const kin = parent ? kinship(draft, target, parent) : "";
  const roles = offer(draft.candidates, ...rolesKeys(node, parent?.node, source));
  if (roles.size === 0 || (parent && place.parent)) roles.add(own);
  const taken = new Set(parent?.children.slice(0, MOST_NEIGHBOURS).map(({ node }) => named(node.role)));
  const groups = [[...roles].map((answer) => ({
    answer,
    outputs: [
      feature`role\t${answer}`,
      ...answer === own ? [] : [feature`changed to\t${answer}`],
      feature`role from\t${turn > 0 ? NONE : own}\t${answer}`,
      ...answer === own ? [feature`as in the source\t${turn > 0}`] : [],
      ...taken.has(answer) ? [feature`taken\t${answer}`] : [],
    ],
  }))];
  const sides = parent ? [...offer(draft.candidates, SIDES_KEY)] : [];
  if (sides.length > 0) groups.push(sides.map((answer) => ({ answer, outputs: [feature`side\t${answer}`] })));
  const inputs = () => [
    ...targetInputs(draft, target),
    ...sharedInputs(draft, source),
    feature`kin\t${kin}`,
    feature`kin and parent's source role\t${kin}\t${parent?.source.node.role ?? ""}`,
    feature`head and parent's category\t${node.head}\t${parent?.node.category ?? ""}`,
    primary`head and parent\t${node.head}\t${parent?.node.head ?? ""}`,
    ...draft.revision === FOR_GRAMMARS
      ? [
        primary`source role and parent\t${own}\t${parent?.node.head ?? ""}`,
        // An object with a preposition may go another way than one without.
        primary`source role and kinds of feature\t${own}\t${[...source.node.features.keys()].sort().join()}`,
      ]
      : [],
    feature`source side\t${Math.sign(source.rank - (parent?.source.rank ?? 0))}\t${own}`,
  ];
  return { inputs, topics: ["role", "side"], groups };
}

/** A target node's source node, with the features of those that it `standsFor`. */
function originOf(draft: Draft, target: TargetNode): FStructure {
  const { node } = target.source;
  const replaced = standsFor(draft, target);
  if (replaced.length === 0) return node;
  return {
    ...node,
    features: new Map([...replaced.flatMap((above) => [...above.node.features]), ...node.features]),
  };
}

/** The features that its category has shown, and those of its source that the target language has on others. */
function topicsOf(
  { candidates, revision }: Draft,
  node: FStructure,
  origin: FStructure,
  shown: Iterable<string>,
): string[] {
  if (revision !== FOR_GRAMMARS || node.category !== origin.category) return [...shown];
  const all = offer(candidates, ALL_FEATURES_KEY);
  return [...new Set([...shown, ...[...origin.features.keys()].filter((name) => all.has(named(name)))])];
}

/** The values of a feature that a node's head and category have shown, and `NONE`. */
function valuesFor(candidates: Candidates, node: FStructure, name: string): string[] {
  return [...offer(candidates, ...valuesKeys(node, name)).add(NONE)];
}

/** The `valuesFor` each feature that a node's category has shown. */
function shownValues(candidates: Candidates, node: FStructure): Map<string, string[]> {
  return recall(candidates, `values\t${node.head}\t${node.category}`, () => {
    const names = [...offer(candidates, featuresKey(node))].map(nameIn);
    return new Map(names.map((name) => [name, valuesFor(candidates, node, name)]));
  });
}

/** Two features may decide together, as tense and voice do, whatever the others are. */
function featurePairs({ features }: FStructure): Feature[] {
  const first = [...features].slice(0, MOST_NEIGHBOURS);
  return first.flatMap(([name, value], at) =>
    first.slice(0, at).map(([other, its]) => primary`source ${name} and ${other}\t${value}\t${its}`)
  );
}

/** What tells apart two words with one translation, or two uses of one verb. */
function finerInputs({ node, parent, source }: TargetNode, origin: FStructure): Feature[] {
  return [
    ...featurePairs(origin),
    primary`word and head\t${source.word}\t${node.head}`,
    feature`source features, role and parent\t${featureText(origin)}\t${node.role}\t${
      parent?.node.head ?? ""
    }`,
    ...featureInputs("origin's", origin === source.node ? undefined : origin),
  ];
}

/** Asks for each feature that nodes of this category may have. The topics are the features' names. */
export function featuresQuery(draft: Draft, target: TargetNode): Query {
  const { node, parent, source, turn } = target;
  const grandparent = parent?.parent?.node.head ?? "";
  const origin = originOf(draft, target);
  const shown = shownValues(draft.candidates, node);
  const topics = topicsOf(draft, node, origin, shown.keys());
  const groups = topics.map((name) => {
    const values = shown.get(name) ?? valuesFor(draft.candidates, node, name);
    const [own, above] = [valueOf(origin, name), valueOf(parent?.node, name)];
    return (values.includes(own) ? values : [...values, own]).map((answer) => {
      const outputs = [feature`value of ${name}\t${answer}`];
      if (answer === own) outputs.push(feature`source's ${name}\t${turn > 0}\t${own === NONE}`);
      else if (own !== NONE) outputs.push(feature`change of ${name}\t${own}\t${answer}`);
      // These are of one kind for all features, so a feature that is seldom changed learns from those that often are.
      if (draft.revision === FOR_GRAMMARS) {
        outputs.push(
          answer === own
            ? feature`kept\t${name}\t${own === NONE}`
            : feature`change\t${name}\t${own}\t${answer}`,
        );
      }
      if (answer === above && above !== NONE) outputs.push(feature`parent's ${name}\t`);
      return { answer, outputs };
    });
  });
  const inputs = () => [
    ...targetInputs(draft, target),
    ...draft.revision === FOR_TREEBANKS
      ? [...coreInputs(source), ...featureInputs("source", source.node)]
      : sharedInputs(draft, source),
    feature`role\t${node.role}`,
    primary`role and parent\t${node.role}\t${parent?.node.head ?? ""}`,
    feature`role, parent and grandparent\t${node.role}\t${parent?.node.head ?? ""}\t${grandparent}`,
    primary`source features\t${featureText(origin)}`,
    ...draft.revision === FOR_GRAMMARS ? finerInputs(target, origin) : [],
    feature`head and role\t${node.head}\t${node.role}`,
    ...featureInputs("parent's", parent?.node),
    ...childrenOf(source).flatMap((child) => featureInputs(`source ${child.node.role}'s`, child.node)),
  ];
  return { inputs, topics, groups };
}
