// One group's units and one matrix of a built network, drawn anew as it learns.
import type { BuiltNetwork } from "../../nets/builder/network.ts";
import { markup, shorten } from "../html.ts";
import { activationMap } from "../inspector/activations.ts";
import { builtAnatomy, matrixTitles } from "../inspector/anatomy/built.ts";
import type { Material } from "../inspector/explorer.ts";
import { weightFigure } from "../inspector/networks.ts";
import { formatInput } from "../inspector/typed_patterns.ts";
import { evenlySpaced } from "../sampling.ts";
import { fill, find } from "./dom.ts";

const MOST_ROWS = 12;

/** Starts the `.watch` of a part, and gives what shows a network there. The reader's choices stay while they exist. */
export function watch(root: HTMLElement): (network: BuiltNetwork, material: Material) => void {
  const [groups, matrices] = ["group", "matrix"].map((name) =>
    find<HTMLSelectElement>(root, `[name=${name}]`)
  );
  let draw = () => {};
  root.addEventListener("change", () => draw());
  return (network, { examples }) => {
    const titles = matrixTitles(network);
    const weights = builtAnatomy(network).networks[0].weights.map((own) => ({
      ...own,
      title: titles.get(own.title)!,
    }));
    const sites = network.assembly.groups.filter(({ name }) => network.layers.has(name));
    offer(groups, sites.map(({ name }) => name), sites.find(({ activation }) => activation)?.name);
    offer(
      matrices,
      weights.map(({ title }) => title),
      weights.find(({ title }) => !title.startsWith("bias →"))?.title,
    );
    draw = () => {
      const { name, units } = sites[groups.selectedIndex];
      const rows: { label: string; state: number[] }[] = [];
      for (const { steps = [] } of evenlySpaced(examples, MOST_ROWS)) {
        const shown = steps.slice(0, MOST_ROWS - rows.length);
        if (shown.length === 0) break;
        const states = network.settle(shown).activations[name];
        let tick = 0;
        for (const step of shown) {
          tick += step.ticks ?? network.settling?.ticks ?? 1;
          rows.push({ label: step.name ?? formatInput(step.input), state: states[tick - 1] });
        }
      }
      fill(
        find(root, ".activations"),
        activationMap({
          title: `Units of “${shorten(name, 20)}”`,
          noun: "Pattern",
          labels: rows.map(({ label }) => label),
          states: rows.map(({ state }) => state),
          names: typeof units === "number" ? undefined : units,
        }),
      );
      fill(find(root, ".weights"), weights.length > 0 && weightFigure(weights[matrices.selectedIndex]));
    };
    draw();
  };
}

/** An open list would close if it were filled again, so it is only when its entries change. */
function offer(list: HTMLSelectElement, names: readonly string[], usual?: string): void {
  if (`${[...list.options].map(({ value }) => value)}` === `${names}`) return;
  const chosen = names.includes(list.value) ? list.value : usual;
  fill(
    list,
    names.map((name) => markup`<option value="${name}"${name === chosen && " selected"}>${name}</option>`),
  );
}
