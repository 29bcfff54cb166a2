// The playground: shows the part that the address names, and starts each part when it is first shown.
import { decodeModel } from "../../models/migration/migrate.ts";
import { unpackBytes } from "../page_data.ts";
import type { PlaygroundData } from "../playground/data.ts";
import { drawn, find } from "./dom.ts";
import { openExplorer } from "./explorer.ts";
import { startGrammar } from "./grammar_part.ts";
import { startOwn } from "./own_part.ts";
import { startStudy } from "./study_part.ts";

/** Starts the page. */
export function startPlayground(data: PlaygroundData): void {
  const own = startOwn(find(document, "#model"));
  const toOwnPart = () => {
    location.hash = "model";
    showPart();
    return own;
  };
  const { training, heldOut } = data.split;
  const waiting = new Map(Object.entries<(part: HTMLElement) => unknown>({
    train: (part) => startStudy(part, data, (model) => toOwnPart().open(model, [...training, ...heldOut])),
    grammar: (part) => startGrammar(part, data, (text) => toOwnPart().train(text)),
    async translate(part) {
      await drawn();
      openExplorer(
        find(part, ".stage"),
        decodeModel(unpackBytes(data.translator)),
        data.translations,
        "translate",
      );
    },
  }));

  function showPart(): void {
    const parts = [...document.querySelectorAll("section")];
    const shown = parts.find(({ id }) => location.hash.startsWith(`#${id}`)) ?? parts[0];
    for (const part of parts) {
      part.hidden = part !== shown;
      find(document, `nav [href="#${part.id}"]`).ariaCurrent = part === shown ? "page" : null;
    }
    waiting.get(shown.id)?.(shown);
    waiting.delete(shown.id);
  }
  addEventListener("hashchange", showPart);
  showPart();
}
