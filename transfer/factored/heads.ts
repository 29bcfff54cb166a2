// Which target heads a source node gives: a translation or none, then any companions, each with a category.
// Companions are words that the source has no node for, such as a reflexive pronoun or a governed preposition.
import type { Option } from "../../nets/choice/question.ts";
import { respell } from "../alignment/spelling.ts";
import type { FStructure } from "../fstructure.ts";
import { type Draft, named, NONE, type Query, type TargetNode } from "./draft.ts";
import { type MenuCounts, type Menus, offer } from "./menus.ts";
import { childrenOf, contextCues, featureCues, nodeCues, siblingsOf, type SourceNode } from "./source.ts";

const MOST_TRANSLATIONS = 24;
const MOST_COMPANIONS = 10;
const MOST_CATEGORIES = 40;

const translationsKey = (word: string) => `translations\t${word}`;
const CATEGORIES_KEY = "categories";

function companionKeys({ word }: SourceNode, { head, category }: FStructure): string[] {
  return [
    `companions of word\t${word}`,
    `companions of head\t${head}`,
    `companions of category\t${category}`,
  ];
}

/** Notes the target nodes that a source node gave in training. */
export function countHeads(counts: MenuCounts, source: SourceNode, given: readonly FStructure[]): void {
  counts.add(given.length > 0 ? named(given[0].head) : NONE, translationsKey(source.word));
  for (const { head } of given.slice(1)) counts.add(named(head), ...companionKeys(source, given[0]));
  for (const { category } of given) counts.add(named(category), CATEGORIES_KEY);
}

/** Whether training showed this head in a source structure. */
export function isKnown(menus: Menus, head: string): boolean {
  return menus.has(translationsKey(head.toLowerCase()));
}

/** The cues for a source node's translation and companions. */
export function headCues({ source: { identity }, yields }: Draft, source: SourceNode): string[] {
  const { parent } = source;
  const children = childrenOf(source);
  const above = parent ? yields[parent.index] : [];
  const earlier = siblingsOf(source).flatMap((sibling) => yields[sibling.index] ?? []);
  return [
    identity,
    ...nodeCues(source),
    ...contextCues(source),
    `parent's translation\t${above[0]?.node.head ?? ""}`,
    ...above.slice(1).map(({ node }) => `parent's companion\t${node.head}`),
    ...earlier.map(({ node }) => `sibling's translation\t${node.head}`),
    ...featureCues("source parent's", parent?.node),
    ...children.flatMap((child) => featureCues("source child's", child.node)),
    ...children.flatMap(childrenOf).map(({ word }) => `source grandchild\t${word}`),
    ...siblingsOf(parent).map(({ word }) => `source uncle\t${word}`),
  ];
}

/** Asks for a translation. A word never seen is always carried over, as is one that is `needed`. */
export function headQuery(draft: Draft, source: SourceNode, cues: string[], needed: boolean): Query {
  const { word } = source;
  const answers = offer(draft.menus, MOST_TRANSLATIONS, translationsKey(word));
  if (needed || answers.size === 0) answers.delete(NONE);
  else answers.add(NONE);
  const options = new Map(
    [...answers].map((answer) => [answer, [`head\t${answer}`, `translation\t${word}\t${answer}`]]),
  );
  for (const [how, head] of carriedOver(draft, source)) {
    const answer = named(head);
    options.set(answer, [...options.get(answer) ?? [], `carried over\t${how}`]);
  }
  return { cues, topics: ["head"], groups: [[...options].map(([answer, traits]) => ({ answer, traits }))] };
}

function carriedOver({ spelling }: Draft, { word, node }: SourceNode): [how: string, head: string][] {
  const respelled = respell(spelling, word);
  return [
    ["as it is", node.head],
    ["in lower case", word],
    ["respelled", word === node.head ? respelled : respelled.replace(/^./u, (first) => first.toUpperCase())],
  ];
}

/** Asks for one more companion of the nodes `given` so far. */
export function companionQuery(draft: Draft, given: readonly TargetNode[], cues: string[]): Query {
  const [{ source, node }] = given;
  const last = given.length > 1 ? given.at(-1)!.node.head : "";
  const answers = [NONE, ...offer(draft.menus, MOST_COMPANIONS, ...companionKeys(source, node))];
  const options = answers.map((answer): Option => ({
    answer,
    traits: [
      `companion\t${last}\t${answer}`,
      `companion of head\t${node.head}\t${last}\t${answer}`,
      ...given.some(({ node }) => named(node.head) === answer) ? ["repeated\t"] : [],
      ...answer === NONE ? [`enough\t${given.length}`] : [],
    ],
  }));
  return {
    cues: [...cues, `head\t${node.head}`, `category\t${node.category}`],
    topics: ["companion"],
    groups: [options],
  };
}

/** Asks for the category of a node that has its head. */
export function categoryQuery(
  { menus, source: { identity } }: Draft,
  { source, turn, node }: TargetNode,
): Query {
  const own = named(source.node.category);
  const options = [...offer(menus, MOST_CATEGORIES, CATEGORIES_KEY)].map((answer) => ({
    answer,
    traits: [`category\t${answer}`, ...answer === own ? [`as in the source\t${turn > 0}`] : []],
  }));
  const cues = [
    identity,
    `head\t${node.head}`,
    `head and source category\t${node.head}\t${own}`,
    `source category\t${own}\t${turn > 0}`,
    `source role\t${source.node.role}\t${turn > 0}`,
    ...featureCues("source", source.node),
  ];
  return { cues, topics: ["category"], groups: [options] };
}
