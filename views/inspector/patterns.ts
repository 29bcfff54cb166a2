// A built network at work: its outputs against their targets, and every layer's activations, tick by tick.
import { namesIn } from "../../nets/builder/graph.ts";
import type { BuiltNetwork } from "../../nets/builder/network.ts";
import { encodePatterns, type Pattern } from "../../nets/builder/patterns.ts";
import { fixed } from "../../text/counting.ts";
import { chartFigure } from "../charts/chart.ts";
import { curveChart } from "../charts/curves.ts";
import { type Plane, principalPlane, trajectoryChart } from "../charts/trajectories.ts";
import type { Experiment } from "../experiment.ts";
import { counted, type Markup, markup, shorten, verdict } from "../html.ts";
import { evenlySpaced, largest } from "../sampling.ts";
import { activationMap, stepButtons } from "./activations.ts";
import { several } from "./anatomy/anatomy.ts";
import type { Example, Explorer, Material } from "./explorer.ts";
import { formatInput, readInputs, takesSequences } from "./typed_patterns.ts";

/** Of a longer sequence, only this many steps are run. */
const MOST_STEPS = 60;
/** Of more ticks, this many are shown, and the last of each step. */
const MOST_TICKS = 20;
const MOST_CURVES = 6;
const MOST_OUTPUTS = 10;
const MOST_LAYERS = 8;
const TOLERANCE = 0.01;

/** A page's paths all lie in the plane of its intact model, so that a lesion is seen to move them. */
const planes = new WeakMap<Material, Plane>();

/** One tick of a run. Only a step's last is judged. */
interface Result {
  /** The step's name, or its input. */
  step: string;
  /** What tells it from the other ticks. */
  label: string;
  /** Its place in the run, from 0. */
  tick: number;
  isLast: boolean;
  output: number[];
  target?: Float32Array;
  isRight?: boolean;
}

