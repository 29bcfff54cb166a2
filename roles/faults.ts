// What a model's answers say about its threshold, and about the data itself. Shares are in percent.
import { percent } from "../nets/statistics.ts";
import { commonestFirst, countEach } from "../text/counting.ts";
import { joinWords } from "../text/segments.ts";
import { ACTION, type LabelledSentence } from "./frame.ts";
import type { Prediction } from "./role_model.ts";

/** What rejecting below some confidence does. */
export interface ThresholdEffect {
  /** That confidence. */
  threshold: number;
  /** The share of all sentences that are answered. */
  answered: number;
  /** The share of those answers that are right. */
  precision: number;
  /** The share of right answers that are rejected. */
  rightLost: number;
  /** The share of wrong answers in scope that are. */
  wrongRejected: number;
  /** The share of sentences out of scope that are, if there are any. */
  outOfScopeRejected?: number;
  /** The share of all sentences that are answered rightly, or rejected and out of scope. */
  accuracy: number;
}

/** An example that looks like another intent's. */
export interface Suspect extends Pick<LabelledSentence, "file" | "line"> {
  /** Its text. */
  sentence: string;
  /** The intent that it has. */
  labelled: string;
  /** That which a model gives it that was trained on the other examples. */
  predicted: string;
  /** By how much that model is surer of its own intent, from 0 to 1. */
  lead: number;
}

/** Two intents whose examples are taken for each other's. */
export interface Overlap {
  /** Their names. */
  intents: [string, string];
  /** How many examples are, in either direction. */
  count: number;
  /** Their share among the examples of both. */
  share: number;
}

const LEAST_LEAD = 0.4;

/** The intents of some sentences that are not among those `known`, the commonest first, with their counts. */
export function unknownIntents(
  sentences: readonly LabelledSentence[],
  known: readonly string[],
): Map<string, number> {
  const names = new Set(known);
  const unknown = sentences.flatMap(intentsOf).filter((intent) => !names.has(intent));
  const counts = countEach(unknown);
  return new Map(commonestFirst(unknown).map((intent) => [intent, counts.get(intent)!]));
}

/** What each threshold would keep and lose. A sentence that has none of the `known` intents is out of scope. */
export function thresholdEffects(
  predictions: readonly Prediction[],
  sentences: readonly LabelledSentence[],
  known: readonly string[],
  thresholds: readonly number[],
): ThresholdEffect[] {
  const names = new Set(known);
  const answers = sentences.map((sentence, at) => {
    const { intent = "", confidence = 0 } = predictions[at].ranking?.[0] ?? {};
    const own = intentsOf(sentence);
    return {
      confidence,
      kind: own.includes(intent) ? "right" : own.some((one) => names.has(one)) ? "wrong" : "outside",
    };
  });
  const all = countEach(answers.map(({ kind }) => kind));
  return thresholds.map((threshold) => {
    const rejected = answers.filter(({ confidence }) => confidence < threshold);
    const counts = countEach(rejected.map(({ kind }) => kind));
    const share = (kind: string) => percent(counts.get(kind) ?? 0, all.get(kind) ?? 0);
    const [answered, right] = [
      answers.length - rejected.length,
      (all.get("right") ?? 0) - (counts.get("right") ?? 0),
    ];
    return {
      threshold,
      answered: percent(answered, answers.length),
      precision: percent(right, answered),
      rightLost: share("right"),
      wrongRejected: share("wrong"),
      ...all.has("outside") && { outOfScopeRejected: share("outside") },
      accuracy: percent(right + (counts.get("outside") ?? 0), answers.length),
    };
  });
}

/** From the `answers` of `crossValidate`: the examples most likely to be mislabelled, and the intents that overlap most. */
export function dataFaults(
  answers: readonly Prediction[],
  sentences: readonly LabelledSentence[],
): { suspects: Suspect[]; overlaps: Overlap[] } {
  const sizes = countEach(sentences.flatMap(intentsOf));
  const mistaken = sentences.flatMap((sentence, at): Suspect[] => {
    const [own, ranking] = [intentsOf(sentence), answers[at]?.ranking ?? []];
    // An intent's only example cannot but be mistaken.
    if (ranking.length === 0 || own.includes(ranking[0].intent) || !own.some((one) => sizes.get(one)! > 1)) {
      return [];
    }
    const { words, typed, file, line } = sentence;
    const lead = ranking[0].confidence -
      (ranking.find(({ intent }) => own.includes(intent))?.confidence ?? 0);
    return [{
      sentence: typed?.text ?? joinWords(words),
      file,
      line,
      labelled: own.join("+"),
      predicted: ranking[0].intent,
      lead,
    }];
  });
  const pairs = countEach(
    mistaken.filter(({ labelled }) => sizes.has(labelled)).map(({ labelled, predicted }) =>
      JSON.stringify([labelled, predicted].sort())
    ),
  );
  const overlaps = [...pairs].filter(([, count]) => count > 1).map(([pair, count]): Overlap => {
    const intents: [string, string] = JSON.parse(pair);
    return { intents, count, share: percent(count, sizes.get(intents[0])! + sizes.get(intents[1])!) };
  });
  return {
    suspects: mistaken.filter(({ lead }) => lead >= LEAST_LEAD).sort((a, b) => b.lead - a.lead),
    overlaps: overlaps.sort((a, b) => b.share - a.share),
  };
}

function intentsOf({ frame }: LabelledSentence): string[] {
  return frame.filter(({ role }) => role === ACTION).map(({ filler }) => filler);
}
