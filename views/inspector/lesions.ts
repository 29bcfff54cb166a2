// The damage that a reader does to a model, as plain data.
import type { Experiment } from "../experiment.ts";

/** Units that are switched off, or connections that are cut, by their places in a matrix of so many columns. */
export type Lesion = { layer: string; units: number[] } | { matrix: string; columns: number; cut: number[] };

/** Leaves an experiment's model with these lesions and no others. */
export function applyLesions(experiment: Experiment, lesions: readonly Lesion[]): void {
  experiment.undoAll();
  for (const lesion of lesions) {
    if ("layer" in lesion) experiment.lesionUnits(lesion.layer, lesion.units);
    else {
      const cut = new Set(lesion.cut);
      experiment.lesionConnections(lesion.matrix, (row, column) => cut.has(lesion.columns * row + column));
    }
  }
}
