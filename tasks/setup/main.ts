// What every task runs first. It writes to standard error alone, and leaves standard input to the task.
import { tooOld } from "./deno_version.ts";

const refusal = tooOld(Deno.version.deno);
if (refusal) {
  console.error(`error: ${refusal}`);
  Deno.exit(1);
}
await (await import("./std.ts")).setUpStd();
await (await import("./openblas.ts")).setUpOpenBlas();
await (await import("./pages.ts")).setUpPages();
