// For the binding network, a card for each word: its role, the runner-up, and the evidence that decided between them.
import { type Evidence, reasoner, type Reasons } from "../../roles/binding/evidence.ts";
import type { BindingModel } from "../../roles/binding/model.ts";
import { type Content, type Markup, markup, scored, shorten } from "../html.ts";

const MOST_EVIDENCE = 5;
/** Evidence that weighs less changes the odds by less than a tenth. */
const LEAST_WEIGHT = 0.1;

/** Draws the cards of a sentence. */
export function reasonCards(model: BindingModel): (words: readonly string[]) => Markup {
  const reasonsFor = model.inventory.roles.length > 0 ? reasoner(model) : undefined;
  return (words) => {
    const cards = reasonsFor?.(words).map((reasons, at) =>
      markup`<div class="card" data-step="${at}">${roleReasons(words, words[at], reasons)}</div>\n`
    );
    return markup`<div class="reasons" aria-live="polite">${cards}</div>${intentReasons(model, words)}`;
  };
}

function roleReasons(
  words: readonly string[],
  word: string,
  { chosen, runnerUp, evidence }: Reasons,
): Markup {
  const [role, rival] = [chosen, runnerUp].map(({ role }) => role ? `“${shorten(role)}”` : "no role");
  const weighty = evidence.filter(({ weight }) => Math.abs(weight) >= LEAST_WEIGHT).slice(0, MOST_EVIDENCE);
  const items = weighty.map((piece) => weighed(piece.weight, weighty[0].weight, describe(piece, words)));
  return markup`<div><h3>Why “${shorten(word)}” gets ${chosen.role && "the role "}${role}</h3>${
    scored(role, chosen.probability)
  }${scored(markup`Runner-up: ${rival}`, runnerUp.probability)}</div><div><ul aria-label="Evidence">${
    items.length > 0 ? items : markup`<li>No one thing decides it.</li>`
  }</ul>
<p class="aside">What each adds to the log odds of ${role} against ${rival}, found by leaving it out.</p></div>`;
}

function describe({ kind, at }: Evidence, words: readonly string[]): string {
  return {
    word: "the word itself",
    spelling: "its spelling",
    vector: "its pretrained vector",
    gazetteer: "the roles that it filled in training",
    context: `“${shorten(words[at])}”, word ${at + 1}`,
  }[kind];
}

/** What each word does for the sentence's intent, if it has one. */
function intentReasons(model: BindingModel, words: readonly string[]): Content {
  const [first, second] = model.predict(words).ranking ?? [];
  if (!first) return undefined;
  const lead = (words: readonly string[]) => {
    const scores = model.intentScores(words);
    return scores.get(first.intent)! - (second ? scores.get(second.intent)! : 0);
  };
  const whole = lead(words);
  const weights = words.length > 1 ? words.map((_, at) => whole - lead(words.toSpliced(at, 1))) : [];
  const greatest = Math.max(LEAST_WEIGHT, ...weights.map(Math.abs));
  const items = weights.map((weight, at) => weighed(weight, greatest, shorten(words[at]), at));
  return markup`<div class="intent"><h3>Why the intent is “${shorten(first.intent)}”</h3>
<p class="aside">Its confidence is ${first.confidence.toFixed(2)}, and its score ${
    second ? `is ${whole.toFixed(1)} above that of “${shorten(second.intent)}”` : `is ${whole.toFixed(1)}`
  }.${items.length > 0 && " Each word adds this much to that, found by leaving it out:"}</p>
<ul aria-label="Evidence for the intent">${items}</ul></div>`;
}

/** A weight on a bar that is full at `greatest`. It may belong to a step. */
function weighed(weight: number, greatest: number, label: string, step?: number): Markup {
  const size = Math.abs(weight).toFixed(1);
  return markup`<li class="scored${weight < 0 && " against"}" style="--level:${
    Math.abs(weight / greatest).toFixed(2)
  }"${step !== undefined && markup` data-step="${step}"`}><b>${
    Number(size) > 0 && (weight < 0 ? "−" : "+")
  }${size}</b> ${label}</li>`;
}
