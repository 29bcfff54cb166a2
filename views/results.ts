// An experiment's results as a tidy table: a row for each unit of each item, with a column for all that tells them apart.
import type { Model } from "../models/registry.ts";
import { namesIn } from "../nets/builder/graph.ts";
import type { BuiltNetwork, Network } from "../nets/builder/network.ts";
import { encodePatterns, type Patterns, stepsOf } from "../nets/builder/patterns.ts";
import { formatCsv } from "./csv.ts";
import type { Experiment } from "./experiment.ts";

/** A row, by the names of its columns. */
export type ResultRow = Readonly<Record<string, string | number | boolean | undefined>>;

/** What to note of a network. */
export interface ResultOptions {
  /** The groups whose units get rows; the outputs if left out. */
  groups?: readonly string[];
  /** Whether every tick gets rows, and not just each step's last. */
  everyTick?: boolean;
  /** Further columns, such as the condition. They may also replace `seed` and `epoch`. */
  labels?: ResultRow;
}

/** The digits that a float32 has. */
const DIGITS = 7;

/**
 * Collects results, as often as it is asked to, and writes them as one table for R or a spreadsheet.
 *
 * @example
 * ```ts
 * import { createNetwork, dense, Results } from "../core.ts";
 *
 * const network = createNetwork({ inputs: 1, layers: [dense(["on"])], seed: 4 });
 * console.log(new Results().add(network, [{ name: "dark", input: [0], target: [1] }]).csv().trim());
 * // seed,epoch,item,step,tick,group,unit,activation,target
 * // 4,0,dark,1,1,output,on,0.5,1
 * ```
 */
export class Results {
  /** The rows so far. */
  readonly rows: ResultRow[] = [];

  /** Runs patterns through a network as `test` does. An item is a pattern's name, or its number from 1. */
  add(network: Network, patterns: Patterns, { groups, everyTick = false, labels }: ResultOptions = {}): this {
    const built = network as BuiltNetwork;
    const { outputs, assembly, details: { design: { seed = 1 }, history } } = built;
    const sites = groups?.map((name) => {
      const site = assembly.groups.find((site) => site.name === name);
      if (site) return site;
      throw new RangeError(
        `the groups are ${assembly.groups.map(({ name }) => name).join(", ")}, not "${name}"`,
      );
    }) ?? outputs.groups;
    const names = sites.map((site) => namesIn([site]));
    let index = 0;
    built.eachRun(encodePatterns(patterns, built, false), true, ({ batch: [{ steps }] }) => {
      const activations = built.activations();
      const given = stepsOf(patterns[index++]);
      const item = given.flatMap(({ name }) => name ?? []).join(" ") || index;
      let start = 0;
      steps.forEach(({ target, ticks }, step) => {
        const targets = target && outputs.split(outputs.numbers(target));
        for (let tick = everyTick ? 1 : ticks; tick <= ticks; tick++) {
          sites.forEach((site, at) => {
            const place = {
              seed,
              epoch: history.length,
              ...labels,
              item,
              step: step + 1,
              tick,
              group: site.name,
            };
            const wanted = targets?.[outputs.groups.indexOf(site)];
            activations[site.name][start + tick - 1].forEach((value, unit) =>
              this.rows.push({
                ...place,
                unit: names[at][unit],
                activation: rounded(value),
                target: rounded(wanted?.[unit]),
              })
            );
          });
        }
        start += ticks;
      });
    });
    return this;
  }

  /** For a model of any kind: records a layer while `use` works the model on each item. Units are numbered from 1. */
  addRecording<Subject extends Model>(
    experiment: Experiment<Subject>,
    layer: string,
    items: readonly string[],
    use: (model: Subject, item: string) => unknown,
    labels: ResultRow = {},
  ): this {
    for (const item of items) {
      experiment.record(layer, (model) => use(model, item)).forEach((activations, step) =>
        activations.forEach((value, unit) =>
          this.rows.push({
            ...labels,
            item,
            step: step + 1,
            group: layer,
            unit: unit + 1,
            activation: rounded(value),
          })
        )
      );
    }
    return this;
  }

  /** Adds a row of one's own, such as a score or a settling time. */
  addRow(row: ResultRow): this {
    this.rows.push(row);
    return this;
  }

  /** The table, with an empty cell where a row has no value. */
  csv(): string {
    const columns = new Set<string>();
    for (const row of this.rows) for (const column in row) columns.add(column);
    const cell = (value: ResultRow[string]) =>
      typeof value === "number" && !Number.isFinite(value) ? "" : `${value ?? ""}`;
    const header = [...columns];
    return formatCsv([header, ...this.rows.map((row) => header.map((column) => cell(row[column])))]);
  }
}

function rounded(value = NaN): number | undefined {
  return Number.isNaN(value) ? undefined : Number(value.toPrecision(DIGITS));
}
