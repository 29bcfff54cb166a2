// The table of a part's runs, under its charts.
import { type Content, markup, scrolling } from "../html.ts";
import { distinct, type Run, runsCsv } from "../playground/runs.ts";
import { download, fill, find } from "./dom.ts";
import type { Slot } from "./desk.ts";

/** Starts the `.runs` of a part, and gives what draws it anew. `figures` name the loss and what is checked. */
export function runList(
  part: HTMLElement,
  figures: readonly string[],
  slot: Slot<{ earlier: Run[] }>,
  current: () => Run[],
  onChange: () => void,
): () => void {
  const root = find(part, ".runs");
  const all = () => distinct([...slot.value.earlier, ...current()]);
  find(root, "[name=csv]").addEventListener(
    "click",
    () => download(`${part.id}-runs.csv`, runsCsv(all(), figures)),
  );
  root.addEventListener("click", ({ target }) => {
    if (!(target instanceof HTMLButtonElement) || target.name !== "forget") return;
    slot.overwrite("Remove a run", {
      earlier: slot.value.earlier.filter(({ name }) => name !== target.value),
    });
    onChange();
    find(root, "[name=csv]").focus();
  });
  const row = (run: Run) => {
    const values = [run.losses.length, run.losses.at(-1)!.toFixed(3), ...run.checks.at(-1)?.slice(1) ?? []];
    const cell = (heading: string, content: Content) => markup`<td data-heading="${heading}">${content}</td>`;
    return markup`<tr><th scope="row" data-heading="">${run.name}</th>${
      ["Epochs", ...figures].map((heading, at) => cell(heading, values[at]))
    }${
      cell(
        "",
        slot.value.earlier.includes(run) &&
          markup`<button type="button" name="forget" value="${run.name}" aria-label="Remove ${run.name}">Remove</button>`,
      )
    }</tr>`;
  };
  return () => {
    root.hidden = all().length === 0;
    const head = ["Run", "Epochs", ...figures].map((heading) => markup`<th scope="col">${heading}</th>`);
    fill(
      find(root, "div"),
      scrolling(
        "Runs",
        markup`<table class="many-columns"><thead><tr>${head}<td></td></tr></thead><tbody>${
          all().map(row)
        }</tbody></table>`,
      ),
    );
  };
}

/**
 * The runs for a chart: the current ones first, then the earlier ones. A current run that only repeats a longer one is
 * drawn as that, unless there is nothing else to watch.
 */
export function charted(current: readonly Run[], earlier: readonly Run[]): Run[] {
  const longerThan = (run: Run) =>
    earlier.find((other) => other.name === run.name && other.losses.length > run.losses.length);
  const isReplay = current.every((run) => run.losses.length > 0 && longerThan(run));
  const others = earlier.filter((run) => !current.some(({ name }) => name === run.name));
  return isReplay
    ? [...current, ...others, ...current.map((run) => ({ ...longerThan(run)!, name: `Before: ${run.name}` }))]
    : [...current.map((run) => longerThan(run) ?? run), ...others];
}
