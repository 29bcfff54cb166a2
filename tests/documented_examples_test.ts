// Every example in a doc comment runs, and prints what its own comments say.
import { assert, assertEquals } from "@std/assert";
import { readdirSync } from "node:fs";
import { projectPath, runScripts } from "./support/program.ts";
import { withTranslator } from "./support/shared.ts";
import { systemTest } from "./support/system.ts";

const FOLDERS = [
  "text",
  "blas",
  "nets",
  "grammar",
  "languages",
  "roles",
  "transfer",
  "models",
  "views",
  "host",
  "tasks",
];

function examples() {
  const inFolders = FOLDERS.flatMap((folder) =>
    readdirSync(projectPath(folder), { recursive: true }).map((name) => `${folder}/${name}`)
  );
  return ["mod.ts", "core.ts", ...inFolders].filter((path) => path.endsWith(".ts")).flatMap((path) =>
    [...Deno.readTextFileSync(projectPath(path)).matchAll(/\* ```ts.*\n([^]*?) +\* ```/g)].map((
      [, block],
    ) => ({
      path,
      code: block.replace(/^ +\* ?/gm, "").replace(/"[./]+(mod|core)\.ts"/, '"@/$1.ts"'),
    }))
  );
}

systemTest("the doc comments' examples print what they say", async () => {
  const all = examples();
  assert(all.length >= 10);
  const { outputs, stderr } = await runScripts(all.map(({ code }) => code), { env: await withTranslator() });
  for (const [at, { path, code }] of all.entries()) {
    const promised = [...code.matchAll(/^\/\/ (.*\n)/gm)].map(([, line]) => line).join("");
    assert(promised, `an example in ${path} promises nothing`);
    assertEquals(outputs[at], promised, `${path} printed ${outputs[at]}\n${stderr}`);
  }
});
