// The pairs that a call names for a mapper: two treebanks, sentences that grammars parse, or the bundled corpus.
import { loadLanguage } from "../../host/languages.ts";
import { holdsStructures, readTreebanks } from "../../host/pairs.ts";
import { conferenceCorpus } from "../../transfer/conference.ts";
import { type LanguagePair, parseRows, sideNames, type TransferCorpus } from "../../transfer/corpus.ts";
import type { TransferEvaluation } from "../../transfer/evaluation.ts";
import { storedLanguages, type TransferModel } from "../../transfer/models.ts";
import type { NamedPair } from "../../transfer/pairs/pairing.ts";
import { pairFlags } from "../declarations/transfer.ts";
import { formatEvaluation } from "../evaluation_text.ts";
import { refuseFlags, UsageError } from "../flags.ts";
import { note, warn } from "../terminal.ts";
import { optionsOf, type PairFlags, type PairReader, PLAIN, readRows, SIDES } from "./reader.ts";

/** The reader for mappers. */
export const structurePairs: PairReader<TransferModel, Partial<NamedPair>, TransferEvaluation> = {
  read(paths, flags, { use, stored, beside }) {
    const own = (beside?.settings as Partial<TransferCorpus> | undefined)?.languages ??
      (stored && storedLanguages(stored));
    const bundled = use === "train" || isConference(own) ? use : undefined;
    const { pairs, unparsed = [], languages } = readCorpus(paths, flags, own, bundled);
    return { examples: [...pairs, ...use === "extend" ? [] : unparsed], settings: { languages } };
  },
  kept: (model) => model.pairs(),
  newWords: (
    { mapper },
    _,
    added,
  ) => [...new Set(added.flatMap(({ source }) => mapper.unknownWords(source!)))],
  mostCompared: Infinity,
  headline: ({ scores: { exact } }) => ({ exact }),
  format: ({ scores, folds }) => formatEvaluation(scores, folds.map(({ scores }) => scores)),
};

/**
 * Reads two treebanks, or sentence pairs with the languages that the flags name and otherwise a model's `own`.
 * With no path, gives the `bundled` part of the conference corpus.
 */
export function readCorpus(
  paths: readonly string[],
  flags: PairFlags,
  own?: LanguagePair,
  bundled?: "train" | "extend" | "test",
): TransferCorpus {
  const options = optionsOf(flags);
  if (paths.length > 0 && (paths.length !== 2 || !paths.some(holdsStructures))) {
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

/** Whether the bundled corpus suits a model with these grammars. */
function isConference(own: LanguagePair | undefined): boolean {
  return own?.source.name === "english" && own.target.name === "german";
}

function chosenLanguages(flags: PairFlags, own?: LanguagePair): LanguagePair {
  const [source, target] = SIDES.map((side) => {
    const named = flags[`${side}-language`];
    if (named === PLAIN) throw new UsageError("this model maps structures, so its languages cannot be plain");
    if (named !== undefined) return loadLanguage(named, own?.[side]);
    if (own) return own[side];
    throw new UsageError(
      "a mapper of structures reads sentences through grammars: name them with --source-language and --target-language",
    );
  });
  return { source, target };
}
