// The figures, tables and claims of the report. Each is shown in the page, and left beside it as files.
import { encode } from "npm:js-base64@3.9.11";
import { type Chart, chartFigure } from "../../views/charts/chart.ts";
import { type Range, rangeChart, type RangeLabels } from "../../views/charts/ranges.ts";
import { formatCsv, type Rows } from "../../views/csv.ts";
import { type Content, facts, figure, type Markup, markup, table } from "../../views/html.ts";
import type { Claim, Verdict } from "../replicate/claims.ts";

const VERDICT_CLASSES: Record<Verdict, string> = {
  "holds": "good",
  "does not hold": "bad",
  "cannot be compared": "open",
};

/** Collects the files that the page links to. */
export class Exhibits {
  /** Each file's text, by its name. */
  readonly files = new Map<string, string>();

  /** Keeps a file, and gives the link to it. */
  link(name: string, text: string): Markup {
    this.files.set(name, text);
    // From disk, a browser opens another file in place of saving it, so the link holds a copy.
    return markup`<a download="${name}" href="data:application/octet-stream;base64,${
      encode(text)
    }">${name}</a>`;
  }

  /** A chart, also kept as `NAME.svg` with its data as `NAME.csv`. */
  chart(name: string, chart: Chart, data: Rows, caption: Content): Markup {
    return chartFigure(
      chart,
      markup`${caption} ${this.link(`${name}.svg`, `${chart.svg.text}\n`)} · ${this.#csv(name, data)}`,
    );
  }

  /** A chart of ranges, with a row of data for each run. `headings` say what its rows and its series are. */
  ranges(
    name: string,
    ranges: readonly Range[],
    { headings, ...labels }: RangeLabels & { headings: [string, string] },
    caption: Content,
  ): Markup {
    const rows = ranges.flatMap(({ row, series, values }) =>
      values.map((value, run) => [row, series, run + 1, value])
    );
    return this.chart(
      name,
      rangeChart(ranges, labels),
      [[...headings, "run", labels.x], ...rows],
      caption,
    );
  }

  /** A table, also kept as `NAME.csv`. */
  table(name: string, rows: Rows, caption: Content): Markup {
    return figure(table(name, rows), markup`${caption} ${this.#csv(name, rows)}`);
  }

  /** Claims with their verdicts, also kept as `NAME.csv`. */
  claims(name: string, claims: readonly Claim[]): Markup {
    const items = claims.map(({ claim, paper, ours, criterion, verdict }) =>
      markup`<li><span class="verdict ${VERDICT_CLASSES[verdict]}">${verdict}</span>
<div><strong>${claim}</strong>${facts([["Published", paper], ["Ours", ours]])}
<div class="aside">${
        verdict === "cannot be compared" ? "Why not:" : "It holds if"
      } ${criterion}.</div></div></li>\n`
    );
    const columns = ["claim", "paper", "ours", "criterion", "verdict"] as const;
    const headings = ["claim", "published result", "our result", "when it holds", "verdict"];
    const link = this.#csv(name, [
      headings,
      ...claims.map((claim) => columns.map((column) => claim[column])),
    ]);
    const held = claims.filter(({ verdict }) => verdict === "holds").length;
    return markup`<h3>Claims: ${held} of ${claims.length} hold</h3><ul class="claims">${items}</ul>
<p class="aside">Each verdict is computed from this run. ${link}</p>`;
  }

  #csv(name: string, rows: Rows): Markup {
    return this.link(`${name}.csv`, formatCsv(rows));
  }
}

/** Says which seeds the medians and ranges are over. */
export function overSeeds(seeds: readonly number[]): string {
  return seeds.length === 1
    ? `Our figures are those of seed ${seeds[0]} alone.`
    : `Our figures are medians over ${seeds.length} seeds, with their range in brackets.`;
}
