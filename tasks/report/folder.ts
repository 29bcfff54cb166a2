// The report's folder. It may hold the user's own files too, so only what an earlier report listed is removed.
import { existsSync, mkdirSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { checkWritable, writeAtomically } from "../../host/atomic_write.ts";
import { InputError } from "../../text/input_error.ts";
import { SIGNATURE } from "../../views/page.ts";
import type { Replication } from "../replicate/replication.ts";

const PAGE = "index.html";

/** Makes the folder. Throws if it cannot be written, or if it has an `index.html` that is not a report. */
export function prepareReportFolder(folder: string): void {
  try {
    mkdirSync(folder, { recursive: true });
  } catch (error) {
    if ((error as Error).name === "NotCapable") throw error;
    const reason = existsSync(folder) ? "it is a file" : "it cannot be made";
    throw new InputError(`${reason}, so it cannot be the folder of the report`, { file: folder });
  }
  checkWritable(join(folder, PAGE));
  earlierFiles(folder);
}

/** Writes the page with its figures and data, and gives the page's absolute path. */
export async function writeReport(folder: string, results: Replication): Promise<string> {
  prepareReportFolder(folder);
  const { reportFiles } = await import("./files.ts");
  const { page, linked } = reportFiles(results);
  const stale = earlierFiles(folder).filter((name) => !linked.has(name));
  for (const [name, text] of linked.set(PAGE, page)) writeAtomically(join(folder, name), text);
  for (const name of stale) rmSync(join(folder, name), { force: true });
  return resolve(folder, PAGE);
}

/** The files that the report now in the folder links to. */
function earlierFiles(folder: string): string[] {
  const file = join(folder, PAGE);
  if (!existsSync(file)) return [];
  const page = Deno.readTextFileSync(file);
  if (!page.includes(SIGNATURE)) {
    throw new InputError("is not an earlier report, so it is left alone; name another folder with --out", {
      file,
    });
  }
  // Earlier releases had the name in `href`.
  return [...page.matchAll(/<a (?:download|href)="([\w-]+\.(?:svg|csv|json))" (?:href|download)/g)].map((
    [, name],
  ) => name);
}
