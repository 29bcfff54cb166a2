// The ways to get Wang and Waibel's mapper.
import type { MapperFamily } from "../mapper.ts";
import { packMapper } from "./export.ts";
import { PaperMapper } from "./mapper.ts";
import { restoreModel } from "./model.ts";
import { extractSamples } from "./samples.ts";
import { startExtension } from "./scalability.ts";
import { PaperLearner, startTraining } from "./training.ts";

/** Seven phrasal networks under a push-down controller. */
export const paperFamily: MapperFamily = {
  create: startTraining,
  resume: (stored, pairs) => new PaperLearner(restoreModel(stored), extractSamples(pairs)),
  extend(stored, known, added, { seed }) {
    const model = restoreModel(stored);
    model.settings.seed = seed ?? model.settings.seed;
    return startExtension(model, known, added);
  },
  load: (stored) => new PaperMapper(restoreModel(stored)),
  pack: packMapper,
};
