// A reader's own network: from a lesson or a file to the builder's design and patterns.
import { sha256 } from "npm:@noble/hashes@2.5.1/sha2.js";
import { bytesToHex, utf8ToBytes } from "npm:@noble/hashes@2.5.1/utils.js";
import type { NetworkDesign } from "../../nets/builder/design.ts";
import type { DenseGroup, GraphDesign, Group } from "../../nets/builder/graph.ts";
import { type PatternSet, stepsOf } from "../../nets/builder/patterns.ts";
import { settingsOf } from "../../nets/builder/settings.ts";
import { parsePatterns } from "../../nets/builder/table.ts";
import { parseLensExamples } from "../../nets/formats/lens.ts";
import { parseTlearn } from "../../nets/formats/tlearn.ts";
import { InputError } from "../../text/input_error.ts";
import { isOuter } from "./graph_edits.ts";
import type { Lesson } from "./lessons.ts";
import type { Settings } from "./runs.ts";
import type { WorkOf } from "./work.ts";

/** The part's work. */
export type OwnNetwork = WorkOf<"network">;
/** All that decides what a network learns. */
export type SetUp = Pick<OwnNetwork, "source" | "graph" | "learning">;
type Start = Omit<OwnNetwork, "earlier">;

const TLEARN_FILE = /\.(cf|data|teach|reset)$/i;
const SIDES = [["input", "inputs"], ["output", "outputs"]] as const;

/** A lesson, untrained. */
export function fromLesson({ title, source, graph, learning, epochs }: Lesson): Start {
  return started(title, { source, graph, learning }, epochs);
}

/** A first network for some files, by their names. Throws an `InputError` unless they are one file or one tlearn project. */
export function fromFiles(files: ReadonlyMap<string, string>): Start {
  const names = [...files.keys()];
  const part = (ending: string) => files.get(names.find((name) => name.toLowerCase().endsWith(ending)) ?? "");
  if (part(".cf") !== undefined || part(".teach") !== undefined) {
    const [cf, data, teach, reset] = [".cf", ".data", ".teach", ".reset"].map(part);
    if (cf === undefined || data === undefined) {
      throw new InputError(
        "choose all the files of a tlearn project at once: .cf, .data, and any .teach and .reset",
      );
    }
    const name = names[0].replace(TLEARN_FILE, "");
    const { learning = {}, ...graph } = parseTlearn({ cf, data, teach, reset }, { name }).design;
    const source = { format: "tlearn", text: data, targets: "", project: { cf, teach, reset } } as const;
    return started(name, { source, graph: graph as GraphDesign, learning });
  }
  if (files.size > 1) throw new InputError("choose one file of patterns, or the files of one tlearn project");
  const [[name, text]] = files;
  const source = { format: /\.ex$/i.test(name) ? "lens" : "table", text, targets: "" } as const;
  let set: PatternSet = { inputs: [], outputs: [], patterns: [] };
  try {
    set = patternsOf({ source, graph: { groups: [], projections: [] } });
  } catch (error) {
    // The text is shown all the same, with this message, so that it can be mended on the page.
    if (!(error instanceof InputError)) throw error;
  }
  // An epoch of few patterns makes few changes, so each must be larger.
  const [rate, epochs] = set.patterns.length < 100 ? [0.03, 200] : [0.01, 50];
  return started(name, { source, graph: graphFor(set), learning: { optimiser: "adam", rate } }, epochs);
}

function started(title: string, setUp: SetUp, epochs = 100): Start {
  const filled = { ...setUp, learning: settingsOf(setUp.learning) };
  return { title, ...filled, epochs, usual: runSettings(filled), trained: undefined };
}

/** One hidden group between the patterns' own, with a context if they are sequences. */
function graphFor(set: PatternSet): GraphDesign {
  const steps = set.patterns.flatMap(stepsOf);
  const targets = steps.map(({ target }) => target);
  const isGraded = (value: unknown): boolean =>
    typeof value === "object"
      ? Object.values(value ?? {}).some(isGraded)
      : Number(value) < 0 || Number(value) > 1;
  const activation = steps.some(({ target }) => typeof target === "string") && set.outputs.length > 1
    ? "softmax"
    : targets.some(isGraded)
    ? "linear"
    : "logistic";
  const [inputs, outputs] = SIDES.map(([side, units]) => {
    // LENS's examples may name several groups, whose units are then called after them.
    const given = steps.map((step) => side === "input" ? step.input : step.target).find(Boolean);
    const names = given?.constructor === Object ? Object.keys(given) : [side];
    const sizeOf = (name: string) =>
      set[units].filter((unit) => unit.replace(/ \d+$/, "") === name).length || 1;
    return names.map((name): DenseGroup => ({
      name,
      units: sizeOf(name),
      [side]: true,
      ...side === "output" && { activation },
    }));
  });
  const contexts: Group[] = set.patterns.some(Array.isArray)
    ? [{ name: "context", type: "context", from: "hidden" }]
    : [];
  return {
    groups: [...inputs, ...contexts, { name: "hidden", units: 10 }, ...outputs],
    projections: [
      ...[...inputs, ...contexts].map(({ name }) => ({ from: name, to: "hidden" })),
      ...outputs.map(({ name }) => ({ from: "hidden", to: name })),
    ],
  };
}

