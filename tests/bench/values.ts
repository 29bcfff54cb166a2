// Typed values against the specifications of Recognizers-Text, which hold for its .NET version.
import { join } from "node:path";
import { valueReader } from "../../roles/values.ts";
import { formatTable } from "../../tasks/terminal.ts";
import type { Benchmark } from "./measure.ts";

type Reading = Partial<Record<"value" | "start" | "end", string>>;

interface Case {
  Input: string;
  Context?: { ReferenceDateTime: string };
  NotSupported?: string;
  NotSupportedByDesign?: string;
  Results: { Text: string; Resolution?: Reading & { values?: Reading[] } }[];
}

const LANGUAGES = { en: "English", es: "Spanish", fr: "French", pt: "Portuguese", zh: "Chinese" };
const MODELS = [["Number", "NumberModel"], ["NumberWithUnit", "CurrencyModel"], [
  "DateTime",
  "DateTimeModel",
]];
/** Of each file, at most so many cases, evenly spaced. */
const MOST_CASES = 150;

function agrees(ours: unknown, { value, start = "..", end = ".." }: Reading): boolean {
  if (typeof ours === "string") return ours === (value ?? `${start}/${end}`).replaceAll(" ", "T");
  const right = parseFloat(`${value}`.replace(",", "."));
  return Math.abs(ours as number - right) <= 1e-9 * Math.abs(right);
}

export default {
  operands: "SPECS",
  description:
    "Typed values on the cases in Recognizers-Text's Specs/ that its JavaScript version is to pass",
  async run([specs]) {
    const rows = [["", "", "values", "same", "absent", "other"]];
    for (const [code, name] of Object.entries(LANGUAGES)) {
      const withValues = await valueReader(code);
      for (const [folder, model] of MODELS) {
        const all: Case[] = JSON.parse(
          Deno.readTextFileSync(join(specs, folder, name, `${model}.json`)).trim(),
        );
        const cases = all.filter((one) =>
          !/javascript/i.test(`${one.NotSupported} ${one.NotSupportedByDesign}`)
        );
        const counts = { same: 0, absent: 0, other: 0 };
        const step = Math.ceil(cases.length / MOST_CASES);
        for (const { Input: sentence, Context, Results } of cases.filter((_, at) => at % step === 0)) {
          const { roles } = withValues(
            { sentence, roles: [], unknown: [] },
            Context?.ReferenceDateTime.slice(0, 19),
          );
          let from = 0;
          for (const { Text, Resolution } of Results) {
            const start = sentence.toLowerCase().indexOf(Text.toLowerCase(), from);
            const readings = (Resolution?.values ?? [Resolution ?? {}])
              .filter(({ value, start, end }) => /\d/.test(`${value}${start}${end}`));
            if (start < 0 || readings.length === 0) continue;
            from = start + Text.length;
            const own = roles.filter((role) => role.start! < from && start < role.end!);
            const isSame = own.length === 1 && readings.some((reading) => agrees(own[0].value, reading));
            counts[isSame ? "same" : own.length === 0 ? "absent" : "other"]++;
            if (isSame || own.length === 0) continue;
            const said = own.map(({ text, value }) => `"${text}" is ${value}`).join(", ");
            console.error(`${code}: "${Text}" is ${Object.values(readings[0]).join(" ")}; here ${said}`);
          }
        }
        const values = Object.values(counts);
        rows.push([code, model, ...[values.reduce((sum, count) => sum + count), ...values].map(String)]);
      }
    }
    console.log(formatTable(rows, 2));
  },
} satisfies Benchmark;
