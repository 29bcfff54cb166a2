// Training a combined translator. Its plain translator and its mapper learn from the same pairs, side by side.
import { TrainingError } from "../../nets/errors.ts";
import { checkTrainable, type StoredModel } from "../../nets/stored_model.ts";
import { finished, type Learner, storingAs } from "../../nets/training.ts";
import type { NamedPair } from "../pairs/pairing.ts";
import type { FStructure } from "../../languages/fstructure.ts";
import type { MapperKind, MapperLearner } from "../mapper.ts";
import { createMapperLearner, extendMapperLearner, resumeMapperLearner } from "../models.ts";
import { isUsable, type PairProblem, type PlainPair } from "../plain/corpus.ts";
import { PlainLearner, type PlainSettings } from "../plain/learner.ts";
import { fullPlanFor } from "../plain/plan.ts";
import { type CombinedLanguages, isLearned, treeFor } from "./languages.ts";
import { storedPaths, storedSides, storeLanguages, withPaths } from "./stored.ts";
import { votingFor } from "./weights.ts";

/** A sentence and its translation, with their trees if a treebank has them. */
export interface CombinedPair extends PlainPair {
  /** The sentence's tree. If it is left out, the source language parses the sentence. */
  sourceTree?: FStructure;
  /** The same, for the translation. */
  targetTree?: FStructure;
}

/** How to train a combined translator. `hidden` and `rate` are those of its plain translator. */
export interface CombinedSettings extends PlainSettings {
  /** Which mapper carries the trees over; the factored one if left out. */
  net?: MapperKind;
}

/** A combined translator in training. An epoch is one of its plain translator. */
export class CombinedLearner implements Learner {
  private constructor(
    private readonly languages: StoredModel,
    private readonly plain: PlainLearner,
    private readonly mapper?: MapperLearner,
  ) {}

  /** Parses and aligns the pairs. Throws a `TrainingError` if none can be used, or neither language is learned. */
  static create(
    pairs: readonly CombinedPair[],
    languages: CombinedLanguages,
    { net, ...settings }: CombinedSettings = {},
  ): CombinedLearner {
    if (![languages.source, languages.target].some(isLearned)) {
      throw new TrainingError("a combined translator needs a learned language on one side at least");
    }
    // Its trees take most of its time, and its vote needs many plain translations.
    const plain = PlainLearner.create(pairs, settings, fullPlanFor);
    const trees = treePairs(pairs, languages, settings.onProblem);
    if (trees?.length === 0) {
      throw new TrainingError("no pair parses on both sides; make the grammar's side plain");
    }
    const mapper = trees && createMapperLearner({ pairs: trees }, { net, seed: settings.seed });
    return new CombinedLearner(storeLanguages(languages, votingFor(pairs, languages)), plain, mapper);
  }

  /** Goes on where a stored model stopped. Its `pairs` are needed only if they were too many to keep. */
  static resume(stored: StoredModel, pairs?: readonly CombinedPair[]): CombinedLearner {
    checkTrainable(stored);
    const paths = storedPaths(stored);
    const trees = pairs && treePairs(pairs, storedSides(stored));
    return new CombinedLearner(
      stored,
      PlainLearner.resume(paths.plain),
      paths.mapper && resumeMapperLearner(paths.mapper, trees),
    );
  }

  /** The plain translator's loss in every epoch so far. */
  get history(): readonly number[] {
    return this.plain.history;
  }

  /** The total that training runs to. */
  get plannedEpochs(): number {
    return this.plain.plannedEpochs;
  }

  /** Trains the plain translator once on all pairs, and takes the mapper as far through its own plan. */
  trainEpoch(): number {
    const { plain, mapper } = this;
    const loss = plain.trainEpoch();
    const share = Math.min(1, plain.history.length / plain.plannedEpochs);
    while (mapper && mapper.history.length < share * mapper.plannedEpochs) mapper.trainEpoch();
    return loss;
  }

  /** A copy of the model as it is now. */
  store(): StoredModel {
    return withPaths(this.languages, { plain: this.plain.store(), mapper: this.mapper?.store() });
  }
}

/** Sets a stored model up to translate each of `added` exactly so, and to learn their words, phrases and trees. */
export function extendCombinedLearner(
  stored: StoredModel,
  added: readonly CombinedPair[],
  { seed, onProblem }: CombinedSettings,
): Learner {
  const paths = storedPaths(stored);
  const plain = PlainLearner.resume(paths.plain, added, onProblem);
  const pairs = treePairs(added, storedSides(stored), onProblem) ?? [];
  const mapper = paths.mapper && pairs.length > 0
    ? extendMapperLearner(paths.mapper, { pairs }, { seed })
    : undefined;
  return storingAs(
    mapper ?? finished(plain),
    (own) => withPaths(stored, mapper ? { plain: plain.store(), mapper: own } : { ...paths, plain: own }),
  );
}

/** The pairs that have a tree on both sides, or nothing if a side is plain. */
function treePairs(
  pairs: readonly CombinedPair[],
  { source: from, target: to }: CombinedLanguages,
  onProblem?: (problem: PairProblem) => void,
): NamedPair[] | undefined {
  return from && to && pairs.flatMap((pair, index) => {
    // The plain translator reports these.
    if (!isUsable(pair)) return [];
    const source = pair.sourceTree ?? treeFor(from, pair.source);
    const target = pair.targetTree ?? treeFor(to, pair.target);
    if (!("failure" in source || "failure" in target)) {
      return [{ source, target, sourceText: pair.source, targetText: pair.target }];
    }
    const [{ failure }] = [source, target].filter((tree) => "failure" in tree);
    onProblem?.({ index, problem: "unparsed", message: `learned as words only, without trees: ${failure}` });
    return [];
  });
}
