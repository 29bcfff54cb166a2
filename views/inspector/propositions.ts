// A proposition network at work: each predicate's arcs over the sentence, and the tree that they were read from.
import type { ParsedWord } from "../../languages/formats/parsed_sentence.ts";
import { formatFrame } from "../../roles/formats/frame_text.ts";
import type { Binding, Frame } from "../../roles/frame.ts";
import { modelTokens, wordsOf } from "../../roles/predict.ts";
import type { RoleModel } from "../../roles/role_model.ts";
import { chartFigure } from "../charts/chart.ts";
import { dependencyTreeChart, type DrawnWord } from "../charts/dependency_tree.ts";
import { type Markup, markup, shorten, verdict } from "../html.ts";
import { answerMarkup, isRightAnswer } from "./answers.ts";
import type { Example, Explorer, Material } from "./explorer.ts";

/** Each predicate has the whole sentence under its arcs, so only so many are drawn. */
const MOST_DRAWN = 20;

/** Shows a proposition network at work. */
export function propositionExplorer(model: RoleModel, { known = [] }: Material): Explorer {
  const rightAnswers = new Map(known.map((sentence) => [sentence.words.join(" "), sentence]));
  const read = (example: Example) => {
    const words = example.words ?? wordsOf(modelTokens(model, example.text));
    return { prediction: model.predict(words), right: rightAnswers.get(words.join(" ")) };
  };
  return {
    title: "Predicate by predicate",
    noun: "Sentence",
    about:
      markup`An arrow leads from each predicate to the head word of each of its arguments. Below it stand the phrases that
those words head, with their confidences.`,
    answer: (example) =>
      read(example).prediction.frame.map((predicate) => formatFrame([predicate])).join("; ") ||
      "no predicates",
    isRight(example) {
      const { prediction, right } = read(example);
      return right && isRightAnswer(prediction, right);
    },
    panel(example) {
      const { prediction, right } = read(example);
      const { frame, tree } = prediction;
      const isRight = right && isRightAnswer(prediction, right);
      const missed = right?.frame.filter((one) => frame.every(({ head }) => head !== one.head)) ?? [];
      // An auxiliary is a predicate without arguments, and has no arcs to draw unless it is wrong.
      const isBare = ({ head, filler, frame }: Binding) =>
        !frame &&
        (right?.frame.some((one) => one.head === head && one.filler === filler && !one.frame) ?? true);
      const [bare, drawn] = [frame.filter(isBare), frame.filter((one) => !isBare(one))];
      const content = markup`${
        isRight !== undefined &&
        markup`<p class="answer">${verdict(isRight, isRight ? "Right" : "Wrong")}</p>`
      }${frame.length === 0 && markup`<p>It finds no predicate.</p>`}${
        drawn.slice(0, MOST_DRAWN).map((predicate) => predicateMarkup(predicate, tree!.words, right?.frame))
      }${
        drawn.length > MOST_DRAWN &&
        markup`<p class="aside">Only the first ${MOST_DRAWN} of its ${frame.length} predicates are drawn.</p>`
      }${
        bare.length > 0 &&
        markup`<p>Without arguments: ${shorten(bare.map(({ filler }) => filler).join(", "), 600)}</p>`
      }${
        missed.length > 0 &&
        markup`<p>${verdict(false, "Missed")} <code>${shorten(formatFrame(missed), 600)}</code></p>`
      }<details><summary>Its tree</summary><div class="tree">${
        chartFigure(dependencyTreeChart("The parse", tree!.words), "")
      }</div></details>`;
      return { content, steps: 0 };
    },
  };
}

/** `right` is the sentence's whole frame, if that is known. */
function predicateMarkup(predicate: Binding, words: readonly ParsedWord[], right?: Frame): Markup {
  const { filler: sense, head, confidence, frame = [] } = predicate;
  const wanted = right?.find((one) => one.head === head);
  const drawn = words.map(({ form, upos }, at): DrawnWord => {
    if (at === head) {
      return { form, upos, head: 0, relation: sense, isWrong: right && wanted?.filler !== sense };
    }
    const role = frame.find((one) => one.head === at)?.role;
    if (role === undefined) return { form, upos, head: -1, relation: "" };
    const isWrong = right && !wanted?.frame?.some((one) => one.head === at && one.role === role);
    return { form, upos, head: head! + 1, relation: role, isWrong };
  });
  const correction = !right || wanted?.filler === sense
    ? ""
    : `; the corpus has ${wanted ? shorten(wanted.filler, 40) : "no predicate here"}`;
  const chart = dependencyTreeChart(`${shorten(sense, 40)} (${confidence!.toFixed(2)})${correction}`, drawn);
  return markup`<div class="tree">${chartFigure(chart, "")}</div>${
    answerMarkup({ frame, unknown: [] }, right && { words: [], frame: wanted?.frame ?? [] })
  }`;
}
