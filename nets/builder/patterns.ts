// Patterns as users give them, checked against a network and turned into numbers.
import type { Vector } from "../../blas/matrix.ts";
import { InputError } from "../../text/input_error.ts";
import { nearestWord } from "../../text/nearest.ts";
import { type Activation, countOf, type Units } from "./design.ts";

/** An input: a number for each unit, or the names of the units that are 1 while the others are 0. */
export type Input = ArrayLike<number> | string | readonly string[];

/** An input, and what the network should make of it. */
export interface Pattern {
  /** What the input units are set to. */
  input: Input;
  /** What the outputs should be, given as an input is. Any output will do where a number is null, or this is missing. */
  target?: Input | readonly (number | null)[];
  /** What to call it in messages and in the inspector. */
  name?: string;
}

/** Patterns to learn. A list of patterns among them is a sequence, which a recurrent network sees step by step. */
export type Patterns = readonly (Pattern | readonly Pattern[])[];

/** Patterns, with the names of the units that they need. */
export interface PatternSet {
  /** The input units, for a design's `inputs`. */
  inputs: string[];
  /** The output units, for the last layer. */
  outputs: string[];
  /** The patterns and sequences. */
  patterns: Patterns;
}

/** A layer's activations: all of them, NaN where any will do, or only which units are on. */
export type Code = Vector | number[];

/** A pattern in numbers. */
export interface EncodedPattern {
  input: Code;
  target?: Code;
}

/** The targets that each kind of unit can come near. */
const RANGES = { logistic: [0, 1], softmax: [0, 1], tanh: [-1, 1], relu: [0, Infinity], linear: undefined };

/** Reads the inputs or the targets of one network. */
export class Coder {
  readonly size: number;
  readonly #numbers?: Map<string, number>;

  /** `activation` is that of the output units, if it is known. */
  constructor(readonly side: "input" | "output", readonly units: Units, readonly activation?: Activation) {
    this.size = countOf(units);
    if (typeof units !== "number") this.#numbers = new Map(units.map((name, unit) => [name, unit]));
  }

  /** Throws an `InputError` that starts with `what` if the activations do not fit the units. */
  encode(given: NonNullable<Pattern["target"]>, what: string): Code {
    const refuse = (why: string) => new InputError(`${what} ${why}`);
    if (typeof given !== "string" && typeof given?.length !== "number") {
      throw refuse(`is ${given}, not a list of numbers such as [0, 1] or of units' names`);
    }
    const values: unknown[] = typeof given === "string" ? [given] : Array.from<unknown>(given);
    if (values.some((value) => typeof value === "object" && value !== null)) {
      throw refuse("is a list of lists; give a sequence as a list of patterns, or to runSequence");
    }
    const isNames = values.every((value) => typeof value === "string") &&
      (values.length > 0 || this.#numbers);
    const code = isNames ? this.#unitsOn(values as string[], refuse) : this.#activations(values, refuse);
    if (this.activation !== "softmax") return code;
    const sum = Array.isArray(code) ? code.length : code.reduce((sum, value) => sum + value, 0);
    if (Math.abs(sum - 1) < 0.02 || values.length > 0 && values.every((value) => value === null)) return code;
    throw refuse(
      `${
        Number.isNaN(sum) ? "leaves some units out" : `adds up to ${+sum.toFixed(3)}`
      }, but softmax units always ` +
        "add up to 1; for outputs that are on or off each by itself, use logistic units",
    );
  }

  #unitsOn(names: readonly string[], refuse: (why: string) => Error): number[] {
    return [...new Set(names)].map((name) => {
      if (!this.#numbers) {
        throw refuse(`is the text "${name}", but the ${this.side} units have no names; give numbers`);
      }
      const unit = this.#numbers.get(name);
      if (unit !== undefined) return unit;
      const nearest = nearestWord(name, this.#numbers.keys());
      throw refuse(
        `has "${name}", which is no ${this.side} unit${nearest ? `; did you mean "${nearest}"?` : ""}`,
      );
    });
  }

  #activations(values: readonly unknown[], refuse: (why: string) => Error): Vector {
    if (values.length !== this.size) {
      throw refuse(
        `has ${some(values.length, "number")}, but the network has ${some(this.size, `${this.side} unit`)}`,
      );
    }
    const [least, most] = RANGES[this.activation ?? "linear"] ?? [-Infinity, Infinity];
    return Float32Array.from(values, (value, unit) => {
      if (value === null && this.side === "output") return NaN;
      if (typeof value !== "number" || !Number.isFinite(Math.fround(value))) {
        throw refuse(
          `has ${typeof value === "string" ? `"${value}"` : value} for unit ${unit}, not a finite number`,
        );
      }
      if (value >= least && value <= most) return value;
      throw refuse(
        `has ${value}, but ${this.activation} units stay between ${least} and ${most}; ` +
          'scale the targets, or give the last layer { activation: "linear" }',
      );
    });
  }
}

/** Writes a code into a row of zeros, and returns the row. */
export function writeCode(code: Code, row: Vector): Vector {
  if (Array.isArray(code)) { for (const unit of code) row[unit] = 1; }
  else row.set(code);
  return row;
}

/** The steps of a sequence, or the one of a lone pattern. */
export function stepsOf(pattern: Patterns[number]): readonly Pattern[] {
  return Array.isArray(pattern) ? pattern : [pattern as Pattern];
}

/** Each pattern or sequence in numbers. Throws an `InputError` that names the first one that does not fit. */
export function encodePatterns(patterns: Patterns, inputs: Coder, outputs: Coder): EncodedPattern[][] {
  if (!Array.isArray(patterns)) throw new InputError("the patterns must be a list of { input, target }");
  const sequences = (patterns as Patterns).map((given, index) =>
    stepsOf(given).map((pattern, step): EncodedPattern => {
      const place = Array.isArray(given)
        ? `step ${step + 1} of sequence ${index + 1}`
        : `pattern ${index + 1}`;
      if (pattern?.input === undefined) throw new InputError(`${place} is not of the form { input, target }`);
      if ("output" in pattern && !("target" in pattern)) {
        throw new InputError(`${place} has an "output"; call that "target"`);
      }
      const what = pattern.name === undefined ? place : `${place} (${pattern.name})`;
      return {
        input: inputs.encode(pattern.input, `the input of ${what}`),
        target: pattern.target === undefined
          ? undefined
          : outputs.encode(pattern.target, `the target of ${what}`),
      };
    })
  );
  const empty = sequences.findIndex(({ length }) => length === 0);
  if (empty >= 0) throw new InputError(`sequence ${empty + 1} has no steps`);
  if (!sequences.some((steps) => steps.some(hasTarget))) {
    throw new InputError(sequences.length === 0 ? "there are no patterns" : "no pattern has a target");
  }
  return sequences;
}

/** Whether a step asks anything of the outputs. */
export function hasTarget({ target }: EncodedPattern): boolean {
  return target !== undefined && (Array.isArray(target) || !target.every(Number.isNaN));
}

function some(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
