import { resolve } from "node:path";
import { playgroundPage } from "../../host/pages.ts";
import { announceFallback } from "../backend_notice.ts";
import type { FlagsOf } from "../command.ts";
import type { playgroundCommand } from "../declarations/reports.ts";
import { checkOutput, writeOutput } from "../paths.ts";
import { note, progress } from "../terminal.ts";

/** Runs `playground`. */
export async function run(_: string[], { out }: FlagsOf<typeof playgroundCommand>): Promise<void> {
  checkOutput(out);
  announceFallback();
  const bar = progress("epochs of the translator, which is trained once");
  const page = await playgroundPage({ onEpoch: ({ epoch, lastEpoch }) => bar(epoch, lastEpoch) });
  writeOutput(out, page);
  note(`Wrote ${resolve(out)}: ${(page.length / 1e6).toFixed(1)} MB`);
}
