import { readLines } from "../../host/files.ts";
import { defineModelJob } from "../../host/workers/model_jobs.ts";
import type { ParsedSentence } from "../../languages/formats/parsed_sentence.ts";
import { checkSort } from "../../models/on_demand.ts";
import { toTags } from "../../roles/formats/bio.ts";
import { formatForm } from "../../roles/formats/cogs.ts";
import { formatFrame } from "../../roles/formats/frame_text.ts";
import { withPropositions } from "../../roles/formats/propositions.ts";
import type { Frame, TypedText } from "../../roles/frame.ts";
import { readPayload } from "../../roles/payload.ts";
import {
  modelTokens,
  placePrediction,
  predictAllTyped,
  type PredictedRole,
  rejectionThreshold,
  wordsOf,
} from "../../roles/predict.ts";
import { type Prediction, roleKindOf, type RoleModel, type TraceStep } from "../../roles/role_model.ts";
import { valueReader } from "../../roles/values.ts";
import { located } from "../../text/input_error.ts";
import type { Line } from "../../text/lines.ts";
import { spacedTokens } from "../../text/words.ts";
import type { FlagsOf } from "../command.ts";
import { inConllu, isConlluName, unparsedSentences } from "../conllu_answers.ts";
import type { rolesPredictCommand } from "../declarations/roles.ts";
import { UsageError } from "../flags.ts";
import { storedModel } from "../models.ts";
import { inputName } from "../paths.ts";
import { allOrBlank, type Answer, printAnswers, traced } from "../streaming.ts";
import { warnOfLacks } from "../values.ts";
import { formatTable } from "../terminal.ts";

type Flags = FlagsOf<typeof rolesPredictCommand>;

const BYTES_FOR_A_WORKER = 200_000;

/** Runs `roles predict`. */
export async function run([path, file]: string[], flags: Flags): Promise<void> {
  warnOfLacks(flags.values);
  const model = await storedModel(path);
  await checkSort(model, ["roles"]);
  const hasTrees = model.kind === roleKindOf("propositions");
  const { format = hasTrees && isConlluName(file) ? "conllu" : "text" } = flags;
  if ((hasTrees ? ["bio", "cogs"] : ["conllu"]).includes(format)) {
    const why = hasTrees
      ? "has room for one frame, and this model gives several"
      : "needs a proposition network";
    throw new UsageError(`--format ${format} ${why}`);
  }
  if (format === "conllu") return await printAnswers(conlluJob, model, {}, unparsedSentences(file));
  const items = readLines(file, { asSaved: true });
  const questions = { items, file, bytesForAWorker: BYTES_FOR_A_WORKER / (hasTrees ? 3 : 1) };
  await printAnswers(predictJob, model, { ...flags, file: inputName(file) }, questions);
}

const conlluJob = defineModelJob(
  import.meta.url,
  "predict propositions",
  (model: RoleModel) =>
    inConllu((all) => {
      const asked = all.map((given) => {
        if (typeof given !== "string") return { words: given.words.map(({ form }) => form) };
        const tokens = modelTokens(model, given);
        return { words: wordsOf(tokens), typed: { text: given, tokens } };
      });
      return model.predictAll!(asked).map(({ tree, frame }, at) =>
        withPropositions(typeof all[at] === "string" ? tree! : withAnalysis(all[at], tree!), frame)
      );
    }),
);

/** Some layouts have a sense or a head in column 10, which is no part of MISC. */
function withAnalysis(given: ParsedSentence, { words }: ParsedSentence): ParsedSentence {
  const miscOf = (at: number) => given.words[at].misc?.includes("=") ? given.words[at].misc : undefined;
  return { ...given, words: words.map((word, at) => ({ ...word, misc: miscOf(at) })) };
}

const predictJob = defineModelJob(import.meta.url, "predict roles", async (
  model: RoleModel,
  { file, format = "text", trace, values, now, ...flags }: Flags & { file: string },
) => {
  const reject = rejectionThreshold(model, flags.threshold ?? flags.reject) || false;
  const withValues = values && await valueReader(values);

  const cut = (text: string) =>
    format === "bio" || format === "cogs" ? spacedTokens(text) : modelTokens(model, text);

  function answerAll(lines: Line[]): Answer[] {
    const typed = lines.map(({ text }) => ({ text, tokens: cut(text) }));
    return predictAllTyped(model, typed, { reject }).map((prediction, at) =>
      answer(prediction, typed[at], lines[at].line)
    );
  }

  function answer(prediction: Prediction, typed: TypedText, line: number): Answer {
    const { text: sentence, tokens } = typed;
    const { frame, unknown, entry } = prediction;
    // The study's networks skip a new word, where the others read it by its spelling and its place.
    const warnings = [...new Set(["srn", "modified"].includes(model.net) ? unknown : [])]
      .map((word) => located(`the model does not know "${word}"`, { file, line }));
    const steps = trace && tokens.length > 0 ? model.trace(wordsOf(tokens)) : undefined;
    const placed = readPayload(sentence, model.intents ?? []) ?? placePrediction(prediction, typed);
    if (format === "json") {
      return {
        output: JSON.stringify({ ...withValues ? withValues(placed, now) : placed, trace: steps }),
        warnings,
      };
    }
    const output = format === "bio"
      ? toTags(frame, tokens.length).join(" ")
      : format === "cogs"
      ? formatForm(frame, entry)
      : formatFrame(asFrame(placed.roles));
    return { ...traced(output, steps && formatTrace(steps), format), warnings };
  }

  return allOrBlank(answerAll, ({ line }) => ({ file, line }), () => "");
});

/** Placed roles have their fillers as they were typed, with the punctuation inside them. */
function asFrame(roles: PredictedRole[]): Frame {
  return roles.map(({ role, filler, marker, roles }) => ({
    role,
    filler,
    marker,
    frame: roles && asFrame(roles),
  }));
}

function formatTrace(steps: TraceStep[]): string {
  return formatTable(
    steps.map(({ word, known, outputs }) => [
      `  ${word}${known ? "" : " (unknown)"}`,
      outputs.map(({ label, activation }) => `${label} ${activation.toFixed(2)}`).join("  "),
    ]),
    2,
  );
}
