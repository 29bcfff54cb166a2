// The script of the live pages: views/live/main.ts with the portable core, bundled for browsers. It is never committed.
// A checkout keeps it in dist/ under a stamp of its sources, and `deno task bundle` writes it into the bundles.
import { createHash } from "node:crypto";
import { fileURLToPath } from "node:url";
import { writeAtomically } from "./atomic_write.ts";

/** tasks/release/embed.ts puts the script in place of this text. */
const EMBEDDED: string = "<the live script>";

/** The folders that the script's modules lie in. */
const SOURCES = ["views", "models", "roles", "transfer", "languages", "nets", "grammar", "blas", "text"];

/** The script, or why there is none and what would help. */
export type LiveScript = { script: string } | { lack: string };

/** The script as the present sources give it. A missing or stale one is built, if the program may run Deno. */
export async function liveScript(): Promise<LiveScript> {
  if (!EMBEDDED.startsWith("<")) return { script: EMBEDDED };
  if (!/^file:.*\.ts$/.test(import.meta.url)) {
    return { lack: 'this copy of deepstruct is neither a checkout nor made by "deno task bundle"' };
  }
  const root = new URL("../", import.meta.url);
  const kept = new URL("dist/pages/live.js", root);
  if (!may({ name: "read", path: root })) {
    return { lack: "the program may not read deepstruct's own folder; run it with --allow-read" };
  }
  const stamp = `// ${stampOf(root)}\n`;
  const text = await Deno.readTextFile(kept).catch(() => "");
  if (text.startsWith(stamp)) return { script: text.slice(stamp.length) };
  if (!may({ name: "run" })) {
    return { lack: 'the script is not built, or its sources have changed; run "deno task setup"' };
  }
  const built = await bundle(new URL("views/live/main.ts", root));
  try {
    Deno.mkdirSync(new URL(".", kept), { recursive: true });
    if ("script" in built) writeAtomically(fileURLToPath(kept), stamp + built.script);
  } catch { /* Keeping it only saves time, and the checkout may be read-only. */ }
  return built;
}

function may(permission: Deno.PermissionDescriptor): boolean {
  return Deno.permissions.querySync(permission).state === "granted";
}

/** Changes when a source file does. Every task asks, so the files are not read. */
function stampOf(root: URL): string {
  const describe = (folder: string): string[] =>
    [...Deno.readDirSync(folder)].flatMap(({ name, isDirectory }) => {
      if (isDirectory) return describe(`${folder}/${name}`);
      if (name.startsWith(".")) return [];
      const { size, mtime } = Deno.statSync(`${folder}/${name}`);
      return `${name} ${size} ${mtime?.getTime()}`;
    });
  const files = SOURCES.flatMap((folder) => describe(fileURLToPath(new URL(folder, root))));
  return createHash("sha256").update(files.sort().join("\n")).digest("hex");
}

async function bundle(entry: URL): Promise<LiveScript> {
  // Not as a module: a page that was opened from disk can start only a classic worker.
  const flags = "-q --no-config --no-lock --node-modules-dir=none --platform=browser --format=iife --minify";
  const { success, stdout, stderr } = await new Deno.Command(Deno.execPath(), {
    args: ["bundle", ...flags.split(" "), fileURLToPath(entry)],
    env: { NO_COLOR: "1" },
  }).output();
  const text = new TextDecoder().decode(success ? stdout : stderr);
  return success ? { script: text } : { lack: `"deno bundle" failed: ${text.trim()}` };
}
