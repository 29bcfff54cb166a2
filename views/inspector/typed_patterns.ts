// The inputs of a built network as a reader types them: numbers or units' names, with semicolons between steps.
import type { BuiltNetwork } from "../../nets/builder/network.ts";
import type { Activations, Input } from "../../nets/builder/coder.ts";
import { InputError } from "../../text/input_error.ts";
import { splitWords, wordKey } from "../../text/words.ts";

/** Whether a text without semicolons is a sequence. A network that settles takes it as one input. */
export function takesSequences({ assembly, settling }: BuiltNetwork): boolean {
  return assembly.hasMemory && !settling;
}

/** One step's input as text. */
export function formatInput(input: Input): string {
  if (typeof input === "string") return input;
  if (typeof input.length !== "number") return Object.values(input).map(formatInput).join(" ");
  return Array.from(input as ArrayLike<string | number | null>).map((value) =>
    typeof value === "number" ? Number(value.toPrecision(4)) : value ?? "-"
  ).join(" ");
}

/** A sequence's inputs as text that `readInputs` takes. */
export function formatInputs(network: BuiltNetwork, inputs: readonly Input[]): string {
  const steps = inputs.map(formatInput);
  if (!takesSequences(network)) return steps.join("; ");
  const isSentence = inputs.every((input) => typeof input === "string" || input.length === 1);
  return isSentence ? steps.join(" ") : steps.length === 1 ? `${steps[0]};` : steps.join("; ");
}

/**
 * The input of each step in a text. Without a semicolon, a network with a memory takes each name, or each full set of
 * numbers, as a step. Throws an `InputError` that says what does not fit.
 */
export function readInputs(network: BuiltNetwork, text: string): Activations[] {
  const { groups, size } = network.inputs;
  const names = groups.flatMap(({ units }) => typeof units === "number" ? [] : units);
  const isStepwise = text.includes(";") && !names.includes(";");
  const steps = (isStepwise ? text.split(";") : [text]).filter((step) => step.trim()).flatMap(
    (step): (string | string[] | number[])[] => {
      const numbers = step.split(/[\s,[\]]+/).filter(Boolean).map((token) => Number(token.replace("−", "-")));
      const named = namesIn(step, names);
      const isRun = takesSequences(network) && !isStepwise;
      if (numbers.every(Number.isFinite) && !named.every((name) => names.includes(name))) {
        if (!isRun || numbers.length % size !== 0) return [numbers];
        return Array.from(
          { length: numbers.length / size },
          (_, at) => numbers.slice(at * size, (at + 1) * size),
        );
      }
      return isRun ? named : [named];
    },
  ).filter(({ length }) => length > 0);
  if (steps.length === 0) throw new InputError("there is no input in that");
  steps.forEach((input, at) =>
    network.inputs.encode(input, steps.length > 1 ? `step ${at + 1}` : "the input")
  );
  return steps;
}

/** The names in a text, the longest first, whatever their case. A word that is in no name stays as it is. */
function namesIn(text: string, names: readonly string[]): string[] {
  const byKey = new Map([
    ...names.map((name) => [wordKey(name), name] as const),
    ...names.map((name) => [name, name] as const),
  ]);
  const pieces = new Set([...byKey.keys()].flatMap(splitWords));
  const isPiece = (token: string) => pieces.has(token) || pieces.has(wordKey(token));
  // A mark after a word is an input only if it has a unit.
  const tokens = splitWords(text).flatMap((token) => {
    const [, word, marks] = /^(.+?)([.,!?]*)$/s.exec(token)!;
    return isPiece(token) ? token : [word, ...[...marks].filter(isPiece)];
  });
  const longest = names.reduce((most, name) => Math.max(most, splitWords(name).length), 1);
  const found: string[] = [];
  while (tokens.length > 0) {
    const nameOf = (length: number) => {
      const phrase = tokens.slice(0, length).join(" ");
      return byKey.get(phrase) ?? byKey.get(wordKey(phrase));
    };
    let length = longest;
    while (length > 1 && nameOf(length) === undefined) length--;
    found.push(nameOf(length) ?? tokens[0]);
    tokens.splice(0, length);
  }
  return found;
}
