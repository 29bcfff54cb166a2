// The playground: shows the part that the address names, and starts each part when it is first needed.
import { decodeModel } from "../../models/migration/migrate.ts";
import { unpackBytes } from "../page_data.ts";
import type { PlaygroundData } from "../playground/data.ts";
import { Desk } from "./desk.ts";
import { drawn, find } from "./dom.ts";
import { openExplorer } from "./explorer.ts";
import { startGrammar } from "./grammar_part.ts";
import { startNetwork } from "./network_part.ts";
import { type OwnPart, startOwn } from "./own_part.ts";
import { startStudy } from "./study_part.ts";

/** Starts the page. */
export async function startPlayground(data: PlaygroundData): Promise<void> {
  const desk = await new Desk().start();
  let own: OwnPart;
  const toOwnPart = () => {
    location.hash = "model";
    showPart();
    return own;
  };
  const waiting = new Map(Object.entries<(part: HTMLElement) => unknown>({
    train: (part) => startStudy(part, data, desk, (model) => toOwnPart().lookInside(model)),
    network: (part) => startNetwork(part, data, desk),
    grammar: (part) => startGrammar(part, data, desk, (text) => toOwnPart().train(text)),
    async translate(part) {
      await drawn();
      openExplorer(
        find(part, ".stage"),
        decodeModel(unpackBytes(data.translator)),
        data.translations,
        "translate",
      );
    },
    model: (part) => own = startOwn(part, data, desk),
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
  document.body.classList.add("started");
  showPart();
}