/** Shows the network of an experiment at work. */
export function networkExplorer(experiment: Experiment<BuiltNetwork>, material: Material): Explorer {
  const network = experiment.model;
  const { inputs, outputs, assembly, settling } = network;
  const names = namesIn(outputs.groups);
  const keyOf = (steps: readonly Pattern[]) =>
    steps.map(({ input }) => inputs.numbers(inputs.encode(input, "the input"))).join(";");
  const known = new Map(material.examples.flatMap(({ steps }) => steps ? [[keyOf(steps), steps]] : []));
  const meanings = material.examples.flatMap(({ steps }) =>
    steps?.length === 1 && steps[0].name ? steps : []
  );
  /** A long row of bits says less than the pattern that it is nearest to. */
  const isOpaque = typeof outputs.units === "number" && outputs.size > MOST_OUTPUTS;
  const stepsOf = ({ text, steps }: Example): readonly Pattern[] => {
    if (steps) return steps;
    const typed = readInputs(network, text).map((input) => ({ input }));
    return known.get(keyOf(typed)) ?? typed;
  };
  const run = (example: Example) => resultsOf(network, stepsOf(example).slice(0, MOST_STEPS));
  const answerOf = (results: readonly Result[]) =>
    results.filter(({ isLast }) => isLast).map(({ output }) => {
      const nearest = isOpaque && nearestTarget(network, output, meanings);
      return nearest ? `nearest to “${nearest}”` : describe(network, output);
    }).join("; ");
  const layers = assembly.groups.filter(({ name }) => assembly.sizes.has(name));
  const outer = [...inputs.groups, ...outputs.groups];
  const inner = assembly.hasMemory
    ? settling && outputs.groups.length === 1 && outputs.groups[0] ||
      layers.find((group) => !outer.includes(group))
    : undefined;
  if (inner && material.examples.length > 0 && !planes.has(material)) {
    planes.set(
      material,
      principalPlane(material.examples.flatMap((one) => run(one).activations[inner.name])),
    );
  }

  return {
    title: settling ? "Tick by tick" : "Step by step",
    noun: "Pattern",
    about: markup`${howToType(network)} ${
      material.examples.some(({ steps }) => steps?.some(({ name }) => name)) &&
      "A listed pattern's name will also do."
    } ${
      material.examples.some(({ steps }) => steps?.some(({ target }) => target !== undefined)) &&
      (outputs.groups.every(({ activation }) => activation === "softmax")
        ? "An answer is right if its most active unit is the target."
        : "An answer is right if every output is within 0.5 of its target.")
    }`,
    outerLayers: outer.map(({ name }) => name),
    answer: (example) => answerOf(run(example).results),
    isRight: (example) => allRight(run(example).results),
    panel(example) {
      const { results, activations, settlingTime } = run(example);
      const { length } = stepsOf(example);
      const labels = results.map(({ label }) => label);
      const statesOf = (layer: string) => results.map(({ tick }) => activations[layer][tick]);
      // A clamped input is the same at every tick.
      const moving = layers.filter((site) => !settling || length > 1 || site.activation);
      const maps = moving.slice(-MOST_LAYERS).map(({ name, units }) =>
        activationMap({
          title: `Layer “${shorten(name)}”`,
          noun: settling ? "Tick" : "Step",
          labels,
          states: statesOf(name),
          names: typeof units === "number" ? undefined : units,
        })
      );
      const states = inner && results.length > 1 ? statesOf(inner.name) : undefined;
      const path = states && chartFigure(
        trajectoryChart(
          states.map((hidden, at) => ({ word: labels[at], hidden })),
          planes.get(material) ?? principalPlane(states),
        ),
        `Each grey dot is the state of “${shorten(inner!.name)}” at one step of a listed pattern.`,
      );
      const right = allRight(results);
      const nearest = right === false && !isOpaque &&
        nearestTarget(network, results.at(-1)!.output, meanings, results.at(-1)!.target);
      const content = markup`<p class="answer">${
        right !== undefined && verdict(right, right ? "Right" : "Wrong")
      }
<span class="translation">${shorten(answerOf(results), 400)}</span></p>${
        nearest && markup`<p>That is nearer to the target of “${shorten(nearest)}” than to its own.</p>`
      }${
        settling && markup`<p class="aside" data-opening="${results.length - 1}">${
          settlingTime < Infinity
            ? `After ${several(settlingTime, "tick")}, no unit moves by more than ${TOLERANCE} in a tick.`
            : `At the last tick, a unit still moves by more than ${TOLERANCE}.`
        } Press Play to see it settle.</p>`
      }${
        results.length > 1 &&
        stepButtons(results.map(({ label, isRight }) => ({ label, remark: isRight === false && "✗" })))
      }${
        length > MOST_STEPS &&
        markup`<p class="aside">Only the first ${MOST_STEPS} of its ${length} steps are run.</p>`
      }<div class="columns"><div aria-live="polite">${
        results.map((result, at) => outputCard(result, at, names))
      }</div>${settling && results.length > 1 && courses(results, names)}</div>
<div class="columns states">${maps}${path}</div>`;
      return { content, steps: results.length };
    },
  };
}

/** Runs a sequence, and gives the ticks that are to be shown. */
function resultsOf(network: BuiltNetwork, steps: readonly Pattern[]) {
  const { outputs, simulation } = network;
  const { activations, settlingTime } = network.settle(steps, { tolerance: TOLERANCE });
  const verdicts: boolean[] = [];
  simulation.judge((isRight) => verdicts.push(isRight));
  let tick = 0;
  const all = encodePatterns([steps], network, false)[0].steps.flatMap(({ target, ticks }, at) => {
    const step = steps[at].name ?? formatInput(steps[at].input);
    const isRight = target && verdicts.shift();
    return Array.from({ length: ticks }, (_, own): Result => ({
      step: ticks > 1 ? `${shorten(step, 14)}, tick ${own + 1}` : step,
      label: ticks === 1 ? step : steps.length === 1 ? `${own + 1}` : `${shorten(step, 8)} ${own + 1}`,
      output: outputs.groups.flatMap(({ name }) => activations[name][tick]),
      tick: tick++,
      isLast: own === ticks - 1,
      target: target && outputs.numbers(target),
      isRight: own === ticks - 1 ? isRight : undefined,
    }));
  });
  const shown = new Set(evenlySpaced(all, MOST_TICKS));
  return { results: all.filter((result) => result.isLast || shown.has(result)), activations, settlingTime };
}

