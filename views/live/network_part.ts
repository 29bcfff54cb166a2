// The playground's part for a network of the reader's own: built from fields, trained, watched and lesioned.
import { decodeModel } from "../../models/migration/migrate.ts";
import { modelBytes } from "../../models/model.ts";
import { restoreNetwork } from "../../nets/builder/network.ts";
import type { PatternSet } from "../../nets/builder/patterns.ts";
import { chartFigure } from "../charts/chart.ts";
import { curveChart } from "../charts/curves.ts";
import { diagramChart } from "../charts/diagram.ts";
import { counted, markup, shorten } from "../html.ts";
import { several } from "../inspector/anatomy/anatomy.ts";
import { builtAnatomy } from "../inspector/anatomy/built.ts";
import type { Lesion } from "../inspector/lesions.ts";
import { type Built, builtFrom } from "../playground/built.ts";
import type { PlaygroundData } from "../playground/data.ts";
import { inPageTerms } from "../playground/messages.ts";
import {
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
  let lesions: Lesion[] = [];
  let timer: ReturnType<typeof setTimeout> | undefined;

  const showCurves = () => {
    const { title, earlier, epochs } = slot.value;
    const runs = charted(current(), earlier.filter(({ subject }) => subject === title));
    // All are of one lesson, so its name would only crowd the legend.
    const lines = runs.map(({ name, losses }) => ({ name: name.replace(`${title}: `, ""), runs: [losses] }));
    const last = lastEpoch || epoch() || epochs || 1;
    fill(
      field("run"),
      job ? "Pause" : epoch() === 0 ? "Train" : epoch() < lastEpoch ? "Go on" : "Train more",
    );
    Object.assign(progress, { max: last, value: epoch() });
    const right = slot.value.trained?.run.checks.at(-1)?.[1];
    fill(find(part, ".epoch"), `Epoch ${counted(epoch())}${right === undefined ? "" : `, ${right}% right`}`);
    fill(
      find(part, ".curves"),
      chartFigure(
        curveChart(lines, { title: "Learning curve", y: "Loss", last, height: 240, width: 310 }),
        "",
      ),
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
    openExplorer(stage, built.network.store(), built.material, "network", showScript);
    showScript([]);
  };
  const script = () => scriptOf(slot.value, epoch() || slot.value.epochs, lesions);
  const showScript = (now = lesions) => {
    lesions = now;
    if (built) fill(find(part, ".script pre"), clipped(script()));
  };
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
        `: ${counted(set.patterns.length)}${set.patterns.some(Array.isArray) ? " sequences" : ""}`,
      );
      built = builtFrom(slot.value, set);
      const [{ layers, size }] = builtAnatomy(built.network).networks;
      fill(
        find(part, ".diagram"),
        chartFigure(diagramChart("The network", layers), `It learns ${several(size, "weight")}.`),
      );
      fill(status, "");
    } catch (error) {
      fill(
        status,
        problem(
          set ? `It cannot be built: ${inPageTerms(messageOf(error))}` : "The patterns cannot be read yet.",
        ),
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
    const countOf = ({ graph }: typeof design) => graph.groups.length + graph.projections.length;
    change(design, "Change the network", countOf(design) < countOf(slot.value));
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
  const change = (changed: Partial<OwnNetwork>, action: string, isLoss = false) => {
    stop();
    if (slot.value.trained || isLoss) slot.overwrite(action, { ...changed, ...shelved() });
    else slot.set(changed);
  };
  const begin = (action: string, start: Omit<OwnNetwork, "earlier">) => {
    const { title, trained, usual } = slot.value;
    // The address may name a pattern of the last lesson.
    history.replaceState({}, "", `#${part.id}`);
    const isChanged = trained || newRun(title, runSettings(slot.value), usual).name !== title;
    // Going through the list of lessons must not crowd out what is worth undoing.
    if (!isChanged && lessons.some((lesson) => lesson.title === title)) slot.set(start);
    else slot.overwrite(action, { ...start, ...shelved() }, `Your “${shorten(title)}” is put aside.`);
    load();
  };
  const train = async ({ set, design }: Built) => {
    if (epoch() >= lastEpoch) lastEpoch = epoch() + slot.value.epochs;
    const { title, usual, trained } = slot.value;
    const own = job = new Job("network", trained?.model ?? design, set.patterns, lastEpoch);
    let run = trained?.run ?? newRun(title, runSettings(slot.value), usual);
    stage.inert = true;
    fill(status, "");
    reveal(find(part, ".watch"));
    try {
      while (epoch() < lastEpoch) {
        // The worker trains while the page draws.
        const slice = Promise.all([own.next(), pace()]);
        showCurves();
        showWatched(built!.network, built!.material);
        const [{ model, accuracy }] = await slice;
        if (job !== own) return;
        built!.network = restoreNetwork(decodeModel(model));
        const losses = [...built!.network.history];
        run = { ...run, losses, checks: [...run.checks, [losses.length, Number(accuracy.toFixed(1))]] };
        slot.set({ trained: { run, model } });
      }
    } catch (error) {
      fill(status, problem(inPageTerms(messageOf(error))));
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
  });
  field("again").addEventListener("click", () => {
    change({}, "Reset");
    build();
  });
  field("epochs").addEventListener("input", () => {
    if (field("epochs").checkValidity()) slot.set({ epochs: field("epochs").valueAsNumber });
  });
  field("epochs").addEventListener("change", () => showScript());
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
