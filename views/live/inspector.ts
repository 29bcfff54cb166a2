// A model's page: runs the model that it carries, or asks for its file.
import { decodeModel } from "../../models/migration/migrate.ts";
import { ModelError } from "../../nets/errors.ts";
import { markup } from "../html.ts";
import type { InspectorData } from "../inspector/model_page.ts";
import { identityOf } from "../inspector/overview.ts";
import { unpackBytes } from "../page_data.ts";
import { drawn, fill, find, messageOf, onFiles, problem } from "./dom.ts";
import { enliven } from "./explorer.ts";

/** Starts the page. */
export async function startInspector({ model, material, identity, file }: InspectorData): Promise<void> {
  const root = find(document, ".explorer");
  const live = find(root, ".live");
  if (model) {
    fill(live, markup`<p class="notice">Starting the model …</p>`);
    await drawn();
    return enliven(root, decodeModel(unpackBytes(model)), material);
  }
  fill(
    live,
    markup`<div class="notice drop"><label>This page does not carry its model. To type your own input, choose or drop
${file ? markup`<b>${file}</b>` : "its file"}, or its export. It stays on this computer.
<input type="file"></label><div role="status"></div></div>`,
  );
  onFiles(find(live, ".drop"), async ([chosen]) => {
    try {
      const stored = decodeModel(await chosen.arrayBuffer(), chosen.name);
      if (identityOf(stored) !== identity) {
        throw new ModelError(`${chosen.name}: not the model that this page shows`);
      }
      enliven(root, stored, material);
    } catch (error) {
      fill(find(live, "[role=status]"), problem(messageOf(error)));
    }
  });
}
