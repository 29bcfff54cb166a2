// The commands' progress bar, for scripts too.
import type { EpochReport } from "../nets/training.ts";
import { progress } from "./terminal.ts";

/**
 * An `onEpoch` for training that shows the epoch and the loss on standard error: as a bar on a terminal, which is gone
 * when training ends, and otherwise as a line every five seconds.
 *
 * @example
 * ```ts
 * import { createNetwork, dense, progressBar, trainNetwork } from "../mod.ts";
 *
 * const network = createNetwork({ inputs: 1, layers: [dense(1)] });
 * await trainNetwork(network, [{ input: [1], target: [0] }], { epochs: 50, onEpoch: progressBar() });
 * console.log(network.history.length);
 * // 50
 * ```
 */
export function progressBar(label = "training"): (report: EpochReport) => void {
  const show = progress(label);
  return ({ epoch, lastEpoch, loss, score }) =>
    show(
      epoch,
      lastEpoch,
      `loss ${loss.toFixed(4)}${score === undefined ? "" : `, dev ${score.toFixed(1)}`}`,
    );
}
