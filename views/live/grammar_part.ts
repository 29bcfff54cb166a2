// The playground's grammar: its sentences, a parse, or the error with its line, renewed as the reader types.
import { InputError } from "../../text/input_error.ts";
import { chartFigure } from "../charts/chart.ts";
import { phraseTreeChart } from "../charts/phrase_tree.ts";
import { type Content, markup, shorten } from "../html.ts";
import type { PlaygroundData } from "../playground/data.ts";
import type { Desk } from "./desk.ts";
import { fill, find, messageOf, problem, reveal, TYPING_PAUSE_MS } from "./dom.ts";
import { Editor } from "./editor.ts";
import { latestOnly, type ReportOf } from "./workers.ts";

const MOST_WARNINGS = 5;

/** Starts the part. `onCorpus` gets the grammar's sentences, when the reader wants to train on them. */
export function startGrammar(
  part: HTMLElement,
  { presets }: PlaygroundData,
  desk: Desk,
  onCorpus: (text: string) => void,
): void {
  const editor = new Editor(part);
  const [choice, input] = [
    find<HTMLSelectElement>(part, "select"),
    find<HTMLInputElement>(part, "[name=sentence]"),
  ];
  const [status, listed, parses] = ["[role=status]", ".listed", ".parses"].map((name) => find(part, name));
  const [listing, parsing] = [latestOnly(), latestOnly()];
  // Each grammar keeps its changes while another is looked at.
  const slot = desk.slot("grammar", { chosen: presets[0].name, drafts: {} }, () => load());
  const preset = () => presets.find(({ name }) => name === slot.value.chosen) ?? presets[0];
  const withDraft = (text: string, sentence: string) => ({
    drafts: { ...slot.value.drafts, [preset().name]: { text, sentence } },
  });
  const keep = () => slot.set(withDraft(editor.text, input.value));
  let seed = 0;

  const list = async (seed?: number) => {
    listed.ariaBusy = "true";
    try {
      const { warnings, rows } = await listing("listing", editor.text, seed);
      const shown = warnings.slice(0, MOST_WARNINGS).map((warning) =>
        warning.replace(/^input:(\d+):(\d+:)?/, "Line $1:")
      );
      fill(status, shown.map((warning) => markup`<p class="notice">${warning}</p>`));
      fill(listed, sentenceList(rows));
      find(part, "[name=corpus]").hidden = !rows.some(({ roles }) => roles);
    } catch (error) {
      fill(status, editor.problem(error));
      fill(listed, markup`<p class="aside">None until the grammar is mended.</p>`);
    }
    listed.ariaBusy = null;
  };
  const parse = async () => {
    parses.ariaBusy = "true";
    try {
      const report = await parsing("parsing", editor.text, input.value);
      fill(parses, input.value.trim() && treeList(report));
    } catch (error) {
      // A mistake in the grammar is shown beside the grammar.
      fill(parses, !(error as InputError).place?.line && problem(messageOf(error)));
    }
    parses.ariaBusy = null;
  };
  const renew = () => Promise.all([list(), parse()]);
  const load = () => {
    choice.selectedIndex = presets.indexOf(preset());
    ({ text: editor.text, sentence: input.value } = slot.value.drafts[preset().name] ?? preset());
    renew();
  };

  let timer: ReturnType<typeof setTimeout> | undefined;
  for (const field of [editor.area, input]) {
    field.addEventListener("input", () => {
      keep();
      clearTimeout(timer);
      timer = setTimeout(renew, TYPING_PAUSE_MS);
    });
  }
  choice.addEventListener("change", () => {
    slot.set({ chosen: presets[choice.selectedIndex].name });
    load();
  });
  find(part, "[name=restore]").addEventListener("click", () => {
    const { text, sentence } = preset();
    if (editor.text !== text) {
      slot.overwrite("Reset the grammar", withDraft(text, sentence), "The grammar is as it was at first.");
    }
    load();
  });
  input.addEventListener("keydown", ({ key }) => key === "Enter" && reveal(input));
  find(part, "[name=others]").addEventListener("click", () => list(++seed));
  find(part, "[name=corpus]").addEventListener("click", () => {
    listing("corpus", editor.text).then(onCorpus, (error) => fill(status, editor.problem(error)));
  });
  listed.addEventListener("click", ({ target }) => {
    if (!(target instanceof HTMLButtonElement)) return;
    input.value = target.textContent!;
    keep();
    parse().then(() => reveal(input));
  });
  load();
}

function sentenceList(rows: ReportOf<"listing">["rows"]): Content {
  if (rows.length === 0) return problem("The grammar makes no sentence.");
  return markup`<ul>${
    rows.map(({ sentence, roles }) =>
      markup`<li><button type="button">${sentence}</button> <small>${shorten(roles, 200)}</small></li>`
    )
  }</ul>`;
}

function treeList({ count, trees, failure }: ReportOf<"parsing">): Content {
  if (failure) return problem(`No parse: ${failure}`);
  return trees.map(({ tree, features }, i) =>
    chartFigure(
      phraseTreeChart(count > 1n ? `Tree ${i + 1} of ${count.toLocaleString("en")}` : "Its only tree", tree),
      features.includes("[") && markup`<code>${shorten(features, 400)}</code>`,
    )
  );
}
