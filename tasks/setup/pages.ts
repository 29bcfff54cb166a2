// Builds the script of the live pages, so that other tasks and scripts need neither the network nor a subprocess for it.
import { liveScript } from "../../host/live_script.ts";
import { note } from "../terminal.ts";

/** Builds the script unless it is up to date. All but the pages work without it, so a failure is only a warning. */
export async function setUpPages(): Promise<void> {
  const live = await liveScript();
  if ("lack" in live) note(`warning: pages will take no typed sentences, since ${live.lack}`);
}
