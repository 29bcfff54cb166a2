// What a user gives to build a network: a graph, or a chain of layers as the short way to write one.
import * as v from "npm:valibot@1.6.0";
import { ModelError } from "../errors.ts";
import { type ChainDesign, ChainSchema, graphOfChain } from "./chain.ts";
import { describeIssue, type GraphDesign, GraphSchema } from "./graph.ts";
import type { LearningSettings } from "./settings.ts";

/** A network to build, and how it learns unless training says otherwise. */
export type NetworkDesign = (ChainDesign | GraphDesign) & { learning?: LearningSettings };

/** A copy of a design, as a graph. Throws a `ModelError` that names the first thing wrong with its form. */
export function graphOf(design: ChainDesign | GraphDesign): GraphDesign {
  if (!("groups" in design)) checked(ChainSchema, design);
  // Checking copies the layers, after which one that is used twice would look like two.
  const graph = "groups" in design
    ? checked(GraphSchema, design)
    : checked(GraphSchema, graphOfChain(design));
  return JSON.parse(JSON.stringify(graph));
}

function checked<Value>(schema: v.GenericSchema<Value>, design: unknown): Value {
  const result = v.safeParse(schema, design, { abortEarly: true });
  if (!result.success) throw new ModelError(describeIssue(result.issues[0]));
  return result.output;
}
