// The playground's part for a model of the reader's own: trained on pasted sentences, or read from a file.
import { decodeModel } from "../../models/migration/migrate.ts";
import type { StoredModel } from "../../nets/stored_model.ts";
import type { CorpusFormat } from "../../roles/formats/formats.ts";
import type { LabelledSentence } from "../../roles/frame.ts";
import { markup } from "../html.ts";
import { isRoleModel } from "../../roles/role_model.ts";
import { viewOf } from "../inspector/views.ts";
import { overviewOf } from "../inspector/overview.ts";
import { exportModel, modelBytes, restoreModel } from "../../models/model.ts";
import type { PlaygroundData } from "../playground/data.ts";
import { inPageTerms } from "../playground/messages.ts";
import type { WorkOf } from "../playground/work.ts";
import type { Desk } from "./desk.ts";
import { download, drawn, fill, find, messageOf, onFiles, problem, refresh, reveal } from "./dom.ts";
import { Editor } from "./editor.ts";
import { openExplorer } from "./explorer.ts";
import { unpacked } from "./text_files.ts";
import { Job } from "./workers.ts";

/** What the other parts can do with this one. Both can be undone. */
export interface OwnPart {
  /** Shows one of the study's models. */
  lookInside(model: Uint8Array): void;
  /** Puts labelled sentences in place of those in the text area, and trains on them. */
  train(text: string): void;
}

/** Starts the part. */
export function startOwn(part: HTMLElement, { split }: PlaygroundData, desk: Desk): OwnPart {
  const editor = new Editor(part);
  const form = find<HTMLFormElement>(part, "form");
  const field = (name: string) => find<HTMLInputElement>(form, `[name=${name}]`);
  const [status, result, button] = ["[role=status]", ".result", "[name=run]"].map((name) => find(part, name));
  const progress = find<HTMLProgressElement>(part, "progress");
  const reading = { columns: "", format: "", skipBad: false } as const;
  const slot = desk.slot("own", { text: editor.area.defaultValue, net: "binding", ...reading }, () => load());
  let training: { job: Job<"own">; stop: boolean } | undefined;

  const show = () => {
    const { shown } = slot.value;
    if (!shown) return fill(result, "");
    const known = shown.isStudy ? [...split.training, ...split.heldOut] : [];
    showModel(result, { ...decodeModel(shown.model), file: shown.file }, known);
  };
  const goToModel = () => {
    show();
    result.scrollIntoView();
    result.querySelector<HTMLElement>("input[name=text]")?.focus({ preventScroll: true });
  };
  const idle = () => {
    training?.job.end();
    training = undefined;
    progress.hidden = true;
    fill(button, "Train");
  };
  const load = () => {
    idle();
    const { text, net, columns, format, skipBad } = slot.value;
    [editor.text, field("net").value, field("columns").value, field("format").value] = [
      text,
      net,
      columns,
      format,
    ];
    field("skipBad").checked = skipBad;
    fill(status, "");
    show();
  };
  const train = async () => {
    idle();
    const { text, net, columns, format, skipBad } = slot.value;
    const named = columns.split(",").map((name) => name.trim()).filter(Boolean);
    const own = training = {
      job: new Job("own", text, net, { columns: named, as: format || undefined, skipBad }),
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
        const notes = inPageTerms(summary).replace(/^input:(\d+):/gm, "Line $1:").replace(/^input: /gm, "");
        fill(status, markup`<p class="aside summary">${notes}\nEpoch ${epoch} of ${lastEpoch}.</p>`);
        if (!bytes) continue;
        if (slot.value.shown) slot.overwrite("Train", { shown: { model: bytes } });
        else slot.set({ shown: { model: bytes } });
        return goToModel();
      }
    } catch (error) {
      fill(status, editor.problem(error));
      // The message may lead to one of these fields.
      find<HTMLDetailsElement>(form, "details").open = true;
      reveal(status);
    } finally {
      idle();
    }
  };

  form.addEventListener("input", () =>
    slot.set({
      text: editor.text,
      net: field("net").value as WorkOf<"own">["net"],
      columns: field("columns").value,
      format: field("format").value as CorpusFormat,
      skipBad: field("skipBad").checked,
    }));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (!training) train();
    else if (training.stop) idle();
    else {
      // A second press gives up a first epoch that takes too long.
      training.stop = true;
      fill(button, "Give up");
    }
  });
  onFiles(part, async ([file]) => {
    if (await desk.takes(file)) return;
    idle();
    fill(status, markup`<p class="notice">Reading ${file.name} …</p>`);
    await drawn();
    try {
      if (await isModel(file)) {
        const model = new Uint8Array(await file.arrayBuffer());
        // A damaged one must not take the place of the reader's.
        restoreModel(decodeModel(model, file.name));
        const loss = slot.value.shown && `${file.name} takes the place of your model.`;
        slot.overwrite("Open a model", { shown: { model, file: file.name } }, loss);
        fill(status, "");
        return goToModel();
      }
      const [, text] = await unpacked(file);
      slot.overwrite(
        "Open sentences",
        { text, ...reading },
        `${file.name} takes the place of your sentences.`,
      );
      load();
      fill(status, markup`<p class="notice">${file.name} is above. Press Train.</p>`);
    } catch (error) {
      fill(status, problem(messageOf(error)));
      reveal(status);
    }
  });
  load();
  return {
    lookInside(model) {
      idle();
      const loss = slot.value.shown && "This network takes the place of the model that was here.";
      slot.overwrite("Look inside", { shown: { model, isStudy: true } }, loss);
      fill(status, "");
      goToModel();
    },
    train(text) {
      const loss = "The grammar's sentences take the place of what was here.";
      slot.overwrite("Train a network on them", { text, ...reading, shown: undefined }, loss);
      load();
      train();
    },
  };
}

/** A model starts with the length of its header in eight bytes, the last four 0. So does gzip, without a time. */
async function isModel(file: File): Promise<boolean> {
  const start = new Uint8Array(await file.slice(0, 9).arrayBuffer());
  return /\.safetensors$/i.test(file.name) ||
    !/\.gz$/i.test(file.name) && start.length > 8 && !start.subarray(4, 8).some(Boolean);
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
