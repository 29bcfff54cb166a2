// A language as a model holds it: the texts of its grammar's files.
import * as v from "npm:valibot@1.6.0";
import { type Grammar, readGrammar } from "../../grammar/mod.ts";
import { InputError } from "../../text/input_error.ts";

/** The languages that come with deepstruct. */
export type BundledName = "english" | "german";

/** The path and text of each of a grammar's files. The first includes the others. */
export type GrammarFiles = [path: string, text: string][];

/** What a model keeps of a language: its grammar's files and, of a bundled one, its name and any added words. */
export type LanguageSource =
  | { bundled: "english" | "german"; words?: string }
  | { files: [path: string, text: string][] };

/** A source that has its files, as all have but those of model format 1 that name a bundled language. */
export interface WholeSource {
  bundled?: BundledName;
  words?: string;
  files: GrammarFiles;
}

const bundled = { bundled: v.picklist(["english", "german"]), words: v.optional(v.string()) };
const files = v.pipe(v.array(v.strictTuple([v.string(), v.string()])), v.nonEmpty());

/** Checks the `LanguageSource` in a model file. */
export const LanguageSourceSchema: v.GenericSchema<LanguageSource> = v.union([
  v.object({ ...bundled, files }),
  v.object({ files }),
  v.object(bundled),
]);

/** Reads the grammar in some files. */
export function grammarIn(files: GrammarFiles): Grammar {
  const texts = new Map(files);
  const include = (path: string) => {
    if (!texts.has(path)) throw new InputError("it is not among the grammar's files", { file: path });
    return texts.get(path)!;
  };
  return readGrammar(files[0][1], { file: files[0][0], include });
}
