// The structures of a file through a mapper, here or over the cores.
import { loadTransferModel } from "../host/model_files.ts";
import { defineJob, streamJob } from "../host/parallel.ts";
import { formatBrackets } from "../languages/formats/brackets.ts";
import { formatConllu } from "../languages/formats/conllu_writer.ts";
import { formatJson } from "../languages/formats/json.ts";
import type { SentenceLabels } from "../languages/formats/sentence.ts";
import type { FStructure } from "../languages/fstructure.ts";
import type { Mapper } from "../transfer/mapper.ts";
import { formatTrace } from "../transfer/trace_text.ts";
import { batchesOf } from "./sharing.ts";

/** What stands in for the result of a sentence that could not be read. */
const NO_RESULT: FStructure = { role: "root", head: "_", category: "", features: new Map(), children: [] };

const WRITERS: Record<"text" | "json" | "conllu", (target: FStructure, labels: SentenceLabels) => string> = {
  text: (target) => target === NO_RESULT ? "" : formatBrackets(target),
  json: formatJson,
  conllu: (target, labels) => formatConllu(target, labels).slice(0, -1),
};

/** A sentence with its structure, or with the reason why it has none. */
export type ToMap = SentenceLabels & { structure?: FStructure; warning?: string };

/** How results are written. */
export interface Writing {
  format: keyof typeof WRITERS;
  trace: boolean;
}

/** What a sentence gives. */
export interface Applied {
  output: string;
  warning?: string;
  steps?: string;
  /** Its words that training never showed. */
  unknown: string[];
}

/** Maps one sentence. */
export function applyOne(mapper: Mapper, sentence: ToMap, { format, trace }: Writing): Applied {
  const { structure, warning } = sentence;
  if (!structure) return { output: WRITERS[format](NO_RESULT, sentence), warning, unknown: [] };
  const traced = trace ? mapper.trace(structure) : undefined;
  return {
    output: WRITERS[format](traced?.target ?? mapper.map(structure), sentence),
    steps: traced && formatTrace(traced),
    unknown: mapper.unknownWords(structure),
  };
}

let held: Mapper;

const hold = defineJob(import.meta.url, "hold a mapper", (path: string) => {
  held = loadTransferModel(path).mapper;
});

const applyBatch = defineJob(
  import.meta.url,
  "map structures",
  ({ items, ...writing }: Writing & { items: ToMap[] }) => items.map((item) => applyOne(held, item, writing)),
);

/** Maps sentences in workers, which read the model from its `path`, and yields them in their order. */
export async function* applyInWorkers(
  path: string,
  sentences: AsyncIterable<ToMap>,
  writing: Writing,
  workers: number,
): AsyncGenerator<Applied> {
  const setUp = { job: hold, input: path };
  for await (const applied of streamJob(applyBatch, batchesOf(sentences, writing), workers, setUp)) {
    yield* applied;
  }
}
