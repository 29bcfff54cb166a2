// A network and its patterns from a project of tlearn (Plunkett and Elman 1997).
import type { NetworkDesign } from "../builder/design.ts";
import { type DenseGroup, namesIn } from "../builder/graph.ts";
import { createNetwork, type Network } from "../builder/network.ts";
import { MOST_NUMBERS, type Pattern, type PatternSet } from "../builder/patterns.ts";
import { readConfiguration } from "./tlearn_network.ts";
import { Words } from "./tlearn_words.ts";

/** The texts of a project's files, by their extensions. */
export interface TlearnFiles {
  /** The network. */
  cf: string;
  /** The inputs. */
  data: string;
  /** The targets, with or without time stamps. */
  teach?: string;
  /** The patterns before which the network is put to rest, counting from 0. */
  reset?: string;
}

/** A project, ready to train. */
export interface TlearnProject extends PatternSet {
  /** Untrained, and set to learn as tlearn does: in order, without momentum, and keeping its context. */
  network: Network;
  /** For more such networks, with other seeds. */
  design: NetworkDesign;
}

/**
 * Reads a tlearn project. Messages call its files after `name`. Throws an `InputError` with the file and line of what it
 * cannot read.
 *
 * @example
 * ```ts
 * import { parseTlearn } from "../../core.ts";
 *
 * const { network, patterns } = parseTlearn({
 *   cf: "NODES: nodes = 1 inputs = 2 outputs = 1 output node is 1 CONNECTIONS: groups = 0 1 from 0,i1-i2 SPECIAL:",
 *   data: "localist 2  1  1,2",
 *   teach: "distributed 2  0  1",
 * });
 * console.log([...network.layers.keys()], patterns[1]);
 * // [ "input", "node 1" ] { input: [ "i1", "i2" ], target: [ 1 ] }
 * ```
 */
export function parseTlearn(files: TlearnFiles, { name = "project" }: { name?: string } = {}): TlearnProject {
  const open = (extension: keyof TlearnFiles) => new Words(files[extension]!, `${name}.${extension}`);
  const graph = readConfiguration(open("cf"));
  const [inputs, outputs] = (["input", "output"] as const).map((side) =>
    namesIn((graph.groups as DenseGroup[]).filter((group) => group[side]))
  );
  const patterns = readData(open("data"), inputs);
  if (files.teach !== undefined) readTargets(open("teach"), outputs, patterns);
  if (files.reset !== undefined) readResets(open("reset"), patterns);
  const design = { ...graph, learning: { momentum: 0, order: "fixed", reset: false } } as const;
  return { network: createNetwork(design), design, inputs, outputs, patterns };
}

/** Reads a file's heading, and checks that what follows is so many rows, with time stamps if it `mayBeStamped`. */
function readRows(words: Words, units: readonly string[], mayBeStamped: boolean) {
  const isLocalist = words.expect("distributed", "localist") === "localist";
  const [count, width] = [words.whole(), isLocalist ? 1 : units.length];
  if (count === 0) words.fail("there are no patterns");
  if (words.left > MOST_NUMBERS) words.fail(`there are more than the limit of ${MOST_NUMBERS} numbers`);
  const isStamped = mayBeStamped && words.left === count * (width + 1);
  if (!isStamped && words.left !== count * width) {
    words.fail(`${count} patterns of ${width} would be ${count * width} entries, but ${words.left} follow`);
  }
  const next = (isTarget: boolean) =>
    isLocalist
      ? words.list(0, units.length).filter(Boolean).map((number) => units[number - 1])
      : units.map(() => isTarget && words.take("*") ? null : words.number());
  return { count, isStamped, next };
}

function readData(words: Words, inputs: readonly string[]): Pattern[] {
  const { count, next } = readRows(words, inputs, false);
  return Array.from({ length: count }, () => ({ input: next(false) }));
}

/** A target with a time stamp holds from that pattern until the next stamp. */
function readTargets(words: Words, outputs: readonly string[], patterns: Pattern[]): void {
  const { count, isStamped, next } = readRows(words, outputs, true);
  if (!isStamped && count !== patterns.length) {
    words.fail(`there are ${count} targets for ${patterns.length} inputs`);
  }
  for (let row = 0, last = -1; row < count; row++) {
    const time = isStamped ? words.whole() : row;
    if (time <= last || time >= patterns.length) {
      words.fail(`time stamps must rise from 0 to at most ${patterns.length - 1}, unlike ${time}`);
    }
    patterns[last = time].target = next(true);
  }
  patterns.forEach((pattern, at) => pattern.target ??= patterns[at - 1]?.target);
}

function readResets(words: Words, patterns: Pattern[]): void {
  const count = words.whole();
  if (words.left !== count) words.fail(`${count} times should follow, not ${words.left}`);
  while (words.left > 0) {
    // A time past the last pattern never comes.
    const pattern = patterns[words.whole()];
    if (pattern) pattern.reset = true;
  }
}
