// A role network reading sentences word by word: its outputs, its hidden units, and their path.
import { BindingModel } from "../../roles/binding/model.ts";
import { formatFrame } from "../../roles/formats/frame_text.ts";
import { modelTokens, wordsOf } from "../../roles/predict.ts";
import type { RoleModel, TraceStep } from "../../roles/role_model.ts";
import { InputError } from "../../text/input_error.ts";
import { wordKey } from "../../text/words.ts";
import { chartFigure } from "../charts/chart.ts";
import { type Plane, principalPlane, trajectoryChart } from "../charts/trajectories.ts";
import { figure, type Markup, markup, scrolling, shorten } from "../html.ts";
import { largest } from "../sampling.ts";
import { activationMap, stepButtons } from "./activations.ts";
import { answerMarkup, isRightAnswer } from "./answers.ts";
import type { Example, Explorer, Material } from "./explorer.ts";
import { reasonCards } from "./reasons.ts";

/** Of a longer sentence, only this many words are read. */
const MOST_WORDS = 60;
const MOST_OUTPUTS = 16;

/** A page's paths all lie in the plane of its intact model, so that a lesion is seen to move them. */
const planes = new WeakMap<Material, Plane>();

/** Shows a role network at work. */
export function roleExplorer(model: RoleModel, material: Material): Explorer {
  const { examples, known = [] } = material;
  const keyOf = (words: readonly string[]) => words.map(wordKey).join(" ");
  const rightAnswers = new Map(known.map((sentence) => [keyOf(sentence.words), sentence]));
  const read = (example: Example) => {
    const all = example.words ?? wordsOf(modelTokens(model, example.text));
    if (all.length === 0) throw new InputError("there are no words in that");
    const words = all.slice(0, MOST_WORDS);
    return { words, length: all.length, right: rightAnswers.get(keyOf(words)) };
  };
  const statesOf = (words: string[]) => model.trace(words).map(({ hidden }) => hidden);
  if (examples.length > 0 && !planes.has(material)) {
    planes.set(material, principalPlane(examples.flatMap((example) => statesOf(read(example).words))));
  }
  const reasons = model instanceof BindingModel ? reasonCards(model) : undefined;
  return {
    title: "Word by word",
    noun: "Sentence",
    about: markup`Step through a sentence with the buttons, the ← and → keys, or by pressing a word.${
      model.net === "binding" &&
      " This network reads from both ends, so its state at a word reflects the whole sentence."
    }`,
    answer: (example) => formatFrame(model.predict(read(example).words).frame) || "no roles",
    isRight(example) {
      const { words, right } = read(example);
      return right && isRightAnswer(model.predict(words), right);
    },
    panel(example) {
      const { words, length, right } = read(example);
      const trace = model.trace(words);
      const path = chartFigure(
        trajectoryChart(trace, planes.get(material) ?? principalPlane(statesOf(words))),
        "Each grey dot is the hidden units' state at one word of a listed sentence. States that lie close are alike.",
      );
      const buttons = stepButtons(
        trace.map(({ word, known }) => ({ label: word, remark: !known && "(unknown)" })),
      );
      const states = trace.map(({ hidden }) => hidden);
      const map = activationMap({
        title: "Hidden units",
        noun: "Word",
        labels: trace.map(({ word }) => word),
        states,
      });
      const content = markup`${answerMarkup(model.predict(words), right)}${buttons}${
        length > words.length &&
        markup`<p class="aside">Only the first ${words.length} of its ${length} words are read.</p>`
      }${reasons?.(words)}${outputTable(trace)}<div class="columns states">${map}${path}</div>`;
      return { content, steps: trace.length };
    },
  };
}

function outputTable(trace: TraceStep[]): Markup {
  const levels = trace.map(({ outputs }) =>
    new Map(outputs.map(({ label, activation }) => [label, activation]))
  );
  const labels = [...new Set(levels.flatMap((level) => [...level.keys()]))];
  const peaks = labels.map((label) => Math.max(...levels.map((level) => level.get(label) ?? 0)));
  const rows = largest(peaks, MOST_OUTPUTS).map((i) => {
    const cells = levels.map((level, step) => {
      const shown = level.get(labels[i])?.toFixed(2);
      return markup`<td data-step="${step}"${shown && markup` style="--level:${shown}"`}>${shown}</td>`;
    });
    return markup`<tr><th scope="row">${shorten(labels[i], 30)}</th>${cells}</tr>`;
  });
  const head = trace.map(({ word }, step) =>
    markup`<th scope="col" data-step="${step}">${shorten(word, 16)}</th>`
  );
  return figure(
    scrolling(
      "Outputs",
      markup`<table class="outputs"><thead><tr><th>Output</th>${head}</tr></thead><tbody>${rows}</tbody></table>`,
    ),
    markup`Each output unit's activation at each word, from 0 to 1. Below 0.05 is left blank.
${labels.length > rows.length && `These are the ${rows.length} that get most active, of ${labels.length}.`}`,
  );
}
