import { thresholdEffects, unknownIntents } from "../../roles/faults.ts";
import { ACTION, type LabelledSentence } from "../../roles/frame.ts";
import { NONE, predictLabelled, rejecting, rejectionThreshold } from "../../roles/predict.ts";
import { scorePredictions } from "../../roles/scoring.ts";
import { studySplit } from "../../roles/study/corpus.ts";
import { nearestWord } from "../../text/nearest.ts";
import { announceFallback } from "../backend_notice.ts";
import type { FlagsOf } from "../command.ts";
import type { rolesEvalCommand } from "../declarations/roles.ts";
import { namedModel } from "../models.ts";
import { print, warn } from "../terminal.ts";
import { readCorpus } from "./roles_corpus.ts";
import { formatThresholds } from "./roles_faults.ts";
import { formatRoleScores, scoresAsJson } from "./roles_scores.ts";

const THRESHOLDS = [0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9];
const MOST_NAMED = 20;

/** Runs `roles eval`. */
export async function run([path, data]: string[], flags: FlagsOf<typeof rolesEvalCommand>): Promise<void> {
  const model = await namedModel(path, ["roles"]);
  const sentences = data === undefined ? studySplit().heldOut : readCorpus(data, flags);
  announceFallback();
  const reject = flags.threshold ?? flags.reject;
  const threshold = rejectionThreshold(model, reject);
  const { intents = [] } = model;
  const unknown = model.intents ? unknownIntents(sentences, intents) : new Map<string, number>();
  if (unknown.size > 0) warn(describeUnknown(unknown, intents, reject !== false));
  const predictions = sentences.map((sentence) => predictLabelled(model, sentence));
  const tried = [...new Set([...THRESHOLDS, threshold])].sort((a, b) => a - b);
  const thresholds = reject === false ? undefined : thresholdEffects(predictions, sentences, intents, tried);
  const expected = thresholds ? sentences.map((sentence) => noneUnlessAmong(intents, sentence)) : sentences;
  const scores = {
    ...scorePredictions(predictions.map((prediction) => rejecting(prediction, threshold)), expected),
    ...model.measure?.(sentences),
  };
  if (flags.json) {
    print(scoresAsJson({ ...scores, ...model.intents && { unknownIntents: unknown }, thresholds }));
  } else {print(
      [formatRoleScores(scores), ...thresholds ? [formatThresholds(thresholds, threshold)] : []].join("\n\n"),
    );}
}

function describeUnknown(unknown: Map<string, number>, intents: readonly string[], rejects: boolean): string {
  const names = [...unknown].slice(0, MOST_NAMED).map(([intent, count]) => {
    const nearest = nearestWord(intent, intents);
    return `"${intent}" (${count}${nearest ? `; did you mean "${nearest}"?` : ""})`;
  });
  const more = unknown.size > MOST_NAMED ? ` and ${unknown.size - MOST_NAMED} more` : "";
  const outcome = rejects ? "are out of scope" : "count as wrong; with --reject they are out of scope";
  return `the model has no intent ${names.join(", ")}${more}. Such sentences ${outcome}`;
}

/** To reject is the right answer to a sentence that has none of the model's intents. */
function noneUnlessAmong(intents: readonly string[], sentence: LabelledSentence): LabelledSentence {
  const isKnown = sentence.frame.some(({ role, filler }) => role === ACTION && intents.includes(filler));
  return isKnown ? sentence : { ...sentence, frame: [{ role: ACTION, filler: NONE }] };
}
