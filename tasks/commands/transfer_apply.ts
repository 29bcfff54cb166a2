import { streamStructures } from "../../host/structures.ts";
import { InputError } from "../../text/input_error.ts";
import type { FStructure } from "../../languages/fstructure.ts";
import type { Language } from "../../languages/grammars/language.ts";
import { restoreTransferModel, storedLanguages } from "../../transfer/models.ts";
import { type Applied, applyInWorkers, applyOne, type ToMap } from "../applying.ts";
import { announceFallback } from "../backend_notice.ts";
import type { FlagsOf } from "../command.ts";
import type { transferApplyCommand } from "../declarations/transfer.ts";
import { namesBundled, storedModel } from "../models.ts";
import { workersFor } from "../sharing.ts";
import { note, print, warn } from "../terminal.ts";

/** A worker takes about as long to load a mapper and warm up as to map this much CoNLL-U. */
const BYTES_FOR_A_WORKER = 1_000_000;
const LISTED_WORDS = 10;

/** Runs `transfer apply`. */
export async function run(
  [model, file]: string[],
  { format = "text", trace }: FlagsOf<typeof transferApplyCommand>,
): Promise<void> {
  const stored = await storedModel(model);
  announceFallback();
  const languages = storedLanguages(stored);
  const parseWords = languages && parserOf(languages.source);
  async function* toMap(): AsyncGenerator<ToMap> {
    let count = 0;
    for await (const sentence of streamStructures(file, { warn, parseWords })) {
      count++;
      if (format === "conllu") sentence.id ??= String(count);
      yield "error" in sentence ? { ...sentence, warning: sentence.error.message } : sentence;
    }
  }
  const unknown = new Set<string>();
  let withUnknown = 0;
  const write = ({ output, warning, steps, unknown: words }: Applied) => {
    if (warning) warn(warning);
    if (steps !== undefined) (format === "text" ? print : note)(steps);
    print(output);
    if (words.length > 0) withUnknown++;
    for (const word of words) if (unknown.size < LISTED_WORDS) unknown.add(word);
  };
  const workers = namesBundled(model) ? 1 : workersFor(file, BYTES_FOR_A_WORKER);
  if (workers > 1) {
    for await (const applied of applyInWorkers(model, toMap(), { format, trace }, workers)) write(applied);
  } else {
    const { mapper } = restoreTransferModel(stored);
    for await (const sentence of toMap()) write(applyOne(mapper, sentence, { format, trace }));
  }
  if (withUnknown === 0) return;
  const sentences = withUnknown === 1 ? "1 sentence has" : `${withUnknown} sentences have`;
  warn(`${sentences} words that the model was not trained on, such as: ${[...unknown].join(", ")}`);
}

function parserOf(language: Language): (sentence: string) => FStructure {
  return (sentence) => {
    const result = language.parse(sentence);
    if ("failure" in result) throw new InputError(result.failure);
    return result.structures[0];
  };
}
