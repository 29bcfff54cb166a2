// Where the deepstruct program starts. In a bundle, each worker starts from this file too.
import { deferRequests, inWorker } from "../host/workers/scope.ts";
import { runProgram } from "./program.ts";

if (inWorker) deferRequests(() => import("./jobs.ts"));
// On Deno 1.41, which the binary may run on, idle workers would keep the program going.
else Deno.exit(await runProgram(Deno.args));
