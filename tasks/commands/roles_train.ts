import { readText } from "../../host/files.ts";
import { readModelFile } from "../../host/model_files.ts";
import { roleKind } from "../../models/kinds/roles.ts";
import type { StoredModel } from "../../nets/stored_model.ts";
import { layOut } from "../../roles/binding/layout.ts";
import { dataFaults } from "../../roles/faults.ts";
import { counted } from "../../roles/formats/source.ts";
import type { LabelledSentence } from "../../roles/frame.ts";
import { checkResumable, restoreRoleModel, type RoleSettings, usualNet } from "../../roles/models.ts";
import { roleKindOf } from "../../roles/role_model.ts";
import { samplesOf } from "../../roles/samples.ts";
import { studySplit } from "../../roles/study/corpus.ts";
import { InputError } from "../../text/input_error.ts";
import { looksLikeJson } from "../../text/json.ts";
import { splitLines } from "../../text/lines.ts";
import { segmentWords } from "../../text/segments.ts";
import { checkLength } from "../../text/words.ts";
import type { FlagsOf } from "../command.ts";
import { NOT_FOR_PROPOSITIONS, type rolesTrainCommand } from "../declarations/roles.ts";
import { refuseFlags, UsageError } from "../flags.ts";
import { checkOutput } from "../paths.ts";
import { note } from "../terminal.ts";
import { checkResumed, runCourse } from "../training.ts";
import { namedVectors } from "../vectors.ts";
import { readCorpus } from "./roles_corpus.ts";
import { formatFaults } from "./roles_faults.ts";
import { formatRoleScores, scoresAsJson } from "./roles_scores.ts";

type Flags = FlagsOf<typeof rolesTrainCommand>;

/** Runs `roles train`. */
export async function run([data]: string[], flags: Flags): Promise<void> {
  const settings = settingsOf(flags);
  const resumed = flags.resume === undefined ? undefined : readModelFile(flags.resume);
  if (resumed?.kind === roleKindOf("propositions")) checkResumable(resumed);
  if (resumed) checkResumed(resumed, ["roles"], settings);
  const inputs = [data, flags.dev, flags["out-of-scope"], flags.vectors];
  if (flags.out !== undefined) checkOutput(flags.out, { inputs, successorOf: flags.resume });
  const isBinding = (resumed?.kind ?? roleKindOf(settings.net ?? "binding")) === roleKindOf("binding");
  const examples = data === undefined
    ? bundledSentences(resumed)
    : readCorpus(data, flags, isBinding ? layOut : undefined);
  const hasTrees = usualNet(examples) === "propositions";
  if (hasTrees) refuseFlags(flags, NOT_FOR_PROPOSITIONS, "with a corpus of propositions");
  const dev = flags.dev === undefined ? undefined : readCorpus(flags.dev, flags);
  const outOfScope = flags["out-of-scope"] === undefined ? undefined : readOutOfScope(flags["out-of-scope"]);
  const vectors = await namedVectors(flags.vectors);
  await runCourse(roleKind, {
    resumed,
    examples,
    dev,
    settings: { ...settings, outOfScope, vectors },
    formatFolds: ({ scores, answers }) => {
      if (hasTrees) return flags.json ? scoresAsJson(scores) : formatRoleScores(scores);
      const faults = dataFaults(answers, examples);
      return flags.json
        ? scoresAsJson({ ...scores, ...faults })
        : [formatRoleScores(scores), ...formatFaults(faults)].join("\n\n");
    },
  }, flags);
}

/** A sentence on each line. */
function readOutOfScope(file: string): string[] {
  const lines = splitLines(readText(file)).filter(({ text }) => text.trim());
  if (lines.length === 0) throw new InputError("holds no sentences", { file });
  for (const { text, line } of lines) {
    if (looksLikeJson(text)) {
      throw new InputError("expected a plain sentence on each line, not JSON", { file, line });
    }
    checkLength(segmentWords(text), { file, line });
  }
  note(`Read ${file}: ${counted(lines.length, "sentence")} out of scope`);
  return lines.map(({ text }) => text);
}

/** The study's sentences, which are no default for a model that was trained on others. */
function bundledSentences(resumed?: StoredModel): LabelledSentence[] {
  const { training } = studySplit();
  if (resumed && restoreRoleModel(resumed).samples.join() !== samplesOf(training).samples.join()) {
    const call = `roles train DATA --resume ${resumed.file}`;
    throw new UsageError(`${resumed.file} was not trained on the bundled corpus, so name its data: ${call}`);
  }
  return training;
}

function settingsOf(flags: Flags): RoleSettings {
  const switched = (on: boolean, off: boolean) => on || (off ? false : undefined);
  const { net, seed, hidden, rate, momentum, decay } = flags;
  return {
    net,
    seed,
    hidden,
    rate,
    momentum,
    decay,
    timeVarying: switched(flags["time-varying"], flags["no-time-varying"]),
    direct: switched(flags.direct, flags["no-direct"]),
    splitState: switched(flags["split-state"], flags["no-split-state"]),
    recombine: flags["no-recombine"] ? false : undefined,
  };
}
