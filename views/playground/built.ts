// What a reader's design and patterns come to, if they fit together and into a page.
import { decodeModel } from "../../models/migration/migrate.ts";
import type { NetworkDesign } from "../../nets/builder/design.ts";
import { type BuiltNetwork, createNetwork, restoreNetwork } from "../../nets/builder/network.ts";
import { encodePatterns, type PatternSet } from "../../nets/builder/patterns.ts";
import { InputError } from "../../text/input_error.ts";
import { counted } from "../html.ts";
import type { Material } from "../inspector/explorer.ts";
import { patternExamples } from "../inspector/sorts/built.ts";
import { designOf, type OwnNetwork } from "./own_network.ts";

const MOST_LISTED = 200;
/** The page stands still while it runs the listed patterns, so they get at most so many ticks and products in all. */
const [MOST_TICKS, MOST_PRODUCTS] = [2000, 200_000_000];

/** A network with its patterns. */
export interface Built {
  set: PatternSet;
  design: NetworkDesign;
  network: BuiltNetwork;
  material: Material;
}

/** The reader's network as it stands. Throws an `InputError` or a `ModelError` that says what does not fit. */
export function builtFrom(own: Omit<OwnNetwork, "earlier">, set: PatternSet): Built {
  const design = designOf(own, set);
  const network = own.trained
    ? restoreNetwork(decodeModel(own.trained.model))
    : createNetwork(design) as BuiltNetwork;
  const ticks = encodePatterns(set.patterns, network, false).reduce(
    (most, { ticks }) => Math.max(most, ticks),
    1,
  );
  const weights = [...network.weights.values()].reduce((sum, { data }) => sum + data.length, 0);
  const room = Math.floor(MOST_PRODUCTS / (ticks * weights));
  if (room === 0) {
    throw new InputError(`${counted(weights)} weights for ${counted(ticks)} ticks are too much for a page`);
  }
  const most = Math.min(MOST_LISTED, room, Math.ceil(MOST_TICKS / ticks));
  const sequences = network.sequencesOf(set.patterns);
  const origin = sequences.length > most
    ? `The list has ${most} of the ${counted(sequences.length)} patterns.`
    : "";
  return { set, design, network, material: { examples: patternExamples(network, sequences, most), origin } };
}
