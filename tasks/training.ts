// What the commands that train have in common: resuming, progress, Ctrl-C and saving.
import { writeModelFile } from "../host/model_files.ts";
import { checkTrainable, type StoredModel } from "../nets/stored_model.ts";
import { type Learner, train, type TrainingControl, type TrainingResult } from "../nets/training.ts";
import { announceFallback } from "./backend_notice.ts";
import { UsageError } from "./flags.ts";
import { checkOutput } from "./paths.ts";
import { progressBar } from "./progress_bar.ts";
import { note } from "./terminal.ts";

/** The exit code of a process ended by Ctrl-C. */
const INTERRUPTED = 130;

/**
 * A resumed model keeps its own settings, so flags that ask for others are refused. Repeating the flags that it
 * was trained with is fine. `asked` has the names of the model's `details.settings`.
 */
export function checkResumed(stored: StoredModel, net: string | undefined, asked: object): void {
  checkTrainable(stored);
  const { settings } = (stored.details ?? {}) as { settings?: object };
  const own = { ...settings, net: stored.kind.split("/").at(-1) };
  for (const [name, value] of Object.entries({ net, ...asked })) {
    const kept: unknown = Reflect.get(own, name);
    if (value === undefined || value === kept) continue;
    const has = kept === undefined ? "has no such setting" : `has ${kept}`;
    throw new UsageError(`--resume cannot change ${name} to ${value}: ${stored.file} ${has}`);
  }
}

/**
 * Trains with a progress bar and saves the model to `out`. Ctrl-C ends training after the current epoch,
 * saves the model as it then is, and exits.
 */
export async function trainAndSave(
  learner: Learner,
  out: string,
  control: Pick<TrainingControl, "epochs" | "score"> = {},
): Promise<TrainingResult> {
  // By now every input has been read, those that only a grammar or a folder names too.
  checkOutput(out);
  announceFallback();
  const interruption = new AbortController();
  const interrupt = () => interruption.abort();
  Deno.addSignalListener("SIGINT", interrupt);
  let result: TrainingResult;
  try {
    result = await train(learner, { ...control, signal: interruption.signal, onEpoch: progressBar() });
    writeModelFile(out, result.model);
  } finally {
    Deno.removeSignalListener("SIGINT", interrupt);
  }
  if (result.interrupted) {
    const sequel = result.model.exported
      ? ", which can be used as it is but not trained further"
      : `; go on with --resume ${out}`;
    note(`Interrupted after epoch ${result.epoch}. Saved ${out}${sequel}`);
    Deno.exit(INTERRUPTED);
  }
  const loss = learner.history[result.epoch - 1]?.toFixed(4);
  const best = result.score === undefined ? "" : `, the best on dev with ${result.score.toFixed(1)}`;
  note(`Saved ${out}: epoch ${result.epoch}${best}, training loss ${loss}`);
  return result;
}
