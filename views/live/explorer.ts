// Brings an explorer to life: it takes typed input, and draws its panels anew when units are switched off.
import type { StoredModel } from "../../nets/stored_model.ts";
import { InputError } from "../../text/input_error.ts";
import { Experiment } from "../experiment.ts";
import { type Content, markup, shorten } from "../html.ts";
import {
  entryOf,
  type Example,
  type Explorer,
  explorerMarkup,
  MARKS,
  type Material,
} from "../inspector/explorer.ts";
import type { Lesion } from "../inspector/lesions.ts";
import { viewOf } from "../inspector/views.ts";
import { option } from "../inspector/stepper.ts";
import { restoreModel } from "../../models/model.ts";
import { fill, find, messageOf, problem, refresh, reveal } from "./dom.ts";
import { unitSwitches } from "./switches.ts";

/** A longer text is refused at once, since the page stands still while the model works. */
const MOST_CHARACTERS = 2000;

/** Makes the explorer in `root`, whose panels are those of the material's examples, run this model. */
export function enliven(
  root: HTMLElement,
  stored: StoredModel,
  material: Material,
  onLesions?: (lesions: Lesion[]) => void,
): void {
  const experiment = new Experiment(stored);
  const explorerNow = () => viewOf(experiment.model, stored, experiment).explorer(material);
  const intact = viewOf(restoreModel(stored), stored).explorer(material);
  let damaged: Explorer | undefined;
  const examples = [...material.examples];
  const picker = find(root, ".picker");
  const [list, panels] = [find<HTMLSelectElement>(picker, "select"), find(picker, ".panels")];
  const typedLink = `#${picker.dataset.link}-text=`;

  fill(
    find(root, ".live"),
    markup`<form class="row"><label class="grow">Try your own <input name="text" autocomplete="off" spellcheck="false"
placeholder="${
      shorten(examples[0]?.text ?? `Type a ${intact.noun.toLowerCase()}`, 120)
    }"></label><button class="primary">Go</button></form>
<div class="switches"></div><p class="score" role="status"></p>`,
  );
  const input = find<HTMLInputElement>(root, "input[name=text]");

  const draw = (panel: HTMLElement, example: Example) => {
    let [content, steps]: [Content, number?] = [undefined, 0];
    try {
      if (example.text.length > MOST_CHARACTERS) {
        throw new InputError(`that is longer than the limit of ${MOST_CHARACTERS} characters`);
      }
      ({ content, steps } = (damaged ?? intact).panel(example));
      if (damaged) content = [comparison(intact.answer(example), damaged.answer(example)), content];
    } catch (error) {
      content = problem(messageOf(error));
    }
    fill(panel, content);
    panel.dataset.steps = `${steps}`;
  };
  const entryFor = (example: Example) => {
    try {
      return entryOf(damaged ?? intact, example);
    } catch (error) {
      // Its panel gives the reason.
      return messageOf(error) && example.text;
    }
  };
  // An empty panel is drawn when it is first shown.
  panels.addEventListener("pick", ({ target }) => {
    if (target instanceof HTMLElement && !target.hasChildNodes()) draw(target, examples[list.selectedIndex]);
  });

  const showTyped = (text: string) => {
    const value = `${typedLink}${new URLSearchParams({ "": text }).toString().slice(1)}`.slice(1);
    if (![...list.options].some((option) => option.value === value)) {
      const example = material.examples.find((example) => example.text === text) ?? { text };
      examples.push(example);
      list.insertAdjacentHTML("beforeend", option(entryFor(example), value).text);
      panels.append(document.createElement("div"));
    }
    input.value = text;
    list.value = value;
    picker.hidden = false;
    refresh(root, "opening");
    return value;
  };
  const followAddress = () => {
    // An explorer that was replaced would otherwise keep its model in memory.
    if (!root.isConnected) return removeEventListener("hashchange", followAddress);
    if (!location.hash.startsWith(typedLink)) return;
    showTyped(new URLSearchParams(`text=${location.hash.slice(typedLink.length)}`).get("text")!);
  };
  find(root, "form").addEventListener("submit", (event) => {
    event.preventDefault();
    const text = input.value.trim() || examples[0]?.text;
    if (!text) return;
    const hash = `#${showTyped(text)}`;
    // Setting the hash would show the text again a moment later, and undo a step taken meanwhile.
    if (hash !== location.hash) history.pushState(null, "", hash);
    // The arrow keys now step, and do not move through the text.
    find(picker, "[data-by='1']").focus({ preventScroll: true });
    reveal(picker);
  });
  addEventListener("hashchange", followAddress);

  /** How the listed examples do, by their marks. */
  const score = () => {
    const marks = [...list.options].slice(0, material.examples.length).map(({ text }) => text[0]);
    const count = (mark: string) => marks.filter((own) => own === mark).length;
    return { right: count(MARKS.right), known: count(MARKS.right) + count(MARKS.wrong) };
  };
  const rightAtFirst = score().right;
  unitSwitches(find(root, ".switches"), experiment, intact.outerLayers ?? [], (lesions) => {
    onLesions?.(lesions);
    damaged = lesions.length > 0 ? explorerNow() : undefined;
    examples.forEach((example, i) => list.options[i].text = shorten(entryFor(example), 90));
    const { right, known } = score();
    fill(
      find(root, ".score"),
      damaged && known > 0 &&
        `Right in the list: ${right} of ${known}, against ${rightAtFirst} when it is whole.`,
    );
    for (const panel of panels.children) panel.replaceChildren();
    refresh(root);
  });
  refresh(root);
  followAddress();
}

/** Puts a new, live explorer into `root`, with links that start with `link`. */
export function openExplorer(
  root: HTMLElement,
  stored: StoredModel,
  material: Material,
  link: string,
  onLesions?: (lesions: Lesion[]) => void,
): void {
  const explorer = viewOf(restoreModel(stored), stored).explorer(material);
  const panels = material.examples.map((example) => ({
    name: entryOf(explorer, example),
    content: markup``,
  }));
  fill(root, explorerMarkup(explorer, material, panels, { link }));
  const list = find<HTMLSelectElement>(root, ".picker select");
  list.selectedIndex = Math.max(0, [...list.options].findIndex(({ value }) => `#${value}` === location.hash));
  enliven(find(root, ".explorer"), stored, material, onLesions);
  refresh(root, "opening");
}

function comparison(before: string, after: string): Content {
  const now = after.split("; ");
  const old = shorten(before, 1200).split("; ").map((part, at) =>
    markup`${at > 0 && "; "}${now.length > 1 && part !== now[at] ? markup`<b>${part}</b>` : part}`
  );
  return markup`<p class="notice comparison">${
    before === after
      ? "The answer is the same as when it is whole."
      : markup`<b>The answer has changed.</b> When it was whole, it was <code>${old}</code>`
  }</p>`;
}
