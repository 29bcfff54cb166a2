// Translates the texts of one message. This needs no format's parser, so a worker loads none.
import { translate } from "../translator/translate.ts";
import type { TranslateOptions } from "../translator/translation.ts";
import type { Draft, Message } from "./document.ts";

/** What a translator needs of a message. */
export type Question = Pick<Message, "texts" | "context">;

/** A draft, unless one of the texts was withheld, and what the translator warned of. */
export interface Answer {
  draft?: Draft;
  warnings: string[];
}

/** What goes into every draft of a document. */
export type DraftOptions = Pick<TranslateOptions, "guess" | "glossary" | "locale" | "onEpoch">;

/** Drafts a message. */
export function answerTo(
  model: { readonly kind: string },
  { texts, context }: Question,
  options: DraftOptions,
): Answer {
  const draft: Draft = { texts: [], confidence: 1, fromMemory: true };
  const all = new Set<string>();
  for (const { source, form } of texts) {
    const { text, confidence, fromMemory, warnings } = translate(model, source, {
      ...options,
      context,
      form,
    });
    if (!text && source) return { warnings };
    draft.texts.push(text);
    draft.confidence = Math.min(draft.confidence, confidence);
    draft.fromMemory &&= fromMemory;
    for (const warning of warnings) all.add(warning);
  }
  return { draft, warnings: [...all] };
}
