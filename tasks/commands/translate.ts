import { readLines, readText } from "../../host/files.ts";
import { readModelFile } from "../../host/model_files.ts";
import type { EpochReport } from "../../nets/training.ts";
import { InputError, located } from "../../text/input_error.ts";
import { type Line, splitLines } from "../../text/lines.ts";
import { formatCombinedPassage } from "../../transfer/combined/passage_text.ts";
import { isCombined } from "../../transfer/combined/translator.ts";
import type { TransferModel } from "../../transfer/models.ts";
import { formatPlainPassage } from "../../transfer/plain/passage_text.ts";
import type { PlainModel } from "../../transfer/plain/translator.ts";
import { GUESSED, guesserOf } from "../../transfer/translator/guess.ts";
import { formatPassage } from "../../transfer/translator/passage_text.ts";
import { scoreTranslations } from "../../languages/text_scores.ts";
import { translate } from "../../transfer/translator/translate.ts";
import type { Translation } from "../../transfer/translator/translation.ts";
import { announceFallback } from "../backend_notice.ts";
import type { FlagsOf } from "../command.ts";
import type { translateCommand } from "../declarations/transfer.ts";
import { bundledModel, namesBundled } from "../models.ts";
import { inputName } from "../paths.ts";
import { workersFor } from "../sharing.ts";
import { print, progress, warn } from "../terminal.ts";
import {
  BYTES_FOR_A_WORKER,
  restoreTranslator,
  type TranslatedLine,
  translateInWorkers,
} from "../translating.ts";

/** Runs `translate`. */
export async function run(
  [file]: string[],
  { model: path, reference, trace, best, guess }: FlagsOf<typeof translateCommand>,
): Promise<void> {
  const name = inputName(file);
  const scored = reference === undefined ? undefined : await readAligned(file, reference);
  announceFallback();
  const named = path === undefined || namesBundled(path) ? undefined : restoreTranslator(readModelFile(path));
  const lines = scored?.lines ?? readLines(file);
  const workers = trace || guess ? 1 : workersFor(file, BYTES_FOR_A_WORKER);
  const translated = workers > 1
    ? translateInWorkers((named ?? await bundledModel()).stored, lines, { best, workers })
    : translateHere(named, lines, { best, guess, trace });
  const outputs: string[] = [];
  for await (const { text, line, translation, trace } of translated) {
    for (const passage of trace ?? []) print(passage);
    for (const warning of translation.warnings) warn(located(warning, { file: name, line }));
    if (best === undefined) print(translation.text);
    else {
      for (const { text, confidence } of [translation, ...translation.alternatives ?? []]) {
        print(`${line}\t${confidence.toFixed(2)}\t${text}`);
      }
    }
    if (scored && text.trim()) outputs.push(translation.text);
  }
  if (!scored) return;
  const scores = scoreTranslations(
    outputs.map((output, i) => ({ output, reference: scored.references[i] })),
  );
  print(`\nsentences    ${scores.sentences}`);
  print(`exact match  ${scores.exact.toFixed(1)}%`);
  print(`chrF         ${scores.chrF.toFixed(1)}`);
  print(`BLEU         ${scores.bleu.toFixed(1)}`);
}

async function* translateHere(
  model: TransferModel | PlainModel | undefined,
  lines: AsyncIterable<Line> | Iterable<Line>,
  { best, guess, trace }: { best?: number; guess: boolean; trace: boolean },
): AsyncGenerator<TranslatedLine> {
  const show = progress("learning to guess");
  const onEpoch = ({ epoch, lastEpoch }: EpochReport) => show(epoch, lastEpoch);
  for await (const line of lines) {
    // Only now, so that a file that cannot be read is reported before any training.
    model ??= await bundledModel();
    const translation = translate(model, line.text, { best, guess, onEpoch });
    yield { ...line, translation, trace: trace ? traceOf(model, line.text, translation, guess) : [] };
  }
}

function traceOf(
  model: TransferModel | PlainModel,
  text: string,
  translation: Translation,
  guess: boolean,
): string[] {
  if (isCombined(model)) return model.trace(text).map((passage) => formatCombinedPassage(model, passage));
  if (!("mapper" in model)) return model.trace(text).map(formatPlainPassage);
  const guessed = guess && translation.warnings.some((warning) => warning.endsWith(GUESSED))
    ? guesserOf(model).trace(text).filter((passage) => translation.text.includes(passage.text))
    : [];
  return [
    ...translation.passages.map((passage) => formatPassage(model.mapper, passage)),
    ...guessed.map(formatPlainPassage),
  ];
}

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
