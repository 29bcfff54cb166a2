import { take } from "../../grammar/collections.ts";
import { isRecursive } from "../../grammar/generator/list.ts";
import { type Grammar, realise, samples, sentences, whyUnrealised } from "../../grammar/mod.ts";
import { readRoots } from "../../grammar/notation/roots.ts";
import { readLines } from "../../host/files.ts";
import { streamStructures } from "../../host/structures.ts";
import { Random } from "../../nets/random.ts";
import { formatRoleRow } from "../../roles/formats/table.ts";
import { labelledSentence } from "../../roles/from_grammar.ts";
import { InputError, located, type Place } from "../../text/input_error.ts";
import { parseStructures, startsWithStructure } from "../../languages/formats/read.ts";
import type { FStructure } from "../../languages/fstructure.ts";
import type { Language } from "../../languages/grammars/language.ts";
import type { FlagsOf } from "../command.ts";
import { type generateCommand, LISTED, SAMPLED } from "../declarations/grammar.ts";
import { chooseGrammar, languageOf } from "../grammars.ts";
import { inputName } from "../paths.ts";
import { note, print, warn } from "../terminal.ts";

/** The start of `[NUM=sg, PER=3]` or `[+AUX]`, which would also pass for an f-structure's role and head. */
const FEATURE_LIST = /^\s*\[\s*([+-]|[^\s=\]]+\s*=)/m;

/** Runs `generate`. */
export async function run(
  [name = "roles"]: string[],
  { limit, sample, seed = 1, from, "work-limit": workLimit }: FlagsOf<typeof generateCommand>,
): Promise<void> {
  const { grammar, write, language } = await chooseGrammar(name, { scripted: !from });
  if (from && language) return await fromFStructures(language, streamStructures(from, { warn }));
  if (from) return await fromFile(name, grammar, from, limit ?? 1, workLimit);
  const random = new Random(seed);
  const source = sample
    ? samples(grammar, () => random.uniform(), { workLimit })
    : sentences(grammar, { workLimit });
  const most = limit ?? (sample ? SAMPLED : isRecursive(grammar) ? LISTED : Infinity);
  let printed = 0;
  for (const sentence of take(source, most)) {
    const labelled = labelledSentence(sentence);
    print(labelled ? formatRoleRow(labelled) : write(sentence.words));
    printed++;
  }
  if (printed === 0) throw new InputError("the grammar makes no sentence", { file: name });
  if (printed === most && !limit && !sample) {
    note(`The grammar is recursive; for more than ${most}, give --limit.`);
  }
}

/** Prints the sentences for one structure, or an empty line and a warning. */
function answer(place: Place, find: () => string[]): void {
  let found = [""];
  try {
    found = find();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    warn(error.place.line ? error.message : located(error.reason, place));
  }
  for (const sentence of found) print(sentence);
}

/** For a grammar that is not a bundled language: the file holds either f-structures or what `parse` prints. */
async function fromFile(
  name: string,
  grammar: Grammar,
  path: string,
  limit: number,
  workLimit?: number,
): Promise<void> {
  const file = inputName(path);
  const lines = await Array.fromAsync(readLines(path));
  const whole = lines.map(({ text }) => text).join("\n");
  if (name !== "roles" && startsWithStructure(whole) && !FEATURE_LIST.test(whole)) {
    return await fromFStructures(await languageOf(name), parseStructures(whole, file, warn));
  }
  for (const root of readRoots(lines, file)) {
    answer("error" in root ? root.error.place : root.place, () => {
      if ("error" in root) throw root.error;
      const found = [...take(realise(grammar, root.structure, { workLimit }), limit)];
      if (found.length === 0) throw new InputError(`no sentence: ${whyUnrealised(grammar, root.structure)}`);
      return found.map(({ words }) => words.join(" "));
    });
  }
}

type Read = { structure: FStructure; place: Place } | { error: InputError };

async function fromFStructures(language: Language, structures: AsyncIterable<Read> | Read[]): Promise<void> {
  for await (const read of structures) {
    answer("error" in read ? read.error.place : read.place, () => {
      if ("error" in read) throw read.error;
      const result = language.generate(read.structure);
      if ("failure" in result) throw new InputError(result.failure);
      return [result.sentence];
    });
  }
}
