// What `translate --trace` prints.
import { formatCombinedPassage } from "../../transfer/combined/passage_text.ts";
import { type CombinedPassage, isCombined } from "../../transfer/combined/translator.ts";
import { formatPlainPassage } from "../../transfer/plain/passage_text.ts";
import { formatPassage } from "../../transfer/translator/passage_text.ts";
import type { PlainPassage } from "../../transfer/plain/passage.ts";
import { isMapper, type Translator } from "../../transfer/translator/translate.ts";
import type { Translation } from "../../transfer/translator/translation.ts";

/** How a translation came about. `drafted` has its sentences that were translated phrase by phrase. */
export function traceOf(
  model: Translator,
  { passages, fromMemory }: Translation,
  drafted: PlainPassage[],
): string {
  return [
    ...isMapper(model) ? passages.map((passage) => formatPassage(model.mapper, passage)) : [],
    ...drafted.map((passage) =>
      isCombined(model)
        ? formatCombinedPassage(model, passage as CombinedPassage)
        : formatPlainPassage(passage)
    ),
    ...fromMemory ? ["Memory\n  a training pair had it"] : [],
  ].join("\n");
}
