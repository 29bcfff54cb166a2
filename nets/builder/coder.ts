// Inputs and targets as users give them, checked against a network's groups and turned into numbers.
import type { Vector } from "../../blas/matrix.ts";
import { InputError } from "../../text/input_error.ts";
import { nearestWord } from "../../text/nearest.ts";
import { countOf, type DenseGroup, namesIn, type Units, unitsIn } from "./graph.ts";
import type { Site } from "./plan.ts";

/** A number for each unit, or the names of the units that are 1 while the others are 0. Null leaves a unit free. */
export type Activations = ArrayLike<number> | readonly (number | null)[] | string | readonly string[];

/** The activations of all input or all output groups in their order, or those of each group by its name. */
export type Input = Activations | { readonly [group: string]: Activations };

/** A side's activations: all of them, NaN where a unit is free, or only which units are on. */
export type Code = Vector | number[];

type Refusal = (why: string) => InputError;

/** The targets that each kind of unit can come near. */
const RANGES = {
  logistic: [0, 1],
  softmax: [0, 1],
  interactive: [0, 1],
  bipolar: [-1, 1],
  tanh: [-1, 1],
  relu: [0, Infinity],
  linear: [-Infinity, Infinity],
};
const AMBIGUOUS = -1;

/** Reads the inputs or the targets of one network. */
export class Coder {
  readonly units: Units;
  readonly size: number;
  readonly #numbers = new Map<string, number>();
  readonly #offsets: number[] = [];
  #byGroup?: Map<string, Coder>;

  constructor(readonly side: "input" | "output", readonly groups: readonly Site[]) {
    this.size = countOf(this.units = unitsIn(groups));
    let offset = 0;
    for (const { units, size } of groups) {
      for (const [unit, name] of typeof units === "number" ? [] : units.entries()) {
        this.#numbers.set(name, this.#numbers.has(name) ? AMBIGUOUS : offset + unit);
      }
      this.#offsets.push(offset);
      offset += size;
    }
  }

