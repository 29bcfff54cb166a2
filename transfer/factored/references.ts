// Training pairs as right answers: the alignment says which source node gives each target node.
import { alignPairs } from "../alignment/align.ts";
import { flatten, type FlatTree } from "../alignment/flat_tree.ts";
import { relink } from "../alignment/relink.ts";
import { learnSpelling } from "../alignment/spelling.ts";
import type { FStructure, StructurePair } from "../../languages/fstructure.ts";
import { CandidateCounts } from "./candidates.ts";
import { countCarrying } from "./carrying.ts";
import { countEscorts } from "./completion.ts";
import { MOST_TURNS } from "./derivation.ts";
import { addressOf, type Judge, named, NONE, type Tables } from "./draft.ts";
import { absorberOf, countExperience } from "./experience.ts";
import { countFeatures, valueOf } from "./features.ts";
import { countHabits } from "./habits.ts";
import { countHeads } from "./heads.ts";
import type { Method } from "./method.ts";
import { countRole, sideOf } from "./roles.ts";
import { countSenses } from "./senses.ts";
import { readSource, type Source, type SourceNode } from "./source.ts";

/** Shorter words resemble their translations by chance, and would teach that letters are dropped. */
const SHORTEST_SPELLED = 3;

/** A training pair, aligned. */
export interface Reference {
  source: Source;
  target: FlatTree;
  /** For each source node, the target nodes that it gives: its translation, then that one's companions. */
  yields: number[][];
}

/** Aligns the pairs. Of the target nodes at one source node, the most typical of that word is its translation. */
export function alignReferences(pairs: readonly StructurePair[], { alignment }: Method): Reference[] {
  const counts = new Map<string, number>();
  const count = (key: string) => counts.set(key, (counts.get(key) ?? 0) + 1);
  const aligned = alignPairs(pairs).map(({ anchors }, pair) => {
    const [source, target] = [readSource(pairs[pair].source), flatten(pairs[pair].target)];
    const [sources, targets] = [source.nodes.map(({ word }) => word), target.nodes.map(({ head }) => head)];
    return {
      source,
      target,
      sources,
      targets,
      parents: target.parents,
      sourceParents: source.tree.parents,
      anchors,
    };
  });
  if (alignment === "mended") relink(aligned);
  const references = aligned.map(({ source, target, anchors }) => {
    const yields = source.nodes.map((): number[] => []);
    for (const { word } of source.nodes) count(`${word}\t`);
    target.nodes.forEach(({ head }, node) => {
      yields[anchors[node]].push(node);
      count(`\t${head}`);
      count(`${source.nodes[anchors[node]].word}\t${head}`);
    });
    return { source, target, yields };
  });
  for (const { source, target, yields } of references) {
    yields.forEach((given, index) => {
      if (given.length < 2) return;
      const { word } = source.nodes[index];
      const dice = given.map((node) => {
        const { head } = target.nodes[node];
        return counts.get(`${word}\t${head}`)! / (counts.get(`${word}\t`)! + counts.get(`\t${head}`)!);
      });
      given.unshift(...given.splice(dice.indexOf(Math.max(...dice)), 1));
    });
  }
  return references;
}

/** Gathers the candidates and learns how words are respelled, on top of an `earlier` tables. */
export function learnTables(
  references: readonly Reference[],
  method: Method,
  earlier?: Tables,
): Tables {
  const counts = new CandidateCounts();
  const translations = new Map<string, [SourceNode, string]>();
  const uses: [SourceNode, string][] = [];
  for (const { source, target: { nodes, parents }, yields } of references) {
    yields.forEach((given, index) => {
      countHeads(counts, source.nodes[index], given.map((node) => nodes[node]));
      const absorber = absorberOf(source.nodes[index], ({ index }) => nodes[yields[index][0]]?.head);
      countExperience(counts, source.nodes[index], given.map((node) => nodes[node]), absorber);
      for (const node of given) {
        countRole(counts, nodes[node], nodes[parents[node]], source.nodes[index]);
        countFeatures(counts, nodes[node]);
      }
      if (given.length === 0) return;
      const [word, { head }] = [source.nodes[index], nodes[given[0]]];
      uses.push([word, head]);
      translations.set(`${word.node.head}\t${head}`, [word, head]);
    });
  }
  const withParents = ({ nodes, parents }: FlatTree) =>
    nodes.map((node, index): [FStructure, FStructure | undefined] => [node, nodes[parents[index]]]);
  if (method.countsHabits) {
    countHabits(counts, "source", references.flatMap(({ source }) => withParents(source.tree)));
    countHabits(counts, "target", references.flatMap(({ target }) => withParents(target)));
    countSenses(counts, uses);
    countEscorts(counts, references.flatMap(({ target }) => target.nodes));
  }
  const spelled = [...translations.values()].filter(([{ word }]) => word.length >= SHORTEST_SPELLED);
  const spelling = learnSpelling(spelled.map(([{ word }, head]) => [word, head]));
  for (const [word, head] of translations.values()) countCarrying(counts, spelling, word, head);
  return {
    candidates: counts.candidates(earlier?.candidates),
    spelling,
    method,
  };
}

/** The judge that gives a reference's answers, whether or not they are on offer. */
export function teacherFor({ target: { nodes, parents }, yields }: Reference): Judge {
  const addresses: string[] = [];
  yields.forEach((given, index) =>
    given.slice(0, MOST_TURNS).forEach((node, turn) =>
      addresses[node] = addressOf({ source: { index }, turn })
    )
  );
  return (stage, { topics, groups }, { source, turn }) => {
    const index = yields[source.index][turn];
    const node = nodes[index];
    switch (stage) {
      case "head":
      case "companion":
        return [node ? named(node.head) : NONE];
      case "category":
        return [named(node.category)];
      case "parent": {
        // A node past a source node's last turn is never built, and its children move up.
        let parent = parents[index];
        while (parent >= 0 && !addresses[parent]) parent = parents[parent];
        return [addresses[parent] ?? NONE];
      }
      case "role":
        return [named(node.role), sideOf(node, nodes[parents[index]])].slice(0, groups.length);
      case "features":
        return topics.map((name) => valueOf(node, name));
    }
  };
}
