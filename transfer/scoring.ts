// How close mapped structures come to their references: whole (footnote 10), and piece by piece.
import { percent } from "../nets/statistics.ts";
import {
  comparedFeatures,
  type FStructure,
  nodesOf,
  sameStructure,
  type StructurePair,
} from "../languages/fstructure.ts";
import type { Mapper } from "./mapper.ts";

/** A reference structure and what a mapper gave for it. Either is missing if its sentence did not parse. */
export interface Outcome {
  reference?: FStructure;
  output?: FStructure;
}

/** Scores in percent. The three F1 scores ignore letter case in heads, and punctuation. */
export interface Scores {
  /** How many outcomes were scored. */
  sentences: number;
  /** Structures that equal their reference in every head, role and feature. */
  exact: number;
  /** F1 over (parent's head, role, head). */
  triples: number;
  /** F1 over heads. */
  lemmas: number;
  /** F1 over (head, feature, value). */
  features: number;
}

/** A piece that outputs often lack, or often have though their references do not. */
export interface CommonError {
  /** Whether the outputs lack it, or have it too often. */
  kind: "missing" | "spurious";
  /** A triple as `head -role-> head`, or a feature as `head NAME=value`. */
  piece: string;
  /** How many times. */
  count: number;
}

type Pieces = (structure: FStructure) => string[][];

const PUNCTUATION_ROLE = "punct";

function wordsOf(structure: FStructure): FStructure[] {
  return nodesOf(structure).filter((node) => node === structure || node.role !== PUNCTUATION_ROLE);
}

/** The root's role is `root` whatever the format calls it, and a word under punctuation has no parent. */
const triplesOf: Pieces = (structure) => {
  const triples = [["", "root", structure.head.toLowerCase()]];
  for (const parent of nodesOf(structure)) {
    const above = parent !== structure && parent.role === PUNCTUATION_ROLE ? "" : parent.head.toLowerCase();
    for (const { role, head } of parent.children) {
      if (role !== PUNCTUATION_ROLE) triples.push([above, role, head.toLowerCase()]);
    }
  }
  return triples;
};

const lemmasOf: Pieces = (structure) => wordsOf(structure).map(({ head }) => [head.toLowerCase()]);

const featuresOf: Pieces = (structure) =>
  wordsOf(structure).flatMap((node) =>
    comparedFeatures(node).map((pair) => [node.head.toLowerCase(), ...pair])
  );

/** How many more of each piece the reference has than the output, and how many the two have together. */
function compare({ reference, output }: Outcome, piecesOf: Pieces) {
  const surplus = new Map<string, number>();
  let total = 0;
  for (const [structure, sign] of [[reference, 1], [output, -1]] as const) {
    for (const piece of structure ? piecesOf(structure) : []) {
      const key = JSON.stringify(piece);
      surplus.set(key, (surplus.get(key) ?? 0) + sign);
      total++;
    }
  }
  return { surplus, total };
}

function f1(outcomes: readonly Outcome[], piecesOf: Pieces): number {
  let pieces = 0;
  let unmatched = 0;
  for (const outcome of outcomes) {
    const { surplus, total } = compare(outcome, piecesOf);
    pieces += total;
    for (const count of surplus.values()) unmatched += Math.abs(count);
  }
  return percent(pieces - unmatched, pieces);
}

/** Whether there is an output and it equals the reference. */
export function isExact({ reference, output }: Outcome): boolean {
  return reference !== undefined && output !== undefined && sameStructure(reference, output);
}

/** Scores outputs against references. The F1 scores pool the pieces of all sentences. */
export function scoreStructures(outcomes: readonly Outcome[]): Scores {
  return {
    sentences: outcomes.length,
    exact: percent(outcomes.filter(isExact).length, outcomes.length),
    triples: f1(outcomes, triplesOf),
    lemmas: f1(outcomes, lemmasOf),
    features: f1(outcomes, featuresOf),
  };
}

/** A mapper's scores on some pairs. */
export function scoreMapper(mapper: Mapper, pairs: readonly StructurePair[]): Scores {
  return scoreStructures(
    pairs.map(({ source, target }) => ({ reference: target, output: mapper.map(source) })),
  );
}

/** The triples and features that are most often wrong, commonest first. */
export function commonestErrors(outcomes: readonly Outcome[], limit: number): CommonError[] {
  const errors = new Map<string, CommonError>();
  const tally = (outcome: Outcome, piecesOf: Pieces, describe: (piece: string[]) => string | undefined) => {
    for (const [key, surplus] of compare(outcome, piecesOf).surplus) {
      const piece = surplus === 0 ? undefined : describe(JSON.parse(key));
      if (piece === undefined) continue;
      const kind = surplus > 0 ? "missing" : "spurious";
      const count = (errors.get(kind + piece)?.count ?? 0) + Math.abs(surplus);
      errors.set(kind + piece, { kind, piece, count });
    }
  };
  for (const outcome of outcomes) {
    if (!outcome.reference || !outcome.output) continue;
    tally(outcome, triplesOf, ([parent, role, head]) => `${parent} -${role}-> ${head}`.trimStart());
    // A missing word would otherwise be listed again for each of its features.
    const wrongHeads = compare(outcome, lemmasOf).surplus;
    tally(outcome, featuresOf, ([head, name, value]) => {
      return wrongHeads.get(JSON.stringify([head])) ? undefined : `${head} ${name}=${value}`;
    });
  }
  return [...errors.values()].sort((a, b) => b.count - a.count).slice(0, limit);
}
