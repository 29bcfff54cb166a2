// Makes @std importable: from JSR where that answers, otherwise from stand-ins linked in `.offline/`.
import project from "../../deno.json" with { type: "json" };
import { note } from "../terminal.ts";

const STAND_INS = [
  { name: "@std/assert", entry: ".", file: "assert.ts" },
  { name: "@std/cli", entry: "./parse-args", file: "parse_args.ts" },
] as const;

/** Writes the stand-ins unless the real packages import. */
export async function setUpStd(): Promise<void> {
  try {
    await Promise.all([import("@std/assert"), import("@std/cli/parse-args")]);
    return;
  } catch {
    note("JSR is out of reach: writing stand-ins for @std/assert and @std/cli to .offline/");
  }
  for (const { name, entry, file } of STAND_INS) {
    const folder = new URL(`../../.offline/${name.split("/")[1]}/`, import.meta.url);
    const manifest = {
      name,
      version: project.imports[name].split("@").at(-1),
      exports: { [entry]: "./mod.ts" },
    };
    await Deno.mkdir(folder, { recursive: true });
    await Deno.writeTextFile(new URL("deno.json", folder), JSON.stringify(manifest, null, 2) + "\n");
    // Re-exported rather than copied, so that `.offline/` cannot go stale.
    await Deno.writeTextFile(
      new URL("mod.ts", folder),
      `export * from "../../tasks/setup/stand_ins/${file}";\n`,
    );
  }
}
