// Format 2 stored a user's network as a chain of layers, and gave outputs that stood side by side the squared error.
import * as v from "npm:valibot@1.6.0";
import { ChainSchema, graphOfChain } from "../../nets/builder/chain.ts";
import { storedDetails, type StoredModel } from "../../nets/stored_model.ts";

/** A network of format 2 as a graph, with the loss that it had. */
export function migrateNetwork(stored: StoredModel): StoredModel {
  const { design: chain, ...details } = storedDetails(stored, v.looseObject({ design: ChainSchema }));
  const hasSeveralOutputs = graphOfChain(chain).groups.filter(({ output }) => output).length > 1;
  const design = graphOfChain(hasSeveralOutputs ? { ...chain, loss: "squared-error" } : chain);
  return { ...stored, details: { ...details, design: JSON.parse(JSON.stringify(design)) } };
}
