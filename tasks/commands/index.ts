// Every subcommand. Each is imported only when called, so that the program starts quickly.
import type { Command } from "../command.ts";

/** A line of the program's help, and the way to the command itself. */
export interface CommandEntry {
  summary: string;
  load(): Promise<{ default: Command }>;
}

/** The subcommands by name, in the order of the help page. */
export const COMMANDS: ReadonlyMap<string, CommandEntry> = new Map<string, CommandEntry>([
  ["replicate", {
    summary: "Train every model of both papers and compare the figures",
    load: () => import("./replicate.ts"),
  }],
  ["generate", {
    summary: "List, sample or realise the sentences of a grammar",
    load: () => import("./generate.ts"),
  }],
  ["parse", { summary: "Parse sentences with a grammar", load: () => import("./parse.ts") }],
  ["roles train", {
    summary: "Train a network to map sentences to roles",
    load: () => import("./roles_train.ts"),
  }],
  ["roles predict", { summary: "Give the roles of sentences", load: () => import("./roles_predict.ts") }],
  ["roles eval", {
    summary: "Score a role network on labelled sentences",
    load: () => import("./roles_eval.ts"),
  }],
  ["transfer train", {
    summary: "Train a mapper on pairs of structures or sentences",
    load: () => import("./transfer_train.ts"),
  }],
  ["transfer apply", {
    summary: "Map structures into the target language",
    load: () => import("./transfer_apply.ts"),
  }],
  ["transfer eval", {
    summary: "Score a mapper against reference structures",
    load: () => import("./transfer_eval.ts"),
  }],
  ["transfer extend", {
    summary: "Teach a trained mapper new words",
    load: () => import("./transfer_extend.ts"),
  }],
  ["translate", { summary: "Translate sentences", load: () => import("./translate.ts") }],
  ["inspect", {
    summary: "Write a page that shows what a model has learned",
    load: () => import("./inspect.ts"),
  }],
]);
