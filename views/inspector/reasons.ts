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
    const reasons = reasonsFor?.(words);
    const intentReasons = intentReasoner(model, words);
    const cards = words.map((word, at) =>
      markup`<div class="card" data-step="${at}">${reasons && roleReasons(words, word, reasons[at])}${
        intentReasons(at)
      }</div>\n`
    );
    return markup`<div class="reasons" aria-live="polite">${cards}</div>`;
  };
}

function roleReasons(
  words: readonly string[],
  word: string,
  { chosen, runnerUp, evidence }: Reasons,
): Markup {
  const [role, rival] = [chosen, runnerUp].map(({ role }) => role ? `“${shorten(role)}”` : "no role");
  const weighty = evidence.filter(({ weight }) => Math.abs(weight) >= LEAST_WEIGHT).slice(0, MOST_EVIDENCE);
  const items = weighty.map((piece) => {
    const share = Math.abs(piece.weight / weighty[0].weight).toFixed(2);
    return markup`<li class="scored${piece.weight < 0 && " against"}" style="--level:${share}"><b>${
      piece.weight < 0 ? "−" : "+"
    }${Math.abs(piece.weight).toFixed(1)}</b> ${describe(piece, words)}</li>`;
  });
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
function intentReasoner(model: BindingModel, words: readonly string[]): (at: number) => Content {
  const [first, second] = model.predict(words).ranking ?? [];
  return (at) => {
    if (!first) return undefined;
    const others = words.length > 1 ? model.predict(words.toSpliced(at, 1)).ranking : undefined;
    const left = others?.find(({ intent }) => intent === first.intent)?.confidence ?? 0;
    return markup`<p class="intent">The intent is <b>${shorten(first.intent)}</b> (${
      first.confidence.toFixed(2)
    })${second && markup`, ahead of ${shorten(second.intent)} (${second.confidence.toFixed(2)})`}.${
      others && markup` Without “${shorten(words[at])}” it would have ${left.toFixed(2)}.`
    }</p>`;
  };
}
