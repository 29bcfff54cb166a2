// The npm package, as an app gets it.
import { assertEquals } from "@std/assert";
import { cpSync } from "node:fs";
import { basename } from "node:path";
import { inFolder, projectPath, run } from "./program.ts";
import { madeOnce } from "./shared.ts";

/** Runs a program, and fails with its output unless it succeeds. */
export async function succeed(cwd: string, program: string, ...args: string[]) {
  const { code, stdout, stderr } = await run(program, args, { cwd });
  assertEquals(code, 0, stdout + stderr);
  return stdout;
}

/** Packs a copy of the project into `folder`. */
function pack(folder: string) {
  return inFolder({}, async (copy) => {
    cpSync(projectPath("."), copy, {
      recursive: true,
      filter: (path) => ![".git", "dist", "tests"].includes(basename(path)),
    });
    await succeed(copy, Deno.execPath(), "task", "-q", "bundle");
    // npm would bundle again, with a Deno of its own.
    await succeed(copy, "npm", "pkg", "delete", "scripts");
    const tarball = (await succeed(copy, "npm", "pack", "--silent")).trim();
    Deno.copyFileSync(`${copy}/${tarball}`, `${folder}/deepstruct.tgz`);
  });
}

/** Installs the project's tarball in `folder`. */
export async function installPackage(folder: string) {
  const packed = await madeOnce("package", pack);
  Deno.writeTextFileSync(`${folder}/package.json`, '{ "type": "module" }');
  await succeed(folder, "npm", "install", "--offline", "--no-audit", `${packed}/deepstruct.tgz`);
}

/** Bundles a script in that folder for a browser, as small as it gets. */
export async function bundleForBrowser(folder: string, script: string) {
  Deno.writeTextFileSync(`${folder}/page.js`, script);
  return await succeed(
    folder,
    Deno.execPath(),
    "bundle",
    "-q",
    "--minify",
    "--platform",
    "browser",
    "page.js",
  );
}
