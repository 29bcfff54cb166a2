// The one script of every live page, and of the playground's workers. host/live_script.ts bundles it.
import type { InspectorData } from "../inspector/model_page.ts";
import { unpackData } from "../page_data.ts";
import type { PlaygroundData } from "../playground/data.ts";
import { find } from "./dom.ts";
import { startInspector } from "./inspector.ts";
import { startPlayground } from "./playground.ts";
import { serveJob } from "./workers.ts";

if (typeof document === "undefined") serveJob();
else {
  const data = unpackData(find(document, "#data").textContent!) as InspectorData | PlaygroundData;
  if (data.page === "inspector") startInspector(data);
  else startPlayground(data);
}
