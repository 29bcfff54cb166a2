// Fits the search's weights and the confidence to a model's own pairs, on some that are held out of its tables.
// @ts-types="npm:@types/d3-array@3.2.2"
import { group, mean } from "npm:d3-array@3.2.5";
import { scan } from "../../languages/plain/tokens.ts";
import { scoreTranslations } from "../../languages/text_scores.ts";
import type { StoredModel } from "../../nets/stored_model.ts";
import { Vocabulary } from "../../nets/vocabulary.ts";
import { CONFIDENCE, confidenceOf, type Evidence } from "./confidence.ts";
import { analysePairs, countCorpus, type PlainPair } from "./corpus.ts";
import { byAgreement, type Mapped, SHARPNESS } from "./mapper.ts";
import { keptText, linkedPairs } from "./material.ts";
import type { Path } from "./search/beam.ts";
import { chancesOf, consensus } from "./search/consensus.ts";
import { WEIGHTS, type Weights } from "./search/weights.ts";
import { type Details, plainDetails, storedNetwork, storeParts } from "./stored.ts";
import { PlainTranslator } from "./translator.ts";

/** So many pairs are held out at most, and this share of all. With fewer than so many, none is. */
const HELD_OUT = { most: 300, share: 0.15, least: 32 };
/** Longer pairs take long to translate, and are seldom one sentence. */
const MOST_CHARACTERS = 160;
/** How many sentences it is worth that each set of weights is the usual one. */
const PRIOR = { weights: 8, confidence: 2.5 };
/** Evidence that varies less than this, as what few sentences have does, gets no larger steps for that. */
const LEAST_UNIT = 0.15;
const STEPS = { weights: 60, confidence: 400 };

/** A sentence's candidates: the scores of each, and how close it is to the reference. */
export interface Listed {
  scores: number[][];
  gains: number[];
  /** How much the sentence counts. */
  size: number;
}

/** A message's plural forms share their source, so none of them is held out to fit their weight on. */
const NAMES = (Object.keys(WEIGHTS) as (keyof Weights)[]).filter((name) => name !== "formed");

/** The places of the pairs to hold out, evenly spaced. One whose source recurs would come from memory. */
export function heldOutOf(pairs: readonly PlainPair[]): number[] {
  const bySource = group(pairs.keys(), (at) => pairs[at].source);
  const fit = [...bySource].flatMap(([source, places]) =>
    places.length === 1 && source.length <= MOST_CHARACTERS ? places : []
  );
  const count = Math.min(HELD_OUT.most, Math.floor(HELD_OUT.share * fit.length));
  return count < HELD_OUT.least
    ? []
    : Array.from({ length: count }, (_, nth) => fit[Math.floor((nth + 0.5) * fit.length / count)]);
}

/** What is fitted. */
export type Fitted = Pick<Details, "weights" | "confidence" | "usualLikeness">;

/** Fits the weights for a stored model's network, with tables that are counted without the pairs held out. */
export function fitHeldOut(stored: StoredModel): Fitted {
  const [details, pairs] = [plainDetails(stored), linkedPairs(stored)];
  const heldOut = new Set(heldOutOf(pairs));
  const others = pairs.filter((_, at) => !heldOut.has(at));
  const { analysis } = details;
  const { counted } = countCorpus(
    analysis,
    others,
    analysePairs(others, analysis),
    keptText(stored, details),
  );
  // The candidates of a narrow search differ too little to fit the weights on.
  const model = storeParts({
    ...details,
    ...counted,
    network: storedNetwork(stored, details),
    breadth: "wide",
  });
  return fit(new PlainTranslator(model), pairs.filter((_, at) => heldOut.has(at)));
}

/** The weights that suit a translator's `heldOut` pairs. It translates each once. */
export function fit(translator: PlainTranslator, heldOut: readonly PlainPair[]): Fitted {
  const searches = heldOut.flatMap(({ source, target, form }) => {
    const searched = translator.search(source, { form });
    return searched && searched.translations.length > 0
      ? [{ ...searched, target, listed: listOf(searched.translations, target) }]
      : [];
  });
  const fitted = fitWeights(searches.map(({ listed }) => listed), NAMES.map((name) => WEIGHTS[name]));
  const outcomes = searches.map(({ translations, listed, target, write, evidenceOf }) => {
    const [best] = byAgreement(
      translations.map((each, at) => ({ ...each, score: dot(fitted, listed.scores[at]) })),
      [],
    );
    return {
      evidence: evidenceOf(best),
      chrF: scoreTranslations([{ output: write(best), reference: target }]).chrF / 100,
    };
  });
  return {
    weights: { ...WEIGHTS, ...named(NAMES, fitted) },
    confidence: fitConfidence(outcomes),
    ...named(["usualLikeness"], [mean(outcomes, ({ evidence }) => evidence.likeness) ?? 0]),
  };
}