/** The library's reader for a network's patterns, and what it is given. */
export function readingOf({ source: { format, text, targets, project }, graph }: Omit<SetUp, "learning">) {
  const named = targets.split(",").map((name) => name.trim()).filter(Boolean);
  if (format === "tlearn") return ["parseTlearn", { cf: "", ...project, data: text }, {}] as const;
  if (format === "listed") return ["parseListed", text, {}] as const;
  return format === "lens"
    ? ["parseLensExamples", text, { ticksPerInterval: graph.settling?.timeConstant ?? 1 }] as const
    : ["parsePatterns", text, named.length > 0 ? { targets: named } : {}] as const;
}

/** A network's patterns. Throws an `InputError` with the line of what cannot be read. */
export function patternsOf(setUp: Omit<SetUp, "learning">): PatternSet {
  const [reader, given, options] = readingOf(setUp);
  return Reflect.apply({ parsePatterns, parseLensExamples, parseTlearn, parseListed }[reader], undefined, [
    given,
    options,
  ]);
}

/** A pattern or a sequence on each line, in JSON. The design names the units, and the network checks the rest. */
function parseListed(text: string): PatternSet {
  const patterns = text.split("\n").flatMap((row, at) => {
    try {
      return row.trim() ? [JSON.parse(row)] : [];
    } catch {
      throw new InputError('write a pattern as {"input":["a","b"],"target":["c"]}', { line: at + 1 });
    }
  });
  return { inputs: [], outputs: [], patterns };
}

/** What `createNetwork` takes. A lone input or output group gets the patterns' units. */
export function designOf(
  { source, graph, learning }: SetUp,
  set: Pick<PatternSet, "inputs" | "outputs">,
): NetworkDesign & GraphDesign {
  const groups = [...graph.groups] as DenseGroup[];
  for (const [side, units] of ["tlearn", "listed"].includes(source.format) ? [] : SIDES) {
    if (set[units].length === 0) {
      throw new InputError(`the patterns have no ${side === "input" ? "inputs" : "targets"}`);
    }
    const own = groups.filter((group) => group[side]);
    if (own.length === 1) groups[groups.indexOf(own[0])] = { ...own[0], units: set[units] };
  }
  return { ...graph, groups, learning };
}

/** All that makes one run differ from another. */
export function runSettings(
  { source, graph: { groups, projections, settling, seed = 1 }, learning }: SetUp,
): Settings {
  const settings: Settings = {};
  const add = (name: string, values: object) => {
    for (const [key, value] of Object.entries(values)) {
      if (value !== undefined) {
        settings[`${name} ${key}`.trim()] = typeof value === "object" ? digest(value) : value;
      }
    }
  };
  for (
    const { name, input, output, units, activation, from } of groups as (DenseGroup & { from?: string })[]
  ) {
    // A group that is removed is named once, so its usual activation is left unsaid.
    add("", { [name]: input || output ? undefined : units ?? `of ${from}` });
    add(name, { units: activation === "logistic" ? undefined : activation });
  }
  for (const { from, to, connect, density, weights, fixed, symmetric } of projections) {
    add("", { [`${from}→${to}`]: true });
    add(`${from}→${to}`, {
      connect: connect === "all" ? undefined : connect,
      density,
      weights,
      fixed,
      symmetric,
    });
  }
  // The order of the hidden groups decides which connections are a step late.
  const hidden = groups.filter((group) => !isOuter(group) && !("from" in group)).map(({ name }) => name);
  add("", {
    order: hidden.length > 1 ? hidden.join(" ") : undefined,
    ...settling,
    ...learning,
    seed,
    patterns: source,
  });
  return settings;
}

function digest(value: unknown): string {
  return `#${bytesToHex(sha256(utf8ToBytes(JSON.stringify(value)))).slice(0, 6)}`;
}
