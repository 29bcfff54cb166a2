// The playground's two models of the thematic-role study, trained side by side.
import { parse, readGrammar } from "../../grammar/mod.ts";
import { decodeModel } from "../../models/migration/migrate.ts";
import { labelledSentence } from "../../roles/from_grammar.ts";
import { restoreRoleModel } from "../../roles/models.ts";
import { DESIGNS } from "../../roles/study/designs.ts";
import { chartFigure } from "../charts/chart.ts";
import { type Curve, curveChart } from "../charts/curves.ts";
import { type Content, facts, markup } from "../html.ts";
import { answerMarkup } from "../inspector/answers.ts";
import { type PlaygroundData, STUDY_MODELS, SWITCHES } from "../playground/data.ts";
import { grammarWords } from "../playground/jobs.ts";
import { distinct, newRun, type Run, type Settings } from "../playground/runs.ts";
import type { WorkOf } from "../playground/work.ts";
import type { Desk } from "./desk.ts";
import { fill, find, messageOf, problem } from "./dom.ts";
import { charted, runList } from "./run_list.ts";
import { Job, pace } from "./workers.ts";

/** Training stops after each so many epochs, which is as long as the paper trains Model 2. */
const EPOCHS = 500;
const FIGURES = ["RMS error", "Errors in training", "Errors on new sentences"];

type Study = WorkOf<"study">;

