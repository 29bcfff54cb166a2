// The inspector's page: a model at work, then what it consists of. It carries the model, so that it can take new input.
import { basename } from "npm:pathe@2.0.3";
import type { StoredModel } from "../../nets/stored_model.ts";
import type { LabelledSentence } from "../../roles/frame.ts";
import { isRoleModel } from "../../roles/role_model.ts";
import { studyCorpus } from "../../roles/study/corpus.ts";
import { exportTransferModel } from "../../transfer/models.ts";
import { markup } from "../html.ts";
import { exportModel, modelBytes, restoreModel } from "../../models/model.ts";
import { type Model, sortOf } from "../../models/registry.ts";
import { renderPage } from "../page.ts";
import { packBytes } from "../page_data.ts";
import { isRightAnswer } from "./answers.ts";
import { explorerMarkup, type Material, panelsOf } from "./explorer.ts";
import style from "./inspector.css" with { type: "text" };
import { viewOf } from "./views.ts";
import { materialOf } from "./sorts/view.ts";
import type { InspectOptions } from "./options.ts";
import { identityOf, overviewOf } from "./overview.ts";
import stepper from "./stepper.js" with { type: "text" };

/** A model that takes more characters than this is not carried unless that is asked for. They hold 6 MB. */
const MOST_EMBEDDED = 8_000_000;

/** What a model's page tells its script. */
export interface InspectorData {
  page: "inspector";
  material: Material;
  /** The exported model, packed, unless the page is to ask for it. */
  model?: string;
  /** What tells the right file from others. */
  identity: string;
  file?: string;
}

/** The text of a model's page. `live` is the script that runs the model, or the reason why there is none. */
export function modelPage(
  stored: StoredModel,
  options: InspectOptions,
  live: { script: string } | { lack: string },
): string {
  const model = restoreModel(stored);
  const view = viewOf(model, stored);
  const material = withStudyAnswers(materialOf(view, options), model);
  const explorer = view.explorer(material);
  const panels = panelsOf(explorer, material.examples);
  const { title, summary, sections } = overviewOf(view, stored, material);
  const lack = view.obstacle
    ? `This page takes no typed input, since ${view.obstacle}.`
    : "lack" in live && `This page takes no typed input. When it was written, ${live.lack}.`;
  if (lack) options.onNotice?.(lack);
  const notice = markup`<p class="notice">${lack || "Typing your own input needs JavaScript."}</p>`;
  const content = explorerMarkup(explorer, material, panels, { link: "example", notice });
  const data: InspectorData | undefined = lack ? undefined : {
    page: "inspector",
    material: { ...material, examples: material.examples.slice(0, panels.length) },
    model: embedded(model, stored, options),
    identity: identityOf(stored),
    file: stored.file && basename(stored.file),
  };
  return renderPage({
    title,
    summary,
    sections: [{ title: explorer.title, content }, ...sections],
    style,
    script: stepper,
    liveScript: data && "script" in live ? live.script : undefined,
    data,
  });
}

/** If a network learned the study's corpus, the right answer is known for all of that, typed or not. */
function withStudyAnswers(material: Material, model: Model): Material {
  if (!isRoleModel(model) || model.samples.length === 0) return material;
  const corpus = new Map(studyCorpus().map((sentence) => [sentence.words.join(" "), sentence]));
  const { known = [] } = material;
  const agrees = ({ words, frame }: LabelledSentence) => {
    const same = corpus.get(words.join(" "));
    return !same || isRightAnswer({ frame, unknown: [] }, same);
  };
  const isStudy = model.samples.every((sample) => corpus.has(sample)) && known.every(agrees);
  return isStudy ? { ...material, known: [...corpus.values(), ...known] } : material;
}

function embedded(
  model: Model,
  stored: StoredModel,
  { embed, onNotice }: InspectOptions,
): string | undefined {
  if (embed === false) return undefined;
  // A full export of a translator would first train what guesses at the sentences that its grammars refuse.
  const packed = packBytes(
    sortOf(model) === "mapper" ? modelBytes(exportTransferModel(stored)) : exportModel(stored),
  );
  if (embed || packed.length <= MOST_EMBEDDED) return packed;
  onNotice?.(
    "The model is too large to carry, so the page will ask for its file before it takes typed sentences.",
  );
}
