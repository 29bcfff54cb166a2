import { loadLearnedLanguage } from "../../host/model_files.ts";
import { streamStructures } from "../../host/structures.ts";
import { defineModelJob } from "../../host/workers/model_jobs.ts";
import type { Sentence } from "../../languages/formats/sentence.ts";
import type { LearnedLanguage } from "../../languages/learned/language.ts";
import type { FlagsOf } from "../command.ts";
import type { languageGenerateCommand } from "../declarations/language.ts";
import { type Answer, orBlank, printAnswers } from "../streaming.ts";
import { warn } from "../terminal.ts";

type Flags = FlagsOf<typeof languageGenerateCommand>;

/** A tree, or the reason why it could not be read, and its number in the file. */
type Numbered = (Sentence | { warning: string }) & { count: number };

const BYTES_FOR_A_WORKER = 400_000;

/** Runs `language generate`. */
export async function run([path, file]: string[], flags: Flags): Promise<void> {
  async function* trees(): AsyncGenerator<Numbered> {
    let count = 0;
    for await (const tree of streamStructures(file, { warn })) {
      yield { ..."error" in tree ? { warning: tree.error.message } : tree, count: ++count };
    }
  }
  const questions = { items: trees(), file, bytesForAWorker: BYTES_FOR_A_WORKER };
  await printAnswers(generateJob, loadLearnedLanguage(path), flags, questions);
}

const generateJob = defineModelJob(
  import.meta.url,
  "generate sentences",
  (language: LearnedLanguage, { best }: Flags) => (tree: Numbered): Answer => {
    const row = (text = "", score = "") => best === undefined ? text : `${tree.count}\t${score}\t${text}`;
    if ("warning" in tree) return { output: row(), warnings: [tree.warning] };
    return orBlank(tree.place, row, () => {
      const sentences = language.generate(tree.structure, best);
      return { output: sentences.map(({ text, score }) => row(text, text && score.toFixed(2))).join("\n") };
    });
  },
);
