// A choice network for others to have. Its features are numbered as training met them, and their names and connections
// say which words stood together. An export hashes the names of the rare ones, and sorts them all.
import type * as v from "npm:valibot@1.6.0";
import type { Matrix } from "../../blas/matrix.ts";
import { compareTexts, newPlaces, reorderedRows } from "../reordering.ts";
import { type FeatureSet, hashedName, type StoredFeatures } from "./feature_set.ts";
import type { ChoiceNetwork } from "./network.ts";
import { Wiring } from "./wiring.ts";

type Features = v.InferOutput<typeof StoredFeatures>;

/** The features and the tensors of a network that gives the very same answers. */
export function exportChoiceNetwork(
  { shape, inputWeights, outputWeights, direct }: ChoiceNetwork,
): { inputs: Features; outputs: Features; tensors: [string, Matrix][] } {
  const { name, wiring } = shape;
  const inputs = sorted(shape.inputs, (input) => wiring.starts[input + 1] - wiring.starts[input]);
  const outputs = sorted(shape.outputs, (output) => wiring.counts.data[2 * output + 1]);
  const newOutputs = newPlaces(outputs.order);
  const outputOf = (connection: number) => newOutputs[wiring.outputs[connection]];
  const starts = new Int32Array(wiring.starts.length);
  const connections: number[] = [];
  inputs.order.forEach((input, place) => {
    const own: number[] = [];
    for (let at = wiring.starts[input]; at < wiring.starts[input + 1]; at++) own.push(at);
    for (const connection of own.sort((a, b) => outputOf(a) - outputOf(b))) connections.push(connection);
    starts[place + 1] = connections.length;
  });
  const counts = reorderedRows(wiring.counts, connections);
  return {
    inputs: inputs.features,
    outputs: outputs.features,
    tensors: [
      [inputWeights.name, reorderedRows(inputWeights.value, inputs.rows)],
      [outputWeights.name, reorderedRows(outputWeights.value, outputs.rows)],
      [direct.weights.name, reorderedRows(direct.weights.value, connections)],
      ...new Wiring(starts, new Int32Array(connections.map(outputOf)), counts).store(name),
    ],
  };
}

/**
 * The features in a new order, with the old numbers of them and of their rows. Kinds keep their numbers. Within one,
 * those with more `uses` go first, which makes the wiring pack well.
 */
function sorted(
  { names, kindOf, rowOf }: FeatureSet,
  uses: (feature: number) => number,
): { features: Features; order: number[]; rows: number[] } {
  const isFrequent = (feature: number) => rowOf[feature] >= 0;
  const kept = names.map((name, feature) => isFrequent(feature) ? name : hashedName(name));
  const order = [...names.keys()].sort((a, b) =>
    kindOf[a] - kindOf[b] || uses(b) - uses(a) || compareTexts(kept[a], kept[b])
  );
  return {
    features: {
      names: order.map((feature) => kept[feature]),
      embedded: [...order.keys()].filter((place) => isFrequent(order[place])),
    },
    order,
    rows: order.filter(isFrequent).map((feature) => rowOf[feature]),
  };
}
