// What the commands that train have in common: folds, resuming, progress, interruption and saving.
import { crossValidate, type CrossValidation } from "../host/cross_validation.ts";
import { useSecondCore } from "../host/workers/second_core.ts";
import type { Kind } from "../models/kind.ts";
import { modelBytes } from "../models/model.ts";
import { KINDS, type Sort, sortOf } from "../models/registry.ts";
import { devScore, resumeLearner, settingsOf } from "../models/training.ts";
import { checkTrainable, type StoredModel } from "../nets/stored_model.ts";
import { type Learner, train, type TrainingControl } from "../nets/training.ts";
import { announceFallback } from "./backend_notice.ts";
import { UsageError } from "./flags.ts";
import { Interruption, untilSignal } from "./interruption.ts";
import { checkOutput, freePath, writeOutput } from "./paths.ts";
import { progressBar } from "./progress_bar.ts";
import { note, print, progress } from "./terminal.ts";

/** What a `train` command has read. */
export interface Course<Example, Answer, Scores, Settings> {
  /** The model of `--resume`. */
  resumed?: StoredModel;
  /** Only a resumed model may go without. */
  examples?: readonly Example[];
  dev?: readonly Example[];
  settings: Settings;
  /** Is called once the examples have been taken in, even if that fails. */
  afterReading?(): void;
  /** What is printed of `--folds`. */
  formatFolds?(result: CrossValidation<Answer, Scores>): string;
}

/**
 * A resumed model keeps its own settings, so flags that ask for others are refused. Repeating the flags that it
 * was trained with is fine.
 */
export function checkResumed(stored: StoredModel, wanted: readonly Sort[], asked: object): void {
  const kind = KINDS[sortOf(stored, wanted)];
  checkTrainable(stored);
  const own = kind.settingsOf?.(stored) ?? settingsOf(stored);
  for (const [name, value] of Object.entries(asked)) {
    const kept: unknown = Reflect.get(own, name);
    if (value === undefined || value === kept) continue;
    const has = kept === undefined ? "has no such setting" : `has ${kept}`;
    throw new UsageError(`--resume cannot change ${name} to ${value}: ${stored.file} ${has}`);
  }
}

/** Cross-validates if there are `folds`, and trains and saves a model if there is an `out`. Gives that model. */
export async function runCourse<Example, Answer, Scores, Settings extends object>(
  kind: Kind<unknown, Example, Answer, Scores, Settings>,
  course: NoInfer<Course<Example, Answer, Scores, Settings>>,
  { folds, epochs, out }: { folds?: number; epochs?: number; out?: string },
): Promise<StoredModel | undefined> {
  const { resumed, examples, dev, settings } = course;
  if (out !== undefined) checkOutput(out, { successorOf: resumed?.file });
  announceFallback();
  if (folds !== undefined) {
    const options = { onProgress: progress("folds") };
    print(course.formatFolds!(await crossValidate(kind, examples!, folds, { ...settings, epochs }, options)));
  }
  if (out === undefined) return;
  let learner: Learner;
  try {
    learner = resumed ? resumeLearner(kind, resumed, examples) : kind.learn(examples!, settings, epochs);
  } finally {
    course.afterReading?.();
  }
  const score = dev && devScore(kind, learner, dev);
  return await trainAndSave(learner, out, {
    epochs,
    score,
    successorOf: resumed?.file,
    resumable: !!kind.resume,
  });
}

/**
 * Trains with a progress bar and saves the model to `out`. A signal ends training after the current epoch, with an
 * `Interruption`. The model as it then is replaces no file: it is saved beside any that is at `out`.
 */
export function trainAndSave(
  learner: Learner,
  out: string,
  { successorOf, resumable, ...control }:
    & Pick<TrainingControl, "epochs" | "score">
    & { successorOf?: string; resumable?: boolean },
): Promise<StoredModel> {
  useSecondCore();
  return untilSignal(async (signal) => {
    const { model, epoch, score, interrupted } = await train(learner, {
      ...control,
      signal,
      onEpoch: progressBar(),
    });
    const path = interrupted ? freePath(out, "partial") : out;
    writeOutput(path, modelBytes(model), { successorOf });
    if (interrupted) {
      const saved = path === out
        ? `Saved ${out}`
        : `${out} is as it was. Saved the unfinished model as ${path}`;
      const sequel = resumable && !model.exported
        ? `; go on with --resume ${path}`
        : ", which can be used as it is";
      throw new Interruption(`Interrupted after epoch ${epoch}. ${saved}${sequel}`, signal.reason);
    }
    const loss = learner.history[epoch - 1]?.toFixed(4);
    const best = score === undefined ? "" : `, the best on dev with ${score.toFixed(1)}`;
    note(`Saved ${out}: epoch ${epoch}${best}, training loss ${loss}`);
    return model;
  });
}
