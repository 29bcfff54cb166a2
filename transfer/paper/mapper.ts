// The controller and its seven networks as a `Mapper`.
import { type FStructure, nodesOf, structureKey } from "../fstructure.ts";
import type { Mapper, Trace } from "../mapper.ts";
import { type Detour, transfer } from "./controller.ts";
import type { Lexicons } from "./layers.ts";
import type { CategoryNetwork } from "./network.ts";
import { type Category, phrasalCategory } from "./tasks.ts";

/** The most decisions that are tried another way for `candidates`. */
const MOST_DETOURS = 40;

/** Wang and Waibel's mapper. A category that the corpus lacks has no network. */
export class PaperMapper implements Mapper {
  readonly kind = "paper";

  constructor(readonly lexicons: Lexicons, readonly networks: ReadonlyMap<Category, CategoryNetwork>) {}

  map(source: FStructure): FStructure {
    return this.trace(source).target;
  }

  trace(source: FStructure): Trace {
    return transfer(this.networks, source);
  }

  /** After the best structure, those that differ from it in one decision, the closest call first. */
  *candidates(source: FStructure): Generator<FStructure> {
    const { target, steps } = this.trace(source);
    yield target;
    const detours = steps.flatMap(({ decisions }, step) =>
      decisions.flatMap(({ question, score, runnersUp }) =>
        runnersUp.map((
          other,
          i,
        ): [Detour, number] => [{ step, question, place: i + 1 }, other.score / score || 0])
      )
    );
    const seen = new Set([structureKey(target)]);
    for (const [detour] of detours.sort((a, b) => b[1] - a[1]).slice(0, MOST_DETOURS)) {
      const other = transfer(this.networks, source, detour).target;
      if (seen.size < seen.add(structureKey(other)).size) yield other;
    }
  }

  unknownWords(source: FStructure): string[] {
    const heads = new Set(nodesOf(source).map(({ head }) => head));
    return [...heads].filter((head) => this.lexicons.source.indexOf(head) < 0);
  }

  /** The activation pattern of a feature slot when the word alone is presented to its input slot (section 5). */
  wordVector(word: string, category: string): Float32Array | undefined {
    const network = this.networks.get(phrasalCategory({ category }));
    const units = network?.layers.hfUnits({
      role: "",
      head: word,
      category: "",
      features: new Map(),
      children: [],
    });
    return units?.length ? network!.phrasal.featurePattern(units) : undefined;
  }
}
