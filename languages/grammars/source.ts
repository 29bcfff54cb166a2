// A language as a model holds it: the texts of its grammar's files.
import * as v from "npm:valibot@1.6.0";
import { type Grammar, readGrammar } from "../../grammar/mod.ts";
import { InputError } from "../../text/input_error.ts";
import { TokeniserSchema, type TokeniserSettings } from "../../text/tokeniser.ts";

/** The languages that come with deepstruct. */
export type BundledName = "english" | "german";

/** The path and text of each of a grammar's files. The first includes the others. */
export type GrammarFiles = [path: string, text: string][];

/** What a model keeps of a language. */
export interface LanguageSource {
  /** Its name, if it is a bundled one. */
  bundled?: "english" | "german";
  /** The word list that was added to a bundled one. */
  words?: string;
  /** The path and text of each of its grammar's files. */
  files: [path: string, text: string][];
  /** How it cuts text. */
  tokeniser: TokeniserSettings;
}

/** Checks the `LanguageSource` in a model file. */
export const LanguageSourceSchema: v.GenericSchema<LanguageSource> = v.object({
  bundled: v.optional(v.picklist(["english", "german"])),
  words: v.optional(v.string()),
  files: v.pipe(v.array(v.strictTuple([v.string(), v.string()])), v.nonEmpty()),
  tokeniser: TokeniserSchema,
});

/** Reads the grammar in some files. */
export function grammarIn(files: GrammarFiles): Grammar {
  const texts = new Map(files);
  const include = (path: string) => {
    if (!texts.has(path)) throw new InputError("it is not among the grammar's files", { file: path });
    return texts.get(path)!;
  };
  return readGrammar(files[0][1], { file: files[0][0], include });
}
