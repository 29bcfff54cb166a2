// Words that are added to a model's own copy of a bundled language. They add up from one extension to the next.
import { TrainingError } from "../nets/errors.ts";
import type { LanguagePair, TransferCorpus } from "./corpus.ts";
import { ENGLISH_KINDS } from "../languages/grammars/english.ts";
import { GERMAN_KINDS } from "../languages/grammars/german.ts";
import { type Language, restoreLanguage } from "../languages/grammars/language.ts";
import { parseSentencePairs } from "./parsed_pairs.ts";
import type { LanguageSource } from "../languages/grammars/source.ts";
import { formatEntry, inflect, readWordList } from "../languages/grammars/word_list.ts";

const KINDS = { english: ENGLISH_KINDS, german: GERMAN_KINDS };

/** A language's files and added words, if it is english or german. */
export function bundledSource({ source }: Language): LanguageSource | undefined {
  return source.bundled ? source : undefined;
}

/**
 * The grammar and words of `own`, and the words that were added to `given`, if both are the same bundled language.
 * Otherwise it is `given`, as a grammar of the user's holds all its words itself.
 */
export function withWordsOf(own: Language, given: Language): Language {
  const [base, source] = [bundledSource(own), bundledSource(given)];
  if (!base?.bundled || base.bundled !== source?.bundled) return given;
  if (!source.words || source.words === base.words) return own;
  const kinds = KINDS[base.bundled];
  const added = inflect(readWordList(source.words, kinds), kinds).map(formatEntry);
  // The forms are taken from `given`, since a new verb may follow an irregular one of the bundled list.
  const heads = new Set(added.map(headOf));
  const entries = formsOf(source).filter((entry) =>
    headOf(entry) ? heads.has(headOf(entry)) : added.includes(entry)
  );
  const [path] = base.files.at(-1)!;
  return restoreLanguage({
    tokeniser: base.tokeniser,
    bundled: base.bundled,
    words: [...new Set(`${base.words ?? ""}\n${source.words}`.split("\n"))].join("\n"),
    files: base.files.with(-1, [path, [...new Set([...formsOf(base), ...entries])].join("\n")]),
  });
}

/**
 * Pairs that are to be added to a model whose grammars are `own`. Their word lists join the model's, and they are
 * parsed again if that makes other grammars than they came with. Throws a `TrainingError` if one then has no parse.
 */
export function inGrammarsOf(own: LanguagePair | undefined, corpus: TransferCorpus): TransferCorpus {
  const { languages: given, pairs } = corpus;
  if (!own || !given) return corpus;
  const languages = {
    source: withWordsOf(own.source, given.source),
    target: withWordsOf(own.target, given.target),
  };
  const hasSameRules = (side: "source" | "target") => rulesOf(languages[side]) === rulesOf(given[side]);
  if (hasSameRules("source") && hasSameRules("target")) return { ...corpus, languages };
  const reparsed = pairs.map((pair, line) => {
    if (pair.sourceText === undefined || pair.targetText === undefined) return pair;
    const row = { line, source: pair.sourceText, target: pair.targetText };
    const [{ sourceStructure, targetStructure, failure }] = parseSentencePairs(
      [row],
      languages.source,
      languages.target,
    );
    if (!sourceStructure || !targetStructure) throw new TrainingError(`the model's own ${failure}`);
    return { ...pair, source: sourceStructure, target: targetStructure };
  });
  return { ...corpus, pairs: reparsed, languages };
}

/** The last file of a bundled language has a line for each form of each word. */
function formsOf({ files }: LanguageSource): string[] {
  return files.at(-1)![1].split("\n");
}

function rulesOf(language: Language): string {
  return JSON.stringify(bundledSource(language)?.files.slice(0, -1) ?? "");
}

function headOf(entry: string): string | undefined {
  return /head=[^,\]]+/.exec(entry)?.[0];
}
