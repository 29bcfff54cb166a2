// A built network at work: its outputs against their targets, and every layer's activations, step by step.
import { namesIn } from "../../nets/builder/assembly.ts";
import { isRight } from "../../nets/builder/losses.ts";
import type { BuiltNetwork } from "../../nets/builder/network.ts";
import { hasTarget, type Pattern, writeCode } from "../../nets/builder/patterns.ts";
import { chartFigure } from "../charts/chart.ts";
import { type Plane, principalPlane, trajectoryChart } from "../charts/trajectories.ts";
import type { Experiment } from "../experiment.ts";
import { counted, type Markup, markup, shorten, verdict } from "../html.ts";
import { largest } from "../sampling.ts";
import { activationMap, stepButtons } from "./activations.ts";
import { several } from "./anatomy/anatomy.ts";
import type { Example, Explorer, Material } from "./explorer.ts";
import { formatInput, hasMemory, readInputs } from "./typed_patterns.ts";

/** Of a longer sequence, only this many steps are run. */
const MOST_STEPS = 60;
const MOST_OUTPUTS = 10;
const MOST_LAYERS = 8;

/** A page's paths all lie in the plane of its intact model, so that a lesion is seen to move them. */
const planes = new WeakMap<Material, Plane>();

/** One step of a run. */
interface Result {
  label: string;
  output: number[];
  target?: Float32Array;
  isRight?: boolean;
}

/** Shows the network of an experiment at work. */
export function networkExplorer(experiment: Experiment<BuiltNetwork>, material: Material): Explorer {
  const network = experiment.model;
  const { inputs, outputs, assembly } = network;
  const names = namesIn(assembly.outputs);
  const keyOf = (steps: readonly Pattern[]) =>
    steps.map(({ input }) => writeCode(inputs.encode(input, "the input"), new Float32Array(inputs.size)))
      .join(";");
  const known = new Map(material.examples.flatMap(({ steps }) => steps ? [[keyOf(steps), steps]] : []));
  const stepsOf = ({ text, steps }: Example): readonly Pattern[] => {
    if (steps) return steps;
    const typed = readInputs(network, text).map((input) => ({ input }));
    return known.get(keyOf(typed)) ?? typed;
  };
  const run = (example: Example) =>
    network.runSequence(stepsOf(example).slice(0, MOST_STEPS).map(({ input }) => input));
  const resultsOf = (example: Example): Result[] => {
    const steps = stepsOf(example);
    return run(example).map((output, at) => {
      const { input, target: given, name } = steps[at];
      const code = given === undefined ? undefined : outputs.encode(given, "the target");
      const target = hasTarget({ input: [], target: code })
        ? writeCode(code!, new Float32Array(outputs.size))
        : undefined;
      return {
        label: name ?? formatInput(input),
        output,
        target,
        isRight: target && isRight(Float32Array.from(output), target, outputs.activation),
      };
    });
  };
  const statesOf = (layer: string, example: Example) => experiment.record(layer, () => run(example));
  const answerOf = (output: number[]) => {
    if (outputs.activation === "softmax") return network.strongest(output);
    if (outputs.activation !== "logistic") return output.map((value) => value.toFixed(2)).join(" ");
    if (typeof outputs.units === "number") return output.map(Math.round).join(" ");
    return names.filter((_, unit) => output[unit] > 0.5).join(" ") || "none";
  };
  const layers = assembly.groups.filter(({ name }) => assembly.sizes.has(name));
  const inner = hasMemory(network)
    ? layers.slice(1).find((group) => !assembly.outputs.includes(group))
    : undefined;
  if (inner && material.examples.length > 0 && !planes.has(material)) {
    planes.set(
      material,
      principalPlane(material.examples.flatMap((example) => statesOf(inner.name, example))),
    );
  }

  return {
    title: "Step by step",
    noun: "Pattern",
    about: markup`${howToType(network)} ${
      material.examples.some(({ steps }) => steps?.some(({ name }) => name)) &&
      "A listed pattern's name will also do."
    } ${
      outputs.activation === "softmax"
        ? "An answer is right if its most active unit is the target."
        : "An answer is right if every output is within 0.5 of its target."
    }`,
    outerLayers: ["input", ...assembly.outputs.map(({ name }) => name)],
    answer: (example) => run(example).map(answerOf).join("; "),
    isRight: (example) => allRight(resultsOf(example)),
    panel(example) {
      const results = resultsOf(example);
      const labels = results.map(({ label }) => label);
      const maps = layers.slice(-MOST_LAYERS).map(({ name, units }) =>
        activationMap({
          title: `Layer “${shorten(name)}”`,
          noun: "Step",
          labels,
          states: statesOf(name, example),
          names: typeof units === "number" ? undefined : units,
        })
      );
      const states = inner && results.length > 1 ? statesOf(inner.name, example) : undefined;
      const path = states && chartFigure(
        trajectoryChart(
          states.map((hidden, at) => ({ word: labels[at], hidden })),
          planes.get(material) ?? principalPlane(states),
        ),
        `Each grey dot is the state of “${shorten(inner!.name)}” at one step of a listed pattern.`,
      );
      const right = allRight(results);
      const { length } = stepsOf(example);
      const content = markup`<p class="answer">${
        right !== undefined && verdict(right, right ? "Right" : "Wrong")
      }
<span class="translation">${
        shorten(results.map(({ output }) => answerOf(output)).join("; "), 400)
      }</span></p>${
        results.length > 1 &&
        stepButtons(results.map(({ label, isRight }) => ({ label, remark: isRight === false && "✗" })))
      }${
        length > results.length &&
        markup`<p class="aside">Only the first ${results.length} of its ${length} steps are run.</p>`
      }<div aria-live="polite">${results.map((result, at) => outputCard(result, at, names))}</div>
<div class="columns states">${maps}${path}</div>`;
      return { content, steps: results.length };
    },
  };
}

