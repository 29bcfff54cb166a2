// The epoch loop that every network shares.
import { TrainingError } from "./errors.ts";
import type { StoredModel } from "./stored_model.ts";

/**
 * A network together with its training data. An epoch depends only on the stored model and the data, never on
 * how many epochs were asked for, so stopping and resuming gives the same bytes as running through.
 */
export interface Learner {
  /** The loss of every epoch so far, those before a resume included. */
  readonly history: readonly number[];
  /** The total that training runs to when no number of epochs is asked for. */
  readonly plannedEpochs: number;
  /** Whether it has met a criterion of its own, which ends training early. */
  readonly isDone?: boolean;
  /** Trains on all the data once, adds the mean loss to `history` and returns it. */
  trainEpoch(): number;
  /** Hands another thread what `store` would otherwise have to work out. Epochs may go on before that is done. */
  delegate?(): Promise<void> | undefined;
  /** A copy of the model as it is now, with whatever resuming needs. */
  store(): StoredModel;
}

/** How far training is. */
export interface EpochReport {
  /** Epochs trained in all. */
  epoch: number;
  /** The epoch at which this run ends. */
  lastEpoch: number;
  /** This epoch's mean loss. */
  loss: number;
  /** This epoch's score on the development data, if there is any. */
  score?: number;
}

/** Ways to steer and watch `train`. */
export interface TrainingControl {
  /** Train exactly this many more epochs, rather than up to the learner's plan. */
  epochs?: number;
  /** Scores the learner as it is now, higher being better. The best epoch's model is then the result. */
  score?: () => number;
  /** Called after each epoch. */
  onEpoch?: (report: EpochReport) => void;
  /** Ends training after the current epoch. The result is then that epoch's model, for resuming. */
  signal?: AbortSignal;
}

/** What `train` gives. */
export interface TrainingResult {
  /** The model to keep. */
  model: StoredModel;
  /** The epoch that it is from. */
  epoch: number;
  /** Its score, if epochs were scored. */
  score?: number;
  /** Whether the signal ended training early. */
  interrupted: boolean;
}

const YIELD_EVERY_MS = 100;

/**
 * Runs a learner's epochs. Throws a `TrainingError` once the loss is not finite.
 *
 * @example
 * ```ts
 * import { createRoleLearner, parseRoleCorpus, train } from "../core.ts";
 *
 * const learner = createRoleLearner(parseRoleCorpus("dogs bark\tAgent=dogs"));
 * await train(learner, { epochs: 2, onEpoch: ({ epoch, lastEpoch }) => console.log(`${epoch} of ${lastEpoch}`) });
 * // 1 of 2
 * // 2 of 2
 * ```
 */
export async function train(learner: Learner, control: TrainingControl = {}): Promise<TrainingResult> {
  const { epochs, signal } = control;
  const lastEpoch = epochs === undefined ? learner.plannedEpochs : learner.history.length + epochs;
  let best: (TrainingResult & { score: number }) | undefined;
  const delegated = [];
  let yieldedAt = performance.now();
  while (learner.history.length < lastEpoch && !learner.isDone && !signal?.aborted) {
    const loss = learner.trainEpoch();
    const epoch = learner.history.length;
    checkLoss(loss, epoch);
    const score = control.score?.();
    delegated.push(learner.delegate?.());
    // Ties go to the later epoch, which has had more training.
    if (score !== undefined && (!best || score >= best.score)) {
      best = { model: learner.store(), epoch, score, interrupted: false };
    }
    control.onEpoch?.({ epoch, lastEpoch: learner.isDone ? epoch : lastEpoch, loss, score });
    if (signal && performance.now() - yieldedAt > YIELD_EVERY_MS) {
      // Signals are delivered only while the event loop runs.
      await new Promise((resolve) => setTimeout(resolve));
      yieldedAt = performance.now();
    }
  }
  await Promise.all(delegated);
  const epoch = learner.history.length;
  const interrupted = epoch < lastEpoch && !learner.isDone;
  const result = best && !interrupted ? best : { model: learner.store(), epoch, interrupted };
  for (const { data } of result.model.tensors.values()) {
    if (!areFinite(data)) throw diverged("the weights are", ` after epoch ${result.epoch}`);
  }
  return result;
}

/** The same learner, whose model is put into another by `wrap`. */
export function storingAs(learner: Learner, wrap: (stored: StoredModel) => StoredModel): Learner {
  return {
    get history() {
      return learner.history;
    },
    get plannedEpochs() {
      return learner.plannedEpochs;
    },
    trainEpoch: () => learner.trainEpoch(),
    store: () => wrap(learner.store()),
  };
}

/** The same learner, with no further epochs planned. */
export function finished(learner: Learner): Learner {
  return { ...storingAs(learner, (stored) => stored), plannedEpochs: learner.history.length };
}

/** Throws a `TrainingError` that names any epoch and example, both from 1, unless the loss is finite. */
export function checkLoss(
  loss: number,
  epoch?: number,
  { example, advice }: { example?: number; advice?: string } = {},
): void {
  if (Number.isFinite(loss)) return;
  const when = `${epoch ? ` in epoch ${epoch}` : ""}${example ? `, at example ${example}` : ""}`;
  throw diverged("the loss is", when, advice);
}

/** Many times as fast as `every`. */
function areFinite(numbers: Float32Array): boolean {
  let zero = 0;
  for (let at = 0; at < numbers.length; at++) zero += 0 * numbers[at];
  return zero === 0;
}

function diverged(what: string, when: string, advice = "try a lower learning rate"): TrainingError {
  return new TrainingError(`${what} no longer finite${when}; ${advice}`);
}
