import { scoreRoles } from "../../roles/scoring.ts";
import { studySplit } from "../../roles/study/corpus.ts";
import { announceFallback } from "../backend_notice.ts";
import type { FlagsOf } from "../command.ts";
import type { rolesEvalCommand } from "../declarations/roles.ts";
import { namedModel } from "../models.ts";
import { print } from "../terminal.ts";
import { readCorpus } from "./roles_corpus.ts";
import { formatRoleScores, scoresAsJson } from "./roles_scores.ts";

/** Runs `roles eval`. */
export async function run([path, data]: string[], flags: FlagsOf<typeof rolesEvalCommand>): Promise<void> {
  const model = await namedModel(path, ["roles"]);
  const sentences = data === undefined ? studySplit().heldOut : readCorpus(data, flags);
  announceFallback();
  const scores = { ...scoreRoles(model, sentences), ...model.measure?.(sentences) };
  print(flags.json ? scoresAsJson(scores) : formatRoleScores(scores));
}
