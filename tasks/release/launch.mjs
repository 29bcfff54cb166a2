#!/usr/bin/env node
// The command that npm installs: Node starts the bundled program on the Deno that npm put beside it.
import process from "node:process";
import { fileURLToPath } from "node:url";

const program = fileURLToPath(new URL("../../dist/deepstruct.js", import.meta.url));
const permissions = ["--allow-read", "--allow-write", "--allow-env", "--allow-ffi"];
process.argv.splice(2, 0, "run", "--no-config", ...permissions, program);

// Ctrl-C reaches the program too, and Node must wait while that saves its model.
process.on("SIGINT", () => {});
await import("deno/bin.cjs");
