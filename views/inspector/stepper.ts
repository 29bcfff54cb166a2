// The markup that stepper.js drives. A panel is shown while its entry is picked from the list, and an element with
// `data-step` is told whether the steps that it lists are past, current or to come. A panel opens at its first step,
// unless an element in it names another as `data-opening`.
import { Markup, markup, shorten } from "../html.ts";

/** One of the things to pick from. */
export interface Panel {
  name: string;
  content: Markup;
  /** How many steps it has, if it is stepped through. */
  steps?: number;
}

/** A list to pick one panel from. With `link`, its panels have steps, and the links `#LINK-1`, `#LINK-2` and so on. */
export function picker(label: string, panels: readonly Panel[], link?: string): Markup {
  const options = panels.map(({ name }, i) => option(name, link ? `${link}-${i + 1}` : `${i + 1}`));
  const steps = link &&
    markup`<div class="steps"><button type="button" data-by="-1">← Back</button>
<button type="button" data-by="1">Next →</button>
<button type="button" data-play aria-pressed="false">Play</button>
<input type="range" min="0" aria-label="Step" autocomplete="off"><output></output></div>`;
  // Without `autocomplete`, a browser that comes back to the page would restore the list but not the panel.
  return markup`<div class="picker"${link && markup` data-link="${link}"`}${panels.length === 0 && " hidden"}>
<div class="controls"><label>${label} <select autocomplete="off">${options}</select></label>${steps}</div>
<div class="panels">${
    panels.map(({ content, steps }, i) =>
      markup`<div data-steps="${steps}"${i > 0 && " hidden"}>${content}</div>\n`
    )
  }</div></div>`;
}

/** A panel's content, or a part of it, with steps that are numbered from 0. */
export type Stepped = Omit<Panel, "name">;

/** Parts one after another, with the steps of each following those of the one before. */
export function inTurn(parts: readonly (Stepped | Markup)[]): Stepped {
  let steps = 0;
  const texts = parts.map((part) => {
    if (part instanceof Markup) return part.text;
    const first = steps;
    steps += part.steps ?? 0;
    // No text has a raw "<", so this finds attributes alone.
    return part.content.text.replace(
      /(<[^<>]* data-(?:step|go)=")([\d ]+)/g,
      (_, start, own: string) => start + own.split(" ").map((step) => first + Number(step)).join(" "),
    );
  });
  return { content: new Markup(texts.join("")), steps };
}

/** An entry of the list. */
export function option(name: string, value: string): Markup {
  return markup`<option value="${value}">${shorten(name, 90)}</option>`;
}
