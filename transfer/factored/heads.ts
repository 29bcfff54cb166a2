// Which target heads a source node gives: a translation or none, then any companions, each with a category.
// Companions are words that the source has no node for, such as a reflexive pronoun or a governed preposition.
import type { Option } from "../../nets/choice/question.ts";
import { aside, chief, joined, symbol, type SymbolId } from "../../nets/choice/symbol.ts";
import type { FStructure } from "../fstructure.ts";
import { carriedOver, spellingOf } from "./carrying.ts";
import { type Draft, named, NONE, type Query, sharedCues, type TargetNode } from "./draft.ts";
import { casesOf, isFamiliar, type MenuCounts, type MenuKey, type Menus, offer } from "./menus.ts";
import { childrenOf, contextCues, featureCues, siblingsOf, type SourceNode } from "./source.ts";

/** A head with a smaller share of a word's cases than this is most likely a slip of the aligner. */
const SLIP = 0.003;
/** A head with fewer cases than this may have a category that it has not shown yet. */
const FEW_CASES = 5;

const translationsKey = (word: string): MenuKey => [joined`translations\t${word}`, 16, SLIP];

const companionKeys = ({ word }: SourceNode, { head, category }: FStructure): MenuKey[] => [
  [joined`companions of word and head\t${word}\t${head}`, 8, SLIP],
  [joined`companions of category\t${category}`, 3],
];

const headCategoriesKey = (head: string): MenuKey => [joined`categories of head\t${head}`, 4];
const sourceCategoriesKey = ({ node }: SourceNode): MenuKey => [joined`categories from\t${node.category}`, 4];

/** Notes the target nodes that a source node gave in training. */
export function countHeads(counts: MenuCounts, source: SourceNode, given: readonly FStructure[]): void {
  counts.add(given.length > 0 ? named(given[0].head) : NONE, translationsKey(source.word));
  if (given.length > 0) counts.add(NONE, companionKeys(source, given[0])[0]);
  for (const { head } of given.slice(1)) counts.add(named(head), ...companionKeys(source, given[0]));
  for (const { head, category } of given) {
    counts.add(named(category), headCategoriesKey(head), sourceCategoriesKey(source));
  }
}

/** Whether training showed this head in a source structure. */
export function isKnown(menus: Menus, head: string): boolean {
  return menus.has(translationsKey(head.toLowerCase())[0]);
}

/** The cues for a source node's translation and companions. */
export function headCues(draft: Draft, source: SourceNode): SymbolId[] {
  const { identity, yields } = draft;
  const { parent } = source;
  const children = childrenOf(source);
  const above = parent ? yields[parent.index] : [];
  const earlier = siblingsOf(source).flatMap((sibling) => yields[sibling.index] ?? []);
  return [
    identity,
    symbol`spelling\t${spellingOf(source)}`,
    symbol`ending\t${source.word.slice(-2)}`,
    chief`parent's translation and role\t${above[0]?.node.head ?? ""}\t${source.node.role}`,
    ...children.map((child) => chief`source child and role\t${child.word}\t${child.node.role}`),
    ...sharedCues(draft, source),
    ...contextCues(source),
    symbol`parent's translation\t${above[0]?.node.head ?? ""}`,
    ...above.slice(1).map(({ node }) => symbol`parent's companion\t${node.head}`),
    ...earlier.map(({ node }) => symbol`sibling's translation\t${node.head}`),
    ...featureCues("source parent's", parent?.node),
    ...children.flatMap((child) => featureCues("source child's", child.node)),
    ...children.flatMap(childrenOf).map(({ word }) => symbol`source grandchild\t${word}`),
    ...siblingsOf(parent).map(({ word }) => symbol`source uncle\t${word}`),
  ];
}

/** Asks for a translation. A word never seen is always carried over, as is one that is `needed`. */
export function headQuery(draft: Draft, source: SourceNode, cues: () => SymbolId[], needed: boolean): Query {
  const { word } = source;
  const answers = offer(draft.menus, translationsKey(word));
  const open = needed || !isFamiliar(draft.menus, translationsKey(word));
  if (needed) answers.delete(NONE);
  else if (open && answers.size > 0) answers.add(NONE);
  const options = new Map(
    [...answers].map((
      answer,
    ) => [answer, [symbol`head\t${answer}`, symbol`translation\t${word}\t${answer}`]]),
  );
  if (open) {
    const [head, trait] = carriedOver(draft, source);
    const answer = named(head);
    options.set(answer, [...options.get(answer) ?? [], trait]);
  }
  return { cues, topics: ["head"], groups: [[...options].map(([answer, traits]) => ({ answer, traits }))] };
}

/** Asks for one more companion of the nodes `given` so far. */
export function companionQuery(draft: Draft, given: readonly TargetNode[], cues: () => SymbolId[]): Query {
  const [{ source, node }] = given;
  const last = given.length > 1 ? given.at(-1)!.node.head : "";
  const answers = [...offer(draft.menus, ...companionKeys(source, node)).add(NONE)];
  const options = answers.map((answer): Option => ({
    answer,
    traits: [
      symbol`companion\t${last}\t${answer}`,
      aside`companion of head\t${node.head}\t${last}\t${answer}`,
      ...given.some(({ node }) => named(node.head) === answer) ? [aside`repeated\t`] : [],
      ...answer === NONE ? [aside`enough\t${given.length}`] : [],
    ],
  }));
  return {
    cues: () => [...cues(), chief`head\t${node.head}`, symbol`category\t${node.category}`],
    topics: ["companion"],
    groups: [options],
  };
}

/** Asks for the category of a node that has its head. */
export function categoryQuery(
  { menus, identity }: Draft,
  { source, turn, node }: TargetNode,
): Query {
  const own = named(source.node.category);
  const key = headCategoriesKey(node.head);
  // Rare heads are asked as unknown ones are, or the network would never learn what to do with those.
  const answers = casesOf(menus, key) < FEW_CASES
    ? offer(menus, key, sourceCategoriesKey(source)).add(own)
    : offer(menus, key);
  const options = [...answers].map((answer) => ({
    answer,
    traits: [symbol`category\t${answer}`, ...answer === own ? [symbol`as in the source\t${turn > 0}`] : []],
  }));
  const cues = () => [
    identity,
    chief`head\t${node.head}`,
    symbol`head and source category\t${node.head}\t${own}`,
    symbol`source category\t${own}\t${turn > 0}`,
    symbol`source role\t${source.node.role}\t${turn > 0}`,
    ...featureCues("source", source.node),
  ];
  return { cues, topics: ["category"], groups: [options] };
}
