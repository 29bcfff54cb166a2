// What the `transfer` commands do with a plain or a combined translator.
import { checkWritable } from "../host/atomic_write.ts";
import { crossValidateCombined, crossValidatePlain } from "../host/cross_validation.ts";
import { writeModelFile } from "../host/model_files.ts";
import { ModelError } from "../nets/errors.ts";
import type { StoredModel } from "../nets/stored_model.ts";
import { InputError, located } from "../text/input_error.ts";
import { CombinedLearner } from "../transfer/combined/learner.ts";
import { COMBINED_KIND, storedPaths } from "../transfer/combined/stored.ts";
import { extendCombinedModel } from "../transfer/combined/training.ts";
import { isCombined } from "../transfer/combined/translator.ts";
import { evaluateTexts } from "../transfer/evaluation.ts";
import type { PairRows, SentenceRow } from "../transfer/pairs/rows.ts";
import type { PairProblem, PlainPair } from "../transfer/plain/corpus.ts";
import { keptPlainPairs, PlainLearner, wasTrainedOn } from "../transfer/plain/learner.ts";
import { plainDetails } from "../transfer/plain/stored.ts";
import { devChrF, extendPlainModel } from "../transfer/plain/training.ts";
import { plainPart, restoreTextModel } from "../transfer/text_models.ts";
import { evenlySpaced } from "../views/sampling.ts";
import { announceFallback } from "./backend_notice.ts";
import type { FlagsOf } from "./command.ts";
import type {
  transferEvalCommand,
  transferExtendCommand,
  transferTrainCommand,
} from "./declarations/transfer.ts";
import { formatNewWords, formatTextEvaluation } from "./evaluation_text.ts";
import { refuseFlags } from "./flags.ts";
import { progressBar } from "./progress_bar.ts";
import { formatTable, note, print, progress, warn } from "./terminal.ts";
import { checkOwnLanguages, namedLanguages, readTextPairs } from "./text_pairs.ts";
import { checkResumed, trainAndSave } from "./training.ts";
import { devFlags } from "./transfer_pairs.ts";

/** Of each kind of problem so many pairs are named, and the rest counted. */
const LISTED_PAIRS = 10;
/** `extend` translates so many of the new pairs and of the old, before and after. */
const COMPARED_PAIRS = 50;

/** Runs `transfer train`, afresh or from where `stored` stopped. */
export async function trainOnText(
  paths: string[],
  flags: FlagsOf<typeof transferTrainCommand>,
  stored?: StoredModel,
): Promise<void> {
  const { net, seed, hidden, rate, epochs, out } = flags;
  const settings = { seed, hidden, rate };
  const languages = stored ? undefined : namedLanguages(flags);
  const isCombining = !!languages || stored?.kind === COMBINED_KIND;
  const mapper = stored && isCombining ? storedPaths(stored).mapper : undefined;
  if (stored) {
    checkResumed(plainPart(stored), undefined, settings);
    checkResumed(mapper ?? plainPart(stored), net, {});
    checkOwnLanguages(flags, stored);
  } else if (!languages?.source || !languages.target) {
    refuseFlags(flags, ["net"], "with a plain language; name a grammar for each side to train a mapper");
  }
  refuseFlags(flags, ["momentum", "heads", "word-code"], "with plain or learned languages");
  const pairs = stored && paths.length === 0 ? undefined : readTextPairs(paths, flags, isCombining);
  const dev = flags.dev.length === 0
    ? undefined
    : scorable(readTextPairs(flags.dev, devFlags(paths, flags), isCombining));
  if (out !== undefined) checkWritable(out);
  announceFallback();
  if (flags.folds !== undefined) {
    const [rows, options] = [scorable(pairs!), { onProgress: progress("folds") }];
    const evaluation = languages
      ? crossValidateCombined(rows, languages, flags.folds, { ...settings, net, epochs }, options)
      : crossValidatePlain(rows, flags.folds, { ...settings, epochs }, options);
    print(formatTextEvaluation(await evaluation));
  }
  if (out === undefined) return;
  if (stored && pairs && !wasTrainedOn(plainPart(stored), pairs.rows)) {
    throw new ModelError(
      `${stored.file}: it was trained on other pairs; leave them out to go on with its own, or add these with "transfer extend"`,
    );
  }
  const learner = stored
    ? isCombining ? CombinedLearner.resume(stored, pairs?.rows) : PlainLearner.resume(stored)
    : await reporting(
      pairs!,
      (onProblem) =>
        languages
          ? CombinedLearner.create(pairs!.rows, languages, { ...settings, net, onProblem })
          : PlainLearner.create(pairs!.rows, { ...settings, onProblem }),
    );
  await trainAndSave(learner, out, { epochs, score: dev && devChrF(learner, dev, restoreTextModel) });
}

