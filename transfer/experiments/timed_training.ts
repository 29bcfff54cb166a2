// Training to the end of the plan, with a clock that stops while the experiment looks on.
import { checkLoss } from "../../nets/training.ts";
import type { MapperLearner } from "../mapper.ts";

/** A trained mapper, and the time that aligning and training took. */
export interface TimedTraining {
  learner: MapperLearner;
  seconds: number;
}

/** Sets a learner up and runs its planned epochs. `watch` sees it after each. */
export function trainTimed(
  start: () => MapperLearner,
  watch?: (learner: MapperLearner) => void,
): TimedTraining {
  let seconds = 0;
  const timed = <Result>(action: () => Result): Result => {
    const startedAt = performance.now();
    const result = action();
    seconds += (performance.now() - startedAt) / 1000;
    return result;
  };
  const learner = timed(start);
  while (learner.history.length < learner.plannedEpochs) {
    checkLoss(timed(() => learner.trainEpoch()), learner.history.length);
    watch?.(learner);
  }
  return { learner, seconds };
}
