import { readModelFile } from "../../nets/model_file.ts";
import { readRoleCorpus } from "../../roles/formats/corpus.ts";
import { createRoleLearner, devScore, resumeRoleLearner, type RoleSettings } from "../../roles/models.ts";
import { ROLE_NETS } from "../../roles/role_model.ts";
import { studySplit } from "../../roles/study/corpus.ts";
import { command, type FlagValues } from "../command.ts";
import { choice, decimal, required, text, toggle, UsageError } from "../flags.ts";
import { checkModelOutput, checkResumed, refuseFlags, trainAndSave, trainingFlags } from "../training.ts";

const studyFlags = {
  decay: decimal(0, 1, "srn, modified: how much of its activation a state unit keeps (default 0.6)"),
  "time-varying": toggle("srn: set each role's target only once its word has appeared"),
  "no-time-varying": toggle("modified: show the whole frame as the target from the first word on"),
  direct: toggle("srn: connect the inputs straight to the outputs"),
  "no-direct": toggle("modified: leave the direct connections out"),
  "split-state": toggle("srn: feed the outputs' state to the outputs, not to the hidden units"),
  "no-split-state": toggle("modified: feed the one state layer to the hidden units"),
};

const flags = {
  net: choice(ROLE_NETS, "The paper's Model 1, its Model 2, or the binding network (default)"),
  out: required(text("MODEL", "Where to save the model")),
  dev: text("DATA", "Keep the epoch that does best on these sentences"),
  ...trainingFlags,
  ...studyFlags,
  "no-recombine": toggle("binding: train on the corpus alone, without recombining its fillers"),
};

export default command({
  operands: "[DATA]",
  description:
    "Trains a network to map sentences to their roles. DATA is a table of sentences and roles, a folder\n" +
    "of seq.in and seq.out, BIO in columns, COGS or JSON Lines; by default, the study's 177 training sentences.",
  flags,
  async run([data], flags) {
    const { net, ...settings } = settingsOf(flags);
    const stored = flags.resume === undefined ? undefined : readModelFile(flags.resume);
    if (stored) checkResumed(stored, net, settings);
    else if (net && net !== "binding") refuseFlags(flags, ["no-recombine"], `with --net ${net}`);
    else refuseFlags(flags, Object.keys(studyFlags), "with --net binding");
    checkModelOutput(flags.out, [data, flags.dev]);
    const sentences = data === undefined ? studySplit().training : readRoleCorpus(data);
    const dev = flags.dev === undefined ? undefined : readRoleCorpus(flags.dev);
    const learner = stored
      ? resumeRoleLearner(stored, sentences)
      : createRoleLearner(sentences, { net, ...settings });
    await trainAndSave(learner, flags.out, { epochs: flags.epochs, score: dev && devScore(learner, dev) });
  },
});

function settingsOf(given: FlagValues<typeof flags>): RoleSettings {
  const change = (name: "time-varying" | "direct" | "split-state") => {
    if (given[name] && given[`no-${name}`]) throw new UsageError(`--${name} contradicts --no-${name}`);
    return given[name] || (given[`no-${name}`] ? false : undefined);
  };
  const { net, seed, hidden, rate, momentum, decay } = given;
  return {
    net,
    seed,
    hidden,
    rate,
    momentum,
    decay,
    timeVarying: change("time-varying"),
    direct: change("direct"),
    splitState: change("split-state"),
    recombine: given["no-recombine"] ? false : undefined,
  };
}