/** Runs `transfer eval`. */
export function evaluateOnText(
  stored: StoredModel,
  paths: string[],
  flags: FlagsOf<typeof transferEvalCommand>,
): void {
  checkOwnLanguages(flags, stored);
  const model = restoreTextModel(stored);
  const pairs = scorable(readTextPairs(paths, flags, isCombined(model)));
  const show = progress("translating");
  const outputs = pairs.map(({ source }, done) => {
    show(done + 1, pairs.length);
    return model.translate(source).text;
  });
  const evaluation = evaluateTexts(pairs, outputs);
  print(flags.json ? JSON.stringify(evaluation, null, 2) : formatTextEvaluation(evaluation));
}

/** Runs `transfer extend`. */
export async function extendOnText(
  stored: StoredModel,
  paths: string[],
  flags: FlagsOf<typeof transferExtendCommand>,
): Promise<void> {
  checkOwnLanguages(flags, stored);
  const before = restoreTextModel(stored);
  const added = readTextPairs(paths, flags, isCombined(before));
  checkWritable(flags.out);
  const after = await reporting(
    added,
    (onProblem) =>
      isCombined(before)
        ? extendCombinedModel(before, added.rows, { onProblem, seed: flags.seed, onEpoch: progressBar() })
        : extendPlainModel(before, added.rows, { onProblem }),
  );
  writeModelFile(flags.out, after.stored);
  note(`Saved ${flags.out}`);

  const [known, all] = [before, after].map((model) =>
    new Set(plainDetails(plainPart(model.stored)).words.source)
  );
  print(formatNewWords([...all].filter((word) => !known.has(word))));
  const compared: Record<string, PlainPair[]> = {
    new: added.rows.filter(isWhole),
    old: keptPlainPairs(plainPart(stored)),
  };
  const rows = Object.entries(compared).map(([label, pairs]) => {
    const some = evenlySpaced(pairs, COMPARED_PAIRS);
    const scores = [before, after].map((model) =>
      evaluateTexts(some, some.map(({ source }) => model.translate(source).text)).scores
    );
    const count = some.length < pairs.length ? `${some.length} of ${pairs.length}` : `${pairs.length}`;
    return [
      `${label} pairs`,
      count,
      ...[...scores.map(({ exact }) => exact), ...scores.map(({ chrF }) => chrF)].map((score) =>
        score.toFixed(1)
      ),
    ];
  });
  print(
    formatTable([["", "sentences", "exact before", "exact after", "chrF before", "chrF after"], ...rows]),
  );
}

function isWhole({ source, target }: { source: string; target: string }): boolean {
  return source.trim() !== "" && target.trim() !== "";
}

/** The pairs that have both sides. */
function scorable(pairs: PairRows): SentenceRow[] {
  const rows = pairs.rows.filter(isWhole);
  report(
    pairs,
    pairs.rows.flatMap((row, index) =>
      isWhole(row) ? [] : { index, problem: "empty", message: "left out: one side is empty" }
    ),
  );
  if (rows.length === 0) throw new InputError("no pair has both sides", { file: pairs.file });
  return rows;
}

/** Warns of the problems that `action` finds in the pairs, even if it fails. */
async function reporting<Result>(
  pairs: PairRows,
  action: (onProblem: (problem: PairProblem) => void) => Result | Promise<Result>,
): Promise<Result> {
  const found: PairProblem[] = [];
  try {
    return await action((problem) => found.push(problem));
  } finally {
    report(pairs, found);
  }
}

function report({ rows, file }: PairRows, found: readonly PairProblem[]): void {
  for (const [kind, problems] of Map.groupBy(found, ({ problem }) => problem)) {
    const lines = problems.map(({ index }) => rows[index].line);
    problems.slice(0, LISTED_PAIRS).forEach(({ message }, i) =>
      warn(located(message, { file, line: lines[i] }))
    );
    if (problems.length <= LISTED_PAIRS) continue;
    const advice = kind === "misaligned"
      ? "; if they come in a row, one file has a line too many near the first"
      : "";
    warn(
      located(`${problems.length} pairs are ${kind} in all, the last on line ${lines.at(-1)}${advice}`, {
        file,
      }),
    );
  }
}
