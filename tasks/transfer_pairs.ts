// The pairs that a call names: two treebanks, sentences and their translations, or a part of the bundled corpus.
import { loadLanguage } from "../host/languages.ts";
import { holdsStructures, readSentenceRows, readTreebanks } from "../host/pairs.ts";
import { type LanguagePair, parseRows, sideNames, type TransferCorpus } from "../transfer/corpus.ts";
import { quoted } from "../languages/formats/sentence.ts";
import { english, german } from "../languages/grammars/bundled.ts";
import { conferenceCorpus } from "../transfer/conference.ts";
import type { Language } from "../languages/grammars/language.ts";
import type { SideNames } from "../transfer/pairs/columns.ts";
import type { PairOptions, PairRows } from "../transfer/pairs/rows.ts";
import type { FlagValues } from "./command.ts";
import { pairFlags } from "./declarations/transfer.ts";
import { refuseFlags, UsageError } from "./flags.ts";
import { note, warn } from "./terminal.ts";

/** The flags that say how to read pairs. */
export type PairFlags = Partial<FlagValues<typeof pairFlags>>;

/** The language that is learned from the pairs themselves. */
export const PLAIN = "plain";

/**
 * Reads two treebanks, or sentence pairs with the languages that the flags name and otherwise a model's `own`.
 * With no path, gives the `bundled` part of the conference corpus.
 */
export function readPairs(
  paths: readonly string[],
  flags: PairFlags,
  { own, bundled }: { own?: LanguagePair; bundled?: "train" | "extend" | "test" },
): TransferCorpus {
  const options = optionsOf(flags);
  if (paths.length === 1 || (paths.length === 2 && !paths.some(holdsStructures))) {
    const languages = chosenLanguages(flags, own);
    return parseRows(readRows(paths, flags, sideNames(languages)), languages, options);
  }
  refuseFlags(flags, Object.keys(pairFlags).filter((name) => name !== "skip-bad"), "without sentence pairs");
  if (paths.length === 2) {
    const corpus = readTreebanks(paths[0], paths[1], warn, options);
    note(`Read ${paths.join(" and ")} as structures.\nPairs: ${corpus.pairs.length}`);
    return corpus;
  }
  if (!bundled) throw new UsageError("name the pairs: SOURCE and TARGET, or one TABLE");
  note(`Using the bundled pairs of conference/${bundled}.tsv`);
  return conferenceCorpus(bundled, warn);
}

/** How to read the files of `--dev`: as the training pairs are, if they come in as many files. */
export function devFlags(paths: readonly string[], flags: PairFlags & { dev: string[] }): PairFlags {
  return flags.dev.length === paths.length ? { columns: flags.columns, "skip-bad": flags["skip-bad"] } : {};
}

/** Whether the bundled corpus suits a model with these grammars. */
export function isConferenceModel(own: LanguagePair | undefined): boolean {
  return own?.source.name === "english" && own.target.name === "german";
}

/** Reads sentence pairs, and says how they were understood. */
export function readRows(paths: readonly string[], flags: PairFlags, sides?: SideNames): PairRows {
  if (paths.length === 2) refuseFlags(flags, ["columns"], "with two files");
  const pairs = readSentenceRows(paths, optionsOf(flags), sides);
  const [{ source, target }] = pairs.rows;
  note(`Read ${pairs.file} as ${pairs.understood}.`);
  note(`Pairs: ${pairs.rows.length}, such as ${quoted(source)} and ${quoted(target)}`);
  return pairs;
}

/** How the flags ask for pairs to be read. */
export function optionsOf(flags: PairFlags): PairOptions {
  return { columns: flags.columns?.split(","), skipBad: flags["skip-bad"], onWarning: warn };
}

/** What the flags call a side's language, if they name it. */
export function namedLanguage(flags: PairFlags, side: "source" | "target"): string | undefined {
  return flags[`${side}-language`] ?? flags[`${side}-grammar`];
}

function chosenLanguages(flags: PairFlags, own?: LanguagePair): LanguagePair {
  const chosen = (side: "source" | "target", usual: () => Language) => {
    const named = namedLanguage(flags, side);
    if (named === PLAIN) throw new UsageError("this model maps structures, so its languages cannot be plain");
    return named === undefined ? own?.[side] ?? usual() : loadLanguage(named, own?.[side]);
  };
  return { source: chosen("source", english), target: chosen("target", german) };
}
