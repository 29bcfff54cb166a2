import { defineModelJob } from "../../host/workers/model_jobs.ts";
import { type LearnedLanguage, restoreLearnedLanguage } from "../../languages/learned/language.ts";
import { checkSort } from "../../models/on_demand.ts";
import type { FlagsOf } from "../command.ts";
import { inConllu, unparsedSentences } from "../conllu_answers.ts";
import type { languageParseCommand } from "../declarations/language.ts";
import { readStored } from "../models.ts";
import { printAnswers } from "../streaming.ts";

/** Runs `language parse`. */
export async function run(
  [path, file]: string[],
  flags: FlagsOf<typeof languageParseCommand>,
): Promise<void> {
  const stored = await readStored(path);
  await checkSort(stored, ["language"]);
  const language = restoreLearnedLanguage(stored, true);
  const sentencesOf = flags["running-text"] ? (text: string) => language.sentences(text) : undefined;
  await printAnswers(parseJob, language, {}, unparsedSentences(file, sentencesOf));
}

const parseJob = defineModelJob(
  import.meta.url,
  "parse sentences",
  (language: LearnedLanguage) => inConllu((given) => language.parseAll(given)),
);
