// A user's network on its page.
import type { BuiltNetwork } from "../../../nets/builder/network.ts";
import { isDefined } from "../../../nets/builder/own_layer.ts";
import { encodePatterns, type Pattern, plainPattern } from "../../../nets/builder/patterns.ts";
import { Experiment } from "../../experiment.ts";
import { evenlySpaced } from "../../sampling.ts";
import { builtAnatomy } from "../anatomy/built.ts";
import { type Example, MOST_EXAMPLES } from "../explorer.ts";
import { networkExplorer } from "../patterns.ts";
import { formatInputs } from "../typed_patterns.ts";
import { typedExamples, type View } from "./view.ts";

/** At most so many of some sequences, evenly spaced, as examples. */
export function patternExamples(
  network: BuiltNetwork,
  sequences: readonly (readonly Pattern[])[],
  most: number,
): Example[] {
  return evenlySpaced(sequences, most).map((given) => {
    const steps = given.map(plainPattern);
    const names = steps.flatMap(({ name }) => name ?? []);
    return { text: names.join(" ") || formatInputs(network, steps.map(({ input }) => input)), steps };
  });
}

/** How an experiment's network is shown. */
export function builtView(experiment: Experiment<BuiltNetwork>): View {
  const network = experiment.model;
  const own = network.assembly.groups.flatMap(({ group }) => group.type === "own" ? group.definition : []);
  return {
    name: "a network of one's own",
    takes: ["sentences", "patterns"],
    obstacle: own[0] && `the code of its layer "${own[0]}" is not in its file`,
    material({ sentences, patterns }) {
      if (!own.every(isDefined)) return { examples: [] };
      if (sentences) return typedExamples(sentences);
      if (patterns?.length) encodePatterns(patterns, network, false);
      const sequences = patterns ? network.sequencesOf(patterns) : network.details.samples;
      return {
        examples: patternExamples(network, sequences, MOST_EXAMPLES),
        origin: patterns || sequences.length === 0 ? "" : "The listed patterns are from its training.",
      };
    },
    explorer: (material) => networkExplorer(experiment, material),
    anatomy: () => builtAnatomy(network),
  };
}
