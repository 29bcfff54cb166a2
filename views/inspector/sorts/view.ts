// What a page needs to know of a sort of model: its anatomy, its examples, and how it is shown at work.
import { InputError } from "../../../text/input_error.ts";
import type { Content } from "../../html.ts";
import type { Anatomy } from "../anatomy/anatomy.ts";
import { type Explorer, type Material, MOST_EXAMPLES } from "../explorer.ts";
import type { InspectOptions } from "../options.ts";

/** How a model is shown. */
export interface View {
  /** What it is called in a message. */
  name: string;
  /** The options that can give it examples. */
  takes: (keyof InspectOptions)[];
  /** Why a page cannot run it, if that is so. */
  obstacle?: string;
  /** The given examples, or else those that the model keeps. */
  material(options: InspectOptions): Material;
  explorer(material: Material): Explorer;
  anatomy(): Anatomy;
  /** Its words in clusters, if it has any. */
  words?(material: Material): Content;
}

/** Each option that gives examples, with what they are called. */
const EXAMPLE_OPTIONS = {
  sentences: "sentences",
  labelled: "sentences",
  pairs: "pairs",
  sentencePairs: "sentences",
  treebank: "sentences",
  patterns: "patterns",
};

/** A view's material. Throws an `InputError` for examples that it does not take, or an empty list of them. */
export function materialOf(view: View, options: InspectOptions): Material {
  const given = (Object.keys(EXAMPLE_OPTIONS) as (keyof typeof EXAMPLE_OPTIONS)[]).filter((name) =>
    options[name]
  );
  const foreign = given.find((name) => !view.takes.includes(name));
  if (foreign) throw new InputError(`${view.name} steps through ${view.takes.join(" or ")}, not ${foreign}`);
  const material = view.material(options);
  if (given.length > 0 && material.examples.length === 0) {
    throw new InputError(view.obstacle ?? `there are no ${EXAMPLE_OPTIONS[given[0]]} to step through`);
  }
  return material;
}

/** Typed sentences as examples. */
export function typedExamples(
  sentences: readonly string[],
  hasWords = (text: string) => /\S/.test(text),
): Material {
  return { examples: sentences.filter(hasWords).slice(0, MOST_EXAMPLES).map((text) => ({ text })) };
}
