// Empties every seventh translation of a gettext catalogue, trains on the rest, and fills the gaps: how fast, and how
// well beside the fuzzy matches of gettext's msgmerge.
import { readText } from "../../host/files.ts";
import { scoreTranslations } from "../../languages/text_scores.ts";
import { formatTable } from "../../tasks/terminal.ts";
import { edited } from "../../transfer/documents/edits.ts";
import { type Entry, readCatalogue } from "../../transfer/documents/gettext_entries.ts";
import { inFolder } from "../support/program.ts";
import { type Benchmark, measure, measureDeepstruct, printMeasurements } from "./measure.ts";

const COPIES = 10;

const keyOf = ({ context, id }: Entry) => `${context}\x04${id}`;

const benchmark: Benchmark = {
  operands: "CATALOGUE [MODEL]",
  description:
    "fills a seventh of a .po file: the time, and chrF beside msgmerge. MODEL is where to keep the model",
  async run([file, kept]) {
    const text = readText(file);
    const { header, entries } = readCatalogue({ text, file });
    const held = entries.filter(({ flags, translations }) =>
      !flags.includes("fuzzy") && translations.every(Boolean)
    )
      .filter((_, at) => at % 7 === 3);
    const emptying = (entry: Entry) =>
      entry.fields.filter(({ keyword }) => keyword.startsWith("msgstr")).map((field) => ({
        ...field,
        text: `${field.keyword} ""`,
      }));
    const spanOf = ({ comments, fields }: Entry) => ({
      start: (comments[0] ?? fields[0]).start,
      end: fields.at(-1)!.end,
    });
    const gapsOnly = held.map((entry) =>
      `\n\n${edited(text, emptying(entry), spanOf(entry).start, spanOf(entry).end)}`
    ).join("");
    const top = text.slice(0, header ? spanOf(header).end : 0);
    const files = {
      "gaps.po": edited(text, held.flatMap(emptying)),
      "rest.po": edited(text, held.map((entry) => ({ ...spanOf(entry), text: "" }))),
      "template.pot": `${top}${gapsOnly}\n`,
      "long.po": `${top}${gapsOnly.repeat(COPIES)}\n`,
    };
    await inFolder(files, async (folder) => {
      const model = kept ?? `${folder}/model`;
      const fill = (name: string) => measureDeepstruct(["translate", `${folder}/${name}`, "--model", model]);
      const training = await measureDeepstruct(["transfer", "train", `${folder}/gaps.po`, "--out", model]);
      const [filling, long] = [await fill("gaps.po"), await fill("long.po")];
      const merging = await measure("msgmerge", ["-q", "rest.po", "template.pot"], { cwd: folder });
      printMeasurements([
        ["train", training],
        [`fill ${held.length} messages`, filling, filling.stderr.trim().split("\n").at(-1)],
        [
          `fill ${COPIES} times as many`,
          long,
          `${(long.cpuSeconds / filling.cpuSeconds).toFixed(1)} times the CPU`,
        ],
        ["msgmerge", merging],
      ]);
      const rows = Object.entries({ deepstruct: filling, msgmerge: merging }).map(([name, { stdout }]) => {
        const drafts = new Map(
          readCatalogue({ text: stdout, file: name }).entries.map((own) => [keyOf(own), own.translations[0]]),
        );
        const pairs = held.filter(({ plural }) => plural === undefined)
          .map((entry) => ({ output: drafts.get(keyOf(entry)) ?? "", reference: entry.translations[0] }));
        const given = pairs.filter(({ output }) => output);
        const [all, own] = [pairs, given].map((some) => scoreTranslations(some));
        return [
          name,
          ...[100 * given.length / pairs.length, all.chrF, own.chrF, all.exact].map((figure) =>
            figure.toFixed(1)
          ),
        ];
      });
      console.log(formatTable([["", "% filled", "chrF", "chrF of those filled", "% exact"], ...rows]));
    });
  },
};

export default benchmark;
