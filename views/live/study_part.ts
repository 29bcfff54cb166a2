// The playground's two models of the thematic-role study, trained side by side.
import { parse, readGrammar } from "../../grammar/mod.ts";
import { decodeModel } from "../../models/migration/migrate.ts";
import type { StoredModel } from "../../nets/stored_model.ts";
import { labelledSentence } from "../../roles/from_grammar.ts";
import { restoreRoleModel } from "../../roles/models.ts";
import type { StudySettings } from "../../roles/study/designs.ts";
import { chartFigure } from "../charts/chart.ts";
import { curveChart } from "../charts/curves.ts";
import { type Content, facts, markup } from "../html.ts";
import { answerMarkup } from "../inspector/answers.ts";
import { type PlaygroundData, STUDY_MODELS, SWITCHES } from "../playground/data.ts";
import { grammarWords, SLICE_EPOCHS } from "../playground/jobs.ts";
import { fill, find, messageOf, problem } from "./dom.ts";
import { Job, type ReportOf } from "./workers.ts";

/** Training stops after each so many epochs, which is as long as the paper trains Model 2. */
const EPOCHS = 500;
/** A slice takes at least this long, so that the curves grow slowly enough to watch. */
const SLICE_MS = 90;

/** One model's training so far. */
interface Run {
  job: Job<"study">;
  errors: number[];
  last?: ReportOf<"study">;
}

/** Starts the part. `onOpen` gets a model that the reader wants to look inside. */
export function startStudy(
  part: HTMLElement,
  data: PlaygroundData,
  onOpen: (model: StoredModel) => void,
): void {
  const form = find<HTMLFormElement>(part, "form");
  const cards = STUDY_MODELS.map(([net]) => find(part, `#${net}`));
  const grammar = readGrammar(data.roleGrammar);
  const input = find<HTMLInputElement>(part, "[name=sentence]");
  const field = (root: ParentNode, name: string) => find<HTMLInputElement>(root, `[name=${name}]`);
  let runs: Run[] = [];
  let [isRunning, isInSlice, lastEpoch] = [false, false, EPOCHS];
  const epoch = () => runs[0]?.last?.history.length ?? 0;
  const modelOf = (i: number) => runs[i]?.last && decodeModel(runs[i].last.bytes);

  const settingsOf = (i: number): StudySettings => ({
    net: STUDY_MODELS[i][0],
    seed: field(form, "seed").valueAsNumber,
    hidden: field(cards[i], "hidden").valueAsNumber,
    ...Object.fromEntries(SWITCHES.map(([change]) => [change, field(cards[i], change).checked])),
  });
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
    fill(find(form, ".curves"), curves(runs, lastEpoch));
    cards.forEach((card, i) => {
      field(card, "inside").disabled = !runs[i]?.last;
      fill(find(card, ".state"), figures(runs[i]?.last));
    });
    ask();
  };
  const reset = () => {
    for (const { job } of runs) job.end();
    [runs, isRunning, isInSlice, lastEpoch] = [[], false, false, EPOCHS];
    fill(find(form, "[role=status]"), "");
    show();
  };
  const train = async () => {
    if (runs.length === 0) {
      runs = cards.map((_, i) => ({ job: new Job("study", data.split, settingsOf(i)), errors: [] }));
    }
    if (epoch() >= lastEpoch) lastEpoch += EPOCHS;
    const own = runs;
    while (isRunning && !isInSlice) {
      isInSlice = true;
      const pace = new Promise((resolve) => setTimeout(resolve, SLICE_MS));
      const reports = await Promise.all(own.map(({ job }) => job.next()));
      await pace;
      if (own !== runs) return;
      isInSlice = false;
      // Kept even after a pause, since the workers have done it.
      reports.forEach((report, i) => own[i].errors.push((own[i].last = report).trainingErrors));
      isRunning &&= epoch() < lastEpoch;
      show();
    }
  };

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    isRunning = !isRunning;
    if (isRunning) {
      train().catch((error) => {
        reset();
        fill(find(form, "[role=status]"), problem(messageOf(error)));
      });
    }
    show();
  });
  form.addEventListener("input", reset);
  field(form, "again").addEventListener("click", reset);
  input.addEventListener("input", ask);
  cards.forEach((card, i) =>
    field(card, "inside").addEventListener("click", () => {
      isRunning = false;
      onOpen({ ...modelOf(i)!, file: undefined });
    })
  );
  show();
}

function figures(report?: ReportOf<"study">): Content {
  return facts([
    ["RMS error", report?.history.at(-1)?.toFixed(3) ?? "–"],
    ["Errors in training", report?.trainingErrors ?? "–"],
    ["Errors on new sentences", report?.heldOutErrors ?? "–"],
  ]);
}

function curves(runs: readonly Run[], lastEpoch: number): Content {
  const chart = (title: string, y: string, figures: (run: Run) => number[], stride: number) => {
    const lines = STUDY_MODELS.map(([, name], i) => {
      const values = runs[i] ? figures(runs[i]) : [];
      return { name, runs: [values], at: values.map((_, at) => stride * (at + 1)) };
    });
    return curveChart(lines, { title, y, last: lastEpoch, height: 210 });
  };
  return [
    chartFigure(
      chart("How far off the outputs are", "RMS error", ({ last }) => last?.history ?? [], 1),
      "Over all output units and words. An epoch is one pass through the sentences.",
    ),
    chartFigure(
      chart("Wrong roles", "Errors on the training sentences", ({ errors }) => errors, SLICE_EPOCHS),
      "An error is an output that ends under 0.7 but should be on, or over 0.3 but should be off.",
    ),
  ];
}