/** An output in words, group by group. */
function describe(network: BuiltNetwork, output: number[]): string {
  const { outputs } = network;
  return outputs.split(output).map((own, at) => {
    const { name, units, activation } = outputs.groups[at];
    if (activation === "softmax") return network.strongest(output, name);
    if (activation !== "logistic" && activation !== "interactive") {
      return own.map((x) => fixed(x, 2)).join(" ");
    }
    if (typeof units === "number" || outputs.size === 1) return own.map(Math.round).join(" ");
    return units.filter((_, unit) => own[unit] > (activation === "logistic" ? 0.5 : 0.1)).join(" ") || "none";
  }).join(" · ");
}

/** The named pattern whose target is nearest to an output, and nearer than any `target` of its own. */
function nearestTarget(
  { outputs }: BuiltNetwork,
  output: readonly number[],
  patterns: readonly Pattern[],
  target?: Float32Array,
): string | undefined {
  const gapTo = (wanted: ArrayLike<number>) =>
    output.reduce((sum, value, unit) => sum + (Math.abs(value - wanted[unit]) || 0), 0);
  let [nearest, least]: [string | undefined, number] = [undefined, target ? gapTo(target) : Infinity];
  for (const { name, target: other } of patterns) {
    const gap = other === undefined ? Infinity : gapTo(outputs.numbers(outputs.encode(other, "a target")));
    if (gap < least) [nearest, least] = [name, gap];
  }
  return nearest;
}

/** The most active outputs, tick by tick. */
function courses(results: readonly Result[], names: readonly string[]): Markup {
  const all = names.map((_, unit) => results.map(({ output }) => output[unit]));
  const units = largest(
    all.map((course) => Math.max(...course.map(Math.abs)) + Math.abs(course.at(-1)!)),
    MOST_CURVES,
  );
  const at = results.map(({ tick }) => tick + 1);
  return chartFigure(
    curveChart(units.map((unit) => ({ name: names[unit], runs: [all[unit]], at })), {
      title: "How it settles",
      x: "Tick",
      y: "Activation",
      height: 230,
    }),
    units.length < names.length && `The ${units.length} most active of ${counted(names.length)} outputs.`,
  );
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
  return takesSequences(network)
    ? `${step}, with a semicolon after each step.${
      typeof units === "number" ? "" : " Without one, each name is a step."
    }`
    : `${step}.`;
}

/** The outputs that are most active, or furthest from their targets. */
function outputCard(
  { step: label, output, target, isLast }: Result,
  step: number,
  names: readonly string[],
): Markup {
  const miss = (unit: number) => Math.abs(output[unit] - (target?.[unit] ?? NaN)) || 0;
  const units = largest(output.map((value, unit) => Math.abs(value) + 2 * miss(unit)), MOST_OUTPUTS);
  const rows = units.map((unit) => {
    const isWrong = isLast && miss(unit) >= 0.5;
    const level = Math.min(1, Math.abs(output[unit])).toFixed(2);
    const wanted = target && (Number.isNaN(target[unit]) ? "any" : Number(target[unit].toFixed(2)));
    return markup`<tr${isWrong && markup` class="wrong"`}><th>${isWrong && "✗ "}${
      shorten(names[unit])
    }<td><p class="scored" style="--level:${level}">${fixed(output[unit], 2)}</p>${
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
