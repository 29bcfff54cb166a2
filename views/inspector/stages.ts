// A sentence's way through a translator: what the parser, the mapper and the generator each made of it.
import { formatBrackets } from "../../languages/formats/brackets.ts";
import type { FStructure } from "../../languages/fstructure.ts";
import { unmarked } from "../../transfer/translator/names.ts";
import type { Passage, Translation } from "../../transfer/translator/translation.ts";
import { type Content, type Markup, markup, shorten } from "../html.ts";
import type { Example } from "./explorer.ts";

/** The three stages side by side, each with its result and its warnings. */
export function stages(
  { reference }: Example,
  translation: Translation,
): Markup {
  const { text, confidence, warnings, passages } = translation;
  const stage = (name: string, prefix: string, content: Content) => {
    const own = warnings.filter((warning) => warning.startsWith(`${prefix}: `));
    const items = own.map((warning) =>
      markup`<p class="warning">${shorten(warning.slice(prefix.length + 2), 400)}</p>`
    );
    return markup`<li><h3>${name}</h3>${content}${items}</li>`;
  };
  const sentence = markup`<p class="translation">${text || "No translation"}</p>${
    text && markup`<p class="aside">Confidence ${confidence.toFixed(2)}</p>`
  }${reference && markup`<p class="aside">Reference: ${shorten(reference, 500)}</p>`}`;
  return markup`<ol class="stages">${
    stage("Parser", "parse", passages.map(({ source }) => brackets(source)))
  }${stage("Mapper", "transfer", passages.map(({ target, rejected }) => brackets(target ?? rejected[0])))}${
    stage("Generator", "generation", [sentence, passages.map(liberties)])
  }</ol>${verdict(translation)}${
    passages.length > 1 && markup`<p class="aside">The decisions below are those for the first sentence.</p>`
  }`;
}

/** What memory and the checks had to say about a translation. */
export function verdict({ fromMemory, warnings }: Translation): Content {
  return [
    fromMemory &&
    markup`<p class="aside">A training pair had this, so it comes from memory. The steps show what would be made of it otherwise.</p>`,
    warnings.filter((warning) => warning.startsWith("check: ")).map((warning) =>
      markup`<p class="warning">${shorten(warning, 400)}</p>`
    ),
  ];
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
