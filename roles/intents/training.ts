// Trains the direct path, and sets its confidences and its threshold on sentences that it was not trained on.
import { type Curve, fitCurve, fitSharpness, onCurve, type Outcome } from "../../nets/calibration.ts";
import { argmax } from "../../nets/layers/softmax.ts";
import { trainMargins } from "../../nets/margin_classifier.ts";
import { Random } from "../../nets/random.ts";
import type { VectorTable } from "../../nets/word_vectors.ts";
import { classChances, evidence } from "./confidence.ts";
import { DirectPath, type IntentDetails } from "./direct_path.ts";
import { NgramIndex, ngramsOf, withVector } from "./ngrams.ts";
import { findRequest, type Habits, type Message, type Request } from "./requests.ts";

/** A sentence and its classes. One that is out of scope has none. */
export interface IntentExample {
  message: Message;
  classes: number[];
  isOutOfScope: boolean;
}

type HeldOut = IntentExample & Request;
type Kind = Habits & Pick<IntentDetails, "classes">;

/** What every path of one model is trained with. */
export interface PathSettings {
  seed: number;
  vectors?: VectorTable;
}

const FOLDS = 5;
/** No further fold is scored once this many sentences are. */
const ENOUGH_HELD_OUT = 1500;
/** What is usual, and is kept to where a corpus is too small to show better. */
const EXPECTED = { sharpness: 6, membership: [7, -0.15] as Curve, surety: [1, 0.9] as Curve, threshold: 0.5 };
/** How much the sentences out of scope count in the confidences, beside the others. */
const OUT_OF_SCOPE = 0.03;
/** The share of right answers that rejecting may cost. */
const MOST_LOST = 0.08;
/** Sentences made from templates are all answered surely, which says nothing of those that people will type. */
const HIGHEST_THRESHOLD = 0.9;
/** Fewer right answers than this say nothing about a threshold. */
const LEAST_FOR_THRESHOLD = 10;

/** Trains a path. With a `former` one, it keeps those features and stays as near to those weights as it can. */
export function trainPath(
  examples: readonly IntentExample[],
  classes: number,
  { seed, vectors }: PathSettings,
  former?: DirectPath,
): DirectPath {
  // Features are made anew whenever they are needed, since keeping them would take much memory.
  const featuresOf = ({ words, matches }: Message, index?: NgramIndex) =>
    withVector(ngramsOf(words, matches.map(({ hash }) => hash)), words, vectors, index);
  function* unweighted() {
    for (const { message } of examples) yield featuresOf(message);
  }
  const index = former?.index ?? NgramIndex.of(unweighted());
  const encoded = examples.map((example) => ({
    input: () => index.encode(featuresOf(example.message, index)),
    classes: example.isOutOfScope ? [classes] : example.classes,
  }));
  const size = { features: index.hashes.length, classes: classes + 1 };
  return new DirectPath(index, trainMargins(encoded, size, new Random(seed), former?.classifier), vectors);
}

/** Cross-validates the path, and fits all that turns its scores into answers. */
export function calibrate(
  examples: readonly IntentExample[],
  kind: Kind,
  settings: PathSettings,
): Pick<IntentDetails, "sharpness" | "membership" | "leastChosen" | "surety" | "threshold"> {
  const { several } = kind;
  const heldOut = crossValidate(examples, kind, settings);
  const [inside, outside] = [false, true].map((wanted) =>
    heldOut.filter(({ isOutOfScope }) => isOutOfScope === wanted)
  );
  const labelled = inside.filter(({ classes }) => classes.length > 0);
  const memberships = (several ? inside : []).flatMap(({ scores, classes }) =>
    Array.from(scores, (score, at) => ({ score, isRight: classes.includes(at), weight: 1 }))
  );
  const membership = fitCurve(memberships, EXPECTED.membership);
  const sharpness = fitSharpness(
    (several ? [] : labelled).map(({ scores, classes }) => ({ scores, right: classes[0] })),
    EXPECTED.sharpness,
  );

  const outcomeOf = (one: HeldOut): Outcome => ({
    score: evidence(Math.max(...classChances({ several, sharpness, membership }, one)), one),
    isRight: one.classes.includes(argmax(one.scores)),
    weight: one.isOutOfScope ? OUT_OF_SCOPE * inside.length / outside.length : 1,
  });
  const surety = fitCurve(heldOut.map(outcomeOf), EXPECTED.surety);
  const confidencesOf = (outcomes: Outcome[]) => outcomes.map(({ score }) => onCurve(surety, score));
  const right = inside.map(outcomeOf).filter(({ isRight }) => isRight);
  return {
    sharpness,
    membership,
    leastChosen: onCurve(membership, bestCut(memberships) ?? EXPECTED.membership[1]),
    surety,
    threshold: thresholdFor(confidencesOf(right), confidencesOf(outside.map(outcomeOf))),
  };
}

/** Each class is dealt round the folds. A sentence whose class has no other is left out, as it could only be wrong. */
function crossValidate(examples: readonly IntentExample[], kind: Kind, settings: PathSettings): HeldOut[] {
  const dealt = new Random(settings.seed).shuffle([...examples]).sort((a, b) =>
    (a.classes[0] ?? -1) - (b.classes[0] ?? -1)
  );
  let heldOut: HeldOut[] = [];
  for (let fold = 0; fold < FOLDS && heldOut.length < ENOUGH_HELD_OUT; fold++) {
    const training = dealt.filter((_, at) => at % FOLDS !== fold);
    const taught = new Set(training.flatMap(({ classes }) => classes));
    const tested = dealt.filter(({ classes }, at) =>
      at % FOLDS === fold && classes.every((one) => taught.has(one))
    );
    if (tested.length === 0) continue;
    const path = trainPath(training, kind.classes.length, settings);
    heldOut = heldOut.concat(
      tested.map((example) => ({ ...example, ...findRequest(path, kind, example.message) })),
    );
  }
  return heldOut;
}

/** The score from which choosing a class gives the best F1. */
function bestCut(memberships: readonly Outcome[]): number | undefined {
  const members = memberships.filter(({ isRight }) => isRight).length;
  if (members < 10 * LEAST_FOR_THRESHOLD) return;
  let [found, best] = [0, { f1: 0, score: 0 }];
  memberships.toSorted((a, b) => b.score - a.score).forEach(({ score, isRight }, at) => {
    const f1 = 2 * (found += +isRight) / (members + at + 1);
    if (f1 > best.f1) best = { f1, score };
  });
  return best.score;
}

/** From the confidences of right answers, and of any sentences out of scope: these count as much in all as those. */
function thresholdFor(right: number[], outside: number[]): number {
  if (right.length < LEAST_FOR_THRESHOLD) return EXPECTED.threshold;
  const sorted = right.toSorted((a, b) => a - b);
  if (outside.length < LEAST_FOR_THRESHOLD) {
    return Math.min(HIGHEST_THRESHOLD, sorted[Math.floor(MOST_LOST * sorted.length)]);
  }
  const gains = sorted.map((threshold, lost) =>
    outside.filter((confidence) => confidence < threshold).length / outside.length - lost / sorted.length
  );
  const best = sorted[argmax(gains)];
  // Halfway down to the surest sentence that it rejects, a threshold has room on both sides.
  return (best +
    outside.reduce((surest, confidence) => confidence < best ? Math.max(surest, confidence) : surest, 0)) / 2;
}
