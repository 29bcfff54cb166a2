// The Markdown in which Rasa kept its examples up to version 2: a heading such as `## intent:greet`, then a list.
import type { BadRows } from "../../text/bad_rows.ts";
import { InputError } from "../../text/input_error.ts";
import { splitLines } from "../../text/lines.ts";
import { RasaSections, SECTIONS } from "./rasa.ts";
import type { Source } from "./source.ts";

/** Whether a text has one of Rasa's headings. */
export function looksLikeRasaMarkdown(text: string): boolean {
  return /^\uFEFF?[ \t]*##[ \t]*(intent|synonym|regex|lookup):/m.test(text);
}

/** Reads a file. As in Rasa, comments are left out, and so is a line that is neither a heading nor an item. */
export function rasaMarkdownSource(text: string, file: string, bad: BadRows): Source {
  const sections = new RasaSections();
  const uncommented = text.replace(/<!--[^]*?(--!*>|$)/g, (comment) => comment.replace(/[^\n]/g, ""));
  let [section, name] = ["", ""];
  bad.map(splitLines(uncommented), ({ text, line }) => {
    const heading = /^\s*##\s*([^:]+):(.+)/.exec(text);
    const item = /^\s*[-*+](.*\S)/.exec(text)?.[1];
    if (heading) {
      [section, name] = [heading[1].trim(), heading[2].trim()];
      if (!SECTIONS.includes(section)) {
        throw new InputError(`expected one of ${SECTIONS.join(", ")}`, { file, line });
      }
    } else if (item && SECTIONS.includes(section)) sections.add(section, name, item.trim(), { file, line });
    else if (/^\s*[^\s#]/.test(text)) {
      sections.unused.add(
        section === "lookup"
          ? `the lookup table "${name}", whose phrases are not in the file`
          : "lines outside the lists",
      );
    }
  });
  return sections.source("Rasa's Markdown");
}