  /** Throws an `InputError` that starts with `what` if the activations do not fit the units. */
  encode(given: Input, what: string): Code {
    const refuse: Refusal = (why) => new InputError(`${what} ${why}`);
    if (typeof given !== "string" && typeof given?.length !== "number") {
      if (typeof given === "object" && given !== null) {
        return this.#joined(Object.entries(given), what, refuse);
      }
      throw refuse(`is ${given}, not a list of numbers such as [0, 1] or of units' names`);
    }
    const values: unknown[] = typeof given === "string" ? [given] : Array.from(given as ArrayLike<unknown>);
    if (values.some((value) => typeof value === "object" && value !== null)) {
      throw refuse("is a list of lists; give a sequence as a list of patterns, or to runSequence");
    }
    const isNames = values.every((value) => typeof value === "string") &&
      (values.length > 0 || this.#numbers.size > 0);
    const code = isNames ? this.#unitsOn(values as string[], refuse) : this.#activations(values, refuse);
    if (this.side === "output") {
      this.groups.forEach((group, at) => checkSum(code, group, this.#offsets[at], refuse));
    }
    return code;
  }

  /** A number for each unit, with NaN for those that are free. */
  numbers(code: Code): Vector {
    return writeCode(code, new Float32Array(this.size), 0, this.size);
  }

  /** The part of all the side's numbers that belongs to each group. */
  split<Numbers extends { slice(start: number, end: number): Numbers }>(numbers: Numbers): Numbers[] {
    return this.groups.map(({ size }, at) => numbers.slice(this.#offsets[at], this.#offsets[at] + size));
  }

  /** Whether a group has something to go by when a pattern leaves its units free. */
  mayBeFree({ activation }: Site): boolean {
    return this.side === "output" || activation !== undefined;
  }

  #joined(entries: [string, Activations][], what: string, refuse: Refusal): Code {
    const coders = this.#byGroup ??= new Map(
      this.groups.map((site) => [site.name, new Coder(this.side, [site])]),
    );
    const stray = entries.find(([name]) => !coders.has(name));
    const runs = stray && this.#byStems(entries);
    if (runs) return this.encode(runs, what);
    if (stray) {
      throw refuse(`has "${stray[0]}", but the ${this.side} groups are ${[...coders.keys()].join(", ")}`);
    }
    const [code, parts] = [new Float32Array(this.size), new Map(entries)];
    this.groups.forEach((site, at) => {
      const [given, offset] = [parts.get(site.name), this.#offsets[at]];
      const isFree = this.side === "output" ||
        this.mayBeFree(site) && (site.group as DenseGroup).input === true;
      if (given === undefined) code.fill(isFree ? NaN : 0, offset, offset + site.size);
      else {writeCode(
          coders.get(site.name)!.encode(given, `"${site.name}" in ${what}`),
          code,
          offset,
          site.size,
        );}
    });
    return code;
  }

  /** All the units' numbers, if the keys are the stems of their names, as `size` is of `size 1` and `size 2`. */
  #byStems(entries: [string, Activations][]): (number | null)[] | undefined {
    const values = new Map<string, number>(
      entries.flatMap(([stem, numbers]) =>
        Array.from(numbers as ArrayLike<number> ?? [], (value, at) => [`${stem} ${at + 1}`, value] as const)
      ),
    );
    const names = namesIn(this.groups);
    const fits = values.size === names.length && names.every((name) => values.has(name));
    return fits ? names.map((name) => values.get(name)!) : undefined;
  }

  #unitsOn(names: readonly string[], refuse: Refusal): number[] {
    return [...new Set(names)].map((name) => {
      if (this.#numbers.size === 0) {
        throw refuse(`is the text "${name}", but the ${this.side} units have no names; give numbers`);
      }
      const unit = this.#numbers.get(name);
      if (unit === AMBIGUOUS) {
        throw refuse(
          `has "${name}", which is a unit of several groups; say which, as in { GROUP: "${name}" }`,
        );
      }
      if (unit !== undefined) return unit;
      const nearest = nearestWord(name, this.#numbers.keys());
      throw refuse(
        `has "${name}", which is no ${this.side} unit${nearest ? `; did you mean "${nearest}"?` : ""}`,
      );
    });
  }

  #activations(values: readonly unknown[], refuse: Refusal): Vector {
    if (values.length !== this.size) {
      throw refuse(
        `has ${some(values.length, "number")}, but the network has ${some(this.size, `${this.side} unit`)}`,
      );
    }
    const code = new Float32Array(this.size);
    this.groups.forEach((site, at) => {
      const { activation = "linear", size } = site;
      const [least, most] = RANGES[this.side === "output" ? activation : "linear"];
      for (let unit = this.#offsets[at], end = unit + size; unit < end; unit++) {
        const value = values[unit];
        if (value === null && this.mayBeFree(site)) code[unit] = NaN;
        else if (typeof value !== "number" || !Number.isFinite(Math.fround(value))) {
          throw refuse(
            `has ${typeof value === "string" ? `"${value}"` : value} for unit ${unit}, not a finite number`,
          );
        } else if (value >= least && value <= most) code[unit] = value;
        else {
          throw refuse(
            `has ${value}, but ${activation} units stay between ${least} and ${most}; ` +
              'scale the targets, or give the last layer { activation: "linear" }',
          );
        }
      }
    });
    return code;
  }
}

function checkSum(code: Code, { activation, size, name }: Site, offset: number, refuse: Refusal): void {
  if (activation !== "softmax") return;
  const own = Array.isArray(code)
    ? code.filter((unit) => unit >= offset && unit < offset + size).map(() => 1)
    : [...code.subarray(offset, offset + size)];
  const sum = own.reduce((sum, value) => sum + value, 0);
  if (Math.abs(sum - 1) < 0.02 || own.length > 0 && own.every(Number.isNaN)) return;
  throw refuse(
    `${
      Number.isNaN(sum) ? "leaves some units out" : `adds up to ${+sum.toFixed(3)}`
    }, but softmax units always ` +
      `add up to 1, here those of "${name}"; for outputs that are on or off each by itself, use logistic units`,
  );
}

/** Up to this many numbers, a loop copies faster than a call. */
const FEW_UNITS = 32;

/** Writes a code over the `size` numbers from `offset` on, and returns the vector. */
export function writeCode(code: Code, vector: Vector, offset: number, size: number): Vector {
  if (Array.isArray(code)) {
    vector.fill(0, offset, offset + size);
    for (const unit of code) vector[offset + unit] = 1;
  } else if (size > FEW_UNITS) vector.set(code, offset);
  else for (let unit = 0; unit < size; unit++) vector[offset + unit] = code[unit];
  return vector;
}

function some(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
