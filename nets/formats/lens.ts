// Patterns from the examples of LENS.
import { InputError } from "../../text/input_error.ts";
import { cleanText } from "../../text/lines.ts";
import { type Activation, type DenseGroup, namesIn, type Units } from "../builder/graph.ts";
import type { Network } from "../builder/network.ts";
import { MOST_NUMBERS, type Pattern, type PatternSet } from "../builder/patterns.ts";
import { planOf } from "../builder/plan.ts";
import { type Event, type Range, readExamples } from "./lens_syntax.ts";

/** How to read LENS's examples. */
export interface LensOptions {
  /** The network that they are for. Without it, each group has as many units as the file uses. */
  network?: Network;
  /** Turns the file's times into ticks. If left out, the `timeConstant` of the network's settling, or 1. */
  ticksPerInterval?: number;
  /** What messages call the text. */
  file?: string;
  /** Hears of all that is skipped. */
  warn?: (message: string) => void;
}

/** An input or output group. */
interface Field {
  name: string;
  units: Units;
  size: number;
  activation?: Activation;
}

type Side = "input" | "output";

/** LENS allows for rounding when it compares times. */
const SLACK = 1e-6;

/**
 * Reads a text example file of LENS (`.ex`). An example is a pattern, or with several events a sequence. Tcl in it is
 * never run, and is listed in `skipped`. Throws an `InputError` with the line of what it cannot read.
 *
 * @example
 * ```ts
 * import { parseLensExamples } from "../../core.ts";
 *
 * const { patterns, skipped } = parseLensExamples("name: one proc: {puts hello} i: 1 T: 0.5 -;");
 * console.log(JSON.stringify(patterns), skipped);
 * // [{"input":[0,1],"target":[0.5,null],"name":"one"}] [ "line 1: skipped Tcl, which is never run" ]
 * ```
 */
export function parseLensExamples(text: string, options: LensOptions = {}): PatternSet {
  const { file, network, warn } = options;
  const design = network?.design;
  const { ticksPerInterval = design?.settling?.timeConstant ?? 1 } = options;
  if (!(ticksPerInterval >= 1 && ticksPerInterval < Infinity)) {
    throw new RangeError(`ticksPerInterval must be 1 or more, not ${ticksPerInterval}`);
  }
  const skipped = new Set<string>();
  const examples = readExamples(
    cleanText(text),
    file,
    (line) => skipped.add(`line ${line}: skipped Tcl, which is never run`),
  );
  const events = examples.flatMap(({ events }) => events);
  const sites = design && planOf(design).sites;
  const [inputs, outputs] = (["input", "output"] as const).map((side): Field[] =>
    sites?.filter(({ group }) => (group as DenseGroup)[side]) ?? fieldsOf(events, side, file)
  );
  const width = [...inputs, ...outputs].reduce((sum, { size }) => sum + size, 0);
  if (width * events.length > MOST_NUMBERS) {
    throw new InputError(
      `${events.length} events of ${width} units are more than the limit of ${MOST_NUMBERS} numbers`,
      { file },
    );
  }
  if (events.some(({ min }) => min)) skipped.add('skipped "min:", since every event lasts for its "max:"');
  if (!network && !options.ticksPerInterval && events.some(({ max, grace }) => max ?? grace)) {
    skipped.add('took each interval of time for one tick; give the option "network" or "ticksPerInterval"');
  }

  const valuesOf = (side: Side, fields: Field[], event: Event): Pattern["input"] => {
    const parts = fill(
      side,
      fields,
      event,
      file,
      (group) => skipped.add(`skipped "${group}", which is no ${side} group`),
    )
      .map((numbers, at) => asGiven(numbers, side, network && fields[at]));
    // Without the network, nothing says in which order its groups stand.
    return network || fields.length === 1
      ? parts.flat()
      : Object.fromEntries(parts.map((part, at) => [fields[at].name, part]));
  };
  const ticksOf = (time: number) => Math.ceil((time - SLACK) * ticksPerInterval);
  const patterns = examples.map(({ events, ...named }) => {
    const steps = events.map((event, at): Pattern => {
      const ticks = event.max === undefined ? undefined : Math.max(1, ticksOf(event.max));
      const grace = event.grace === undefined ? undefined : Math.max(0, ticksOf(event.grace));
      const counts = outputs.length > 0 &&
        (grace ?? 0) < (ticks ?? design?.settling?.ticks ?? ticksPerInterval);
      return {
        input: valuesOf("input", inputs, event),
        ...counts && { target: valuesOf("output", outputs, event) },
        ...at === 0 && named,
        ...ticks !== undefined && { ticks },
        ...grace !== undefined && { grace },
      };
    });
    return steps.length === 1 ? steps[0] : steps;
  });
  for (const message of skipped) warn?.(file ? `${file}: ${message}` : message);
  return { inputs: namesIn(inputs), outputs: namesIn(outputs), patterns, skipped: [...skipped] };
}