/** Starts the part. `onOpen` gets a model that the reader wants to look inside. */
export function startStudy(
  part: HTMLElement,
  data: PlaygroundData,
  desk: Desk,
  onOpen: (model: Uint8Array) => void,
): void {
  const form = find<HTMLFormElement>(part, "form");
  const cards = STUDY_MODELS.map(([net]) => find(part, `#${net}`));
  const grammar = readGrammar(data.roleGrammar);
  const input = find<HTMLInputElement>(part, "[name=sentence]");
  const field = (root: ParentNode, name: string) => find<HTMLInputElement>(root, `[name=${name}]`);
  const usual = STUDY_MODELS.map(([net]) => DESIGNS[net]).map((
    { hidden, timeVarying, direct, splitState },
  ) => (
    { hidden, timeVarying, direct, splitState }
  ));
  const first: Study = { seed: 1, designs: usual, sentence: input.defaultValue, trained: [], earlier: [] };
  const slot = desk.slot("study", first, () => load());
  let jobs: Job<"study">[] = [];
  let [isRunning, isInSlice, lastEpoch] = [false, false, EPOCHS];
  const epoch = () => slot.value.trained[0]?.run.losses.length ?? 0;
  const modelOf = (i: number) => slot.value.trained[i] && decodeModel(slot.value.trained[i].model);
  const runs = () =>
    STUDY_MODELS.map(([, name], i) =>
      slot.value.trained[i]?.run ?? newRun(name, runSettings(slot.value, i), runSettings(first, i))
    );
  const showRuns = runList(part, FIGURES, slot, runs, () => show());

  const ask = () => {
    const words = grammarWords(grammar, input.value);
    const [parsed] = words.length > 0 ? parse(grammar, words).structures() : [];
    const right = parsed && labelledSentence({ words, structure: parsed.structure });
    const answers = STUDY_MODELS.map(([, name], i) => {
      const stored = modelOf(i);
      const answer = stored
        ? answerMarkup(restoreRoleModel(stored).predict(words), right)
        : "Not trained yet.";
      return markup`<div><h3>${name}</h3>${answer}</div>`;
    });
    const unknown = words.filter((word) => !grammar.knows(word));
    fill(find(part, ".answers"), [
      answers,
      !right &&
      markup`<p class="aside wide">${
        unknown.length > 0
          ? `The networks have no unit for “${unknown.join("”, “")}”.`
          : "The study's grammar has no such sentence, so there is no right answer."
      } Their words are: ${[...grammar.words()].sort().join(", ")}.</p>`,
    ]);
  };
  const show = () => {
    const verb = epoch() === 0 ? "Train" : epoch() < lastEpoch ? "Go on" : `${EPOCHS} more`;
    fill(field(form, "run"), isRunning ? "Pause" : verb);
    Object.assign(find(form, "progress"), { max: lastEpoch, value: epoch() });
    fill(find(form, ".epoch"), `Epoch ${epoch()} of ${lastEpoch}`);
    fill(find(form, ".curves"), curves(charted(runs(), slot.value.earlier), lastEpoch));
    cards.forEach((card, i) => {
      field(card, "inside").disabled = epoch() === 0;
      fill(find(card, ".state"), figures(runs()[i]));
    });
    showRuns();
    ask();
  };
  const stop = () => {
    for (const job of jobs) job.end();
    [jobs, isRunning, isInSlice] = [[], false, false];
    lastEpoch = EPOCHS * Math.max(1, Math.ceil(epoch() / EPOCHS));
    fill(find(form, "[role=status]"), "");
    show();
  };
  const load = () => {
    const { seed, designs, sentence } = slot.value;
    [field(form, "seed").valueAsNumber, input.value] = [seed, sentence];
    cards.forEach((card, i) => {
      field(card, "hidden").valueAsNumber = designs[i].hidden;
      for (const [change] of SWITCHES) field(card, change).checked = designs[i][change];
    });
    stop();
  };
  /** The runs so far stay on the charts, and their weights can be had back by undoing. */
  const reset = (action: string, change: Partial<Study> = {}) => {
    const earlier = distinct([...slot.value.earlier, ...runs()]);
    if (epoch() === 0) slot.set(change);
    else slot.overwrite(action, { ...change, trained: [], earlier });
    stop();
  };
  const train = async () => {
    if (jobs.length === 0) {
      const { seed, designs, trained } = slot.value;
      jobs = STUDY_MODELS.map(([net], i) =>
        new Job("study", data.split, trained[i]?.model ?? { net, seed, ...designs[i] })
      );
    }
    if (epoch() >= lastEpoch) lastEpoch += EPOCHS;
    const own = jobs;
    while (isRunning && !isInSlice) {
      isInSlice = true;
      // The workers train while the page draws.
      const slices = Promise.all([Promise.all(own.map((job) => job.next())), pace()]);
      show();
      const [reports] = await slices;
      if (own !== jobs) return;
      isInSlice = false;
      // Kept even after a pause, since the workers have done it.
      const trained = runs().map((run, i): Study["trained"][number] => {
        const { history: losses, trainingErrors, heldOutErrors, bytes } = reports[i];
        return {
          run: { ...run, losses, checks: [...run.checks, [losses.length, trainingErrors, heldOutErrors]] },
          model: bytes,
        };
      });
      slot.set({ trained });
      isRunning &&= epoch() < lastEpoch;
    }
    show();
  };

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    isRunning = !isRunning;
    if (isRunning) {
      train().catch((error) => {
        stop();
        fill(find(form, "[role=status]"), problem(messageOf(error)));
      });
    } else show();
  });
  form.addEventListener("input", () => {
    if (!form.checkValidity()) return;
    const designs = cards.map((card, i) => ({
      ...usual[i],
      hidden: field(card, "hidden").valueAsNumber,
      ...Object.fromEntries(SWITCHES.map(([change]) => [change, field(card, change).checked])),
    }));
    reset("Change a setting", { seed: field(form, "seed").valueAsNumber, designs });
  });
  field(form, "again").addEventListener("click", () => reset("Reset"));
  input.addEventListener("input", () => {
    slot.set({ sentence: input.value });
    ask();
  });
  cards.forEach((card, i) =>
    field(card, "inside").addEventListener("click", () => {
      isRunning = false;
      show();
      onOpen(slot.value.trained[i].model);
    })
  );
  load();
}

function runSettings({ seed, designs }: Study, model: number): Settings {
  const { hidden, timeVarying, direct, splitState } = designs[model];
  return { targets: timeVarying, direct, states: splitState, hidden, seed };
}

function figures({ losses, checks }: Run): Content {
  const values = [losses.at(-1)?.toFixed(3), ...checks.at(-1)?.slice(1) ?? []];
  return facts(FIGURES.map((name, at) => [name, values[at] ?? "–"]));
}

function curves(runs: readonly Run[], last: number): Content {
  const chart = (title: string, y: string, lines: Curve[]) =>
    curveChart(lines, { title, y, last, height: 210 });
  const losses = runs.map(({ name, losses }) => ({ name, runs: [losses] }));
  const errors = runs.map(({ name, checks }) => ({
    name,
    runs: [checks.map(([, errors]) => errors)],
    at: checks.map(([epoch]) => epoch),
  }));
  return [
    chartFigure(
      chart("How far off the outputs are", "RMS error", losses),
      "Over all output units and words. An epoch is one pass through the sentences.",
    ),
    chartFigure(
      chart("Wrong roles", "Errors on the training sentences", errors),
      "An error is an output that ends under 0.7 but should be on, or over 0.3 but should be off.",
    ),
  ];
}
