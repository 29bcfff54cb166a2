// The networks that users build.
import type { NetworkDesign } from "../../nets/builder/design.ts";
import { createNetworkLearner, type NetworkTraining } from "../../nets/builder/learner.ts";
import {
  createNetwork,
  type Network,
  type NetworkScores,
  restoreNetwork,
} from "../../nets/builder/network.ts";
import { type Patterns, stepsOf } from "../../nets/builder/patterns.ts";
import { exportNetwork, NETWORK_KIND } from "../../nets/builder/stored.ts";
import { TrainingError } from "../../nets/errors.ts";
import type { Kind } from "../kind.ts";

/** The kind of users' networks. An example is a pattern or a sequence, and its answer the scores at each target. */
export const networkKind: Kind<
  Network,
  Patterns[number],
  NetworkScores[],
  NetworkScores,
  NetworkTraining & { design: NetworkDesign }
> = {
  names: [NETWORK_KIND],
  noun: "a network that a script built",
  restore: restoreNetwork,
  export: (network) => exportNetwork(network.store()),
  learn: (patterns, { design, ...settings }) =>
    createNetworkLearner(createNetwork(design), patterns, settings),
  resume(stored, patterns) {
    if (!patterns) throw new TrainingError("a network does not keep its patterns, so give them again");
    return createNetworkLearner(stored, patterns);
  },
  run: (network, patterns) =>
    patterns.map((pattern) => {
      const targets = stepsOf(pattern).filter(({ target }) => target !== undefined);
      return targets.length > 0 ? Array(targets.length).fill(network.test([pattern])) : [];
    }),
  score(_, answers) {
    const all = answers.flat();
    const mean = (name: keyof NetworkScores) =>
      all.reduce((sum, scores) => sum + scores[name], 0) / all.length;
    return { loss: mean("loss"), accuracy: mean("accuracy") };
  },
  measure: (learner, dev) => -restoreNetwork(learner.store()).test(dev).loss,
};
