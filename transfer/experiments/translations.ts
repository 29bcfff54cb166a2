// What the aligner says each source word is translated by. The experiments take their labels from this, so that
// no list of synonyms, genders or transitive verbs is written for them.
import { append } from "../../grammar/collections.ts";
import { alignPairs } from "../alignment/align.ts";
import { nodesOf, type StructurePair } from "../../languages/fstructure.ts";

/** For each source word, its uses as (source node, the target node that it is most surely linked to). */
export function translationsOf(pairs: readonly StructurePair[]): Map<string, StructurePair[]> {
  const uses = new Map<string, StructurePair[]>();
  alignPairs(pairs).forEach(({ counterparts, strengths }, pair) => {
    const targets = nodesOf(pairs[pair].target);
    nodesOf(pairs[pair].source).forEach((source, node) => {
      const linked = [...targets.keys()].filter((i) => counterparts[i] === node);
      const [best] = linked.sort((a, b) => strengths[b] - strengths[a]);
      if (best !== undefined) append(uses, source.head, { source, target: targets[best] });
    });
  });
  return uses;
}

/** The heads of one side of some pairs, each once. */
export function headsOf(pairs: readonly StructurePair[], side: keyof StructurePair): Set<string> {
  return new Set(pairs.flatMap((pair) => nodesOf(pair[side]).map(({ head }) => head)));
}
