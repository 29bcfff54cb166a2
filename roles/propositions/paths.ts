// The ways through a tree from a predicate to the words that may be its arguments: up some arcs, then down one at most.
// Where the parser is unsure, each of its attachments gives a way, which counts as much as it is likely.
import type { ParsedWord } from "../../languages/formats/parsed_sentence.ts";
import type { Attachment } from "../../languages/learned/analysis/parser.ts";

/** A way from a predicate to a word. */
export interface Path {
  /** Where it ends. */
  at: number;
  /** The words that it goes up through, from the predicate on. */
  climbed: number[];
  /** The relations that it goes up by. */
  up: string[];
  /** The relation that it comes down by, unless it ends at its top. */
  down?: string;
  probability: number;
}

const MOST_CLIMBED = 3;

/** The attachments of a tree that is known. */
export function certainAttachments(words: readonly ParsedWord[]): Attachment[][] {
  return words.map(({ head, relation }) => head > 0 ? [{ parent: head - 1, relation, probability: 1 }] : []);
}

/** Gives the paths from a word that have the `least` probability or more. */
export function pathFinder(attachments: readonly Attachment[][], least: number): (from: number) => Path[] {
  const below = attachments.map((): (Attachment & { child: number })[] => []);
  attachments.forEach((own, child) => own.forEach((one) => below[one.parent].push({ ...one, child })));
  return (from) => {
    const paths: Path[] = [];
    const climb = (climbed: number[], up: string[], chance: number): void => {
      const top = climbed.at(-1)!;
      paths.push({ at: top, climbed, up, probability: chance });
      for (const { child, relation, probability } of below[top]) {
        if (chance * probability < least || climbed.includes(child)) continue;
        paths.push({ at: child, climbed, up, down: relation, probability: chance * probability });
      }
      if (up.length === MOST_CLIMBED) return;
      for (const { parent, relation, probability } of attachments[top]) {
        if (chance * probability < least || climbed.includes(parent)) continue;
        climb([...climbed, parent], [...up, relation], chance * probability);
      }
    };
    climb([from], [], 1);
    return paths;
  };
}

/** How a path starts and ends, and how far it climbs. Most such kinds never lead to an argument. */
export function kindOfPath({ up, down }: Path): string {
  return `${up.length} ${up[0] ?? ""} ${down ?? ""}`;
}
