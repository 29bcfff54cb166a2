// `translate`, given a catalogue or a page.
import { translateFile } from "../../host/documents.ts";
import { readText } from "../../host/files.ts";
import { formatOf, hasOwnFile } from "../../transfer/documents/fill.ts";
import { formatOfName } from "../../transfer/documents/formats.ts";
import type { Translator } from "../../transfer/translator/translate.ts";
import type { Term } from "../../transfer/translator/translation.ts";
import { announceFallback } from "../backend_notice.ts";
import type { FlagsOf } from "../command.ts";
import type { translateCommand } from "../declarations/transfer.ts";
import { refuseFlags, UsageError } from "../flags.ts";
import { checkOutput, writeOutput } from "../paths.ts";
import { note, printDocument, progress, warn } from "../terminal.ts";

/** Fills a document. `inputs` are the other files that the call names, and `load` reads the model and the terms. */
export async function fillDocument(
  file: string,
  flags: FlagsOf<typeof translateCommand>,
  inputs: (string | undefined)[],
  load: () => Promise<{ model: Translator; terms?: Term[] }>,
): Promise<void> {
  const { out, guess } = flags;
  refuseFlags(flags, ["best", "reference", "trace"], "with a document");
  if (flags.format === "json") throw new UsageError("--format json cannot be used with a document");
  const format = formatOf({ file, text: readText(file) });
  // A catalogue keeps its sources, so it may take its own place. The others would lose theirs.
  const holdsBoth = format !== "html" && !hasOwnFile(format);
  const output = { inputs: holdsBoth ? inputs : [file, ...inputs], successorOf: [file, out ?? file] };
  if (out !== undefined) {
    checkOutput(out, output);
    const named = formatOfName(out);
    if (named && named !== format && named !== formatOfName(file)) {
      throw new UsageError(`--out ${out} must be of the same kind as ${file}`);
    }
  }
  const { model, terms } = await load();
  announceFallback();
  const filled = await translateFile(model, file, {
    out,
    guess,
    glossary: terms,
    onProgress: progress("translating"),
  });
  filled.warnings.forEach((warning) => warn(warning));
  if (out === undefined) printDocument(filled);
  else writeOutput(out, filled.bytes, output);
  note(`${filled.fromMemory} from memory, ${filled.drafted} drafted, ${filled.left} left for a person`);
}
