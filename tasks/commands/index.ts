// Every subcommand: its declaration, and the module that runs it. That module is imported only once a call has
// passed its checks, so that help and mistakes are answered at once.
import { type Command, command } from "../command.ts";
import { generateCommand, parseCommand } from "../declarations/grammar.ts";
import {
  languageEvalCommand,
  languageGenerateCommand,
  languageParseCommand,
  languageTrainCommand,
} from "../declarations/language.ts";
import { exportCommand, serveCommand } from "../declarations/models.ts";
import { inspectCommand, playgroundCommand, replicateCommand } from "../declarations/reports.ts";
import { rolesEvalCommand, rolesPredictCommand, rolesTrainCommand } from "../declarations/roles.ts";
import {
  transferApplyCommand,
  transferEvalCommand,
  transferExtendCommand,
  transferTrainCommand,
  translateCommand,
} from "../declarations/transfer.ts";

/** The subcommands by name, in the order of the help page. */
export const COMMANDS: ReadonlyMap<string, Command> = new Map([
  ["replicate", command(replicateCommand, () => import("./replicate.ts"))],
  ["generate", command(generateCommand, () => import("./generate.ts"))],
  ["parse", command(parseCommand, () => import("./parse.ts"))],
  ["roles train", command(rolesTrainCommand, () => import("./roles_train.ts"))],
  ["roles predict", command(rolesPredictCommand, () => import("./roles_predict.ts"))],
  ["roles eval", command(rolesEvalCommand, () => import("./roles_eval.ts"))],
  ["transfer train", command(transferTrainCommand, () => import("./transfer_train.ts"))],
  ["transfer apply", command(transferApplyCommand, () => import("./transfer_apply.ts"))],
  ["transfer eval", command(transferEvalCommand, () => import("./transfer_eval.ts"))],
  ["transfer extend", command(transferExtendCommand, () => import("./transfer_extend.ts"))],
  ["language train", command(languageTrainCommand, () => import("./language_train.ts"))],
  ["language parse", command(languageParseCommand, () => import("./language_parse.ts"))],
  ["language generate", command(languageGenerateCommand, () => import("./language_generate.ts"))],
  ["language eval", command(languageEvalCommand, () => import("./language_eval.ts"))],
  ["translate", command(translateCommand, () => import("./translate.ts"))],
  ["inspect", command(inspectCommand, () => import("./inspect.ts"))],
  ["playground", command(playgroundCommand, () => import("./playground.ts"))],
  ["export", command(exportCommand, () => import("./export.ts"))],
  ["serve", command(serveCommand, () => import("./serve.ts"))],
]);
