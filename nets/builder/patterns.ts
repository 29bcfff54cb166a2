// Patterns as users give them, checked against a network and turned into numbers.
import { InputError } from "../../text/input_error.ts";
import { nearestWord } from "../../text/nearest.ts";
import type { Code, Coder, Input } from "./coder.ts";
import { MOST_TICKS, type Settling } from "./graph.ts";

/** An input, and what the network should make of it. */
export interface Pattern {
  /** What the input units are set to. */
  input: Input;
  /** What the outputs should be, given as an input is. Any output will do where a number is null, or this is missing. */
  target?: Input;
  /** What to call it in messages, results and the inspector. */
  name?: string;
  /** How much it counts in training; 1 if left out. A sequence's first step says so for all. */
  frequency?: number;
  /** How many ticks it lasts. If left out, 1 or as the network's `settling` says. */
  ticks?: number;
  /** For so many of its first ticks the target does not count. If left out, 0 or as the network's `settling` says. */
  grace?: number;
  /** Whether the network is put to rest before it, whatever the setting `reset`. A sequence's first step says so. */
  reset?: boolean;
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
  /** What a LENS file holds that has no effect here, such as Tcl, each with its line. */
  skipped?: string[];
}

/** A pattern in numbers. It has a target only if that asks something of the outputs. */
export interface EncodedPattern {
  input: Code;
  target?: Code;
  ticks: number;
  grace: number;
}

/** A sequence in numbers. A lone pattern is a sequence of one. */
export interface Sequence {
  steps: EncodedPattern[];
  /** Of all its steps together. */
  ticks: number;
  /** What its loss is multiplied by. */
  weight: number;
  reset?: boolean;
}

/** What patterns must fit. */
export interface Reader {
  inputs: Coder;
  outputs: Coder;
  settling?: Settling;
}

/** The most numbers that a file's patterns may hold. */
export const MOST_NUMBERS = 50_000_000;

const KEYS = new Set(["input", "target", "name", "frequency", "ticks", "grace", "reset"]);

/** The steps of a sequence, or the one of a lone pattern. */
export function stepsOf(pattern: Patterns[number]): readonly Pattern[] {
  return Array.isArray(pattern) ? pattern : [pattern as Pattern];
}

/** Each pattern or sequence in numbers, weighted by its frequency. Throws an `InputError` that names one which does not fit. */
export function encodePatterns(patterns: Patterns, reader: Reader, needsTargets = true): Sequence[] {
  if (!Array.isArray(patterns)) throw new InputError("the patterns must be a list of { input, target }");
  if (patterns.length === 0) throw new InputError("there are no patterns");
  const sequences = (patterns as Patterns).map((given, index): Sequence => {
    const steps = stepsOf(given).map((pattern, step) => {
      const place = Array.isArray(given)
        ? `step ${step + 1} of sequence ${index + 1}`
        : `pattern ${index + 1}`;
      checkKeys(pattern, place, step === 0);
      return encodePattern(
        pattern,
        pattern.name === undefined ? place : `${place} (${pattern.name})`,
        reader,
      );
    });
    if (steps.length === 0) throw new InputError(`sequence ${index + 1} has no steps`);
    const [{ frequency = 1, reset }] = stepsOf(given);
    return sequenceOf(steps, frequency, reset);
  });
  if (needsTargets && !sequences.some((sequence) => countTargets(sequence) > 0)) {
    throw new InputError("no pattern has a target");
  }
  return sequences;
}

/** Steps as a sequence. */
export function sequenceOf(steps: EncodedPattern[], weight = 1, reset?: boolean): Sequence {
  return { steps, ticks: steps.reduce((sum, { ticks }) => sum + ticks, 0), weight, reset };
}

/** How many steps ask anything of the outputs. */
export function countTargets({ steps }: Sequence): number {
  return steps.reduce((count, { target }) => count + +(target !== undefined), 0);
}

/** The steps that follow each other with no rest between them, given the setting `reset`, as one sequence each. */
export function unbroken(patterns: Patterns, usual: boolean): Pattern[][] {
  const runs: Pattern[][] = [];
  for (const steps of patterns.map(stepsOf)) {
    if (runs.length === 0 || (steps[0].reset ?? usual)) runs.push([]);
    for (const { frequency: _, reset: __, ...step } of steps) runs.at(-1)!.push(step);
  }
  return runs;
}

/** A pattern as plain JSON values, which a typed array is not. */
export function plainPattern({ input, target, name, ...rest }: Pattern): Pattern {
  const plain = (given: Input): Input =>
    typeof given === "string"
      ? given
      : typeof given.length === "number"
      ? Array.from(given as ArrayLike<number>)
      : Object.fromEntries(
        Object.entries(given).flatMap(([group, own]) => own ? [[group, plain(own)]] : []),
      ) as Input;
  return {
    input: plain(input),
    ...target !== undefined && { target: plain(target) },
    ...name !== undefined && { name: `${name}` },
    ...rest,
  };
}

function checkKeys(pattern: Pattern, place: string, isFirst: boolean): void {
  if (typeof pattern !== "object" || pattern === null || Array.isArray(pattern)) {
    throw new InputError(`${place} is not of the form { input, target }`);
  }
  const stray = Object.keys(pattern).find((key) => !KEYS.has(key));
  if (stray !== undefined) {
    const meant = stray.startsWith("output") ? "target" : nearestWord(stray, KEYS);
    throw new InputError(
      `${place} has the key "${stray}"; ${
        meant ? `call that "${meant}"` : `a pattern has ${[...KEYS].join(", ")}`
      }`,
    );
  }
  const { input, frequency = 1, reset = true } = pattern;
  if (input === undefined) throw new InputError(`${place} is not of the form { input, target }`);
  if (!(Number.isFinite(frequency) && frequency >= 0)) {
    throw new InputError(`the frequency of ${place} is ${frequency}, not a number from 0 up`);
  }
  if (typeof reset !== "boolean") throw new InputError(`the reset of ${place} is neither true nor false`);
  if (!isFirst && (pattern.frequency ?? pattern.reset) !== undefined) {
    throw new InputError(`${place} has a frequency or reset, which only a sequence's first step can have`);
  }
}

function encodePattern(
  pattern: Pattern,
  what: string,
  { inputs, outputs, settling }: Reader,
): EncodedPattern {
  const { ticks = settling?.ticks ?? 1, grace = settling?.grace ?? 0 } = pattern;
  for (const [key, value, least] of [["ticks", ticks, 1], ["grace", grace, 0]] as const) {
    if (Number.isInteger(value) && value >= least && value <= MOST_TICKS) continue;
    throw new InputError(
      `the ${key} of ${what} must be a whole number from ${least} to ${MOST_TICKS}, not ${value}`,
    );
  }
  const input = inputs.encode(pattern.input, `the input of ${what}`);
  const code = pattern.target === undefined
    ? undefined
    : outputs.encode(pattern.target, `the target of ${what}`);
  const target = code && (Array.isArray(code) || !code.every(Number.isNaN)) ? code : undefined;
  if (target && grace >= ticks) {
    throw new InputError(
      `the target of ${what} never counts, since its grace of ${grace} ticks lasts to its end`,
    );
  }
  return { input, target, ticks, grace };
}
