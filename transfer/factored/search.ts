// The factored mapper's derivations, from the likeliest. Each takes one more detour than an earlier one.
import type { ChoiceNetwork } from "../../nets/choice/network.ts";
import { argmax } from "../../nets/layers/softmax.ts";
import { type FStructure, structureKey } from "../../languages/fstructure.ts";
import { derive } from "./derivation.ts";
import type { Draft, Origin, Stage, Tables, TargetNode } from "./draft.ts";
import type { Source } from "./source.ts";

/** One group of one question. */
export interface Fork {
  stage: Stage;
  topic: string;
  about: Origin;
  options: readonly { answer: string }[];
  probabilities: Float32Array;
}

/** A fork, and the option that was taken. */
export interface Choice extends Fork {
  /** What the options were compared by: their probabilities, unless the search weighs them otherwise. */
  weights: Float32Array;
  taken: number;
  /** Whether its probabilities are a routine's, and not a network's. */
  byRoutine: boolean;
}

/** A target structure and the choices that made it. */
export interface Derivation {
  draft: Draft & { root: TargetNode };
  choices: Choice[];
}

/** What a search is made of. */
export interface Searched {
  source: Source;
  tables: Tables;
  networks: ReadonlyMap<Stage, ChoiceNetwork>;
  /** Derivations that are less likely than this, beside the best, are not tried. */
  leastOdds?: number;
  /** Stands in for a fork's probabilities. An option with a weight of 0 is never a detour. */
  weigh?(fork: Fork, earlier: readonly Choice[]): Float32Array;
}

/** Choices that are made against the network's advice: the option to take, by the choice's number. */
type Detours = ReadonlyMap<number, number>;

/** The structure that `run` gives without detours, without the record of its choices. */
export function likeliest({ source, tables, networks }: Searched): FStructure {
  return derive(source, tables, (stage, query) => {
    const answers = "probabilities" in query ? query.probabilities : networks.get(stage)!.answer(query);
    return answers.map((probabilities, group) => query.groups[group][argmax(probabilities)].answer);
  }).root.node;
}

/** The derivation that takes the best option everywhere but at the `detours`. Up to `from` it repeats `earlier`. */
export function run(
  { source, tables, networks, weigh }: Searched,
  detours?: Detours,
  earlier: readonly Choice[] = [],
): Derivation {
  const choices: Choice[] = [];
  const draft = derive(source, tables, (stage, query, about) => {
    const start = choices.length;
    const byRoutine = "probabilities" in query;
    const answers = byRoutine
      ? query.probabilities
      : start < earlier.length
      ? query.groups.map((_, group) => earlier[start + group].probabilities)
      : networks.get(stage)!.answer(query);
    return answers.map((probabilities, group) => {
      const fork = { stage, topic: query.topics[group], about, options: query.groups[group], probabilities };
      const weights = weigh?.(fork, choices) ?? probabilities;
      const taken = detours?.get(choices.length) ?? argmax(weights);
      choices.push({
        stage,
        topic: fork.topic,
        about,
        options: fork.options,
        probabilities,
        weights,
        taken,
        byRoutine,
      });
      return fork.options[taken].answer;
    });
  });
  return { draft, choices };
}

/** Derivations of distinct structures, out of the `most` likeliest. A lighter option than `least` is no detour. */
export function* derivations(searched: Searched, most: number, least: number): Generator<Derivation> {
  const seen = new Set<string>();
  let waiting = [{ detours: new Map() as Detours, odds: 1, earlier: () => [] as Choice[] }];
  for (let left = most; left > 0 && waiting.length > 0; left--) {
    const { detours, odds, earlier } = waiting.shift()!;
    const derivation = run(searched, detours, earlier());
    const key = structureKey(derivation.draft.root.node);
    if (!seen.has(key)) yield derivation;
    seen.add(key);
    const { choices } = derivation;
    for (let at = Math.max(-1, ...detours.keys()) + 1; at < choices.length; at++) {
      const { weights, taken } = choices[at];
      weights.forEach((weight, option) => {
        if (
          option === taken || weight < least || odds * weight / weights[taken] < (searched.leastOdds ?? 0)
        ) return;
        waiting.push({
          detours: new Map(detours).set(at, option),
          odds: odds * weight / weights[taken],
          earlier: () => throughQuestion(choices, at),
        });
      });
    }
    waiting = waiting.sort((a, b) => b.odds - a.odds).slice(0, left);
  }
}

/**
 * The choices up to the end of the question that the one `at` belongs to. A detour there changes none of their forks.
 */
function throughQuestion(choices: readonly Choice[], at: number): Choice[] {
  let end = at + 1;
  while (choices[end]?.stage === choices[at].stage && choices[end].about === choices[at].about) end++;
  return choices.slice(0, end);
}
