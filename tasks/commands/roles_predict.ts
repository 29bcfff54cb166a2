import { readLines } from "../../host/files.ts";
import { readModelFile } from "../../host/model_files.ts";
import { restoreRoleModel } from "../../roles/models.ts";
import { toTags } from "../../roles/formats/bio.ts";
import { formatForm } from "../../roles/formats/cogs.ts";
import { formatFrame } from "../../roles/formats/frame_text.ts";
import type { Frame } from "../../roles/frame.ts";
import {
  modelTokens,
  placePrediction,
  type PredictedRole,
  type PredictOptions,
  predictWords,
  rejectionThreshold,
  type SentenceRoles,
  wordsOf,
} from "../../roles/predict.ts";
import type { RoleModel, TraceStep } from "../../roles/role_model.ts";
import { valueReader } from "../../roles/values.ts";
import { InputError, located } from "../../text/input_error.ts";
import { spacedTokens } from "../../text/words.ts";
import { announceFallback } from "../backend_notice.ts";
import type { FlagsOf } from "../command.ts";
import type { rolesPredictCommand } from "../declarations/roles.ts";
import { inputName } from "../paths.ts";
import { formatTable, note, print, warn } from "../terminal.ts";

type Flags = FlagsOf<typeof rolesPredictCommand>;

/** Runs `roles predict`. */
export async function run([path, file]: string[], flags: Flags): Promise<void> {
  const stored = readModelFile(path);
  for (const notice of stored.notices ?? []) warn(`${path}: ${notice}`);
  const model = restoreRoleModel(stored);
  const reject = rejectionThreshold(model, flags.threshold ?? flags.reject) || false;
  const withValues = flags.values && await valueReader(flags.values);
  const finish = (sentence: SentenceRoles) => withValues ? withValues(sentence, flags.now) : sentence;
  announceFallback();
  for await (const { text, line } of readLines(file, { asSaved: true })) {
    const warnHere = (problem: string) => warn(located(problem, { file: inputName(file), line }));
    try {
      print(answer(model, text, flags, { reject, finish, warn: warnHere }));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      warnHere(error.reason);
      print();
    }
  }
}

interface Answering extends PredictOptions {
  finish(sentence: SentenceRoles): SentenceRoles;
  warn(problem: string): void;
}

function answer(
  model: RoleModel,
  sentence: string,
  { format = "text", trace }: Flags,
  { reject, finish, warn }: Answering,
): string {
  const tokens = format === "bio" || format === "cogs"
    ? spacedTokens(sentence)
    : modelTokens(model, sentence);
  const words = wordsOf(tokens);
  const prediction = predictWords(model, words, { reject });
  const { frame, unknown, entry } = prediction;
  // The binding network reads a new word by its spelling and its place, but the study's networks skip it.
  if (model.net !== "binding") {
    for (const word of new Set(unknown)) warn(`the model does not know "${word}"`);
  }
  const steps = trace && words.length > 0 ? model.trace(words) : undefined;
  const placed = placePrediction(prediction, tokens, sentence);
  if (format === "json") return JSON.stringify({ ...finish(placed), trace: steps });
  // Scorers read tags and forms line for line, so their trace must stay out of the way.
  if (steps) (format === "text" ? print : note)(formatTrace(steps));
  if (format === "bio") return toTags(frame, words.length).join(" ");
  return format === "cogs" ? formatForm(frame, entry) : formatFrame(asFrame(placed.roles));
}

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
