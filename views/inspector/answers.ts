// A role network's answer, with each role marked as right, wrong or missed where the right answer is known.
import { formatFrame } from "../../roles/formats/frame_text.ts";
import type { Binding, LabelledSentence } from "../../roles/frame.ts";
import type { Prediction } from "../../roles/role_model.ts";
import { scorePredictions } from "../../roles/scoring.ts";
import { type Markup, markup, shorten, verdict } from "../html.ts";

/** Whether a prediction is wholly right, as `roles eval` judges it. */
export function isRightAnswer(prediction: Prediction, right: LabelledSentence): boolean {
  return scorePredictions([prediction], [right]).wrong.length === 0;
}

/** The roles of a prediction, each with its confidence. */
export function answerMarkup(prediction: Prediction, right?: LabelledSentence): Markup {
  const missed = [...right?.frame ?? []];
  const given = prediction.frame.map((binding) => {
    if (!right) return roleItem(binding, "");
    const match = missed.findIndex((wanted) =>
      isRightAnswer({ frame: [binding], unknown: [] }, { ...right, entry: undefined, frame: [wanted] })
    );
    if (match >= 0) missed.splice(match, 1);
    return roleItem(binding, match < 0 ? "wrong" : "");
  });
  const isRight = right && isRightAnswer(prediction, right);
  return markup`<div class="answer">${
    isRight !== undefined && verdict(isRight, isRight ? "Right" : "Wrong")
  }<ul aria-label="Roles">${given.length > 0 ? given : markup`<li>no roles</li>`}${
    missed.map((binding) => roleItem(binding, "missed"))
  }</ul></div>`;
}

function roleItem(binding: Binding, fault: "wrong" | "missed" | ""): Markup {
  return markup`<li class="${fault}">${fault && markup`<b>${fault}:</b> `}${
    shorten(formatFrame([binding]), 400)
  }${binding.confidence !== undefined && markup` <small>${binding.confidence.toFixed(2)}</small>`}</li>`;
}
