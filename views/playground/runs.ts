// The runs of training that a reader compares, each named by what was changed for it.
import { formatCsv } from "../csv.ts";

/** How a run was set up, in the page's own words. */
export type Settings = Record<string, string | number | boolean>;

/** The figures of one run. */
export interface Run {
  /** The model or lesson that it started from. */
  subject: string;
  /** That, and what was changed. */
  name: string;
  settings: Settings;
  /** The loss of each epoch. */
  losses: number[];
  /** What was measured now and then, after the epoch at which it was. */
  checks: [epoch: number, ...figures: number[]][];
}

/** A run that has not begun, named by how its settings differ from the `usual` ones. */
export function newRun(subject: string, settings: Settings, usual: Settings): Run {
  const changes = Object.entries({ ...usual, ...settings }).flatMap(([name]) => {
    const [now, before] = [settings[name] ?? false, usual[name] ?? false];
    return now === before ? [] : now === false ? `−${name}` : now === true ? `+${name}` : `${name} ${now}`;
  });
  const name = changes.length > 0 ? `${subject}: ${changes.join(", ")}` : subject;
  return { subject, name, settings, losses: [], checks: [] };
}

/** Runs in their order. The same settings give the same curve, so of those that share them only the longest stays. */
export function distinct(runs: readonly Run[]): Run[] {
  const longest = new Map<string, Run>();
  for (const run of runs) {
    const key = JSON.stringify([run.name, run.settings.patterns]);
    if (run.losses.length > (longest.get(key)?.losses.length ?? 0)) longest.set(key, run);
  }
  return [...longest.values()];
}

/** A row for each run and epoch. `figures` are the names of the loss and of what is checked. */
export function runsCsv(runs: readonly Run[], figures: readonly string[]): string {
  const names = [...new Set(runs.flatMap(({ settings }) => Object.keys(settings)))];
  const rows = runs.flatMap(({ name, subject, settings, losses, checks }) => {
    const checked = new Map(checks.map(([epoch, ...values]) => [epoch, values]));
    const setUp = names.map((setting) => `${settings[setting] ?? ""}`);
    return losses.map((
      loss,
      at,
    ) => [name, subject, ...setUp, at + 1, loss, ...checked.get(at + 1) ?? figures.slice(1).fill("")]);
  });
  return formatCsv([["run", "start", ...names, "epoch", ...figures], ...rows]);
}
