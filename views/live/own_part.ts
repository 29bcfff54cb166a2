// The playground's part for a model of the reader's own: trained on pasted sentences, or read from a file.
import { decodeModel } from "../../models/migration/migrate.ts";
import type { StoredModel } from "../../nets/stored_model.ts";
import type { LabelledSentence } from "../../roles/frame.ts";
import type { RoleNet } from "../../roles/role_model.ts";
import { InputError } from "../../text/input_error.ts";
import { markup } from "../html.ts";
import { isRoleModel } from "../../roles/role_model.ts";
import { viewOf } from "../inspector/views.ts";
import { overviewOf } from "../inspector/overview.ts";
import { exportModel, modelBytes, restoreModel } from "../../models/model.ts";
import { download, drawn, fill, find, messageOf, onFile, problem, refresh } from "./dom.ts";
import { Editor } from "./editor.ts";
import { openExplorer } from "./explorer.ts";
import { Job } from "./workers.ts";

/** A text area gets slow beyond this, and the command line is the better place. */
const MOST_TEXT_BYTES = 5_000_000;

/** What the other parts can do with this one. */
export interface OwnPart {
  /** Shows a model. `known` has right answers besides those that the model keeps. */
  open(stored: StoredModel, known?: LabelledSentence[]): void;
  /** Puts labelled sentences in place of those in the text area, and trains on them. */
  train(text: string): void;
}

/** Starts the part. */
export function startOwn(part: HTMLElement): OwnPart {
  const editor = new Editor(part);
  const [status, result, button] = ["[role=status]", ".result", "[name=run]"].map((name) => find(part, name));
  const progress = find<HTMLProgressElement>(part, "progress");
  let training: { job: Job<"own">; stop: boolean } | undefined;

  const open: OwnPart["open"] = (stored, known = []) => {
    showModel(result, stored, known);
    result.scrollIntoView();
    result.querySelector<HTMLElement>("input[name=text]")?.focus({ preventScroll: true });
  };
  const idle = () => {
    training?.job.end();
    training = undefined;
    progress.hidden = true;
    fill(button, "Train");
  };
  const train = async () => {
    idle();
    const own = training = {
      job: new Job("own", editor.text, find<HTMLSelectElement>(part, "[name=net]").value as RoleNet),
      stop: false,
    };
    fill(button, "Stop");
    fill(status, "");
    progress.hidden = false;
    progress.removeAttribute("value");
    try {
      while (true) {
        const { summary, epoch, lastEpoch, bytes } = await own.job.next(own.stop);
        Object.assign(progress, { max: lastEpoch, value: epoch });
        fill(
          status,
          markup`<p class="aside summary">${
            summary.replace(/^input: /, "")
          }\nEpoch ${epoch} of ${lastEpoch}.</p>`,
        );
        if (bytes) return open({ ...decodeModel(bytes), file: undefined });
      }
    } catch (error) {
      fill(status, editor.problem(error));
    } finally {
      idle();
    }
  };

  find(part, "form").addEventListener("submit", (event) => {
    event.preventDefault();
    if (!training) train();
    else if (training.stop) idle();
    else {
      // A second press gives up a first epoch that takes too long.
      training.stop = true;
      fill(button, "Give up");
    }
  });
  onFile(part, async (file) => {
    idle();
    fill(status, markup`<p class="notice">Reading ${file.name} …</p>`);
    await drawn();
    try {
      const bytes = new Uint8Array(await file.arrayBuffer());
      const text = textIn(file.name, bytes);
      if (text === undefined) open(decodeModel(bytes, file.name));
      else editor.text = text;
      fill(status, text !== undefined && markup`<p class="notice">${file.name} is above. Press Train.</p>`);
    } catch (error) {
      fill(status, problem(messageOf(error)));
    }
  });
  return {
    open(stored, known) {
      fill(status, "");
      open(stored, known);
    },
    train(text) {
      editor.text = text;
      train();
    },
  };
}

/** A file's text, unless it is a model. That starts with the length of its header in eight bytes, the last four 0. */
function textIn(name: string, bytes: Uint8Array): string | undefined {
  if (/\.safetensors$/i.test(name) || bytes.length > 8 && !bytes.subarray(4, 8).some(Boolean)) {
    return undefined;
  }
  if (bytes.length > MOST_TEXT_BYTES) throw new InputError("larger than the limit of 5 MB", { file: name });
  const encoding = { 0xFF: "utf-16le", 0xFE: "utf-16be" }[bytes[0]] ?? "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new InputError("neither a model nor text in UTF-8; save it as UTF-8", { file: name });
  }
}

function showModel(root: HTMLElement, stored: StoredModel, known: LabelledSentence[]): void {
  const model = restoreModel(stored);
  const view = viewOf(model, stored);
  const own = view.material({});
  const material = { ...own, known: [...known, ...own.known ?? []] };
  fill(
    root,
    markup`<div class="row"><h3>${view.anatomy().title}${stored.file && ` (${stored.file})`}</h3>
<button type="button" name="whole">Download the model</button>${
      isRoleModel(model) && !stored.exported &&
      markup`<button type="button" name="export">Download it without its sentences</button>`
    }</div><div class="stage"></div><details class="inside"><summary>Architecture, weights, learning curve and words</summary>
<div></div></details>`,
  );
  if (view.obstacle) fill(find(root, ".stage"), problem(`This page cannot run it, since ${view.obstacle}.`));
  else openExplorer(find(root, ".stage"), stored, material, "model");
  for (const [name, bytesOf] of Object.entries({ whole: modelBytes, export: exportModel })) {
    root.querySelector(`[name=${name}]`)?.addEventListener("click", () => {
      download(name === "whole" ? "model.safetensors" : "exported.safetensors", bytesOf(stored));
    });
  }
  find(root, ".inside").addEventListener("toggle", () => {
    const { summary, sections } = overviewOf(view, stored, material);
    fill(find(root, ".inside > div"), [
      summary,
      sections.map(({ title, content }) => markup`<h3>${title}</h3>${content}`),
    ]);
    refresh(find(root, ".inside"));
  }, { once: true });
}
