// A sentence's way through a translator: what the parser, the mapper and the generator each made of it.
import { formatBrackets } from "../../languages/formats/brackets.ts";
import type { FStructure } from "../../languages/fstructure.ts";
import { unmarked } from "../../transfer/translator/names.ts";
import type { Passage, Translation } from "../../transfer/translator/translation.ts";
import { type Content, type Markup, markup, shorten, verdict } from "../html.ts";
import type { Example } from "./explorer.ts";

/** What a translator makes of a sentence. */
export interface Outcome {
  /** What it answers. */
  translation: Translation;
  /** What its stages give, which is another thing if the answer comes from memory. */
  drafted: Translation;
  /** What it would guess, if it gives no answer. */
  guess?: Translation;
}

/** The answer, then the three stages side by side, each with its result and its warnings. */
export function stages({ reference }: Example, { translation, drafted, guess }: Outcome): Markup {
  const { text, confidence } = translation;
  const { text: said, warnings, passages } = drafted;
  const stage = (name: string, prefix: string, content: Content) => {
    const own = warnings.filter((warning) => warning.startsWith(`${prefix}: `));
    return markup`<li><h3>${name}</h3>${content}${own.map((one) => warning(one.slice(prefix.length + 2)))}${
      passages.length === 0 && own.length === 0 && markup`<p class="aside">Nothing reached it.</p>`
    }</li>`;
  };
  const answer = text
    ? markup`<span class="translation">${text}</span> <span class="aside">Confidence ${
      confidence.toFixed(2)
    }</span>`
    : markup`${verdict(false, "No translation")} <span class="aside">The reason is below.</span>`;
  return markup`<p class="answer">${answer}</p>${
    guess?.text &&
    markup`<p class="notice guess"><b>Only a guess:</b> ${guess.text} <span class="aside">It did not pass the grammars
and checks, so the translator gives it only when asked to guess.</span></p>`
  }${reference && markup`<p class="aside">Reference: ${shorten(reference, 500)}</p>`}${
    remarks(translation)
  }<ol class="stages">${stage("Parser", "parse", passages.map(({ source }) => brackets(source)))}${
    stage("Mapper", "transfer", passages.map(({ target, rejected }) => brackets(target ?? rejected[0])))
  }${stage("Generator", "generation", [said && markup`<p>${said}</p>`, passages.map(liberties)])}</ol>${
    passages.length > 1 && markup`<p class="aside">The decisions below are those for the first sentence.</p>`
  }`;
}

/** What memory and the checks had to say about a translation. */
export function remarks({ fromMemory, warnings }: Translation): Content {
  return [
    fromMemory &&
    markup`<p class="notice">A training pair had this sentence, so its translation comes from memory. The steps below
show what the networks make of it.</p>`,
    warnings.filter((one) => one.startsWith("check: ")).map((one) => warning(one.slice("check: ".length))),
  ];
}

/** A warning as a sentence, with the words that it points at marked. */
function warning(text: string): Markup {
  const parts = shorten(text.replace(/^\p{Ll}/u, (first) => first.toUpperCase()), 400).split(/>>(.*?)<</);
  return markup`<p class="warning">${
    parts.map((part, at) => at % 2 ? markup`<mark>${part}</mark>` : part)
  }</p>`;
}

function brackets(structure?: FStructure): Content {
  const text = structure && unmarked(formatBrackets(structure, { abbreviated: true }));
  return text && markup`<p><code>${shorten(text, 600)}</code></p>`;
}

/** Where the generator did not simply say the mapper's first structure. */
function liberties({ target, rejected, overruled }: Passage): Content {
  const notes = [
    target && rejected.length > 0 &&
    `It had no sentence for the mapper's first choice, and took choice ${rejected.length + 1}.`,
    overruled.length > 0 && `It chose these features afresh: ${overruled.join(", ")}.`,
  ];
  return notes.map((note) => note && markup`<p class="aside">${note}</p>`);
}
