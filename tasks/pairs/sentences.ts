// The languages and the pairs that a call names for a plain or a combined translator.
import { loadLanguage } from "../../host/languages.ts";
import { isModelFile } from "../../host/model_bytes.ts";
import { loadLearnedLanguage } from "../../host/model_files.ts";
import { holdsStructures } from "../../host/pairs.ts";
import { readTreebankRows } from "../../host/treebanks.ts";
import type { StoredModel } from "../../nets/stored_model.ts";
import { InputError, located } from "../../text/input_error.ts";
import { type CombinedLanguages, isLearned } from "../../transfer/combined/languages.ts";
import { COMBINED_KIND, plainPart, storedSides } from "../../transfer/combined/stored.ts";
import type { TextEvaluation } from "../../transfer/evaluation.ts";
import type { PairRows } from "../../transfer/pairs/rows.ts";
import { hasBothSides, type PairProblem, type PlainPair } from "../../transfer/plain/corpus.ts";
import { keptPlainPairs } from "../../transfer/plain/learner.ts";
import { plainDetails } from "../../transfer/plain/stored.ts";
import type { PlainModel } from "../../transfer/plain/translator.ts";
import { formatTextEvaluation } from "../evaluation_text.ts";
import { refuseFlags, UsageError } from "../flags.ts";
import { note, warn } from "../terminal.ts";
import { optionsOf, type PairFlags, type PairReader, PLAIN, readRows, SIDES } from "./reader.ts";

/** Of each kind of problem so many pairs are named, and the rest counted. */
const LISTED_PAIRS = 10;

/** The reader for plain translators, or for combined ones, which also take two treebanks. */
export function sentencePairs(isCombined: boolean): PairReader<PlainModel, PlainPair, TextEvaluation> {
  return {
    read(paths, flags, { use, stored, beside }) {
      if (stored) checkOwnLanguages(flags, stored);
      const languages = stored || beside ? undefined : namedLanguages(flags);
      const pairs = readTextPairs(paths, flags, isCombined);
      if (use === "test") return { examples: scorable(pairs), settings: {} };
      const found: PairProblem[] = [];
      const onProblem = (problem: PairProblem) => found.push(problem);
      return {
        examples: pairs.rows,
        settings: { languages, codes: pairs.codes, onProblem },
        report: () => report(pairs, found),
      };
    },
    kept: ({ stored }) => keptPlainPairs(plainPart(stored)),
    newWords(before, after) {
      const [known, all] = [before, after].map(({ stored }) =>
        new Set(plainDetails(plainPart(stored)).words.source)
      );
      return [...all].filter((word) => !known.has(word));
    },
    mostCompared: 50,
    headline: ({ scores: { exact, chrF } }) => ({ exact, chrF }),
    format: ({ scores, folds }) => formatTextEvaluation(scores, folds.map(({ scores }) => scores)),
  };
}

/** Whether the name of a language is the path of a learned one. */
export function namesLearned(name: string | undefined): boolean {
  return name !== undefined && ![PLAIN, "english", "german"].includes(name) && isModelFile(name);
}

/** The languages that the flags name for a new translator, or nothing if both are plain. */
function namedLanguages(flags: PairFlags & { net?: string }): CombinedLanguages | undefined {
  const [source, target] = SIDES.map((side) => load(flags[`${side}-language`]));
  if ((source || target) && !isLearned(source) && !isLearned(target)) {
    const [side, other] = source ? SIDES : SIDES.toReversed();
    throw new UsageError(
      `a plain language gives words and "${
        flags[`${side}-language`]
      }" gives structures, so they make no pair: ` +
        `name a grammar with --${other}-language too, or leave out the ${side} language`,
    );
  }
  if (!source || !target) {
    refuseFlags(flags, ["net"], "with a plain language; name a grammar for each side to train a mapper");
  }
  return source || target ? { source, target } : undefined;
}

/** A trained model keeps its languages. The flags may name them again, and no others. */
export function checkOwnLanguages(flags: PairFlags, stored: StoredModel): void {
  const named = SIDES.filter((side) => flags[`${side}-language`] !== undefined);
  const own = named.length > 0 && stored.kind === COMBINED_KIND ? storedSides(stored) : {};
  const contents = (language: CombinedLanguages["source"]) =>
    JSON.stringify(isLearned(language) ? language.stored.details : language?.source);
  const side = named.find((side) => contents(load(flags[`${side}-language`])) !== contents(own[side]));
  if (!side) return;
  throw new UsageError(
    `"${
      flags[`${side}-language`]
    }" is not the ${side} language of ${stored.file}: leave it out, or train a new model`,
  );
}

/** Reads sentence pairs or, where a translator `takesTrees`, two treebanks. */
export function readTextPairs(paths: readonly string[], flags: PairFlags, takesTrees: boolean): PairRows {
  if (paths.length === 0) throw new UsageError("name the pairs: SOURCE and TARGET, or one TABLE");
  const structures = paths.length === 2 && paths.find(holdsStructures);
  if (!structures) return readRows(paths, flags);
  if (!takesTrees) {
    throw new InputError("holds structures, and a plain translator takes sentences", { file: structures });
  }
  refuseFlags(flags, ["columns"], "with two files");
  const rows = readTreebankRows(paths[0], paths[1], optionsOf(flags));
  note(`Read ${paths.join(" and ")} as treebanks.\nPairs: ${rows.length}`);
  return { rows, file: paths[0], format: "lines", understood: "treebanks" };
}

function load(name: string | undefined): CombinedLanguages["source"] {
  if (name === undefined || name === PLAIN) return undefined;
  return namesLearned(name) ? loadLearnedLanguage(name) : loadLanguage(name);
}

/** The pairs that have both sides. */
function scorable(pairs: PairRows): PlainPair[] {
  const rows = pairs.rows.filter(hasBothSides);
  report(
    pairs,
    pairs.rows.flatMap((row, index) =>
      hasBothSides(row) ? [] : { index, problem: "empty", message: "left out: one side is empty" }
    ),
  );
  if (rows.length === 0) throw new InputError("no pair has both sides", { file: pairs.file });
  return rows;
}

function report({ rows, file }: PairRows, found: readonly PairProblem[]): void {
  for (const [kind, problems] of Map.groupBy(found, ({ problem }) => problem)) {
    const places = problems.map(({ index }) => ({ file: rows[index].file ?? file, line: rows[index].line }));
    problems.slice(0, LISTED_PAIRS).forEach(({ message }, i) => warn(located(message, places[i])));
    if (problems.length <= LISTED_PAIRS) continue;
    const advice = kind === "misaligned"
      ? "; if they come in a row, one file has a line too many near the first"
      : "";
    for (const [file, own] of Map.groupBy(places, ({ file }) => file)) {
      warn(
        located(
          `${own.length} pairs are ${kind} in all, on lines ${
            inRanges(own.map(({ line }) => line))
          }${advice}`,
          { file },
        ),
      );
    }
  }
}

/** Rising numbers, with each run written as its ends. */
function inRanges(numbers: readonly number[]): string {
  return [...new Set(numbers)].map((number, at, all) => {
    const [follows, leads] = [all[at - 1] === number - 1, all[at + 1] === number + 1];
    return follows ? (leads ? "" : `-${number}`) : `${at > 0 ? ", " : ""}${number}`;
  }).join("");
}
