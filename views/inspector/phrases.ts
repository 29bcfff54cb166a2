// A plain translator at work: which source word gave which target word, and the scores behind each phrase.
import type { PlainPassage, PlainStep } from "../../transfer/plain/passage.ts";
import { describeCount, describeToken } from "../../transfer/plain/passage_text.ts";
import type { PlainModel } from "../../transfer/plain/translator.ts";
import type { Translation } from "../../transfer/translator/translation.ts";
import { facts, type Markup, markup, scored, shorten, verdict } from "../html.ts";
import type { Explorer } from "./explorer.ts";
import { remarks } from "./stages.ts";
import { inTurn, type Stepped } from "./stepper.ts";

/** Of a longer example, only this many characters are translated. */
const MOST_CHARACTERS = 600;

const CHANCES: Record<keyof PlainStep["chances"], string> = {
  order: "That these source words come next, by the network",
  network: "That they give these words here, by the network",
  phrases: "That they give these words anywhere, by the counts",
  fluency: "That these words follow those before, by the n-grams",
};

/** Shows a plain translator at work. */
export function plainExplorer(model: PlainModel): Explorer {
  return {
    title: "Phrase by phrase",
    noun: "Sentence",
    about:
      markup`The translation is written from top to bottom, a phrase at a time. Step with the buttons, the ← and → keys,
or by pressing a word. A line joins each target word to the source word that it comes from, and + marks a piece of a word.`,
    ...textPanels(model, (passage) => [answerLine(passage), phraseSteps(passage)]),
  };
}

/** The answers and panels of a translator that takes any text. `partsOf` shows one sentence. */
export function textPanels<Passage>(
  model: Pick<PlainModel, "translate"> & { trace(text: string): Passage[] },
  partsOf: (passage: Passage) => (Stepped | Markup)[],
): Pick<Explorer, "answer" | "panel"> {
  return {
    answer: ({ text }) => model.translate(text.slice(0, MOST_CHARACTERS)).text,
    panel: ({ text, reference }) =>
      inTurn([
        markup`${reference && facts([["Reference", shorten(reference, MOST_CHARACTERS)]])}${
          text.length > MOST_CHARACTERS &&
          markup`<p class="aside">Only the first ${MOST_CHARACTERS} characters are translated.</p>`
        }${outcome(model.translate(text.slice(0, MOST_CHARACTERS)))}`,
        ...model.trace(text.slice(0, MOST_CHARACTERS)).flatMap(partsOf),
      ]),
  };
}

/** What is answered, where that is not what the steps arrive at. */
function outcome(translation: Translation): Markup {
  const { text, fromMemory } = translation;
  return markup`${
    fromMemory && markup`<p class="answer">${verdict(true, "From memory")} <b>${text}</b></p>`
  }${
    !text && markup`<p class="answer">${verdict(false, "No translation")} What follows is only a guess.</p>`
  }${remarks(translation)}`;
}

/** A sentence's translation, with its confidence. */
export function answerLine({ text, confidence }: PlainPassage): Markup {
  return markup`<p class="answer"><span class="translation">${text}</span>
<span class="aside">Confidence ${confidence.toFixed(2)}</span></p>`;
}

/** A sentence's phrases, a step for each. */
export function phraseSteps({ source, steps }: PlainPassage): Stepped {
  const written = steps.flatMap(({ words }, step) => words.map((word) => ({ ...word, step })));
  const rows = Math.max(source.length, written.length);
  const word = (text: string, step: number) =>
    markup`<li><button type="button" data-step="${Math.max(0, step)}">${shorten(text)}</button></li>`;
  const sources = source.map((token, at) =>
    word(describeToken(token), steps.findIndex(({ span }) => span[0] <= at && at < span[1]))
  );
  const lines = written.map(({ origin, step }, at) =>
    markup`<path data-step="${step}" d="M0 ${origin + 0.5}C0.5 ${origin + 0.5} 0.5 ${at + 0.5} 1 ${
      at + 0.5
    }"></path>`
  );
  const cards = steps.map((step, at) => stepCard(step, at, source));
  const content =
    markup`<div class="transfer phrases"><div class="aligned" style="--rows:${rows}"><ol class="structure" aria-label="Source">${sources}</ol>
<svg viewBox="0 0 1 ${rows}" preserveAspectRatio="none" aria-hidden="true">${lines}</svg>
<ol class="structure" aria-label="Translation">${
      written.map((each) => word(each.word, each.step))
    }</ol></div><div class="cards" aria-live="polite" tabindex="0">${cards}</div></div>`;
  return { content, steps: steps.length };
}

function stepCard(
  { span, words, count, chances, runnersUp }: PlainStep,
  step: number,
  source: PlainPassage["source"],
): Markup {
  const joined = (tokens: { word: string }[]) => shorten(tokens.map(({ word }) => word).join(" "), 120);
  const rows = Object.entries(CHANCES).map(([name, meaning]) => {
    return markup`<tr><th>${meaning}<td>${scored("", chances[name as keyof typeof CHANCES])}</tr>`;
  });
  return markup`<div class="card" data-step="${step}"><h3>${joined(source.slice(...span))} → ${
    joined(words)
  }</h3>${
    facts([["Seen in training", describeCount({ span, count }, source)], [
      "Runners-up",
      shorten(runnersUp.join(" | "), 200) || "none",
    ]])
  }<table><tr><th>Question<th>Probability</tr>${rows}</table></div>\n`;
}
