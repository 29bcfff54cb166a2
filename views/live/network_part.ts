// The playground's part for a network of the reader's own: built from fields, trained, watched and lesioned.
import { decodeModel } from "../../models/migration/migrate.ts";
import { modelBytes } from "../../models/model.ts";
import type { NetworkDesign } from "../../nets/builder/design.ts";
import { type BuiltNetwork, createNetwork, restoreNetwork } from "../../nets/builder/network.ts";
import type { PatternSet } from "../../nets/builder/patterns.ts";
import { chartFigure } from "../charts/chart.ts";
import { curveChart } from "../charts/curves.ts";
import { diagramChart } from "../charts/diagram.ts";
import { counted, markup, shorten } from "../html.ts";
import { several } from "../inspector/anatomy/anatomy.ts";
import type { Material } from "../inspector/explorer.ts";
import { viewOf } from "../inspector/views.ts";
import type { PlaygroundData } from "../playground/data.ts";
import {
  designOf,
  fromFiles,
  fromLesson,
  type OwnNetwork,
  patternsOf,
  runSettings,
} from "../playground/own_network.ts";
import { distinct, newRun } from "../playground/runs.ts";
import { scriptOf } from "../playground/script.ts";
import { designForm } from "./design_form.ts";
import type { Desk } from "./desk.ts";
import { download, fill, find, messageOf, onFiles, problem, reveal, TYPING_PAUSE_MS } from "./dom.ts";
import { Editor } from "./editor.ts";
import { openExplorer } from "./explorer.ts";
import { charted, runList } from "./run_list.ts";
import { unpacked } from "./text_files.ts";
import { watch } from "./watch.ts";
import { Job, pace } from "./workers.ts";

const FIGURES = ["Loss", "Right, %"];
const MOST_SCRIPT_SHOWN = 20_000;

/** What the reader's fields come to, if they fit together. */
interface Built {
  set: PatternSet;
  design: NetworkDesign;
  network: BuiltNetwork;
  material: Material;
}

