// The pairs of f-structures that two grammars make of sentences and their translations.
import { comparedFeatures, type FStructure } from "../languages/fstructure.ts";
import type { SentenceRow } from "./pairs/rows.ts";
import type { Language } from "../languages/grammars/language.ts";

/** A row with the structures of the sides that parse, and the reason if either does not. */
export interface ParsedRow extends SentenceRow {
  sourceStructure?: FStructure;
  targetStructure?: FStructure;
  failure?: string;
}

/**
 * Parses both sides, and takes the two readings that are most alike, so that an ambiguity is settled the same way on
 * both. The source keeps the roles of its first reading, which it would have in translation; only its words may be
 * read otherwise, as "sie" may be a person or a thing.
 */
export function parseSentencePairs(
  rows: readonly SentenceRow[],
  source: Language,
  target: Language,
): ParsedRow[] {
  return rows.map((row) => {
    const failures: string[] = [];
    const readings = (language: Language, sentence: string) => {
      const parsed = language.parse(sentence);
      if ("structures" in parsed) return parsed.structures;
      failures.push(`${language.name} does not parse "${sentence.slice(0, 200)}": ${parsed.failure}`);
      return [];
    };
    const sources = readings(source, row.source).filter((reading, _, [first]) =>
      rolesOf(reading) === rolesOf(first)
    );
    const targets = readings(target, row.target);
    const [sourceStructure, targetStructure] = closest(sources, targets) ?? [sources.at(0), targets.at(0)];
    return { ...row, sourceStructure, targetStructure, failure: failures.join("; ") || undefined };
  });
}

/** A structure's tree of roles, as a text. */
function rolesOf({ role, children }: FStructure): string {
  return `${role}(${children.map(rolesOf).sort()})`;
}

/** The source that is most like the target nearest to the first source, and the target that is most like it. */
function closest(sources: FStructure[], targets: FStructure[]): [FStructure, FStructure] | undefined {
  if (sources.length === 0 || targets.length === 0) return undefined;
  const nearest = (structures: FStructure[], model: FStructure) => {
    const wanted = shapeOf(model);
    const distances = structures.map((structure) => distance(shapeOf(structure), wanted));
    return structures[distances.indexOf(Math.min(...distances))];
  };
  const source = nearest(sources, nearest(targets, sources[0]));
  return [source, nearest(targets, source)];
}

/** The pieces that only one shape has. Extra features are free, as one language marks what another does not. */
function distance(shape: string[], wanted: string[]): number {
  const missing = [...wanted];
  let extra = 0;
  for (const piece of shape) {
    const at = missing.indexOf(piece);
    if (at >= 0) missing.splice(at, 1);
    else if (!piece.includes("=")) extra++;
  }
  return missing.length + extra;
}

/** What two languages can have in common: the paths of roles, and the categories and features at their ends. */
function shapeOf(structure: FStructure, above = ""): string[] {
  const path = `${above}/${structure.role}`;
  return [
    path,
    `${path} ${structure.category}`,
    ...comparedFeatures(structure).map(([name, value]) => `${path} ${name}=${value}`),
    ...structure.children.flatMap((child) => shapeOf(child, path)),
  ];
}
