// Which target heads a source node gives: a translation or none, then any companions, each with a category.
// Companions are words that the source has no node for, such as a reflexive pronoun or a governed preposition.
import { type Feature, feature, indirect, primary } from "../../nets/choice/feature.ts";
import type { Option } from "../../nets/choice/question.ts";
import type { FStructure } from "../../languages/fstructure.ts";
import {
  type CandidateCounts,
  type CandidateKey,
  type Candidates,
  casesOf,
  isFamiliar,
  offer,
} from "./candidates.ts";
import { carriedOver, spellingOf } from "./carrying.ts";
import { type Draft, named, nameIn, NONE, type Query, sharedInputs, type TargetNode } from "./draft.ts";
import { hasOneWord, isClosed } from "./experience.ts";
import {
  childrenOf,
  contextInputs,
  featureInputs,
  featureText,
  siblingsOf,
  type SourceNode,
} from "./source.ts";

/** A head with a smaller share of a word's cases than this is most likely a slip of the aligner. */
const SLIP = 0.003;
/** A head with fewer cases than this may have a category that it has not shown yet. */
const FEW_CASES = 5;

const translationsKey = (word: string): CandidateKey => [`translations\t${word}`, 16, SLIP];

/** How the key of a category's companions starts, and how many of them are offered. */
export const COMPANIONS_OF_CATEGORY = { start: "companions of category\t", most: 3 };

const companionKeys = ({ word }: SourceNode, { head, category }: FStructure): CandidateKey[] => [
  [`companions of word and head\t${word}\t${head}`, 8, SLIP],
  [COMPANIONS_OF_CATEGORY.start + category, COMPANIONS_OF_CATEGORY.most],
];

const headCategoriesKey = (head: string): CandidateKey => [`categories of head\t${head}`, 4];
const sourceCategoriesKey = ({ node }: SourceNode): CandidateKey => [`categories from\t${node.category}`, 4];

/** Notes the target nodes that a source node gave in training. */
export function countHeads(counts: CandidateCounts, source: SourceNode, given: readonly FStructure[]): void {
  counts.add(given.length > 0 ? named(given[0].head) : NONE, translationsKey(source.word));
  if (given.length > 0) counts.add(NONE, companionKeys(source, given[0])[0]);
  for (const { head } of given.slice(1)) counts.add(named(head), ...companionKeys(source, given[0]));
  for (const { head, category } of given) {
    counts.add(named(category), headCategoriesKey(head), sourceCategoriesKey(source));
  }
}

/** Whether training showed this head in a source structure. */
export function isKnown(candidates: Candidates, head: string): boolean {
  return candidates.has(translationsKey(head.toLowerCase())[0]);
}

/** How many translations training showed for a word, counting none as one. */
export function translationCount(candidates: Candidates, { word }: SourceNode): number {
  return candidates.get(translationsKey(word)[0])?.answers.length ?? 0;
}

/** The translations that training showed for a word. */
export function translationsOf(candidates: Candidates, { word }: SourceNode): string[] {
  const answers = candidates.get(translationsKey(word)[0])?.answers ?? [];
  return answers.filter((answer) => answer !== NONE).map(nameIn);
}

/** The input features for a source node's translation and companions. */
export function headInputs(draft: Draft, source: SourceNode): Feature[] {
  const { identity, yields } = draft;
  const { parent } = source;
  const children = childrenOf(source);
  const above = parent ? yields[parent.index] : [];
  const earlier = siblingsOf(source).flatMap((sibling) => yields[sibling.index] ?? []);
  return [
    identity,
    feature`spelling\t${spellingOf(source)}`,
    feature`ending\t${source.word.slice(-2)}`,
    primary`parent's translation and role\t${above[0]?.node.head ?? ""}\t${source.node.role}`,
    ...children.map((child) => primary`source child and role\t${child.word}\t${child.node.role}`),
    ...draft.method.seesFineContexts ? finerInputs(draft, source, above) : [],
    ...sharedInputs(draft, source),
    ...contextInputs(source),
    feature`parent's translation\t${above[0]?.node.head ?? ""}`,
    ...above.slice(1).map(({ node }) => feature`parent's companion\t${node.head}`),
    ...earlier.map(({ node }) => feature`sibling's translation\t${node.head}`),
    ...featureInputs("source parent's", parent?.node),
    ...children.flatMap((child) => featureInputs("source child's", child.node)),
    ...children.flatMap(childrenOf).map(({ word }) => feature`source grandchild\t${word}`),
    ...siblingsOf(parent).map(({ word }) => feature`source uncle\t${word}`),
  ];
}

