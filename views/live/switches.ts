// A switch for each hidden unit of a model. Each layer's switches are one stop for Tab, and the arrow keys move among them.
import type { BuiltNetwork } from "../../nets/builder/network.ts";
import { Random } from "../../nets/random.ts";
import type { Experiment } from "../experiment.ts";
import { markup } from "../html.ts";
import { several } from "../inspector/anatomy/anatomy.ts";
import { matrixTitles } from "../inspector/anatomy/built.ts";
import { applyLesions, type Lesion } from "../inspector/lesions.ts";
import { fill, find } from "./dom.ts";

const MOVES = new Map([["ArrowLeft", -1], ["ArrowUp", -1], ["ArrowRight", 1], ["ArrowDown", 1]]);

/** A larger layer has switches for its first units alone. The buttons for many units reach all. */
const MOST_SWITCHES = 2000;

/**
 * Draws the switches into `root`, with the `outer` layers last. A press changes the experiment, and then `onChange` hears
 * of all the damage. The connections of a built network can be cut too.
 */
export function unitSwitches(
  root: HTMLElement,
  experiment: Experiment,
  outer: readonly string[],
  onChange: (lesions: Lesion[]) => void,
): void {
  const off = new Map([...experiment.layers.keys()].map((layer) => [layer, new Set<number>()]));
  if (off.size === 0) {
    return fill(root, markup`<p class="aside">This model has no hidden units to switch off.</p>`);
  }
  const layers = [...experiment.layers].sort(([a], [b]) => +outer.includes(a) - +outer.includes(b)).map((
    [name, size],
  ) => markup`<option value="${name}">${name} (${several(size)})</option>`);
  const { model } = experiment;
  const titles = model.kind === "network" ? matrixTitles(model as BuiltNetwork) : new Map<string, string>();
  const matrices = titles.size > 0 ? [...experiment.weights].filter(([name]) => !name.endsWith(".bias")) : [];
  /** The tenths that are cut of each matrix. */
  const cuts = matrices.map(() => 0);
  /** Picks what a tenth is. After "All on again", it is another. */
  let seed = 1;
  const cutting = matrices.length > 0 &&
    markup`<div class="row"><label>Connections <select name="matrix">${
      matrices.map(([name]) => markup`<option>${titles.get(name)}</option>`)
    }</select></label><button type="button" name="cut">Cut a tenth more</button></div>`;
  fill(
    root,
    markup`<details><summary>Switch hidden units off${
      cutting && ", or cut connections"
    }<span class="count"></span></summary>
<div class="row"><label>Layer <select>${layers}</select></label><button type="button" name="some">A tenth more off</button>
<button type="button" name="layer">Whole layer off</button><button type="button" name="none">All on again</button></div>
<div class="units" role="toolbar" aria-label="Units that are switched off"></div>${cutting}
<p class="aside">Press a unit to hold it at 0. In a large layer, or where direct connections bypass it, one unit seldom
changes more than the confidence. Each time that all is on again, other tenths are picked.</p></details>`,
  );
  const [list, grid] = [find<HTMLSelectElement>(root, "select"), find(root, ".units")];
  const buttons = () => [...grid.querySelectorAll("button")];
  const offHere = () => off.get(list.value)!;
  const size = () => experiment.layers.get(list.value)!;

  const mark = () => buttons().forEach((button, unit) => button.ariaPressed = `${offHere().has(unit)}`);
  const draw = () => {
    const units = Array.from({ length: Math.min(size(), MOST_SWITCHES) }, (_, unit) => unit);
    fill(
      grid,
      units.map((unit) => markup`<button type="button" tabindex="${unit ? -1 : 0}">${unit + 1}</button>`),
    );
    mark();
  };
  const apply = () => {
    const unitsOff = [...off].flatMap(([layer, units]) => units.size > 0 ? { layer, units: [...units] } : []);
    const count = unitsOff.reduce((sum, { units }) => sum + units.length, 0);
    const damage = count > 0 ? [`${several(count)} off`] : [];
    const severed = matrices.flatMap(([matrix, { columns, data }], at) => {
      if (cuts[at] === 0) return [];
      // A sparse projection has zeros where it has no connection.
      const all = [...new Random(seed).order(data.length)].filter((place) => data[place] !== 0);
      const cut = all.slice(0, Math.ceil(cuts[at] * all.length / 10));
      damage.push(`${cut.length} of ${all.length} cut in ${titles.get(matrix)}`);
      return { matrix, columns, cut };
    });
    const lesions = [...unitsOff, ...severed];
    applyLesions(experiment, lesions);
    mark();
    fill(find(root, ".count"), damage.length > 0 && `: ${damage.join(", ")}`);
    onChange(lesions);
  };

  root.addEventListener("click", ({ target }) => {
    if (!(target instanceof HTMLButtonElement)) return;
    const all = buttons();
    const stillOn = [...new Random(seed).order(size())].filter((unit) => !offHere().has(unit));
    if (target.name === "none") {
      off.forEach((units) => units.clear());
      cuts.fill(0);
      seed++;
    } else if (target.name === "cut") {
      const at = find<HTMLSelectElement>(root, "[name=matrix]").selectedIndex;
      cuts[at] = Math.min(10, cuts[at] + 1);
    } else if (target.name) {
      const count = target.name === "layer" ? size() : Math.ceil(size() / 10);
      for (const unit of stillOn.slice(0, count)) offHere().add(unit);
    } else if (!offHere().delete(all.indexOf(target))) offHere().add(all.indexOf(target));
    apply();
  });
  grid.addEventListener("keydown", (event) => {
    if (!MOVES.has(event.key)) return;
    event.preventDefault();
    const all = buttons();
    const at = all.indexOf(event.target as HTMLButtonElement);
    const next = all.at((at + MOVES.get(event.key)!) % all.length)!;
    for (const button of all) button.tabIndex = button === next ? 0 : -1;
    next.focus();
  });
  list.addEventListener("change", draw);
  draw();
}
