// What every task runs first. It writes to standard error alone, and leaves standard input to the task.
import { setUpOpenBlas } from "./openblas.ts";
import { setUpStd } from "./std.ts";

await setUpStd();
await setUpOpenBlas();