function listOf(translations: readonly Mapped[], reference: string): Listed {
  const words = new Vocabulary();
  const keys = [...translations.map(({ tokens }) => tokens), scan(reference)].map((tokens) =>
    tokens.map(({ key }) => key.trim())
  );
  const compared = keys.map((own) => ({ letters: own.join(""), words: own.map((key) => words.add(key)) }));
  // The translations share most of their steps.
  const known = new Map<Path, number[]>();
  const scoresOf = (step: Path) => {
    if (!known.has(step)) {
      const all = Object.assign(step.option!.scores, step.context);
      known.set(step, NAMES.map((name) => all[name]));
    }
    return known.get(step)!;
  };
  return {
    scores: translations.map(({ steps }) => {
      const sums = NAMES.map(() => 0);
      for (const step of steps) scoresOf(step).forEach((score, name) => sums[name] += score);
      return sums;
    }),
    gains: consensus(compared, [...translations.map(() => 0), 1]).slice(0, -1),
    size: reference.length,
  };
}

/** The weights near the `usual` ones that give the highest expected gain (Smith and Eisner 2006). */
export function fitWeights(
  lists: readonly Listed[],
  usual: readonly number[],
  prior = PRIOR.weights,
): number[] {
  const meanSize = lists.reduce((sum, { size }) => sum + size, 0) / lists.length;
  const spread = (weights: readonly number[]) =>
    Math.sqrt(
      lists.reduce((sum, { scores }) => sum + variance(scores.map((own) => dot(weights, own))), 0) /
        lists.length,
    );
  // Each weight moves in units of how much its score varies among a sentence's candidates.
  const units = usual.map((_, at) => spread(usual.map((_, other) => +(other === at))));
  const weights = [...usual];
  for (let step = 0; step < STEPS.weights; step++) {
    const slopes = usual.map(() => 0);
    for (const { scores, gains, size } of lists) {
      const chances = chancesOf(scores.map((own) => SHARPNESS * dot(weights, own)));
      const expected = dot(chances, gains);
      scores.forEach((own, at) => {
        const pull = chances[at] * (gains[at] - expected) * size / meanSize;
        for (let name = 0; name < own.length; name++) slopes[name] += pull * own[name];
      });
    }
    units.forEach((unit, at) => {
      if (unit < 1e-6) return;
      const slope = slopes[at] / unit - prior * (weights[at] - usual[at]) * unit;
      weights[at] += slope / unit / (prior + lists.length / 10);
    });
  }
  // Larger weights would only narrow the search and the vote.
  const scale = spread(usual) / spread(weights) || 1;
  return weights.map((weight, at) => units[at] < 1e-6 ? weight : weight * scale);
}

/** The weights near the usual ones that foresee the chrF of some translations best. */
export function fitConfidence(
  outcomes: readonly { evidence: Evidence; chrF: number }[],
  prior = PRIOR.confidence,
): Evidence {
  const names = Object.keys(CONFIDENCE) as (keyof Evidence)[];
  const columns = names.map((name) => outcomes.map(({ evidence }) => evidence[name]));
  const means = columns.map((column) => column.reduce((sum, each) => sum + each, 0) / column.length);
  const units = columns.map((column) => Math.max(LEAST_UNIT, Math.sqrt(variance(column))));
  const weights = { ...CONFIDENCE };
  for (let step = 0; step < STEPS.confidence && outcomes.length > 0; step++) {
    const errors = outcomes.map(({ evidence, chrF }) => chrF - confidenceOf(evidence, weights));
    const total = errors.reduce((sum, each) => sum + each, 0);
    const rate = 1 / (outcomes.length + prior);
    weights.bias += rate * total;
    names.forEach((name, at) => {
      const slope = (dot(errors, columns[at]) - total * means[at]) / units[at] -
        prior * (weights[name] - CONFIDENCE[name]) * units[at];
      weights[name] += rate * slope / units[at];
      weights.bias -= rate * slope / units[at] * means[at];
    });
  }
  return named(names, names.map((name) => weights[name]));
}

/** Rounded, so that the last digits of a kernel's sums do not show in a model's file. */
function named<Name extends string>(
  names: readonly Name[],
  weights: readonly number[],
): Record<Name, number> {
  return Object.fromEntries(names.map((name, at) => [name, Number(weights[at].toFixed(3))])) as Record<
    Name,
    number
  >;
}

function dot(one: readonly number[], other: readonly number[]): number {
  let sum = 0;
  for (let at = 0; at < one.length; at++) sum += one[at] * other[at];
  return sum;
}

function variance(numbers: readonly number[]): number {
  const mean = numbers.reduce((sum, each) => sum + each, 0) / numbers.length;
  return numbers.reduce((sum, each) => sum + (each - mean) ** 2, 0) / numbers.length;
}
