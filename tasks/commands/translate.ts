import { fileSize, readLines, readText } from "../../host/files.ts";
import { defineModelJob } from "../../host/workers/model_jobs.ts";
import { scoreTranslations } from "../../languages/text_scores.ts";
import { TRANSFER_SORTS } from "../../models/on_demand.ts";
import type { EpochReport } from "../../nets/training.ts";
import { InputError, located } from "../../text/input_error.ts";
import { type Line, splitLines } from "../../text/lines.ts";
import { formatOfName } from "../../transfer/documents/formats.ts";
import type { PlainPassage } from "../../transfer/plain/passage.ts";
import type { PlainTranslator } from "../../transfer/plain/translator.ts";
import { translateMessage } from "../../transfer/translator/message.ts";
import type { Drafter } from "../../transfer/translator/drafter.ts";
import type { Translator } from "../../transfer/translator/translate.ts";
import type { Term } from "../../transfer/translator/translation.ts";
import type { FlagsOf } from "../command.ts";
import type { translateCommand } from "../declarations/transfer.ts";
import { bundledModel, namedModel } from "../models.ts";
import { checkOutput, inputName, writeOutput } from "../paths.ts";
import { printAnswers, traced } from "../streaming.ts";
import { print, progress } from "../terminal.ts";

type Flags = FlagsOf<typeof translateCommand>;

/** A plain translator is so fast that a worker takes long to make up for its own start. */
const BYTES_FOR_A_WORKER = { plain: 45_000, others: 16_000 };

/** Runs `translate`. */
export async function run([file]: string[], flags: Flags): Promise<void> {
  const inputs = [flags.model, flags.glossary, flags.reference];
  if (file !== undefined && formatOfName(file)) {
    const { fillDocument } = await import("./translate_document.ts");
    return await fillDocument(file, flags, inputs, () => translatorOf(flags));
  }
  if (flags.out !== undefined) checkOutput(flags.out, { inputs: [file, ...inputs] });
  const scored = flags.reference === undefined ? undefined : await readAligned(file, flags.reference);
  // So that a missing file is reported before any training.
  if (file !== undefined && file !== "-") fileSize(file);
  const { model, terms } = await translatorOf(flags);
  // Each worker would train a guesser of its own.
  const bytesForAWorker = flags.guess && "mapper" in model
    ? Infinity
    : BYTES_FOR_A_WORKER[model.kind === "transfer/plain" ? "plain" : "others"];
  const saved: string[] = [];
  const write = flags.out === undefined ? undefined : (output: string) => void saved.push(`${output}\n`);
  const questions = { items: scored?.lines ?? sentencesIn(file), file, bytesForAWorker, write };
  const outputs: string[] = [];
  await printAnswers(
    translateJob,
    model,
    { ...flags, terms, file: inputName(file) },
    questions,
    ({ source, text }) => {
      if (scored && source.trim()) outputs.push(text);
    },
  );
  if (flags.out !== undefined) writeOutput(flags.out, saved.join(""), { inputs });
  if (!scored) return;
  const scores = scoreTranslations(outputs.map((output, i) => ({ output, reference: scored.references[i] })));
  print(`\nsentences    ${scores.sentences}`);
  print(`exact match  ${scores.exact.toFixed(1)}%`);
  print(`chrF         ${scores.chrF.toFixed(1)}`);
  print(`BLEU         ${scores.bleu.toFixed(1)}`);
}

async function translatorOf(flags: Flags): Promise<{ model: Translator; terms?: Term[] }> {
  const terms = flags.glossary === undefined
    ? undefined
    : (await import("../pairs/extras.ts")).readGlossary(flags.glossary);
  const model = await (flags.model === undefined ? bundledModel() : namedModel(flags.model, TRANSFER_SORTS));
  // A mapper without grammars is refused before anything is read.
  await drafterFor(model);
  return { model, terms };
}

/** As `drafterOf`, but only a mapper loads the modules of the grammars. */
async function drafterFor(model: Translator): Promise<Drafter> {
  if ("mapper" in model) return (await import("../../transfer/translator/translate.ts")).drafterOf(model);
  return model as PlainTranslator;
}

/** The lines of a file, unless it proves to be a catalogue that was piped in or has another name. */
async function* sentencesIn(file: string | undefined): AsyncGenerator<Line> {
  for await (const { text, line } of readLines(file)) {
    if (/^(msgid "|<\?xml )/.test(text)) {
      throw new InputError(
        "this is a document; to fill it, name a file with its extension, such as .po or .xlf",
        {
          file: inputName(file),
          line,
        },
      );
    }
    yield { text, line };
  }
}

const translateJob = defineModelJob(
  import.meta.url,
  "translate lines",
  async (
    model: Translator,
    { best, guess, trace, format = "text", terms, file }: Flags & { terms?: Term[]; file: string },
  ) => {
    const drafter = await drafterFor(model);
    const traceOf = trace ? (await import("./translate_trace.ts")).traceOf : undefined;
    let show: ReturnType<typeof progress> | undefined;
    const onEpoch = ({ epoch, lastEpoch }: EpochReport) =>
      (show ??= progress("learning to guess"))(epoch, lastEpoch);
    return ({ text: source, line }: Line) => {
      const drafted: PlainPassage[] = [];
      const options = { best, guess, glossary: terms, onEpoch, wantsPassages: Boolean(trace) };
      const translation = translateMessage(
        drafter,
        source,
        options,
        trace ? (passage) => drafted.push(passage) : undefined,
      );
      const { text, confidence, fromMemory, alternatives, warnings } = translation;
      const rows = format === "json"
        ? [JSON.stringify({ line, source, text, confidence, fromMemory, warnings, alternatives })]
        : best === undefined
        ? [text]
        : [translation, ...alternatives ?? []].map(({ text, confidence }) =>
          `${line}\t${confidence.toFixed(2)}\t${text}`
        );
      return {
        ...traced(rows.join("\n"), traceOf?.(model, translation, drafted) || undefined, format),
        warnings: warnings.map((warning) => located(warning, { file, line })),
        source,
        text,
      };
    };
  },
);

/** Reads the input and its translations, which must be as many. Blank lines count on neither side. */
async function readAligned(
  file: string | undefined,
  reference: string,
): Promise<{ lines: Line[]; references: string[] }> {
  const name = inputName(file);
  const references = splitLines(readText(reference)).map(({ text }) => text).filter((text) => text.trim());
  const lines = await Array.fromAsync(readLines(file));
  const sentences = lines.filter(({ text }) => text.trim()).length;
  if (sentences === 0) throw new InputError("holds no sentences to score", { file: name });
  if (sentences !== references.length) {
    throw new InputError(
      `needs one line for each sentence of ${name}: it has ${references.length} for ${sentences}`,
      { file: reference },
    );
  }
  return { lines, references };
}
