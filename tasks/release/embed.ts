// Writes the script of the live pages into the bundles, which have no sources to build it from.
import { liveScript } from "../../host/live_script.ts";

const PLACE = '"<the live script>"';

const live = await liveScript();
if ("lack" in live) throw new Error(live.lack);
for (const file of Deno.args) {
  const parts = Deno.readTextFileSync(file).split(PLACE);
  if (parts.length !== 2) throw new Error(`${file} should have ${PLACE} once`);
  Deno.writeTextFileSync(file, parts.join(JSON.stringify(live.script)));
}
