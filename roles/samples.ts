// The few training sentences that a role network keeps, so that a page can show it at work and mark its mistakes.
import * as v from "npm:valibot@1.6.0";
import { storedDetails, type StoredModel } from "../nets/stored_model.ts";
import { splitWords } from "../text/words.ts";
import type { Frame, LabelledSentence } from "./frame.ts";

const SAMPLE_COUNT = 40;

/** The right answer to a sample. */
export type SampleAnswer = Pick<LabelledSentence, "frame" | "tagged">;

const FrameSchema: v.GenericSchema<Frame> = v.array(v.object({
  role: v.string(),
  filler: v.string(),
  span: v.optional(v.object({ start: v.number(), end: v.number() })),
  head: v.optional(v.number()),
  marker: v.optional(v.string()),
  frame: v.optional(v.lazy(() => FrameSchema)),
}));

/** The answers to the first so many samples. */
export const SampleAnswersSchema = v.array(v.object({ frame: FrameSchema, tagged: v.optional(v.boolean()) }));

/** A model's `samples`, which are sentences spread evenly over its corpus, and their right answers. */
export function samplesOf(
  sentences: readonly LabelledSentence[],
): { samples: string[]; sampleAnswers: SampleAnswer[] } {
  const stride = Math.ceil(sentences.length / SAMPLE_COUNT);
  const chosen = sentences.filter((_, i) => i % stride === 0);
  return {
    samples: chosen.map(({ words }) => words.join(" ")),
    // Through the schema, so that a resumed model lists the same fields in the same order.
    sampleAnswers: v.parse(
      SampleAnswersSchema,
      chosen.map(({ frame, tagged = false }) => ({ frame, tagged })),
    ),
  };
}

/** The samples of a stored role network whose right answers it keeps. */
export function answeredSamples(stored: StoredModel): LabelledSentence[] {
  const { samples, sampleAnswers } = storedDetails(
    stored,
    v.object({ samples: v.array(v.string()), sampleAnswers: SampleAnswersSchema }),
  );
  return sampleAnswers.slice(0, samples.length).map((answer, i) => ({
    words: splitWords(samples[i]),
    ...answer,
  }));
}
