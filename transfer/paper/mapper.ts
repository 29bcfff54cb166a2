// The controller and its seven networks as a `Mapper`.
import { type FStructure, nodesOf, structureKey } from "../../languages/fstructure.ts";
import type { Mapper, Step, Trace } from "../mapper.ts";
import { type Detour, type Networks, transfer } from "./controller.ts";
import type { PaperModel } from "./model.ts";
import { phrasalCategory } from "./tasks.ts";
import { thresholdsFor } from "./thresholds.ts";

/** The most decisions that are tried another way for `candidates`. */
const MOST_DETOURS = 40;

/** Wang and Waibel's mapper. A category that the corpus lacks has no network. */
export class PaperMapper implements Mapper {
  readonly kind = "paper";

  readonly #networks: Networks;

  constructor(readonly model: PaperModel) {
    this.#networks = new Map([...model.networks].map(([category, network]) => {
      const thresholds = thresholdsFor(model.settings, model.curves.get(category)!.at(-1));
      return [category, { run: (tree, task, slots) => network.run(tree, task, slots, thresholds) }];
    }));
  }

  map(source: FStructure): FStructure {
    return this.trace(source).target;
  }

  trace(source: FStructure): Trace {
    return transfer(this.#networks, source);
  }

  /** After the best structure, those that differ from it in one decision, the closest call first. */
  *candidates(source: FStructure): Generator<FStructure> {
    const { target, steps } = this.trace(source);
    yield target;
    const seen = new Set([structureKey(target)]);
    for (const detour of closestCalls(steps)) {
      const other = transfer(this.#networks, source, detour).target;
      const key = structureKey(other);
      if (!seen.has(key)) yield other;
      seen.add(key);
    }
  }

  unknownWords(source: FStructure): string[] {
    const heads = new Set(nodesOf(source).map(({ head }) => head));
    return [...heads].filter((head) => this.model.lexicons.source.indexOf(head) < 0);
  }

  /** The activation pattern of a feature slot when the word alone is presented to its input slot (section 5). */
  wordVector(word: string, category: string): Float32Array | undefined {
    const network = this.model.networks.get(phrasalCategory({ category }));
    const alone: FStructure = { role: "", head: word, category: "", features: new Map(), children: [] };
    const units = network?.layers.hfUnits(alone) ?? [];
    return units.length > 0 ? network?.phrasal.featurePattern(units) : undefined;
  }
}

/** The detours to the runners-up that came closest to the score of the answer that was chosen. */
function closestCalls(steps: readonly Step[]): Detour[] {
  const calls: { detour: Detour; closeness: number }[] = [];
  steps.forEach(({ decisions }, step) => {
    for (const { question, score, runnersUp } of decisions) {
      runnersUp.forEach((other, i) => {
        calls.push({ detour: { step, question, place: i + 1 }, closeness: other.score / score || 0 });
      });
    }
  });
  return calls.sort((a, b) => b.closeness - a.closeness).slice(0, MOST_DETOURS).map(({ detour }) => detour);
}
