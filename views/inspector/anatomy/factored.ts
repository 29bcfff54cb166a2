// The factored mapper: a choice network for each kind of decision.
import { Matrix } from "../../../blas/matrix.ts";
import { INDIRECT, PRIMARY } from "../../../nets/choice/feature.ts";
import { type FeatureSet, HASHED } from "../../../nets/choice/feature_set.ts";
import type { ChoiceNetwork } from "../../../nets/choice/network.ts";
import type { FactoredMapper } from "../../../transfer/factored/mapper.ts";
import type { Layer } from "../../charts/diagram.ts";
import { largest } from "../../sampling.ts";
import { type Anatomy, type Network, several, sizeOf, type Weights } from "./anatomy.ts";

const STRONGEST_CONNECTIONS = 48;

const ABOUT =
  "It answers one kind of multiple-choice question, for every node. Input features are what is known so far, " +
  "and output features are what an option has in common with others. An output feature is scored from the input " +
  "features directly, and through the hidden units, which only frequent features are connected to. An option's " +
  "score is the sum of its output features' scores.";

/** Describes a factored mapper. */
export function factoredAnatomy({ networks }: FactoredMapper): Anatomy {
  return { title: "The factored mapper", loss: "Mean loss", networks: [...networks.values()].map(describe) };
}

function describe(network: ChoiceNetwork): Network {
  const { name, inputs, outputs, hidden } = network.shape;
  const embedded = (features: FeatureSet) =>
    features.store().embedded.map((feature) => featureName(features, feature));
  const weights: Weights[] = [
    gates(network),
    strongestDirect(network),
    {
      title: "Inputs to hidden units",
      matrix: network.inputWeights.value,
      rows: ["From input", embedded(inputs)],
      columns: ["To hidden unit"],
    },
    {
      title: "Hidden units to outputs",
      matrix: network.outputWeights.value,
      rows: ["To output", embedded(outputs)],
      columns: ["From hidden unit"],
    },
  ];
  const layers: Layer[] = [
    { name: "Inputs", size: several(inputs.size), at: [0.4, 0] },
    { name: "Hidden", size: several(hidden), at: [1.6, 1], learnsFrom: ["Inputs"] },
    { name: "Outputs", size: several(outputs.size), at: [0.4, 2], learnsFrom: ["Inputs", "Hidden"] },
    { name: "Options", size: "a probability each", at: [0.4, 3], copies: ["Outputs"] },
  ];
  const size = sizeOf(network.parameters.all.map(({ value }) => ({ matrix: value })));
  return { name: `${name} network`, about: ABOUT, layers, weights, size };
}

/** How far the network trusts what each kind of input feature remembers about each kind of output feature. */
function gates({ shape: { inputs, outputs }, direct }: ChoiceNetwork): Weights {
  const { value } = direct.gates;
  const matrix = new Matrix(inputs.kinds.size, outputs.kinds.size);
  for (let pair = 0; pair < value.rows; pair++) {
    matrix.data[pair] = value.row(pair).reduce((sum, gate) => sum + gate);
  }
  return {
    title: "Trust in each kind of input",
    matrix,
    rows: ["From kind of input", inputs.kinds.items.map(readable)],
    columns: ["To kind of output", outputs.kinds.items.map(readable)],
  };
}

/**
 * The direct connections are sparse, so the matrix has only the input features and output features that the strongest
 * ones join.
 */
function strongestDirect({ shape: { inputs, outputs, wiring }, direct }: ChoiceNetwork): Weights {
  const { data } = direct.weights.value;
  const { starts } = wiring;
  const strongest = largest(data.map(Math.abs), STRONGEST_CONNECTIONS);
  const rows = [
    ...new Set(strongest.map((connection) => starts.findIndex((start) => start > connection) - 1)),
  ];
  const columns = [...new Set(strongest.map((connection) => wiring.outputs[connection]))];
  const matrix = new Matrix(rows.length, columns.length);
  rows.forEach((input, row) => {
    for (let connection = starts[input]; connection < starts[input + 1]; connection++) {
      const column = columns.indexOf(wiring.outputs[connection]);
      if (column >= 0) matrix.row(row)[column] = data[connection];
    }
  });
  return {
    title: "The strongest direct connections",
    matrix,
    rows: ["From input", rows.map((input) => featureName(inputs, input))],
    columns: ["To output", columns.map((output) => featureName(outputs, output))],
  };
}

function featureName(features: FeatureSet, feature: number): string {
  // An export has only the hash of a rare feature's value.
  const [name, hash] = (features.names[feature] ?? "").split(HASHED);
  return hash ? `${readable(name)}: #${hash.slice(-6)}` : readable(name);
}

/** A feature without the signs that say how it is wired, or that it is a name. */
function readable(feature: string): string {
  return feature.replace(new RegExp(`^[${INDIRECT}${PRIMARY}]`), "").trimEnd().replace(/\t=?/, ": ");
}
