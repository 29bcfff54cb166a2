// The way to the pages, for commands and scripts. Plot is slow to load, so it is loaded on first use.
import type { StoredModel } from "../nets/stored_model.ts";
import type { TrainingControl } from "../nets/training.ts";
import { InputError } from "../text/input_error.ts";
import type { InspectOptions } from "../views/inspector/options.ts";
import { liveScript } from "./live_script.ts";

/**
 * The text of an HTML page that shows a model of any kind: its steps on examples and on whatever the reader types, its
 * architecture, weights, learning curve and words. The page needs no other file. Throws a `ModelError` if the model is
 * damaged. From a checkout, a page takes typed sentences only if the program may read deepstruct's folder.
 *
 * @example
 * ```ts
 * import { inspectModel, studySplit, trainRoleModel } from "../mod.ts";
 *
 * const model = await trainRoleModel(studySplit().training, { net: "modified", epochs: 10 });
 * const page = await inspectModel(model.store(), { sentences: ["The dog barked."] });
 * console.log(page.includes("barked"));
 * // true
 * ```
 */
export async function inspectModel(stored: StoredModel, options: InspectOptions = {}): Promise<string> {
  const { modelPage } = await import("../views/inspector/model_page.ts");
  return modelPage(stored, options, await liveScript());
}

/**
 * The text of the playground: one HTML page on which to train the study's models, build a network, edit a grammar,
 * translate, and train a model of one's own. It carries `conferenceModel`, whose training `onEpoch` hears of. Throws
 * an `InputError` if the page's script is not to be had, as from a checkout whose folder the program may not read.
 *
 * @example
 * ```ts
 * import { playgroundPage } from "../mod.ts";
 *
 * console.log((await playgroundPage()).includes("<title>deepstruct playground</title>"));
 * // true
 * ```
 */
export async function playgroundPage(control: Pick<TrainingControl, "onEpoch"> = {}): Promise<string> {
  const live = await liveScript();
  if ("lack" in live) throw new InputError(`the playground needs its script, but ${live.lack}`);
  const [{ playground }, { conferenceModel }] = await Promise.all([
    import("../views/playground/page.ts"),
    import("./conference_model.ts"),
  ]);
  return playground(await conferenceModel(control), live.script);
}
