// A model at work on one example after another. The same code draws stored examples when a page is written, and typed
// ones in the browser.
import type { Pattern } from "../../nets/builder/patterns.ts";
import type { LabelledSentence } from "../../roles/frame.ts";
import type { StructurePair } from "../../languages/fstructure.ts";
import type { ParsedSentence } from "../../languages/formats/parsed_sentence.ts";
import { type Content, type Markup, markup } from "../html.ts";
import { evenlySpaced } from "../sampling.ts";
import { type Panel, picker, type Stepped } from "./stepper.ts";

/** The most examples that a page lists. */
export const MOST_EXAMPLES = 40;

/** Examples stop being added once they take this many characters, which keeps the page small. */
const MOST_CHARACTERS = 2_000_000;

/** Something for a model to work on. A typed one has only its text. */
export interface Example {
  /** As a reader would type it. */
  text: string;
  /** Its words, where a corpus has split it. */
  words?: string[];
  /** Its structure, with the one that it should be mapped to. */
  pair?: StructurePair;
  /** Its right translation. */
  reference?: string;
  /** Its right tree. */
  tree?: ParsedSentence;
  /** Its inputs and targets, for a built network. */
  steps?: readonly Pattern[];
}

/** What a page knows besides its model, as plain data. */
export interface Material {
  examples: Example[];
  /** Where the examples are from, in a sentence or two. */
  origin?: string;
  /** The sentences whose right roles are known, whether they are listed or typed. */
  known?: LabelledSentence[];
}

/** How one kind of model is shown at work. Its methods throw an `InputError` for a text that the model cannot take. */
export interface Explorer {
  /** The heading of its section. */
  title: string;
  /** What an example is called. */
  noun: string;
  /** How to read a panel. */
  about: Content;
  /** The layers that can be switched off, but are not hidden. */
  outerLayers?: string[];
  /** The model's answer in a line, with semicolons between its steps if it has one for each. */
  answer(example: Example): string;
  /** Whether the answer is right, if that is known. */
  isRight?(example: Example): boolean | undefined;
  /** All that the model does with an example. */
  panel(example: Example): Stepped;
}

/** What an entry of the list starts with, if its right answer is known. */
export const MARKS = { right: "✓", wrong: "✗" };

/** An example's entry in the list. */
export function entryOf(explorer: Explorer, example: Example): string {
  const isRight = explorer.isRight?.(example);
  return isRight === undefined ? example.text : `${isRight ? MARKS.right : MARKS.wrong} ${example.text}`;
}

/** As many examples as a page lists, with half of the room kept for those that go wrong, and a sentence that says so. */
export function withRoomForWrong<Item>(
  tried: readonly Item[],
  isRight: (item: Item) => boolean,
  origin: string,
): { chosen: Item[]; origin: string } {
  const wrong = new Set(tried.filter((item) => !isRight(item)));
  const right = tried.filter((item) => !wrong.has(item));
  const shownWrong = evenlySpaced([...wrong], Math.max(MOST_EXAMPLES / 2, MOST_EXAMPLES - right.length));
  const shown = new Set([...shownWrong, ...evenlySpaced(right, MOST_EXAMPLES - shownWrong.length)]);
  const part = shown.size < tried.length && wrong.size > 0 ? " The list keeps room for the others (✗)." : "";
  return {
    chosen: tried.filter((item) => shown.has(item)),
    origin: `Of ${tried.length} ${origin} that were tried, ${right.length} come out right (✓).${part}`,
  };
}

/** The panels of the first examples, as many as there is room for. */
export function panelsOf(explorer: Explorer, examples: readonly Example[]): Panel[] {
  const panels: Panel[] = [];
  let characters = 0;
  for (const example of examples) {
    const panel = explorer.panel(example);
    characters += panel.content.text.length;
    if (characters > MOST_CHARACTERS && panels.length > 0) break;
    panels.push({ name: entryOf(explorer, example), ...panel });
  }
  return panels;
}

/** An explorer's part of a page. Its examples' links start with `link`, and `notice` stands until the model runs. */
export function explorerMarkup(
  { about, noun }: Explorer,
  { origin }: Material,
  panels: readonly Panel[],
  { link, notice }: { link: string; notice?: Content },
): Markup {
  return markup`<div class="explorer"><p>${about} ${origin}</p><div class="live">${notice}</div>
${picker(noun, panels, link)}</div>`;
}
