// What the `transfer` commands need to know of a sort of model beyond its kind, and the flags that they share.
import type { CrossValidation } from "../../host/cross_validation.ts";
import { joinCorpora, readCorpora } from "../../host/pairs.ts";
import { quoted } from "../../languages/formats/sentence.ts";
import type { StoredModel } from "../../nets/stored_model.ts";
import type { SideNames } from "../../transfer/pairs/columns.ts";
import type { PairOptions, PairRows } from "../../transfer/pairs/rows.ts";
import type { FlagValues } from "../command.ts";
import type { pairFlags } from "../declarations/transfer.ts";
import { refuseFlags } from "../flags.ts";
import { note, warn } from "../terminal.ts";

/** The flags that say how to read pairs. */
export type PairFlags = Partial<FlagValues<typeof pairFlags>>;

/** The language that is learned from the pairs themselves. */
export const PLAIN = "plain";

/** The two sides of a pair. */
export const SIDES = ["source", "target"] as const;

/** Pairs, as they were read. */
export interface Pairs<Example> {
  examples: Example[];
  /** What learning them takes, such as their languages. */
  settings: object;
  /** Warns of the pairs that learning has left out or found doubtful. */
  report?(): void;
}

/** What pairs are read for. */
export interface Occasion<Example> {
  use: "train" | "extend" | "test";
  /** The model that they are for, unless it is a new one. */
  stored?: StoredModel;
  /** The training pairs, if these are the development pairs beside them. */
  beside?: Pairs<Example>;
}

/** How the pairs for one sort of model are read, and its scores shown. */
export interface PairReader<Model, Example, Scores> {
  /** Reads what a call names. Without a path, that may be a part of the bundled corpus. */
  read(
    paths: readonly string[],
    flags: PairFlags & { net?: string },
    occasion: Occasion<Example>,
  ): Pairs<Example>;
  /** The pairs that a model keeps. */
  kept(model: Model): Example[];
  /** The source words that extending has taught a model. */
  newWords(before: Model, after: Model, added: Example[]): string[];
  /** `extend` compares the model before and after on so many of the new pairs, and of the old. */
  mostCompared: number;
  /** The figures that it compares, by name. */
  headline(scores: Scores): Record<string, number>;
  format(result: Pick<CrossValidation<unknown, Scores>, "scores" | "folds">): string;
}

/** Reads sentence pairs, and says how they were understood. */
export function readRows(paths: readonly string[], flags: PairFlags, sides?: SideNames): PairRows {
  const corpora = readCorpora(paths, optionsOf(flags), sides);
  if (corpora[0].format === "lines") refuseFlags(flags, ["columns"], "with two files");
  for (const { file, understood } of corpora) note(`Read ${file} as ${understood}.`);
  const pairs = joinCorpora(corpora);
  const [{ source, target }] = pairs.rows;
  note(`Pairs: ${pairs.rows.length}, such as ${quoted(source)} and ${quoted(target)}`);
  return pairs;
}

/** How the flags ask for pairs to be read. */
export function optionsOf(flags: PairFlags): PairOptions {
  return { columns: flags.columns?.split(","), skipBad: flags["skip-bad"], onWarning: warn };
}
