// A paper's claims, each with a verdict worked out from the run at hand.
import { median } from "../../nets/statistics.ts";
import { fixed } from "../../text/counting.ts";
import { formatTable } from "../terminal.ts";

/** What a run says about a claim. */
export type Verdict = "holds" | "does not hold" | "cannot be compared";

/** One claim, as the terminal and the report both show it. */
export interface Claim {
  claim: string;
  /** The paper's figure. */
  paper: string;
  /** Our median and range. */
  ours: string;
  /** What must be true of our figures for the claim to hold, or why they cannot settle it. */
  criterion: string;
  verdict: Verdict;
}

/** The verdict on a claim whose criterion was or was not met. */
export function verdictOf(met: boolean): Verdict {
  return met ? "holds" : "does not hold";
}

/** The median of a figure over seeds, with its range if there is one: `0.17 (0.16-0.19)`. */
export function formatSpread(values: readonly number[], digits: number): string {
  const shown = (value: number) => digits === 0 ? String(value) : fixed(value, digits);
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const range = [least, most].map(shown);
  return shown(median(values)) +
    (least === most ? "" : ` (${range.join(range[0].startsWith("-") ? " to " : "-")})`);
}

/** Says how to read the figures that `formatSpread` gives. */
export function spreadLegend(seeds: readonly number[]): string {
  return `Median (range) over ${seeds.length} seed${seeds.length > 1 ? "s" : ""}.`;
}

/** Claims for a terminal: the verdict and the claim, with the figures below. */
export function formatClaims(claims: readonly Claim[]): string {
  const rows = claims.flatMap(({ claim, paper, ours, verdict }) => [
    [verdict, claim],
    ["", `  paper: ${paper}; ours: ${ours}`],
  ]);
  return formatTable(rows, 2);
}
