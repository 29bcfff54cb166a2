// The view of each sort of model.
import { type Model, type ModelOf, type Sort, sortOf } from "../../models/registry.ts";
import type { BuiltNetwork } from "../../nets/builder/network.ts";
import type { StoredModel } from "../../nets/stored_model.ts";
import { Experiment } from "../experiment.ts";
import { builtView } from "./sorts/built.ts";
import { languageView } from "./sorts/language.ts";
import { mapperView } from "./sorts/mapper.ts";
import { roleView } from "./sorts/roles.ts";
import { textView } from "./sorts/text.ts";
import type { View } from "./sorts/view.ts";

type Viewer<Subject> = (model: Subject, stored: StoredModel, experiment?: Experiment) => View;

const VIEWS: { [Name in Sort]: Viewer<ModelOf<Name>> } = {
  roles: roleView,
  mapper: mapperView,
  plain: textView,
  combined: textView,
  language: languageView,
  network: (_, stored, experiment = new Experiment(stored)) =>
    builtView(experiment as Experiment<BuiltNetwork>),
};

/** How to show a model, which was restored from `stored`, or is that of an `experiment` on it. */
export function viewOf(model: Model, stored: StoredModel, experiment?: Experiment): View {
  return (VIEWS[sortOf(model)] as Viewer<Model>)(model, stored, experiment);
}
