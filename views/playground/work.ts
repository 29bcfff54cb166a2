// All that a reader has done in the playground, as the browser keeps it and as a file holds it.
import { fromUint8Array, toUint8Array } from "npm:js-base64@3.9.11";
import * as v from "npm:valibot@1.6.0";
import { decodeModel } from "../../models/migration/migrate.ts";
import { restoreModel } from "../../models/model.ts";
import { describeIssue, GraphSchema } from "../../nets/builder/graph.ts";
import { SettingsSchema } from "../../nets/builder/settings.ts";
import { CORPUS_FORMATS } from "../../roles/formats/formats.ts";
import { InputError } from "../../text/input_error.ts";
import type { Run } from "./runs.ts";

/** The most characters of a sentence for the study's models. */
export const LONGEST_SENTENCE = 300;

const KEY = "deepstruct playground";

const Bytes = v.custom<Uint8Array>((value) => value instanceof Uint8Array, "a model is missing");
const Count = v.pipe(v.number(), v.integer(), v.minValue(1));
const Figure = v.pipe(v.number(), v.finite());
const Settings = v.record(v.string(), v.union([v.string(), v.number(), v.boolean()]));
const RunSchema: v.GenericSchema<Run> = v.object({
  subject: v.string(),
  name: v.string(),
  settings: Settings,
  losses: v.array(Figure),
  checks: v.array(v.tupleWithRest([Count, Figure], Figure)),
});
const Trained = v.object({ run: RunSchema, model: Bytes });
const StudyDesign = v.object({
  hidden: Count,
  timeVarying: v.boolean(),
  direct: v.boolean(),
  splitState: v.boolean(),
});

/** The work of each part. One that was not touched has none. */
export const WorkSchema = v.partial(v.strictObject({
  study: v.object({
    seed: Count,
    designs: v.pipe(v.array(StudyDesign), v.length(2)),
    sentence: v.pipe(v.string(), v.maxLength(LONGEST_SENTENCE)),
    trained: v.pipe(v.array(Trained), v.check(({ length }) => length === 0 || length === 2)),
    earlier: v.array(RunSchema),
  }),
  grammar: v.object({
    chosen: v.string(),
    drafts: v.record(v.string(), v.object({ text: v.string(), sentence: v.string() })),
  }),
  own: v.object({
    text: v.string(),
    net: v.picklist(["binding", "srn", "modified"]),
    columns: v.string(),
    format: v.picklist(["", ...CORPUS_FORMATS]),
    skipBad: v.boolean(),
    shown: v.optional(
      v.object({ model: Bytes, file: v.optional(v.string()), isStudy: v.optional(v.boolean()) }),
    ),
  }),
  network: v.object({
    title: v.string(),
    source: v.object({
      format: v.picklist(["table", "lens", "tlearn", "listed"]),
      /** The patterns, which for tlearn are its `.data` file. */
      text: v.string(),
      /** A table's target columns, with commas between them. */
      targets: v.string(),
      project: v.optional(
        v.object({ cf: v.string(), teach: v.optional(v.string()), reset: v.optional(v.string()) }),
      ),
    }),
    graph: GraphSchema,
    learning: SettingsSchema,
    epochs: v.pipe(v.number(), v.integer(), v.minValue(0)),
    /** The settings that it started with, against which runs are named. */
    usual: Settings,
    trained: v.optional(Trained),
    earlier: v.array(RunSchema),
  }),
}));

/** What `WorkSchema` checks. */
export type Work = v.InferOutput<typeof WorkSchema>;

/** The work of one part. */
export type WorkOf<Part extends keyof Work> = NonNullable<Work[Part]>;

/** Work as the text of its file: JSON, with models in base64. */
export function formatWork(work: Work): string {
  const json = JSON.stringify(
    work,
    (_, value) => value instanceof Uint8Array ? { $bytes: fromUint8Array(value) } : value,
  );
  return `{"${KEY}":${json}}\n`;
}

/** Whether a text starts as a file of work does, even after an editor has laid it out anew. */
export function isWork(start: string): boolean {
  return new RegExp(`^\\s*\\{\\s*"${KEY}"`).test(start);
}

/** The work in a file's text. Throws an `InputError` or a `ModelError` if it holds none, or is damaged. */
export function parseWork(text: string, file: string): Work {
  if (!isWork(text)) throw new InputError("was not made by “Save my work”", { file });
  let saved: unknown;
  try {
    saved = JSON.parse(text, (_, value) =>
      typeof value?.$bytes === "string" ? toUint8Array(value.$bytes) : value)[KEY];
  } catch {
    throw new InputError("is cut short or damaged", { file });
  }
  const { success, output, issues } = v.safeParse(WorkSchema, saved, { abortEarly: true });
  if (!success) throw new InputError(`is damaged at ${describeIssue(issues[0])}`, { file });
  for (const { model } of output.study?.trained ?? []) restoreModel(decodeModel(model, file), ["roles"]);
  if (output.network?.trained) restoreModel(decodeModel(output.network.trained.model, file), ["network"]);
  if (output.own?.shown) restoreModel(decodeModel(output.own.shown.model, file));
  return output;
}
