// A target word that never stood without the target language's commonest word, in most languages an article, is
// given that word even where the source has none. The networks cannot learn this: they only saw it translated.
import { countEach } from "../../text/counting.ts";
import type { FStructure } from "../../languages/fstructure.ts";
import type { CandidateCounts, CandidateKey, Candidates } from "./candidates.ts";
import { NONE } from "./draft.ts";

/** Fewer cases of a word make no habit. */
const FEWEST_CASES = 2;

const escortKey = ({ head }: FStructure): CandidateKey => [`escort\t${head}`, Infinity];
const escortedRoleKey = ({ role }: FStructure): CandidateKey => [`escorted role\t${role}`, Infinity];

/** Notes for each target node of training whether the commonest word stood below it, and how. */
export function countEscorts(counts: CandidateCounts, nodes: readonly FStructure[]): void {
  const [commonest] = [...countEach(nodes.map(({ head }) => head))].reduce((most, next) =>
    next[1] > most[1] ? next : most
  );
  for (const node of nodes) {
    const escort = node.children.find(({ head, children }) => head === commonest && children.length === 0);
    counts.add(escort ? [escort.role, escort.category, escort.head].join("\t") : NONE, escortKey(node));
    if (escort) counts.add("", escortedRoleKey(node));
  }
}

/** A copy in which each bare word has its constant escort, or the structure itself if none lacks one. */
export function withEscorts(candidates: Candidates, structure: FStructure): FStructure {
  const children = structure.children.map((child) => withEscorts(candidates, child));
  if (children.some((child, at) => child !== structure.children[at])) return { ...structure, children };
  // A conjunct or the first part of a compound does not take an article's place, as a numeral may.
  const isBare = children.every(({ category }) => category === structure.category);
  if (!isBare || !candidates.has(escortedRoleKey(structure)[0])) return structure;
  const { cases = 0, answers = [] } = candidates.get(escortKey(structure)[0]) ?? {};
  if (cases < FEWEST_CASES || answers.length > 1 || answers[0] === NONE) return structure;
  const [role, category, head] = answers[0].split("\t");
  return {
    ...structure,
    children: [{ role, category, head, features: new Map(), children: [] }, ...children],
  };
}
