import { streamStructures } from "../../host/structures.ts";
import { defineModelJob } from "../../host/workers/model_jobs.ts";
import { formatBrackets } from "../../languages/formats/brackets.ts";
import { formatConllu } from "../../languages/formats/conllu_writer.ts";
import { formatJson } from "../../languages/formats/json.ts";
import type { SentenceLabels } from "../../languages/formats/sentence.ts";
import type { FStructure } from "../../languages/fstructure.ts";
import type { Language } from "../../languages/grammars/language.ts";
import { InputError } from "../../text/input_error.ts";
import type { TransferModel } from "../../transfer/models.ts";
import { formatTrace } from "../../transfer/trace_text.ts";
import type { FlagsOf } from "../command.ts";
import type { transferApplyCommand } from "../declarations/transfer.ts";
import { namedModel } from "../models.ts";
import { type Answer, printAnswers, traced } from "../streaming.ts";
import { warn } from "../terminal.ts";

type Flags = FlagsOf<typeof transferApplyCommand>;

/** A sentence with its structure, or with the reason why it has none. */
type ToMap = SentenceLabels & { structure?: FStructure; warning?: string };

const BYTES_FOR_A_WORKER = 1_000_000;
const LISTED_WORDS = 10;

/** What stands in for the result of a sentence that could not be read. */
const NO_RESULT: FStructure = { role: "root", head: "_", category: "", features: new Map(), children: [] };

const WRITERS: Record<"text" | "json" | "conllu", (target: FStructure, labels: SentenceLabels) => string> = {
  text: (target) => target === NO_RESULT ? "" : formatBrackets(target),
  json: formatJson,
  conllu: (target, labels) => formatConllu(target, labels).slice(0, -1),
};

/** Runs `transfer apply`. */
export async function run([path, file]: string[], flags: Flags): Promise<void> {
  const model = await namedModel(path, ["mapper"]);
  const parseWords = model.languages && parserOf(model.languages.source);
  async function* toMap(): AsyncGenerator<ToMap> {
    let count = 0;
    for await (const sentence of streamStructures(file, { warn, parseWords })) {
      count++;
      if (flags.format === "conllu") sentence.id ??= String(count);
      yield "error" in sentence ? { ...sentence, warning: sentence.error.message } : sentence;
    }
  }
  const listed = new Set<string>();
  let withUnknown = 0;
  const questions = { items: toMap(), file, bytesForAWorker: BYTES_FOR_A_WORKER };
  await printAnswers(applyJob, model, flags, questions, ({ unknown }) => {
    if (unknown.length > 0) withUnknown++;
    for (const word of unknown) if (listed.size < LISTED_WORDS) listed.add(word);
  });
  if (withUnknown === 0) return;
  const sentences = withUnknown === 1 ? "1 sentence has" : `${withUnknown} sentences have`;
  warn(`${sentences} words that the model was not trained on, such as: ${[...listed].join(", ")}`);
}

const applyJob = defineModelJob(
  import.meta.url,
  "map structures",
  ({ mapper }: TransferModel, { format = "text", trace }: Flags) =>
  (sentence: ToMap): Answer & { unknown: string[] } => {
    const { structure, warning } = sentence;
    if (!structure) {
      return { output: WRITERS[format](NO_RESULT, sentence), warnings: [warning!], unknown: [] };
    }
    const steps = trace ? mapper.trace(structure) : undefined;
    const output = WRITERS[format](steps?.target ?? mapper.map(structure), sentence);
    return {
      ...traced(output, steps && formatTrace(steps), format),
      unknown: mapper.unknownWords(structure),
    };
  },
);

function parserOf(language: Language): (sentence: string) => FStructure {
  return (sentence) => {
    const result = language.parse(sentence);
    if ("failure" in result) throw new InputError(result.failure);
    return result.structures[0];
  };
}
