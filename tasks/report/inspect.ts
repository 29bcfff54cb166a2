// The way into the inspector, for the command and for scripts. Plot is slow to load, so it is loaded on first use.
import type { StoredModel } from "../../nets/stored_model.ts";
import type { NamedPair } from "../../transfer/formats/pairing.ts";

/** What a page steps through, in place of the training examples that its model keeps. */
export interface InspectOptions {
  /** For a role network: sentences as people type them. The first 40 are shown. */
  sentences?: readonly string[];
  /** For a mapper: source structures with their references. Up to 40 are shown. */
  pairs?: readonly NamedPair[];
}

/**
 * The text of an HTML page that shows a model of any kind: its steps on examples, its architecture, weights, learning
 * curve and words. The page needs no other file. Throws a `ModelError` if the model is damaged.
 *
 * @example
 * ```ts ignore
 * Deno.writeTextFileSync("model.html", await inspectModel(model.store(), { sentences: ["The dog barked."] }));
 * ```
 */
export async function inspectModel(stored: StoredModel, options: InspectOptions = {}): Promise<string> {
  const { modelPage } = await import("./inspector/model_page.ts");
  return modelPage(stored, options);
}