/** Starts the part. */
export function startNetwork(part: HTMLElement, { lessons }: PlaygroundData, desk: Desk): void {
  const slot = desk.slot("network", { ...fromLesson(lessons[0]), earlier: [] }, () => load());
  const field = (name: string) => find<HTMLInputElement>(part, `[name=${name}]`);
  const [status, stage, progress] = [
    find(part, ".training [role=status]"),
    find(part, ".stage"),
    find(part, "progress"),
  ];
  const editor = new Editor(part);
  const showWatched = watch(find(part, ".watch"));
  const current = () => slot.value.trained ? [slot.value.trained.run] : [];
  const epoch = () => slot.value.trained?.run.losses.length ?? 0;
  const showRuns = runList(part, FIGURES, slot, current, () => showCurves());
  let built: Built | undefined;
  let job: Job<"network"> | undefined;
  let lastEpoch = 0;
  let timer: ReturnType<typeof setTimeout> | undefined;

  const showCurves = () => {
    const { title, earlier, epochs } = slot.value;
    const runs = charted(current(), earlier.filter(({ subject }) => subject === title));
    // All are of one lesson, so its name would only crowd the legend.
    const lines = runs.map(({ name, losses }) => ({ name: name.replace(`${title}: `, ""), runs: [losses] }));
    const last = lastEpoch || epoch() || epochs;
    fill(
      field("run"),
      job ? "Pause" : epoch() === 0 ? "Train" : epoch() < lastEpoch ? "Go on" : "Train more",
    );
    Object.assign(progress, { max: last, value: epoch() });
    const right = slot.value.trained?.run.checks.at(-1)?.[1];
    fill(find(part, ".epoch"), `Epoch ${counted(epoch())}${right === undefined ? "" : `, ${right}% right`}`);
    fill(
      find(part, ".curves"),
      chartFigure(curveChart(lines, { title: "Learning curve", y: "Loss", last, height: 210 }), ""),
    );
    showRuns();
  };
  /** Opening an explorer takes a while and drops its lesions, so that waits until training stops. */
  const showAtRest = () => {
    showCurves();
    for (const element of part.querySelectorAll<HTMLElement>(".built")) element.hidden = !built;
    stage.inert = false;
    if (!built) return;
    showWatched(built.network, built.material);
    openExplorer(stage, built.network.store(), built.material, "network");
    fill(find(part, ".script pre"), clipped(script()));
  };
  const script = () => scriptOf(slot.value, epoch() || slot.value.epochs);
  const stop = () => {
    job?.end();
    job = undefined;
  };
  const build = () => {
    stop();
    clearTimeout(timer);
    [built, timer, lastEpoch] = [undefined, undefined, 0];
    const told = find(part, ".patterns [role=status]");
    let set: PatternSet | undefined;
    try {
      set = patternsOf(slot.value);
      fill(told, set.skipped?.slice(0, 5).map((note) => markup`<p class="notice">${note}</p>`));
      fill(
        find(part, ".patterns .size"),
        `: ${several(set.patterns.length, set.patterns.some(Array.isArray) ? "sequence" : "pattern")}`,
      );
      const { trained } = slot.value;
      const design = designOf(slot.value, set);
      const network = trained
        ? restoreNetwork(decodeModel(trained.model))
        : createNetwork(design) as BuiltNetwork;
      const view = viewOf(network, network.store());
      built = { set, design, network, material: view.material({ patterns: set.patterns }) };
      const [{ layers, size }] = view.anatomy().networks;
      fill(
        find(part, ".diagram"),
        chartFigure(diagramChart("The network", layers), `It learns ${several(size, "weight")}.`),
      );
      fill(status, "");
    } catch (error) {
      fill(
        status,
        problem(set ? `It cannot be built: ${messageOf(error)}` : "The patterns cannot be read yet."),
      );
      if (!set) {
        fill(told, editor.problem(error));
        fill(find(part, ".patterns .size"), "");
        find<HTMLDetailsElement>(part, ".patterns").open = true;
      }
    }
    showAtRest();
  };
  const drawForm = designForm(find(part, ".design"), () => slot.value, (design) => {
    change(design);
    build();
  });
  const load = () => {
    const { title, source, epochs } = slot.value;
    const lesson = lessons.find((lesson) => lesson.title === title);
    const titles = new Set([...lessons.map(({ title }) => title), title]);
    fill(
      field("lesson"),
      [...titles].map((own) =>
        markup`<option value="${own}"${own === title && " selected"}>${shorten(own)}</option>`
      ),
    );
    fill(find(part, ".about"), lesson?.about ?? "A first network for your patterns. Change it as you like.");
    field("restore").hidden = !lesson;
    [editor.text, field("targets").value, field("epochs").value] = [source.text, source.targets, `${epochs}`];
    field("targets").closest("label")!.hidden = source.format !== "table";
    drawForm();
    build();
  };

  /** The run so far stays on the chart, and its weights can be had back by undoing. */
  const shelved = () => ({ trained: undefined, earlier: distinct([...slot.value.earlier, ...current()]) });
  const change = (changed: Partial<OwnNetwork>, action = "Change the network") => {
    stop();
    if (slot.value.trained) slot.overwrite(action, { ...changed, ...shelved() });
    else slot.set(changed);
  };
  const begin = (action: string, start: Omit<OwnNetwork, "earlier">) => {
    slot.overwrite(
      action,
      { ...start, ...shelved() },
      `“${slot.value.title}” and your changes to it are put aside.`,
    );
    load();
  };
  const train = async ({ set, design }: Built) => {
    if (epoch() >= lastEpoch) lastEpoch = epoch() + slot.value.epochs;
    const { title, usual, trained } = slot.value;
    const own = job = new Job("network", trained?.model ?? design, set.patterns, lastEpoch);
    let run = trained?.run ?? newRun(title, runSettings(slot.value), usual);
    stage.inert = true;
    fill(status, "");
    showCurves();
    try {
      while (epoch() < lastEpoch) {
        const [{ model, accuracy }] = await Promise.all([own.next(), pace()]);
        if (job !== own) return;
        const network = built!.network = restoreNetwork(decodeModel(model));
        const losses = [...network.history];
        run = { ...run, losses, checks: [...run.checks, [losses.length, Number(accuracy.toFixed(1))]] };
        slot.set({ trained: { run, model } });
        showCurves();
        showWatched(network, built!.material);
      }
    } catch (error) {
      fill(status, problem(messageOf(error)));
    }
    stop();
    showAtRest();
  };

  find(part, "form.training").addEventListener("submit", (event) => {
    event.preventDefault();
    if (timer) build();
    if (job) {
      stop();
      showAtRest();
    } else if (built) train(built);
    else reveal(status);
  });
  field("again").addEventListener("click", () => {
    change({}, "Reset");
    build();
  });
  field("epochs").addEventListener("input", () => {
    if (field("epochs").checkValidity()) slot.set({ epochs: field("epochs").valueAsNumber });
  });
  for (const typed of [editor.area, field("targets")]) {
    typed.addEventListener("input", () => {
      change(
        { source: { ...slot.value.source, text: editor.text, targets: field("targets").value } },
        "Change the patterns",
      );
      clearTimeout(timer);
      timer = setTimeout(build, TYPING_PAUSE_MS);
    });
  }
  const pickLesson = (action: string) => {
    const lesson = lessons.find(({ title }) => title === field("lesson").value);
    if (lesson) begin(action, fromLesson(lesson));
  };
  field("lesson").addEventListener("change", () => pickLesson("Pick a lesson"));
  field("restore").addEventListener("click", () => pickLesson("Reset the lesson"));
  field("program").addEventListener("click", () => download("network.ts", script()));
  field("whole").addEventListener("click", () => download("network.safetensors", modelBytes(built!.network)));
  onFiles(part, async (files) => {
    const told = find(part, ".dropped");
    fill(told, "");
    if (await desk.takes(files[0])) return;
    try {
      begin("Open patterns", fromFiles(new Map(await Promise.all(files.map(unpacked)))));
    } catch (error) {
      fill(told, problem(messageOf(error)));
      reveal(told);
    }
  });
  load();
}

function clipped(script: string): string {
  const half = MOST_SCRIPT_SHOWN / 2;
  return script.length > MOST_SCRIPT_SHOWN
    ? `${script.slice(0, half)}\n… the download has the rest …\n${script.slice(-half)}`
    : script;
}
