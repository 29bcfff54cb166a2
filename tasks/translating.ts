// The lines of a long file through a translator, over the cores.
import { defineJob, streamJob } from "../host/parallel.ts";
import { decodeModel } from "../models/migration/migrate.ts";
import { encodeModel } from "../nets/codec.ts";
import type { StoredModel } from "../nets/stored_model.ts";
import type { Line } from "../text/lines.ts";
import { restoreTransferModel, type TransferModel } from "../transfer/models.ts";
import type { PlainModel } from "../transfer/plain/translator.ts";
import { isTextModel, restoreTextModel } from "../transfer/text_models.ts";
import { languagesOf, translate } from "../transfer/translator/translate.ts";
import type { Translation } from "../transfer/translator/translation.ts";
import { batchesOf } from "./sharing.ts";

/** A worker takes about as long to load a model and warm up as to translate this much text. */
export const BYTES_FOR_A_WORKER = 16_000;

/** A line, its translation, and what `--trace` shows of it. */
export interface TranslatedLine extends Line {
  translation: Omit<Translation, "passages">;
  trace?: string[];
}

/** The translator in a model file. A mapper without grammars is refused. */
export function restoreTranslator(stored: StoredModel): TransferModel | PlainModel {
  if (isTextModel(stored)) return restoreTextModel(stored);
  const model = restoreTransferModel(stored);
  languagesOf(model);
  return model;
}

let held: TransferModel | PlainModel;

const hold = defineJob(import.meta.url, "hold a translator", (bytes: Uint8Array) => {
  held = restoreTranslator(decodeModel(bytes));
});

const translateLines = defineJob(
  import.meta.url,
  "translate lines",
  ({ items, best }: { items: Line[]; best?: number }): TranslatedLine[] =>
    items.map((line) => {
      const { passages: _, ...translation } = translate(held, line.text, { best });
      return { ...line, translation };
    }),
);

/** Translates lines in workers, and yields them in their order. */
export async function* translateInWorkers(
  stored: StoredModel,
  lines: AsyncIterable<Line> | Iterable<Line>,
  { best, workers }: { best?: number; workers: number },
): AsyncGenerator<TranslatedLine> {
  const setUp = { job: hold, input: encodeModel(stored) };
  for await (const translated of streamJob(translateLines, batchesOf(lines, { best }), workers, setUp)) {
    yield* translated;
  }
}