/**
 * A node's own features as a whole; which kinds of word stand above and below it, going by their features; and for a
 * function word, the particles beside it, since "must" is another word with "not".
 */
function finerInputs({ candidates }: Draft, source: SourceNode, above: readonly TargetNode[]): Feature[] {
  const { word, node, parent } = source;
  const particles = () =>
    siblingsOf(source).filter(({ node }) => hasOneWord(candidates, node.role)).map(({ word }) => word);
  const kindOf = (other?: SourceNode) =>
    `${other?.node.category ?? ""}\t${[...other?.node.features.keys() ?? []].sort()}`;
  return [
    primary`word and features\t${word}\t${featureText(node)}`,
    ...[...node.features].map(([name, value]) => primary`word and its ${name}\t${word}\t${value}`),
    feature`features and parent's translation\t${featureText(node)}\t${above[0]?.node.head ?? ""}`,
    ...isClosed(candidates, "source", node.role)
      ? [primary`word and particles\t${word}\t${particles().join()}`]
      : [],
    feature`kind of parent\t${kindOf(parent)}`,
    ...childrenOf(source).map((child) => feature`kind of child\t${child.node.role}\t${kindOf(child)}`),
  ];
}

/** Asks for a translation. A word never seen is always carried over, as is one that is `needed`. */
export function headQuery(draft: Draft, source: SourceNode, inputs: () => Feature[], needed: boolean): Query {
  const { word } = source;
  const answers = offer(draft.candidates, translationsKey(word));
  const open = needed || !isFamiliar(draft.candidates, translationsKey(word));
  if (needed) answers.delete(NONE);
  else if (open && answers.size > 0) answers.add(NONE);
  const options = new Map(
    [...answers].map((
      answer,
    ) => [answer, [feature`head\t${answer}`, feature`translation\t${word}\t${answer}`]]),
  );
  if (open) {
    const [head, output] = carriedOver(draft, source, isKnown(draft.candidates, word));
    const answer = named(head);
    options.set(answer, [...options.get(answer) ?? [], output]);
  }
  return {
    inputs,
    topics: ["head"],
    groups: [[...options].map(([answer, outputs]) => ({ answer, outputs }))],
  };
}

/** Asks for one more companion of the nodes `given` so far. */
export function companionQuery(draft: Draft, given: readonly TargetNode[], inputs: () => Feature[]): Query {
  const [{ source, node }] = given;
  const last = given.length > 1 ? given.at(-1)!.node.head : "";
  const answers = [...offer(draft.candidates, ...companionKeys(source, node)).add(NONE)];
  const options = answers.map((answer): Option => ({
    answer,
    outputs: [
      feature`companion\t${last}\t${answer}`,
      indirect`companion of head\t${node.head}\t${last}\t${answer}`,
      ...given.some(({ node }) => named(node.head) === answer) ? [indirect`repeated\t`] : [],
      ...answer === NONE ? [indirect`enough\t${given.length}`] : [],
    ],
  }));
  return {
    inputs: () => [...inputs(), primary`head\t${node.head}`, feature`category\t${node.category}`],
    topics: ["companion"],
    groups: [options],
  };
}

/** Asks for the category of a node that has its head. */
export function categoryQuery(
  { candidates, identity }: Draft,
  { source, turn, node }: TargetNode,
): Query {
  const own = named(source.node.category);
  const key = headCategoriesKey(node.head);
  // Rare heads are asked as unknown ones are, or the network would never learn what to do with those.
  const answers = casesOf(candidates, key) < FEW_CASES
    ? offer(candidates, key, sourceCategoriesKey(source)).add(own)
    : offer(candidates, key);
  const options = [...answers].map((answer) => ({
    answer,
    outputs: [
      feature`category\t${answer}`,
      ...answer === own ? [feature`as in the source\t${turn > 0}`] : [],
    ],
  }));
  const inputs = () => [
    identity,
    primary`head\t${node.head}`,
    feature`head and source category\t${node.head}\t${own}`,
    feature`source category\t${own}\t${turn > 0}`,
    feature`source role\t${source.node.role}\t${turn > 0}`,
    ...featureInputs("source", source.node),
  ];
  return { inputs, topics: ["category"], groups: [options] };
}
