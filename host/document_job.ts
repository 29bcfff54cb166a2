// The drafting of a document's messages, for the workers.
import { answerTo, type DraftOptions, type Question } from "../transfer/documents/drafts.ts";
import type { Translator } from "../transfer/translator/translate.ts";
import { defineModelJob } from "./workers/model_jobs.ts";

/** Drafts messages. */
export const draftJob = defineModelJob(
  import.meta.url,
  "draft messages",
  (model: Translator, options: DraftOptions) => (question: Question) => answerTo(model, question, options),
);
