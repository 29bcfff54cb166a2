import { assertEquals, assertMatch } from "@std/assert";
import { readdirSync } from "node:fs";
import { denoRunArgs, inFolder, projectPath, run } from "./support/program.ts";
import { systemTest } from "./support/system.ts";

/** What each example must print, beyond merely running. */
const EXPECTED = new Map([
  ["decay_sweep.ts", /│ 0\.6 +│ 0\.0\d+ [^]*│ 1 +│ 0\.\d+ /],
  ["elman.ts", /^(?=[^]*^boy girl man woman$)(?=[^]*^cat dog mouse$)/m],
  ["new_word.ts", /Before:[^]*"bicycle"[^]*After:[^]*Haben Sie ein Fahrrad\?[^]*zur Konferenz anmelden/],
  ["own_grammar.ts", /^modified: (9\d|100)% .*Theme=lupus Agent=puella$/m],
  ["trace_transfer.ts", /\(0\) IP network[^]*NP network[^]*Konferenz anmelden\.\n$/],
  ["watch_learning.ts", /Epoch 100[^]*^dog +#{7,} +#{7,} +#{7,} *$[^]*Open .*\.html/m],
]);

for (const [name, expected] of EXPECTED) {
  systemTest(`the example ${name} shows what it says`, () =>
    inFolder({}, async (cwd) => {
      const env = { XDG_CACHE_HOME: cwd, TMPDIR: cwd, DENO_DIR: await denoFolder() };
      const { code, stdout, stderr } = await run(
        Deno.execPath(),
        denoRunArgs(projectPath(`examples/${name}`)),
        { cwd, env },
      );
      assertEquals([code, stderr], [0, ""]);
      assertMatch(stdout, expected);
    }));
}

systemTest("every example is tested and listed", () => {
  const names = readdirSync(projectPath("examples")).filter((name) => name.endsWith(".ts")).sort();
  assertEquals(names, [...EXPECTED.keys()]);
  const list = Deno.readTextFileSync(projectPath("examples/README.md"));
  assertEquals(names.filter((name) => !list.includes(name)), []);
});

/** The translator's cache is sent to a scratch folder, and Deno's own must not follow it there. */
async function denoFolder(): Promise<string> {
  return JSON.parse((await run(Deno.execPath(), ["info", "--json"])).stdout).denoDir;
}
