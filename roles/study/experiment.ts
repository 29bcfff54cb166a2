// One run of the study (sections 4.2 and 5.2): train, test every 50 epochs, and read off the rows of Table 1.
import { PAPER_EPOCHS, type StudySettings } from "./designs.ts";
import { studyLearner } from "./learner.ts";
import type { StudyMeasures } from "./measures.ts";
import type { StudySplit } from "./split.ts";

const TEST_EVERY = 50;

/** Learning has reached its plateau once the RMS error has made this share of its whole fall. */
const PLATEAU_SHARE = 0.95;

/** How a network did after some epochs, measured without learning. */
export interface Checkpoint {
  /** Epochs trained so far. */
  epoch: number;
  /** On the training sentences. */
  training: StudyMeasures;
  /** On the held-out sentences. */
  heldOut: StudyMeasures;
}

/** The course of one training. */
export interface StudyRun {
  /** The RMS error of each epoch while learning: the paper's Figure 2. */
  history: number[];
  /** After every 50th epoch and the last: the paper's Figure 3. */
  checkpoints: Checkpoint[];
}

/** A column of the paper's Table 1. */
export interface StudyFigures {
  /** The first epoch by which the RMS error has made 95% of its fall from the first epoch to its lowest. */
  plateau: number;
  /** The lowest RMS error on the training sentences at any checkpoint. */
  lowestRms: number;
  /** The fewest instantiation errors on the training sentences at any checkpoint. */
  fewestErrors: number;
  /** The instantiation errors on the training sentences at the checkpoint with the lowest RMS error. */
  errorsAtLowestRms: number;
  /** The RMS error on the held-out sentences at that checkpoint. */
  testRms: number;
  /** The instantiation errors on the held-out sentences at that checkpoint. */
  testErrors: number;
}

/**
 * Trains one of the study's networks, for as many epochs as the paper does unless `epochs` is given.
 *
 * @example
 * ```ts
 * import { runStudy, studySplit } from "../../mod.ts";
 *
 * const { history, checkpoints } = runStudy(studySplit(), { net: "modified" }, 50);
 * console.log(history.length, checkpoints.map(({ epoch }) => epoch));
 * // 50 [ 50 ]
 * ```
 */
export function runStudy(
  { training, heldOut }: StudySplit,
  settings: StudySettings,
  epochs: number = PAPER_EPOCHS[settings.net],
): StudyRun {
  const learner = studyLearner(training, settings);
  const checkpoints: Checkpoint[] = [];
  for (let epoch = 1; epoch <= epochs; epoch++) {
    learner.trainEpoch();
    if (epoch % TEST_EVERY !== 0 && epoch !== epochs) continue;
    const model = learner.model();
    checkpoints.push({ epoch, training: model.measure(training), heldOut: model.measure(heldOut) });
  }
  return { history: [...learner.history], checkpoints };
}

/**
 * The figures of a run, or of its first `epochs`. The held-out sentences play no part in choosing the epoch.
 *
 * @example
 * ```ts
 * import { runStudy, studyFigures, studySplit } from "../../mod.ts";
 *
 * const { lowestRms } = studyFigures(runStudy(studySplit(), { net: "modified" }, 50));
 * console.log(lowestRms < 0.15);
 * // true
 * ```
 */
export function studyFigures(run: StudyRun, epochs: number = run.history.length): StudyFigures {
  const history = run.history.slice(0, epochs);
  const checkpoints = run.checkpoints.filter(({ epoch }) => epoch <= epochs);
  const best = checkpoints.reduce((best, next) => next.training.rms < best.training.rms ? next : best);
  const lowest = history.reduce((a, b) => Math.min(a, b));
  return {
    plateau: 1 + history.findIndex((rms) => history[0] - rms >= PLATEAU_SHARE * (history[0] - lowest)),
    lowestRms: best.training.rms,
    fewestErrors: Math.min(...checkpoints.map(({ training }) => training.errors)),
    errorsAtLowestRms: best.training.errors,
    testRms: best.heldOut.rms,
    testErrors: best.heldOut.errors,
  };
}
