import { announceFallback } from "../backend_notice.ts";
import { command } from "../command.ts";
import { integer, seed, text, toggle, UsageError } from "../flags.ts";
import { note, print, progress } from "../terminal.ts";

const DEFAULT_FOLDER = "report";

export default command({
  operands: "[roles|transfer]",
  description: "Trains every model of both papers, or of one, and prints our figures beside theirs.\n" +
    "It also writes them as a page with charts, and as CSV, JSON and SVG.",
  flags: {
    seeds: integer(1, 100, "How many seeds to train (default 5)"),
    seed: { ...seed, help: "The first seed (default 1)" },
    ablate: toggle("Also train all 16 combinations of Model 2's four changes"),
    workers: integer(1, 256, "How many runs at a time (default: one for each core)"),
    out: text("DIR", `The folder of the report (default ${DEFAULT_FOLDER})`),
    json: toggle("Print the results as JSON"),
  },
  async run([named], { out = DEFAULT_FOLDER, json, workers, ...flags }) {
    const { PAPERS, replicate } = await import("../replicate/replication.ts");
    const paper = PAPERS.find((paper) => paper === named?.toLowerCase());
    if (named !== undefined && !paper) throw new UsageError(`"${named}" is neither roles nor transfer`);
    if (paper === "transfer" && flags.ablate) throw new UsageError("--ablate belongs to the role study");
    const { prepareReportFolder, writeReport } = await import("../report/replication_report.ts");
    prepareReportFolder(out);
    announceFallback();

    note(`Training ${paper ? `the models of ${paper}` : "the models of both papers"} ...`);
    const results = await replicate({ paper, ...flags }, { workers, onProgress: progress("runs") });
    const { formatReplication } = await import("../replicate/text.ts");
    try {
      print(json ? JSON.stringify(results) : formatReplication(results));
    } finally {
      // A reader that stops early, such as `head`, must not cost the report.
      note(`\nReport: ${await writeReport(out, results)}`);
    }
  },
});
