import { readLines } from "../../host/files.ts";
import { defineModelJob } from "../../host/workers/model_jobs.ts";
import { toTags } from "../../roles/formats/bio.ts";
import { formatForm } from "../../roles/formats/cogs.ts";
import { formatFrame } from "../../roles/formats/frame_text.ts";
import type { Frame } from "../../roles/frame.ts";
import { readPayload } from "../../roles/payload.ts";
import {
  modelTokens,
  placePrediction,
  type PredictedRole,
  predictTyped,
  rejectionThreshold,
  wordsOf,
} from "../../roles/predict.ts";
import type { RoleModel, TraceStep } from "../../roles/role_model.ts";
import { valueReader } from "../../roles/values.ts";
import { located } from "../../text/input_error.ts";
import type { Line } from "../../text/lines.ts";
import { spacedTokens } from "../../text/words.ts";
import type { FlagsOf } from "../command.ts";
import type { rolesPredictCommand } from "../declarations/roles.ts";
import { namedModel } from "../models.ts";
import { inputName } from "../paths.ts";
import { type Answer, orBlank, printAnswers, traced } from "../streaming.ts";
import { warnOfLacks } from "../values.ts";
import { formatTable } from "../terminal.ts";

type Flags = FlagsOf<typeof rolesPredictCommand>;

const BYTES_FOR_A_WORKER = 200_000;

/** Runs `roles predict`. */
export async function run([path, file]: string[], flags: Flags): Promise<void> {
  warnOfLacks(flags.values);
  const items = readLines(file, { asSaved: true });
  const questions = { items, file, bytesForAWorker: BYTES_FOR_A_WORKER };
  await printAnswers(
    predictJob,
    await namedModel(path, ["roles"]),
    { ...flags, file: inputName(file) },
    questions,
  );
}

const predictJob = defineModelJob(import.meta.url, "predict roles", async (
  model: RoleModel,
  { file, format = "text", trace, values, now, ...flags }: Flags & { file: string },
) => {
  const reject = rejectionThreshold(model, flags.threshold ?? flags.reject) || false;
  const withValues = values && await valueReader(values);

  function answer({ text: sentence, line }: Line): Answer {
    const tokens = format === "bio" || format === "cogs"
      ? spacedTokens(sentence)
      : modelTokens(model, sentence);
    const words = wordsOf(tokens);
    const typed = { text: sentence, tokens };
    const prediction = predictTyped(model, typed, { reject });
    const { frame, unknown, entry } = prediction;
    // The binding network reads a new word by its spelling and its place, but the study's networks skip it.
    const warnings = [...new Set(model.net === "binding" ? [] : unknown)]
      .map((word) => located(`the model does not know "${word}"`, { file, line }));
    const steps = trace && words.length > 0 ? model.trace(words) : undefined;
    const placed = readPayload(sentence, model.intents ?? []) ?? placePrediction(prediction, typed);
    if (format === "json") {
      return {
        output: JSON.stringify({ ...withValues ? withValues(placed, now) : placed, trace: steps }),
        warnings,
      };
    }
    const output = format === "bio"
      ? toTags(frame, words.length).join(" ")
      : format === "cogs"
      ? formatForm(frame, entry)
      : formatFrame(asFrame(placed.roles));
    return { ...traced(output, steps && formatTrace(steps), format), warnings };
  }

  return (line: Line) => orBlank({ file, line: line.line }, () => "", () => answer(line));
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