function allRight(results: readonly Result[]): boolean | undefined {
  return results.some(({ target }) => target) ? results.every(({ isRight }) => isRight !== false) : undefined;
}

function howToType(network: BuiltNetwork): string {
  const { units, size } = network.inputs;
  const step = typeof units === "number"
    ? `Type ${several(size, "number")}, one for each input unit`
    : `Type the names of the input units that are on (${shorten(units.slice(0, 12).join(", "), 120)}${
      size > 12 ? ", …" : ""
    }), or ${several(size, "number")}`;
  return hasMemory(network)
    ? `${step}, with a semicolon after each step.${
      typeof units === "number" ? "" : " Without one, each name is a step."
    }`
    : `${step}.`;
}

/** The outputs that are most active, or furthest from their targets. */
function outputCard({ label, output, target }: Result, step: number, names: readonly string[]): Markup {
  const miss = (unit: number) => Math.abs(output[unit] - (target?.[unit] ?? NaN)) || 0;
  const units = largest(output.map((value, unit) => Math.abs(value) + 2 * miss(unit)), MOST_OUTPUTS);
  const rows = units.map((unit) => {
    const level = Math.min(1, Math.abs(output[unit])).toFixed(2);
    const wanted = target && (Number.isNaN(target[unit]) ? "any" : Number(target[unit].toFixed(2)));
    return markup`<tr${miss(unit) >= 0.5 && markup` class="wrong"`}><th>${miss(unit) >= 0.5 && "✗ "}${
      shorten(names[unit])
    }<td><p class="scored" style="--level:${level}">${output[unit].toFixed(2)}</p>${
      target && markup`<td>${wanted}`
    }</tr>`;
  });
  return markup`<div class="card targets" data-step="${step}"><table><tr><th>Output for “${
    shorten(label, 24)
  }”<th>Activation${target && markup`<th>Target`}</tr>${rows}</table>${
    units.length < output.length &&
    markup`<p class="aside">The ${units.length} of ${
      counted(output.length)
    } that are most active or most wrong.</p>`
  }</div>\n`;
}
