import { exportModel } from "../../models/model.ts";
import type { FlagsOf } from "../command.ts";
import type { exportCommand } from "../declarations/models.ts";
import { storedModel } from "../models.ts";
import { checkOutput, writeOutput } from "../paths.ts";
import { note } from "../terminal.ts";

/** Runs `export`. */
export async function run([path]: string[], { out }: FlagsOf<typeof exportCommand>): Promise<void> {
  checkOutput(out, { inputs: [path] });
  const bytes = exportModel(await storedModel(path));
  writeOutput(out, bytes);
  note(`Wrote ${out}: ${Math.ceil(bytes.length / 1000).toLocaleString("en")} kB`);
}