function rangesOf(event: Event, side: Side): Range[] {
  return (side === "input" ? event.input : event.target) ?? [];
}

/** One past the last unit that a range names. */
function endOf(range: Range): number {
  if ("values" in range) return range.first + range.values.length;
  return range.spans === "all" ? 1 : range.spans.reduce((end, [, last]) => Math.max(end, last + 1), 0);
}

/** The groups that a file uses, each as large as it must be. */
function fieldsOf(events: readonly Event[], side: Side, file?: string): Field[] {
  const ranges = events.flatMap((event) => rangesOf(event, side));
  const hasNames = ranges.some(({ group }) => group !== undefined);
  const sizes = new Map<string, number>();
  for (const range of ranges) {
    if (hasNames && range.group === undefined) {
      if ("spans" in range && range.spans === "all") continue;
      throw new InputError(
        `these ${side}s are numbered across all groups, and others within a group; give the option "network"`,
        { file, line: range.line },
      );
    }
    sizes.set(range.group ?? side, Math.max(sizes.get(range.group ?? side) ?? 0, endOf(range)));
  }
  if (sizes.size === 0 && side === "input") {
    throw new InputError(
      'no example sets an input, so their number is not known; give the option "network"',
      { file },
    );
  }
  return [...sizes].map(([name, size]) => ({ name, size, units: size }));
}

/** The numbers of each group in an event. */
function fill(
  side: Side,
  fields: Field[],
  event: Event,
  file: string | undefined,
  skip: (group: string) => void,
): number[][] {
  let total = 0;
  const starts = fields.map(({ size }) => (total += size) - size);
  const numbers = Array<number>(total).fill(side === "input" ? event.defI : event.defT);
  for (const range of rangesOf(event, side)) {
    const { group, line } = range;
    const at = fields.findIndex(({ name }) => name === group);
    if (group !== undefined && at < 0) {
      skip(group);
      continue;
    }
    const [start, size] = at < 0 ? [0, total] : [starts[at], fields[at].size];
    if (endOf(range) > size) {
      const units = group === undefined ? `the ${side} units` : `the units of "${group}"`;
      throw new InputError(`${units} are 0 to ${size - 1}, but this sets ${endOf(range) - 1}`, {
        file,
        line,
      });
    }
    if ("values" in range) range.values.forEach((value, unit) => numbers[start + range.first + unit] = value);
    else {
      for (const [first, last] of range.spans === "all" ? [[0, size - 1]] : range.spans) {
        numbers.fill(range.value, start + first, start + last + 1);
      }
    }
  }
  return fields.map(({ size }, at) => numbers.slice(starts[at], starts[at] + size));
}

/** In LENS an input unit that nothing sets or feeds is 0, and a softmax group whose targets are all 0 has no error. */
function asGiven(numbers: number[], side: Side, field?: Field): (number | null)[] {
  if (side === "output" && field?.activation === "softmax" && !numbers.some(Boolean)) {
    return numbers.map(() => null);
  }
  const free = side === "input" && field && !field.activation ? 0 : null;
  return numbers.map((value) => Number.isNaN(value) ? free : value);
}
