import { take } from "../../grammar/collections.ts";
import { isRecursive } from "../../grammar/generator/list.ts";
import { type Grammar, realise, samples, sentences, whyUnrealised } from "../../grammar/mod.ts";
import { readRoots } from "../../grammar/notation/roots.ts";
import { type Line, readLines, STANDARD_INPUT } from "../../grammar/text/files.ts";
import { InputError, located, type Place } from "../../grammar/text/input_error.ts";
import { Random } from "../../nets/random.ts";
import { formatRoleRow } from "../../roles/formats/table.ts";
import { labelledSentence } from "../../roles/from_grammar.ts";
import { parseStructures, startsWithStructure, streamStructures } from "../../transfer/formats/read.ts";
import type { FStructure } from "../../transfer/fstructure.ts";
import type { Language } from "../../transfer/languages/language.ts";
import { command } from "../command.ts";
import { integer, seed, text, toggle, UsageError } from "../flags.ts";
import { chooseGrammar, languageOf, workLimitFlag } from "../grammars.ts";
import { note, print, warn } from "../terminal.ts";

const LISTED = 100;
const SAMPLED = 10;

export default command({
  operands: "[GRAMMAR]",
  description:
    "Lists the sentences of a grammar from the shortest, draws samples, or puts given structures into words.\n" +
    "GRAMMAR is an NLTK .fcfg or .cfg file, or roles (the default), english or german. If its start category has\n" +
    "a ROLES feature, a list or sample has the roles after a tab, as `roles train` reads them.",
  flags: {
    limit: integer(
      1,
      2 ** 40,
      `Sentences to list (default all, or ${LISTED} if recursive), to sample (${SAMPLED}), or for each structure (1)`,
    ),
    sample: toggle("Draw sentences at random"),
    seed,
    from: text(
      "STRUCTURES",
      "Put these structures into words: a file as `parse` prints it, or --from=- for standard input",
    ),
    "work-limit": workLimitFlag,
  },
  async run([name = "roles"], { limit, sample, seed = 1, from, "work-limit": workLimit }) {
    if (sample && from) throw new UsageError("give --sample or --from, not both");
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
  },
});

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

async function fromFile(
  name: string,
  grammar: Grammar,
  path: string,
  limit: number,
  workLimit?: number,
): Promise<void> {
  const file = path === "-" ? STANDARD_INPUT : path;
  const lines: Line[] = [];
  for await (const line of readLines(path)) lines.push(line);
  const whole = lines.map(({ text }) => text).join("\n");
  // `[NUM=sg, PER=3]` would also pass for an f-structure's role and head.
  if (name !== "roles" && startsWithStructure(whole) && !/^\s*\[\s*([+-]|[^\s=\]]+\s*=)/m.test(whole)) {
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
