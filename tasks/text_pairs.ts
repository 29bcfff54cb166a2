// The languages and the pairs that a call names for a plain or a combined translator.
import { loadLanguage } from "../host/languages.ts";
import { isModelFile, loadLearnedLanguage } from "../host/model_files.ts";
import { holdsStructures, holdsTable } from "../host/pairs.ts";
import { readTreebankRows } from "../host/treebanks.ts";
import type { StoredModel } from "../nets/stored_model.ts";
import { InputError } from "../text/input_error.ts";
import { type CombinedLanguages, isLearned } from "../transfer/combined/languages.ts";
import { COMBINED_KIND, storedSides } from "../transfer/combined/stored.ts";
import type { PairRows } from "../transfer/pairs/rows.ts";
import { refuseFlags, UsageError } from "./flags.ts";
import { note } from "./terminal.ts";
import { namedLanguage, optionsOf, type PairFlags, PLAIN, readRows } from "./transfer_pairs.ts";

const SIDES = ["source", "target"] as const;

/**
 * Whether a call asks for a new plain or combined translator. Two text files, TMX and gettext catalogues do unless they
 * are given two grammars, and so does any call that names `plain` or a learned language.
 */
export function asksForTextModel(paths: readonly string[], flags: PairFlags): boolean {
  const named = SIDES.map((side) => namedLanguage(flags, side));
  if (named.some((name) => name === PLAIN || namesLearned(name))) return true;
  if (paths.length === 0 || named.every(Boolean)) return false;
  return paths.length === 2 ? !paths.some(holdsStructures) : !holdsTable(paths[0]);
}

/** The languages that the flags name for a new translator, or nothing if both are plain. */
export function namedLanguages(flags: PairFlags): CombinedLanguages | undefined {
  const [source, target] = SIDES.map((side) => load(namedLanguage(flags, side)));
  if (!source && !target) return undefined;
  if (isLearned(source) || isLearned(target)) return { source, target };
  const side = source ? "source" : "target";
  throw new UsageError(
    `a plain language gives words and "${
      namedLanguage(flags, side)
    }" gives structures, so they make no pair: ` +
      `leave out the ${side} language, or train a new model with a grammar for each side`,
  );
}

/** A trained model keeps its languages. The flags may name them again, and no others. */
export function checkOwnLanguages(flags: PairFlags, stored: StoredModel): void {
  const named = SIDES.filter((side) => namedLanguage(flags, side) !== undefined);
  const own = named.length > 0 && stored.kind === COMBINED_KIND ? storedSides(stored) : {};
  const contents = (language: CombinedLanguages["source"]) =>
    JSON.stringify(isLearned(language) ? language.stored.details : language?.source);
  const side = named.find((side) => contents(load(namedLanguage(flags, side))) !== contents(own[side]));
  if (!side) return;
  throw new UsageError(
    `"${
      namedLanguage(flags, side)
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

function namesLearned(name: string | undefined): boolean {
  return name !== undefined && ![PLAIN, "english", "german"].includes(name) && isModelFile(name);
}

function load(name: string | undefined): CombinedLanguages["source"] {
  if (name === undefined || name === PLAIN) return undefined;
  return namesLearned(name) ? loadLearnedLanguage(name) : loadLanguage(name);
}
