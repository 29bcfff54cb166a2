import { readModelFile } from "../../host/model_files.ts";
import { restoreRoleModel } from "../../roles/models.ts";
import { scoreRoles } from "../../roles/scoring.ts";
import { studySplit } from "../../roles/study/corpus.ts";
import { announceFallback } from "../backend_notice.ts";
import type { FlagsOf } from "../command.ts";
import type { rolesEvalCommand } from "../declarations/roles.ts";
import { print, warn } from "../terminal.ts";
import { readCorpus } from "./roles_corpus.ts";
import { formatRoleScores, scoresAsJson } from "./roles_scores.ts";

/** Runs `roles eval`. */
export function run([path, data]: string[], flags: FlagsOf<typeof rolesEvalCommand>): void {
  const stored = readModelFile(path);
  for (const notice of stored.notices ?? []) warn(`${path}: ${notice}`);
  const model = restoreRoleModel(stored);
  const sentences = data === undefined ? studySplit().heldOut : readCorpus(data, flags);
  announceFallback();
  const scores = { ...scoreRoles(model, sentences), ...model.measure?.(sentences) };
  print(flags.json ? scoresAsJson(scores) : formatRoleScores(scores));
}
