// Rejecting on real and roughened messages, and what word vectors add.
import { basename, join } from "node:path";
import { readText } from "../../host/files.ts";
import { readRoleCorpus } from "../../host/role_corpus.ts";
import { readWordVectors } from "../../host/word_vectors.ts";
import { trainRoleModel } from "../../models/kinds/roles.ts";
import { exportModel } from "../../models/model.ts";
import { thresholdEffects } from "../../roles/faults.ts";
import { predictLabelled, predictRoles } from "../../roles/predict.ts";
import type { RoleModel } from "../../roles/role_model.ts";
import { scoreRoles } from "../../roles/scoring.ts";
import { formatTable } from "../../tasks/terminal.ts";
import type { Benchmark } from "./measure.ts";

function row(model: RoleModel, path: string): string[] {
  const sentences = readRoleCorpus(path);
  const predictions = sentences.map((sentence) => predictLabelled(model, sentence));
  const [all, own] = thresholdEffects(predictions, sentences, model.intents!, [0, model.threshold!]);
  const shares = [all.accuracy, own.accuracy, own.rightLost, own.outOfScopeRejected];
  return [basename(path), ...shares.map((share) => share?.toFixed(1) ?? "")];
}

export default {
  operands: "PUBLIC_DATA VECTORS [CHANGED_CLINC_DEV...]",
  description: "Rejecting on hint3/ and clinc/, and snips/ from 300 sentences, without and with word vectors",
  async run([data, vectorFile, ...changed]) {
    const read = (name: string) => readRoleCorpus(join(data, name));
    const outside = readText(join(data, "clinc/out-of-scope-dev.txt")).trim().split("\n");
    for (const vectors of [undefined, await readWordVectors(vectorFile)]) {
      const shop = await trainRoleModel(read("hint3/sofmattress_train.csv"), { vectors });
      const clinc = await trainRoleModel(read("clinc/train-10.jsonl"), { vectors });
      const snips = await trainRoleModel(read("snips/train").slice(0, 300), { vectors });
      const rejected = outside.filter((text) => predictRoles(clinc, text, { reject: true }).rejected);
      console.log(formatTable([
        [
          vectors ? "With vectors" : "Without vectors",
          "right",
          "with --reject",
          "right lost",
          "out of scope rejected",
        ],
        row(shop, join(data, "hint3/sofmattress_test.csv")),
        ...[join(data, "clinc/dev.jsonl"), ...changed].map((path) => row(clinc, path)),
        ["out-of-scope-dev.txt", "", "", "", (100 * rejected.length / outside.length).toFixed(1)],
      ]));
      console.log(`The CLINC model's export has ${(exportModel(clinc).length / 1e6).toFixed(1)} MB.`);
      console.log(`SNIPS span F1: ${scoreRoles(snips, read("snips/dev")).f1.toFixed(1)}\n`);
    }
  },
} satisfies Benchmark;
