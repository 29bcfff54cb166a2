import { assertEquals } from "@std/assert";
import { run } from "./program.ts";
import { environment, permitted, systemTest } from "./system.ts";

const isInstalled = permitted && await run("msgfmt", ["--version"]).then(() => true, () => false);

/** Declares a test that needs gettext's programs. It is ignored where they are missing, unless they are expected. */
export function gettextTest(name: string, fn: () => Promise<void>) {
  systemTest(name, fn, isInstalled || Boolean(environment("DEEPSTRUCT_EXPECT_GETTEXT")));
}

/** Fails unless `msgfmt --check` passes a catalogue with its drafts accepted. */
export async function acceptedByGettext(catalogue: string | Uint8Array) {
  const { code, stderr } = await run("msgfmt", ["--check", "--use-fuzzy", "-o", "-", "-"], {
    stdin: catalogue,
  });
  assertEquals(code, 0, stderr);
}
