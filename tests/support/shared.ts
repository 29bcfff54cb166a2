// What takes long to make, and several test files need. They run in one process, so the first to ask makes it.
import { assertEquals, assertStringIncludes } from "@std/assert";
import { existsSync, readdirSync, rmSync } from "node:fs";
import { deepstruct, projectPath } from "./program.ts";

const ROOT = projectPath("dist/tests");
/** A run's folder is removed by a later run, once it is this old. */
const KEPT_MS = 30 * 60_000;

/** A folder that `make` has filled, once in this run of the tests. */
export async function madeOnce(name: string, make: (folder: string) => Promise<void>) {
  const run = `${ROOT}/${Deno.pid}`;
  for (const other of existsSync(ROOT) ? readdirSync(ROOT) : []) {
    const made = await Deno.stat(`${ROOT}/${other}`).then(({ mtime }) => +mtime!, () => Infinity);
    if (`${ROOT}/${other}` !== run && Date.now() - made > KEPT_MS) {
      rmSync(`${ROOT}/${other}`, { recursive: true, force: true });
    }
  }
  const folder = `${run}/${name}`;
  Deno.mkdirSync(folder, { recursive: true });
  using lock = Deno.openSync(`${folder}.lock`, { create: true, write: true });
  await lock.lock(true);
  if (lock.statSync().size === 0) {
    await make(folder);
    lock.writeSync(new Uint8Array(1));
  }
  return folder;
}

/** The environment in which the bundled translator is cached, as a first call of `translate` leaves it. */
export async function withTranslator() {
  const DEEPSTRUCT_CACHE = await madeOnce("cache", async (DEEPSTRUCT_CACHE) => {
    const stdin = "I would like to register for the conference.\n";
    const { code, stdout, stderr } = await deepstruct(["translate"], { stdin, env: { DEEPSTRUCT_CACHE } });
    assertEquals([code, stdout], [0, "Ich würde mich gerne zur Konferenz anmelden.\n"]);
    assertStringIncludes(stderr, "Training the translator");
  });
  return { DEEPSTRUCT_CACHE };
}
